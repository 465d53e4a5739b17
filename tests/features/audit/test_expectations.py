"""What an owner expects of the file."""

import maycrawl
from tests.support.data import TRAINERS

STAR = "User-agent: *\n"


def test_audit_gates_on_expectations(cli):
    status, out, _ = cli("audit robots.txt --expect ai-training=blocked --expect search=allowed")
    assert status == 1
    assert f"AI training: All {len(TRAINERS)} let in" in out
    assert "Expected ai-training=blocked, but found partial: GPTBot" in out
    cli("fix robots.txt --block ai-training --write")
    assert cli("audit robots.txt --expect ai-training=blocked --expect search=allowed")[0] == 0


def test_a_crawler_is_not_let_in_where_the_front_page_is_closed():
    result = maycrawl.audit(f"{STAR}Disallow: /$\n", "/other", expect="Googlebot=let-in")
    assert (result.status, [miss.found for miss in result.missed]) == (1, ["front-page-blocked"])
