"""`maycrawl diff`"""

import pytest

from tests.support import hostile
from tests.support.data import WORDPRESS


def test_diff(cli):
    assert cli("diff robots.txt -", "# same\n" + WORDPRESS)[0] == 0
    status, out, _ = cli("diff robots.txt -", WORDPRESS + "Disallow: /products/\n")
    assert (status, out.count("/products/ is now blocked")) == (1, 1)


def test_a_diff_that_cannot_be_finished_is_no_sure_answer(cli, file):
    text = hostile.plain(400_000).decode().replace("/part", "/*/part")
    file.write_text(text)
    assert cli("diff robots.txt -", text.replace("*/", "**/"))[0] == 3


@pytest.mark.parametrize(
    ("kind", "line"),
    [
        ("sitemap", "Sitemap: https://a.test/b"),
        ("delay", "Crawl-delay: 1"),
        ("preference", "Content-Signal: search=no"),
    ],
)
def test_a_diff_can_fail_on_other_changes(cli, kind, line):
    assert [
        cli(f"diff robots.txt - {flags}", WORDPRESS + line)[0]
        for flags in ("", "--fail-on setting", f"--fail-on {kind}")
    ] == [0, 0, 1]


def test_a_diff_as_markdown(cli):
    out = cli("diff robots.txt - --format markdown", WORDPRESS + "Disallow: /<b>[a](b)@team\n")[1]
    assert "\n- /&lt;b&gt;\\[a\\](b)@&#8203;team is now blocked" in out
