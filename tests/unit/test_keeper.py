"""The keeper's decisions, and a whole month with the meter."""

import random
from datetime import UTC, datetime, timedelta

import pytest

import maycrawl
from maycrawl_api.aws.meter.ceiling import Ceiling
from maycrawl_api.aws.meter.ledger import LedgerFailure
from maycrawl_keeper.gate import Gatekeeper
from maycrawl_keeper.watching import watch_sites
from tests.support.ledger import MemoryLedger, MemoryMail, MemoryStage
from tests.support.month import Month

NOON = datetime(2027, 1, 10, 12, tzinfo=UTC)
CEILING, MARGIN = Ceiling.of("10"), 0.10


@pytest.mark.parametrize("seed", [1, 2])
def test_a_month_under_attack_stays_within_the_ceiling_and_the_margin(seed):
    month = Month(10, seed).run(stop_at=11)
    assert 8 < month.bill <= 10 + MARGIN
    assert len(month.days_served) == 31


def test_the_same_month_without_the_meter_does_not():
    month = Month(10, 1, is_metered=False).run(stop_at=11)
    assert (month.bill > 10 + MARGIN, month.now.day) == (True, 1)


@pytest.fixture
def parts():
    ledger, stage = MemoryLedger(), MemoryStage()
    mail = MemoryMail(ledger)
    ledger.update("month#2027-01", add={"spent": CEILING.released(NOON)})
    return Gatekeeper(stage, ledger, CEILING, mail), stage, ledger, mail


def test_it_closes_tells_once_and_reopens_the_next_day(parts):
    keeper, stage, _, mail = parts
    for step in (
        lambda: keeper.close("ceiling", NOON),
        lambda: keeper.close("ceiling", NOON),
        lambda: keeper.review(NOON),
    ):
        step()
        assert (stage.closed, len(mail.sent)) == (True, 1)
    keeper.review(NOON + timedelta(hours=12))
    assert not stage.closed


def test_a_deploy_while_closed_ends_in_the_right_state(parts):
    keeper, stage, ledger, mail = parts
    keeper.close("ceiling", NOON)
    stage.closed = False
    keeper.review(NOON)
    assert stage.closed
    Gatekeeper(stage, ledger, Ceiling.of("20"), mail).review(NOON)
    assert not stage.closed


def test_a_keeper_that_fails_once_ends_in_the_right_state(parts, monkeypatch):
    keeper, stage, ledger, mail = parts
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send", None)
        with pytest.raises(TypeError):
            keeper.close("ceiling", NOON)
    keeper.close("ceiling", NOON)
    assert (stage.closed, len(mail.sent)) == (True, 1)
    ledger.fault = iter(["before", None, None]).__next__
    with pytest.raises(LedgerFailure):
        keeper.review(NOON + timedelta(days=1))
    keeper.review(NOON + timedelta(days=1))
    assert not stage.closed


def test_uploads_are_booked_and_close_the_api_for_a_while(parts):
    keeper, stage, ledger, _ = parts
    ledger.items.clear()
    keeper.close_for_uploads(NOON)
    keeper.review(NOON + timedelta(minutes=5))
    assert (stage.closed, ledger.items["month#2027-01"]["spent"]) == (True, pytest.approx(0.063e9))
    keeper.review(NOON + timedelta(minutes=65))
    assert not stage.closed


def test_the_baseline_moves_only_after_the_message_even_for_a_large_file(parts, monkeypatch):
    _, _, ledger, mail = parts
    noise = b"#" + random.Random(0).randbytes(450_000).replace(b"\n", b"").replace(b"\r", b"")

    def watch(rules):
        file = maycrawl.Fetched(
            "https://a.test/robots.txt", "ok", NOON, 200, b"User-agent: *\n" + rules + noise
        )
        watch_sites(["a.test"], ledger, mail, lambda _: maycrawl.parse(file))

    watch(b"Allow: /\n")
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send", None)
        with pytest.raises(TypeError):
            watch(b"Disallow: /\n")
    for _ in range(2):
        watch(b"Disallow: /\n")
    [(subject, text)] = mail.sent
    assert (subject, "The whole site is now blocked." in text) == ("robots.txt changed: https://a.test", True)
    assert max(len(item.get("data", b"")) for item in ledger.items.values()) < 400_000
