"""A policy that is stated once, applied and checked."""

import pytest

import maycrawl
from tests.support.catalog import catalog_with
from tests.support.data import WORDPRESS
from tests.support.site import reply

POLICY = """\
[policy]
block = ["ai-training"]
allow = ["search"]
include-unconfirmed = true
signal = ["ai-train=no"]
paths = ["/premium/"]
except = ["/premium/free/"]
sitemap = ["https://example.com/news.xml"]
"""


@pytest.fixture
def policy(file):
    (file.parent / "maycrawl.toml").write_text(POLICY)
    return file.parent / "maycrawl.toml"


def test_it_is_applied_to_several_files_and_a_second_run_changes_nothing(cli, file, policy):
    status, out, err = cli("fix robots.txt new.txt --check")
    assert (status, "+Disallow: /premium/" in out, "new.txt: this edit is due" in err) == (1, True, True)
    assert (file.read_text(), (file.parent / "new.txt").exists()) == (WORDPRESS, False)
    assert cli("fix robots.txt new.txt --write")[0] == 0
    for robots in map(maycrawl.load, (file, file.parent / "new.txt")):
        paths = ("/", "/premium/a", "/premium/free/a")
        assert [robots.allowed(path, "Bytespider") for path in paths] == [True, False, True]
        assert (robots.allowed("/premium/a", "bingbot"), robots.sitemaps[-1]) == (
            True,
            "https://example.com/news.xml",
        )
    applied = file.read_bytes()
    assert [cli(f"fix robots.txt new.txt {flag}")[:2] for flag in ("--check", "--write")] == [(0, "")] * 2
    assert file.read_bytes() == applied


def test_a_crawler_that_the_file_lacks_is_a_failing_check_and_a_small_diff(cli, site, file):
    (file.parent / "pyproject.toml").write_text('[tool.maycrawl.policy]\nblock = "ai-training"\n')
    site.pages["/robots.txt"] = reply(cli("fix robots.txt")[1])
    assert cli(f"fix {site.url} --check --allow-private")[0] == 0
    with catalog_with("NewBot"):
        status, out, err = cli(f"fix {site.url} --check --allow-private")
    added = [line for line in out.splitlines()[2:] if line.startswith(("+", "-")) and "END" not in line]
    assert (status, added, "a new name for its policy: NewBot" in err) == (1, ["+User-agent: NewBot"], True)
    site.pages["/robots.txt"] = reply(status=503)
    assert cli(f"fix {site.url} --check --allow-private")[0] == 3


def test_one_bad_file_stops_no_other(cli, file, policy):
    (file.parent / "page.txt").write_text("<html>")
    status, _, err = cli("fix page.txt robots.txt --write")
    assert (status, "page.txt: This is a web page" in err, "Wrote robots.txt" in err) == (3, True, True)


@pytest.mark.parametrize(
    ("table", "key"),
    [
        ('block = ["seo"]\nallow = ["SEO"]', "In allow: seo cannot be both"),
        ('block = ["ai-training"]\nsignal = ["ai-train=yes"]', "In signal: It says yes to AI training"),
        ('block = ["seo"]\npaths = ["/a/"]\nexcept = ["/a/"]', "In except: /a/ covers"),
        ('allow = ["seo"]\npaths = ["/a/"]', "In paths: This says where"),
        ('block = ["seo"]\npaths = []', "paths is empty"),
        ('blocks = ["seo"]', "Did you mean block?"),
        ('block = ["ai-trainig"]', "mistyped purpose"),
        ('block = ["seo"]\ninclude-unconfirmed = "false"', "include-unconfirmed takes"),
        ("", "empty"),
        ('[[policy.section]]\nblock = ["seo"]', "In section 1: paths is missing"),
        ('[[policy.section]]\npaths = ["/a/"]', "In section 1, paths: "),
        (
            '[[policy.section]]\npaths = ["/a/"]\nblock = ["seo"]\nallow = ["dotbot"]',
            "belongs above the sections",
        ),
        ('[policy.section]\npaths = ["/a/"]\nblock = ["seo"]', "[[policy.section]]"),
        ('[[section]]\npaths = ["/a/"]\nblock = ["seo"]', "[[policy.section]]"),
        ('allow = ["*"]', "In allow: * can only be blocked"),
    ],
)
def test_a_faulty_policy_is_refused_with_its_key(cli, policy, table, key):
    policy.write_text(f"[policy]\n{table}\n")
    status, out, err = cli("fix robots.txt --check")
    assert (status, out, key in err) == (2, "", True)


@pytest.mark.parametrize("signal", ["", 'signal = ["ai-train=yes"]'])
def test_one_path_can_be_closed_where_training_is_permitted_elsewhere(cli, policy, file, signal):
    file.write_text("User-agent: *\nContent-Signal: ai-train=yes\nDisallow: /admin/\n")
    policy.write_text(f'[policy]\nblock = ["ai-training"]\npaths = ["/premium/"]\n{signal}\n')
    assert cli("fix robots.txt --write")[0] == 0
    check = maycrawl.check(file.read_bytes(), ["/premium/a", "/blog"], "GPTBot")
    assert [(one.allowed, one.uses["ai-train"]) for one in check] == [(False, "refused"), (True, "permitted")]
