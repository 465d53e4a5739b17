"""Coverage-guided fuzzing, outside CI: make fuzz ARGS="parser|address|diff [SECONDS]"

A finding is saved under .tools/. It belongs in a test.
"""

import contextlib
import sys

import atheris

with atheris.instrument_imports(include=["maycrawl"]):
    import maycrawl
    import maycrawl._lint
    from maycrawl._base.paths import split_url
    from maycrawl._base.size_limit import encode
    from maycrawl._jobs.audit.document import audit_json
    from maycrawl._net.hops import redirect_target

# Random bytes rarely spell a directive, so the high ones stand for whole words.
WORDS = [
    *(f"\n{key}: " for key in ("User-agent", "Useragent", "Disalow", "Sitemap", "Crawl-delay", "License")),
    *(f"\nUser-agent: {name}" for name in ("*", "GPTBot", "Googlebot", "Applebot", "__usage_ai-training")),
    *("\nAllow: /", "\nDisallow: /", "\nDisallow: *", "\nAllow ", "\nContent-Usage: ", "\nContent-Signal: "),
    *("train-ai=n", "index.html", "robots.txt", "%2A", "%7e", "%24", "é", "\ufeff", "*", "$", "/", "a", "%"),
]


def spelt(data):
    return b"".join(
        WORDS[byte % len(WORDS)].encode() if 0x90 <= byte < 0xFF else bytes([byte]) for byte in data
    )


def parser(data):
    head, _, rest = data.partition(b"\x80")
    robots, path = maycrawl.parse(spelt(rest)), spelt(head[:40]).decode("utf-8", "surrogateescape")
    audit = maycrawl.audit(robots, path)
    encode(audit_json(audit))
    for row in audit.crawlers[:12]:
        token = row.crawler.token
        assert robots.allowed(path, token) == robots.allowed(path, token) == row.allowed
        if row.access == "partial":
            assert robots.allowed(row.allowed_example, token)
            assert not robots.allowed(row.blocked_example, token)
        elif row.access != "unknown" and row.rule:
            assert row.allowed == (row.access == "open") or audit.path == "/robots.txt"


def address(data):
    text = data.decode("utf-8", "surrogateescape")
    with contextlib.suppress(maycrawl.MaycrawlError):
        path = split_url(text)[1]
        assert split_url(path) == ("", path)
        origin = maycrawl.Origin.parse(text)
        assert str(origin).isascii()
        assert maycrawl.Origin.parse(str(origin) + "/") == origin
    with contextlib.suppress(maycrawl.AddressRefused):
        target = redirect_target("https://a.test/robots.txt", frozenset([data]))
        assert target is None or (target.isascii() and target.startswith(("http://", "https://")))


def diff(data):
    common, old_end, new_end, *_ = map(spelt, [*data.split(b"\x80"), b"", b""])
    old, new = (maycrawl.parse(b"User-agent: *\n" + common + end) for end in (old_end, new_end))
    result = maycrawl.diff(old, new)
    for change in result.changes:
        verdicts = [robots.allowed(change.path, change.user_agents[0]) for robots in (old, new)]
        assert verdicts == [change.before.allowed, not change.before.allowed]
    patterns = [
        rule.pattern[:200] for robots in (old, new) for group in robots.groups for rule in group.rules
    ]
    for pattern in patterns if result.equivalent else ():
        path = "/" + pattern.replace("*", "").strip("/$") + "0"
        assert all(old.allowed(path, agent) == new.allowed(path, agent) for agent in ("GPTBot", "Googlebot"))
    with contextlib.suppress(maycrawl.FixRefused):
        wish = {"block": "GPTBot", "allow": "Applebot"}
        fixed = maycrawl.fix(old, **wish).data
        assert maycrawl.fix(fixed, **wish).data == fixed


if __name__ == "__main__":
    name, seconds, *_ = [*sys.argv[1:], "180"]
    flags = [f"-max_total_time={seconds}", "-max_len=200", "-len_control=0", "-artifact_prefix=.tools/"]
    atheris.Setup([sys.argv[0], *flags], {"parser": parser, "address": address, "diff": diff}[name])
    atheris.Fuzz()
