import gzip
import json
import re
from collections import Counter

import pytest

from tests.support.data import outside
from tests.support.site import reply

BOT = "Mozilla/5.0 (compatible; GPTBot/1.2; +https://openai.com/gptbot)"
CLOSED = "/wp-admin/a%2Fb?x=1"
WHEN = "2026-01-02T03:04:05Z"


def combined(path=CLOSED, agent=BOT, status=200, address="203.0.113.7", day=2):
    return (
        f'{address} - - [{day:02}/Jan/2026:04:04:05 +0100] "GET {path} HTTP/1.1" {status} 512 "-" "{agent}"\n'
    )


def line(**fields):
    return json.dumps(fields) + "\n"


FORMATS = {
    "apache": combined(agent=BOT + r" \"quoted\""),
    "nginx": combined(agent=BOT + r" \x22quoted\x22").replace("\n", ' "198.51.100.1"\r\n'),
    "virtual host": "example.com:443 " + combined(),
    "cloudfront": (
        "#Version: 1.0\n#Fields: date time sc-bytes c-ip cs(Host) cs-uri-stem sc-status cs(User-Agent) "
        "cs-uri-query x-host-header\n"
    )
    + "\t".join(
        [
            "2026-01-02",
            "03:04:05",
            "512",
            "203.0.113.7",
            "d1.cloudfront.net",
            "/wp-admin/a%252Fb",
            "200",
            BOT.replace(" ", "%2520"),
            "x=1",
            "example.com\n",
        ]
    ),
    "iis": "\ufeff#Software: IIS\n#Fields: date time cs-uri-stem\n#Fields: date time cs-uri-stem "
    "cs-uri-query c-ip cs(User-Agent) sc-status sc-bytes\n"
    f"2026-01-02 03:04:05 /wp-admin/a%2Fb x=1 203.0.113.7 {BOT.replace(' ', '+')} 200 512\n",
    "alb": (
        "https 2026-01-02T03:04:05.2Z app/a/1 203.0.113.7:2817 10.0.0.1:80 0.0 0.0 0.0 200 200 34 512 "
        f'"GET https://example.com:443{CLOSED} HTTP/2.0" "{BOT}" - - "x"\n'
    ),
    "caddy": line(
        ts=1767323045.5,
        status=200,
        size=512,
        request={
            "remote_ip": "203.0.113.7",
            "host": "example.com",
            "uri": CLOSED,
            "headers": {"User-Agent": [BOT]},
        },
    ),
    "cloudflare": line(
        ClientIP="203.0.113.7",
        ClientRequestHost="example.com",
        ClientRequestURI=CLOSED,
        ClientRequestUserAgent=BOT,
        EdgeResponseStatus=200,
        EdgeResponseBytes=512,
        EdgeStartTimestamp=1767323045 * 10**9,
    ),
    "nginx json": line(
        time="02/Jan/2026:03:04:05 +0000",
        remote_ip="203.0.113.7",
        request=f"GET {CLOSED} HTTP/1.1",
        response="200",
        bytes="512",
        agent=BOT + " Q",
    ).replace("Q", r"\x22"),
    "nginx variables": line(
        time_iso8601=WHEN,
        remote_addr="203.0.113.7",
        request_uri=CLOSED,
        status=200,
        body_bytes_sent=512,
        http_user_agent=BOT,
    ),
}


@pytest.fixture
def logs(cli, file):
    (file.parent / "ranges.json").write_text(
        '{"creationTime": "2026-01-01T10:00:00", "prefixes": [{"ipv4Prefix": "203.0.113.0/28"}, '
        '{"ipv6Prefix": "2001:db8::/32"}]}'
    )

    def run(text, flags=""):
        status, out, err = cli(f"logs robots.txt - --json {flags}", text)
        return status, json.loads(out) if out else err

    return run


@pytest.mark.parametrize("name", FORMATS)
def test_each_format(logs, name):
    status, report = logs(
        gzip.compress(FORMATS[name].encode()), "--host example.com --ranges openai=ranges.json"
    )
    [row] = report["crawlers"]
    assert (status, report["lines"], report["unreadable"]) == (1, 1, 0)
    assert [row[key] for key in ("token", "bytes", "first_visit", "verified_blocked_requests")] == [
        "GPTBot",
        512,
        WHEN,
        1,
    ]
    assert [(one["path"], one["rule"]["line"]) for one in row["closed_paths"]] == [(CLOSED, 2)]


def test_a_real_log_against_a_plain_count(cli):
    log = outside("access.log.gz")
    requests, closed = Counter(), Counter()
    for text in gzip.decompress(log.read_bytes()).decode().splitlines():
        parts = text.split('"')
        for name in (
            "Googlebot",
            "Googlebot-Image",
            "bingbot",
            "YandexBot",
            "Baiduspider",
            "AhrefsBot",
            "MJ12bot",
        ):
            if re.search(rf"\b{name}/", parts[5]):
                requests[name] += 1
                closed[name] += parts[1].split()[1].startswith("/blog/") and parts[2].split()[0] != "403"
    report = json.loads(cli(f"logs - {log} --json", "User-agent: *\nDisallow: /blog/\n")[1])
    found = {row["token"]: (row["requests"], row["blocked_requests"]) for row in report["crawlers"]}
    assert {name: found[name] for name in requests} == {
        name: (requests[name], closed[name]) for name in requests
    }
    assert (
        report["lines"],
        len(requests) > 4,
        "msnbot" in [row["token"] for row in report["other_crawlers"]],
    ) == (5000, True, True)


def test_it_claims_no_more_than_a_log_can_show(logs):
    text = combined(status=403) + combined("/robots.txt") + combined(day=1) + combined(address="198.51.100.9")
    status, report = logs(text + combined(agent="Google-Extended") + combined("/", "Perplexity-User/1.0"))
    bot, fetcher = report["crawlers"]
    assert (
        status,
        bot["identity"],
        bot["blocked_requests"],
        bot["refused_requests"],
        bot["read_robots_txt"],
    ) == (1, "claimed", 2, 1, True)
    assert "may not apply" in fetcher["caveat"]
    status, report = logs(text, "--since 2026-01-02 --ranges OpenAI=ranges.json")
    assert (status, report["before_since"], report["crawlers"][0]["verified_requests"]) == (0, 1, 2)


def test_a_line_for_another_host_is_not_judged(cli, logs, site):
    text = FORMATS["virtual host"] + FORMATS["alb"].replace("example.com", "shop.example.com")
    assert "--host" in logs(text)[1]
    assert logs(text, "--host example.com")[1]["other_host"] == 1
    site.pages["/robots.txt"] = reply("User-agent: *\nDisallow: /\n")
    assert cli(f"logs {site.url} - --allow-private", text)[0] == 3


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no line"),
        ("hello\n", "no line"),
        (combined().partition(' "-"')[0], "no user agent"),
        (b"\x1f\x8b\x08", "gzip"),
    ],
)
def test_a_log_that_can_tell_nothing_is_an_error(logs, text, cause):
    status, message = logs(text)
    assert (status, cause in message) == (2, True)


@pytest.mark.parametrize("form", ["text", "json", "csv"])
def test_no_visitors_address_is_printed(cli, form):
    text = combined("/wp-admin/?ip=203.0.113.7") + "2001:db8::7 - - [cut 203.0.113.7\n" + "x" * 200_000 + "\n"
    _, out, err = cli(f"logs robots.txt - --format {form}", text)
    assert ("203.0.113" in out + err, "db8" in out + err, "line 2" in out + err) == (False, False, True)
    assert "2 unreadable" in out + err or json.loads(out)["unreadable"] == 2
