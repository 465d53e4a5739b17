"""What the fetcher must refuse or cut short. Each scenario runs twice: as shipped, and without its guard."""

import gzip
import ssl
import time
import tracemalloc
from dataclasses import replace

import pytest

from maycrawl import AddressRefused, Origin
from maycrawl._base import deadline
from maycrawl._net import backend, body, guard
from maycrawl._net.fetcher import Fetcher
from maycrawl._net.resources import SITE_FILES, TEXT_FILE
from tests.support.site import PUBLIC, redirect, reply, server_tls

INSIDE = "10.0.0.7"
RULES = reply("User-agent: *\nDisallow: /\n")
HEAD = b"HTTP/1.1 200 OK\r\n"


def fetch(net, address="site.test", timeout=8.0):
    return Fetcher(timeout=timeout, network=net.network).fetch(Origin.parse(address), ["robots.txt"])[
        "robots.txt"
    ]


def assert_refused(net, address="site.test", dials=0):
    try:
        outcome = fetch(net, address)
    except AddressRefused:
        outcome = None
    assert outcome is None
    assert net.dialled == [(PUBLIC, 443)] * dials


def private_answer(site, net):
    net.answers["site.test"] = [INSIDE]
    assert_refused(net)


def mixed_answers(site, net):
    net.answers["site.test"] = [PUBLIC, "fd00::7"]
    assert_refused(net)


def redirect_inward(site, net):
    site.pages["site.test/robots.txt"] = redirect(f"http://{INSIDE}/robots.txt")
    assert_refused(net, dials=1)


def rebinding_between_hops(site, net):
    net.answers["site.test"] = iter([[PUBLIC], [INSIDE]]).__next__
    site.pages["/robots.txt"] = redirect("/again/robots.txt")
    assert_refused(net, dials=1)


def loopback_spelt(host):
    def scenario(site, net):
        assert_refused(net, f"http://{host}")

    scenario.__name__ = f"loopback_as_{host}"
    return scenario


def rebinding_before_the_dial(site, net):
    """Handing the name to the dialler would let a second lookup give another address."""
    net.answers["site.test"] = iter([[PUBLIC], [INSIDE]]).__next__
    site.pages["/robots.txt"] = RULES
    assert fetch(net).state == "ok"
    assert (net.resolved, net.dialled) == (["site.test"], [(PUBLIC, 443)])


def other_port(site, net):
    assert_refused(net, "site.test:6379")


def redirect_to_other_port(site, net):
    site.pages["site.test/robots.txt"] = redirect("http://other.test:25/robots.txt")
    assert_refused(net, dials=1)


def redirect_with_password(site, net):
    site.pages["site.test/robots.txt"] = redirect("https://me:secret@other.test/robots.txt")
    assert_refused(net, dials=1)


def wrong_certificate(site, net):
    site.tls, site.pages["/robots.txt"] = server_tls("other.test"), RULES
    file = fetch(net)
    assert (file.state, file.problem, site.requests) == (
        "unreachable",
        "its TLS certificate was not accepted",
        [],
    )


def six_redirects(site, net):
    site.pages |= {"/robots.txt": redirect("/1"), "/6": RULES}
    site.pages |= {f"/{hop}": redirect(f"/{hop + 1}") for hop in range(1, 6)}
    file = fetch(net)
    assert (file.state, file.problem, len(site.requests)) == ("missing", "too-many-redirects", 6)


def _drips(site, net, start, piece, end):
    """Every piece comes well within the time-out, and the whole reply does not."""

    def write(stream):
        for part in (start, *[piece] * 12, end):
            stream.write(part)
            time.sleep(0.05)

    site.pages["/robots.txt"] = write
    file = fetch(net, timeout=0.3)
    assert (file.state, file.problem) == ("unreachable", "it timed out")


def dripped_headers(site, net):
    _drips(site, net, HEAD, b"X: y\r\n", b"Content-Length: 0\r\n\r\n")


def dripped_body(site, net):
    _drips(site, net, HEAD + b"Content-Length: 13\r\n\r\n", b"#", b"\n")


def gzip_bomb(site, net):
    site.pages["/robots.txt"] = reply(gzip.compress(b"#\n" * 15_000_000), Content_Encoding="gzip")
    tracemalloc.start()
    try:
        file, peak = fetch(net), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert (file.state, file.truncated, len(file.body)) == ("ok", True, 512_000)
    assert peak < 8_000_000


def flood_of_interim_replies(site, net):
    site.pages["/robots.txt"] = (b"HTTP/1.1 103 X\r\nX: " + b"y" * 8000 + b"\r\n\r\n") * 200 + RULES
    assert fetch(net).problem == "its headers never ended"


def no_address_check(monkeypatch, net):
    monkeypatch.setattr(guard, "is_public", lambda _: True)


def no_pinning(monkeypatch, net):
    vet = backend.GuardedBackend._vetted_addresses
    monkeypatch.setattr(backend.GuardedBackend, "_vetted_addresses", lambda *a: vet(*a) and [a[1]])


def no_port_check(monkeypatch, net):
    monkeypatch.setattr(guard, "PORTS", range(65536))


def no_password_check(monkeypatch, net):
    parse = Origin.parse
    monkeypatch.setattr(Origin, "parse", lambda address: parse(address.replace("me:secret@", "")))


def no_certificate_check(monkeypatch, net):
    net.network = replace(net.network, tls=ssl._create_unverified_context)


def no_redirect_limit(monkeypatch, net):
    monkeypatch.setitem(SITE_FILES, "robots.txt", replace(TEXT_FILE, max_redirects=99))


def time_out_per_operation(monkeypatch, net):
    monkeypatch.setattr(deadline.Deadline, "left", lambda _: 0.3)


def no_inflation_limit(monkeypatch, net):
    monkeypatch.setattr(body, "_inflate", lambda chunks: iter([gzip.decompress(b"".join(chunks))]))


def no_byte_ceiling(monkeypatch, net):
    monkeypatch.setitem(
        SITE_FILES, "robots.txt", replace(TEXT_FILE, max_bytes_received=10**9, max_header_bytes=10**9)
    )


LOOPBACKS = [
    "127.0.0.1",
    "127.1",
    "2130706433",
    "0x7f.1",
    "0177.1",
    "127。0。0。1",
    "0",
    "[::1]",
    "[::ffff:7f00:1]",
]
GUARDS = {
    private_answer: no_address_check,
    mixed_answers: no_address_check,
    redirect_inward: no_address_check,
    rebinding_between_hops: no_address_check,
    **{loopback_spelt(host): no_address_check for host in LOOPBACKS},
    rebinding_before_the_dial: no_pinning,
    other_port: no_port_check,
    redirect_to_other_port: no_port_check,
    redirect_with_password: no_password_check,
    wrong_certificate: no_certificate_check,
    six_redirects: no_redirect_limit,
    dripped_headers: time_out_per_operation,
    dripped_body: time_out_per_operation,
    gzip_bomb: no_inflation_limit,
    flood_of_interim_replies: no_byte_ceiling,
}


@pytest.mark.parametrize("scenario", GUARDS)
def test_the_guard_holds(scenario, site, net):
    scenario(site, net)


@pytest.mark.parametrize("scenario", GUARDS)
def test_the_scenario_fails_without_its_guard(scenario, site, net, monkeypatch):
    GUARDS[scenario](monkeypatch, net)
    with pytest.raises(AssertionError):
        scenario(site, net)
