"""A run that has a finding never gives status 0 once part of its input is made unreadable.

Logs and pages have the same test beside their readers' own.
"""

import gzip
import json
import random
import zipfile
from io import BytesIO

import pytest

import maycrawl
from tests.support.site import reply

ROUNDS = 12


def robots_txt(rng):
    """It closes /private/ to everyone, and has an error too."""
    others = [f"Allow: /{rng.randrange(1000)}/" for _ in range(rng.randrange(4))]
    return "\n".join(["User-agent: *", "Disallow: /private/", *others, "Disallow: faulty", ""]).encode()


def another_kind(rng, data):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("picture.png", rng.randbytes(200))
    return [
        b"<!doctype html><html><title>Just a moment</title></html>",
        b'{"error": "not found"}',
        b"\x89PNG\r\n\x1a\n" + rng.randbytes(200),
        b"%PDF-1.7\n" + rng.randbytes(200),
        packed.getvalue(),
        gzip.compress(data)[: rng.randrange(3, 25)],
    ]


def damaged_robots(rng, data):
    """Cut inside a key, since a cut elsewhere leaves a file that reads whole."""
    return [
        *another_kind(rng, data),
        data[: len("User-agent: *\n") + rng.randrange(1, 9)],
        data[: rng.randrange(1, 10)],
        data.decode().encode("utf-16"),
        gzip.compress(data),
        json.dumps(data.decode()).encode(),
        b"#" * 512_000 + b"\n" + data,
    ]


def misspelt(rng, word):
    place = rng.randrange(3, len(word) - 1)
    return rng.choice([word[:place] + word[place + 1 :], word[:place] + word[place] + word[place:]])


JOBS = [
    "check {} /private/a -a ai-training",
    "check {} --urls urls.txt --format csv",
    "audit {} --expect ai-training=open",
    "audit {} --config settings.toml --format csv",
    "lint {}",
    "diff empty.txt {}",
    "diff {} empty.txt --urls urls.txt",
]


@pytest.fixture
def folder(file):
    (file.parent / "urls.txt").write_text("/a\n/private/b\n")
    (file.parent / "settings.toml").write_text('expect = ["ai-training=open"]\n')
    (file.parent / "empty.txt").write_text("")
    return file.parent


@pytest.mark.parametrize("is_served", [False, True])
@pytest.mark.parametrize("job", JOBS)
def test_a_damaged_robots_txt(cli, file, folder, site, job, is_served):
    rng = random.Random(f"{job}{is_served}")

    def status(data):
        file.write_bytes(data)
        site.pages["/robots.txt"] = reply(data)
        return cli(job.format(site.url if is_served else file.name) + " --allow-private")[0]

    data = robots_txt(rng)
    assert status(data) == 1
    assert [damaged[:40] for damaged in damaged_robots(rng, data) if status(damaged) == 0] == []


def test_a_damaged_file_is_no_quiet_watch_and_no_clean_fix(cli, file, site):
    rng = random.Random(1)
    for number, damaged in enumerate(damaged_robots(rng, robots_txt(rng))):
        line = f"watch {site.url} --state state{number} --allow-private"
        site.pages["/robots.txt"] = reply("")
        assert cli(line)[0] == 0
        site.pages["/robots.txt"] = reply(damaged)
        assert (cli(line)[0] != 0, cli("fix - --block seo", damaged)[0] != 0) == (True, True), damaged[:40]


@pytest.mark.parametrize(
    ("job", "name", "data"),
    [
        (
            "check robots.txt --urls {}",
            "map.xml",
            b"<urlset><url><loc>/a</loc></url><url><loc>/private/b</loc></url></urlset>",
        ),
        ("check robots.txt --urls {}", "urls.gz", gzip.compress(b"/a\n" * 99 + b"/private/b\n", mtime=0)),
        ("check robots.txt --urls {}", "urls.csv", b'Page,Clicks\n"/a",1\n"/private/b",2\n'),
        ("audit robots.txt --config {}", "some.toml", b'expect = ["ai-training=open"]'),
    ],
)
def test_another_damaged_input(cli, file, job, name, data):
    rng = random.Random(name)
    file.write_bytes(robots_txt(rng))

    def status(content):
        (file.parent / name).write_bytes(content)
        return cli(job.format(name))[0]

    assert status(data) == 1
    first = data.index(b'"/private') + 1 if name == "urls.csv" else 0
    cuts = [data[: rng.randrange(first, len(data) - 4)] for _ in range(ROUNDS)]
    assert [damaged[-40:] for damaged in (*cuts, *another_kind(rng, data)) if status(damaged) == 0] == []


@pytest.mark.parametrize(
    "line",
    [
        "check - / --user-agent ai-training --dialect rfc9309 --only blocked --format json",
        "check - / --user-agent ClaudeBot",
        "audit - --expect ai-training=let-in",
        "audit - --expect ClaudeBot=let-in",
        "lint - --fail-on training-gap",
        "diff empty.txt - --fail-on sitemap",
    ],
)
def test_a_misspelt_option(cli, folder, line):
    rng, words = random.Random(line), line.split()
    text = (
        "Sitemap: https://a.test/m.xml\n"
        if "diff" in line
        else "User-agent: ClaudeBot\nUser-agent: GPTBot\nDisallow: /\n"
    )
    assert cli(line, text)[0] == 1
    for place in [place for place, word in enumerate(words) if len(word) > 5] * 3:
        damaged = " ".join([*words[:place], misspelt(rng, words[place]), *words[place + 1 :]])
        assert cli(damaged, text)[0] != 0, damaged


def test_an_argument_of_the_wrong_type(file):
    text = robots_txt(random.Random(2)).decode()
    calls = [
        (maycrawl.check, [text, ["/private/a"], ["GPTBot"]]),
        (lambda robots, url, name: maycrawl.parse(robots).check(url, name), [text, "/private/a", "GPTBot"]),
        (lambda robots, expect: maycrawl.audit(robots, expect=expect), [text, ["GPTBot=open"]]),
        (lambda sources: maycrawl.audit_sites(sources=sources, expect="GPTBot=open"), [[str(file)]]),
        (maycrawl.lint, [text]),
        (maycrawl.diff, ["", text]),
        (maycrawl.impact, ["", text, ["/private/a"]]),
    ]
    for job, arguments in calls:
        assert job(*arguments).status == 1
        for place in range(len(arguments)):
            for wrong in (None, 7, file, [7], [file], [["/private/a"]], object()):
                try:
                    status = job(*arguments[:place], wrong, *arguments[place + 1 :]).status
                except (maycrawl.InvalidParameter, TypeError):
                    continue
                assert status != 0, (job, place, wrong)
