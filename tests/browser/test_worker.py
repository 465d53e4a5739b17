"""The worker's replies, against the API's."""

import base64
import json

import pytest

from tests.support.data import real_files
from tests.support.static_host import built

_START = """(address) => new Promise((resolve) => {
  window.worker = new Worker(address, { type: "module" });
  worker.onmessage = ({ data }) => "loaded" in data || resolve(data);
})"""
_ASK = """([route, query, type, body]) => new Promise((resolve) => {
  worker.onmessage = ({ data }) => resolve(data);
  worker.postMessage({ route, query, type, body: Uint8Array.from(atob(body), (one) => one.charCodeAt(0)) });
})"""
_ROBOTS = "User-agent: *\nDisallow: /é\nSitemap: https://bücher.test/map.xml\n"


@pytest.fixture
def by_worker(page, host):
    page.goto(f"{host.home}docs/")
    [name] = [name for name in built() if name.endswith("/worker.js")]
    assert page.evaluate(_START, host.home + name) == {}

    def ask(route, query, kind, body):
        found = page.evaluate(_ASK, [route, query, kind, base64.b64encode(body).decode()])
        return found["status"], json.loads(found["text"])

    return ask


@pytest.fixture
def same_status(by_worker, api):
    def ask(target, body):
        kind = "application/json" if isinstance(body, dict) else "application/octet-stream"
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        path, _, query = target.partition("?")
        expected = api.request("POST", target, data, {"content-type": kind})
        assert by_worker(f"POST {path}", query, kind, data) == (expected.status, expected.json), target
        return expected.status

    return ask


def requests(data):
    text = data.decode("utf-8", "replace")
    edited = text.replace("Disallow: /", "Disallow: /a", 2) + "\nUser-agent: GPTBot\nDisallow: /\n"
    return {
        "/v1/audit?path=/search": data,
        "/v1/robots?check=/admin/&user_agent=YandexBot": data,
        "/v1/fix?block=ai-training&repair=all": data,
        "/v1/rules?for=nginx&user_agent=ai-training": data,
        "/v1/check": {"robots": text, "urls": ["/", "/wp-admin/", "/a?b=1"], "user_agents": ["search"]},
        "/v1/diff": {"old": text, "new": edited},
        "/v1/live": {"served": text, "robots": edited},
    }


@pytest.mark.exhaustive
def test_on_a_hundred_real_files_the_workers_replies_equal_the_apis(same_status):
    files = list(real_files().values())[::4]
    statuses = [same_status(*request) for data in files for request in requests(data).items()]
    assert (len(files), statuses.count(200) > 680) == (100, True)


def test_so_do_its_refusals_and_its_replies_to_odd_files(same_status, by_worker):
    for data in (_ROBOTS.encode(), _ROBOTS.encode("utf-16"), _ROBOTS.encode("latin-1"), b"<html>", b""):
        for request in requests(data).items():
            same_status(*request)
    assert [
        same_status("/v1/check", {"robots": _ROBOTS, "urls": ["https://faß.test/é"]}),
        same_status("/v1/fix?sitemap=https://faß.test/a.xml", _ROBOTS.encode()),
        same_status("/v1/fix", {"robots": _ROBOTS, "policy": {"block": ["search"], "paths": ["a"]}}),
        same_status("/v1/audit?useragent=a", b"#"),
        same_status("/v1/diff", b"["),
        same_status("/v1/audit", b"#" * (2**21 + 1)),
    ] == [200, 200, 400, 400, 400, 413]
    for route, query, body in (
        ("GET /v1/audit", "url=site.test", b""),
        ("POST /v1/check", "", b'{"urls": ["https://site.test/"]}'),
    ):
        status, problem = by_worker(route, query, "", body)
        assert (status, "cannot fetch" in problem["detail"]) == (400, True)
