"""On the user's own machine, fetches go through the proxy that the environment names."""

import socket

import httpx
import pytest

import maycrawl
from maycrawl._net.backend import Network
from maycrawl._net.fetcher import Fetcher
from maycrawl._net.proxies import Proxies
from maycrawl._net.resources import TEXT_FILE
from maycrawl_api.aws.cache import FileCache
from maycrawl_api.service import Service
from tests.support.api import Client
from tests.support.doubts import CLOSED
from tests.support.site import SITE_FILES, client_tls, redirect, reply
from tests.support.waiting import free_port


def company_dns(host, port):
    """It knows no outside name, so nothing but loopback can be dialled."""
    if host in ("127.0.0.1", "wiki.site.test"):
        return ["127.0.0.1"]
    raise socket.gaierror(socket.EAI_NONAME, "unknown")


def get(url):
    return Fetcher(network=Network(company_dns, tls=client_tls, proxies=Proxies.from_environment())).get(
        url, TEXT_FILE
    )


def test_each_hop_goes_through_the_proxy_and_only_the_proxy_gets_the_password(site, proxy):
    site.pages |= {"/robots.txt": redirect("https://other.test/moved"), "/moved": reply(CLOSED)}
    assert get("http://site.test/robots.txt").body == CLOSED.encode()
    assert proxy.targets == ["http://site.test/robots.txt", "other.test:443"]
    assert ("Basic bWU6cEBzcw==" in proxy.heads[1], "proxy-authorization" in site.requests[1][1]) == (
        True,
        False,
    )
    assert get("https://wrong.test/robots.txt").problem == "its TLS certificate was not accepted"


@pytest.mark.parametrize("host", ["127.0.0.1", "wiki.site.test", "wiki", "wiki.internal", "site.test:22"])
def test_behind_a_proxy_the_guard_refuses_what_this_machine_can_tell(site, proxy, host):
    site.pages["/robots.txt"] = redirect(f"http://{host}/secret")
    with pytest.raises(maycrawl.AddressRefused):
        get("http://site.test/robots.txt")
    assert proxy.targets == ["http://site.test/robots.txt"]


@pytest.mark.parametrize(
    ("scheme", "status", "headers"),
    [
        ("http", 407, {}),
        ("https", 407, {}),
        ("https", 404, {}),
        ("http", 403, {"X_Squid_Error": "ERR_ACCESS_DENIED"}),
    ],
)
def test_a_proxys_own_refusal_is_an_outage_and_no_missing_file(proxy, scheme, status, headers):
    proxy.refusal = reply(status=status, **headers)
    file = get(f"{scheme}://site.test/robots.txt")
    assert (file.state, file.problem) == ("unreachable", f"the proxy answered {status}")


def test_a_proxy_that_is_down_or_of_another_kind_is_named_without_its_password(monkeypatch):
    monkeypatch.setenv("HTTPS_PROXY", f"127.0.0.1:{free_port()}")
    assert get("https://site.test/robots.txt").problem == "the proxy could not be reached"
    monkeypatch.setenv("HTTPS_PROXY", "socks5://me:secret@127.0.0.1:9")
    with pytest.raises(maycrawl.InvalidParameter, match="HTTPS_PROXY must") as raised:
        get("https://site.test/robots.txt")
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize(
    ("entry", "exempt"),
    [
        ("*", "a.test www.a.test ba.test a.test:8080 10.1.2.3"),
        ("x.test, A.test", "a.test www.a.test a.test:8080"),
        ("*.a.test", "a.test www.a.test a.test:8080"),
        ("a.test:8080", "a.test:8080"),
        ("10.0.0.0/8", "10.1.2.3"),
        ("", ""),
    ],
)
def test_no_proxy(entry, exempt):
    proxies, hosts = (
        Proxies({"http": "proxy.test:3128", "no": entry}),
        "a.test www.a.test ba.test a.test:8080 10.1.2.3",
    )
    assert [
        host for host in hosts.split() if not proxies.address_for(httpx.URL(f"http://{host}/"))
    ] == exempt.split()


def test_the_client_and_the_commands_use_it(cli, site, proxy):
    site.pages |= {"/robots.txt": reply(CLOSED), "/": reply("<p>Open", Content_Type="text/html")}
    assert not maycrawl.Client("AcmeBot", allow_private=True).may(f"{site.url}/admin/")
    assert proxy.targets == [site.url + path for path in SITE_FILES]
    for line in (f"check {site.url} /", f"audit {site.url}", f"inspect {site.url}/", "check --urls -"):
        assert cli(f"{line} --allow-private", f"{site.url}/a")[0] == 0
    assert len(proxy.heads) == len(site.requests) > 8


def test_the_function_never_uses_a_proxy(site, proxy, monkeypatch):
    monkeypatch.setattr("maycrawl._net.guard.is_public", lambda address: address == "127.0.0.1")
    monkeypatch.setattr("maycrawl._net.guard.is_local_name", lambda _: False)
    monkeypatch.setattr("maycrawl._net.guard.PORTS", (site.port,))
    assert Client(Service(FileCache())).get("/v1/audit", url=site.url).status == 200
    assert (sorted(site.paths), proxy.heads) == (["/llms.txt", "/robots.txt"], [])
