"""The keeper's decisions, from the events that Lambda gives it."""

import json
import random
from datetime import UTC, datetime, timedelta

import pytest

import maycrawl
from maycrawl_keeper.app import handle
from maycrawl_keeper.watching import watch_sites
from maycrawl_stack.accounts import new_hold
from maycrawl_stack.ceiling import Ceiling
from maycrawl_stack.ledger import LedgerFailure
from maycrawl_stack.settings import KeeperSettings
from tests.support.ledger import MemoryLedger, MemoryMail, MemoryStage

NOON = datetime(2027, 1, 10, 12, tzinfo=UTC)
CEILING, MONTH, MINUTE = Ceiling.of("10"), "month#2027-01", timedelta(minutes=1)
SPENT = {"task": "close", "reason": "ceiling", "day": "2027-01-10"}
UNBOOKED = SPENT | {"reason": "meter", "unbooked": "600000", "receipt": new_hold(NOON, 15 * MINUTE)}
ALARM = {"NewStateValue": "ALARM", "StateChangeTime": "2027-01-10T12:00:00.000+0000"}


@pytest.fixture
def parts():
    """The day's sum starts as spent. `keeper()` is the hourly review, and `keeper(message)` a notice."""
    ledger, stage = MemoryLedger(), MemoryStage()
    mail = MemoryMail(ledger)
    ledger.update(MONTH, add={"spent": CEILING.released(NOON)})

    def keeper(message=None, now=NOON, ceiling="10"):
        event = {"Records": [{"Sns": {"Message": json.dumps(message)}}]} if message else {"task": "review"}
        settings = KeeperSettings("api", 5, 25, "meter", Ceiling.of(ceiling), "topic", [])
        handle(event, settings, ledger, stage, mail, now)

    return keeper, stage, ledger, mail


def test_it_closes_tells_once_and_reopens_the_next_day(parts):
    keeper, stage, _, mail = parts
    for message in (SPENT, SPENT, None):
        keeper(message)
        assert (stage.closed, len(mail.sent)) == (True, 1)
    keeper(now=NOON + timedelta(hours=12))
    assert not stage.closed


def test_a_notice_that_the_table_does_not_bear_out_closes_nothing(parts):
    keeper, stage, ledger, mail = parts
    keeper(SPENT, ceiling="20")
    ledger.update(MONTH, put={new_hold(NOON): 5_000_000})  # Calls in flight will give most of this back.
    keeper(SPENT)
    keeper()
    assert (stage.closed, mail.sent) == (False, [])
    keeper(SPENT, NOON + MINUTE)  # They never did.
    assert stage.closed


@pytest.mark.parametrize("notice", [SPENT, UNBOOKED])
@pytest.mark.parametrize(("day", "closes"), [("2027-01-10", True), ("2027-01-09", False)])
def test_a_notice_that_cannot_be_checked_is_believed_only_on_its_day(parts, notice, day, closes):
    keeper, stage, ledger, mail = parts
    ledger.fault = lambda: "before"
    with pytest.raises(LedgerFailure):
        keeper(notice | {"day": day})
    assert (stage.closed, len(mail.sent)) == (closes, closes)


def test_what_an_instance_could_not_book_is_booked_once(parts):
    keeper, stage, ledger, _ = parts
    ledger.items.clear()
    keeper(UNBOOKED)
    keeper(UNBOOKED, NOON + 3 * MINUTE)
    assert (stage.closed, ledger.items[MONTH]["spent"]) == (False, 600_000)


@pytest.mark.parametrize("ceiling", ["20", "0"])
def test_a_deploy_while_closed_ends_in_the_right_state(parts, ceiling):
    keeper, stage, _, _ = parts
    keeper(SPENT)
    stage.closed = False
    keeper()
    assert stage.closed
    keeper(ceiling=ceiling)
    assert not stage.closed


def test_a_keeper_that_fails_once_ends_in_the_right_state(parts, monkeypatch):
    keeper, stage, ledger, mail = parts
    with monkeypatch.context() as patch:
        patch.setattr(mail, "send", None)
        with pytest.raises(TypeError):
            keeper(SPENT)
    keeper(SPENT)
    assert (stage.closed, len(mail.sent)) == (True, 1)
    ledger.fault = iter(["before", None, None]).__next__
    with pytest.raises(LedgerFailure):
        keeper(now=NOON + timedelta(days=1))
    keeper(now=NOON + timedelta(days=1))
    assert not stage.closed


def test_uploads_are_booked_once_as_the_metric_shows_and_close_the_api_for_a_while(parts):
    keeper, stage, ledger, _ = parts
    ledger.items.clear()
    stage.traffic |= {NOON - 60 * MINUTE: 50_000_000, NOON - 2 * MINUTE: 102_400_000}
    for _ in range(2):
        keeper(ALARM)
        assert (stage.closed, ledger.items[MONTH]["spent"]) == (True, pytest.approx(0.0002e9, abs=2))
    stage.traffic[NOON - MINUTE] = 102_400_000  # The metric lags.
    keeper(now=NOON + 5 * MINUTE)
    assert stage.closed
    keeper(now=NOON + 65 * MINUTE)
    keeper(ALARM, NOON + 66 * MINUTE)
    assert (stage.closed, ledger.items[MONTH]["spent"]) == (False, pytest.approx(0.0004e9, abs=2))
    stage.traffic[NOON + 119 * MINUTE] = 102_400_000
    keeper(ALARM | {"StateChangeTime": "2027-01-10T14:00:00.000+0000"}, NOON + 120 * MINUTE)
    assert (stage.closed, ledger.items[MONTH]["spent"]) == (True, pytest.approx(0.0006e9, abs=2))


def test_a_pause_that_an_older_release_stored_still_holds(parts):
    keeper, stage, ledger, _ = parts
    ledger.items, stage.closed = {"keeper#pause": {"until": int(NOON.timestamp()) + 600}}, True
    keeper()
    assert stage.closed
    keeper(now=NOON + 60 * MINUTE)
    assert not stage.closed


@pytest.mark.parametrize("error", [None, maycrawl.HostNotFound("No such host.")], ids=["503", "no-host"])
def test_a_site_that_fails_day_after_day_is_reported_on_the_third_and_then_weekly(parts, error):
    _, _, ledger, mail = parts

    def fetch(_):
        if is_down and error:
            raise error
        outcome = ("unreachable", NOON, 503) if is_down else ("ok", NOON, 200)
        return maycrawl.parse(maycrawl.Fetched("https://a.test/robots.txt", *outcome))

    days_with_mail = []
    for day in range(14):
        is_down, before = day != 2, len(mail.sent)
        for hour in (0, 6):
            watch_sites(["a.test"], ledger, mail, fetch, NOON + timedelta(days=day, hours=hour))
        days_with_mail += [day] * (len(mail.sent) - before)
    assert days_with_mail == [5, 12]
    assert mail.sent[0][0].startswith("robots.txt cannot be read: ")


def test_the_baseline_moves_only_after_the_message_even_for_a_large_file(parts, monkeypatch):
    _, _, ledger, mail = parts
    noise = b"#" + random.Random(0).randbytes(450_000).replace(b"\n", b"").replace(b"\r", b"")

    def watch(rules):
        file = maycrawl.Fetched(
            "https://a.test/robots.txt", "ok", NOON, 200, b"User-agent: *\n" + rules + noise
        )
        watch_sites(["a.test"], ledger, mail, lambda _: maycrawl.parse(file), NOON)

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
