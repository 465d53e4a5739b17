"""The meter and the keeper together, over a seeded day of honest callers and seeded months under attack."""

import pytest

import bill
from maycrawl_keeper import spending_guard
from maycrawl_stack.gateway import APIS
from tests.support.cases import exhaustive
from tests.support.data import ROOT
from tests.support.honest_day import Day
from tests.support.ledger import THROTTLE
from tests.support.month import ATTACKS, Month

DOC = (ROOT / "docs/cost.md").read_text()
BEYOND = bill.idle() + bill.overruns(THROTTLE) + bill.MARGIN
"""What the docs allow for a stack without AlertEmail."""


@pytest.mark.parametrize("keys_use", APIS)
@pytest.mark.parametrize(("dollars", "served"), [(1, 538), (5, 3432), (10, 7048)])
def test_honest_callers_are_told_used_up_only_when_it_is(dollars, served, keys_use):
    """`served` is the floor for checks: what the last release serves on the same day."""
    day = Day(dollars, 1, keys_use).run()
    least = [min(day.shares_spent[allowance]) for allowance in ("caller", "without a key", "day")]
    assert (min(least) >= 0.9, day.outcomes["served"] >= served) == (True, True)
    assert [name for name in day.ledger.items["month#2027-01"] if name.startswith("unseen")] == []
    counts = (day.outcomes["served"] + day.outcomes["script"], day.outcomes["served"], day.outcomes["busy"])
    figures = [*(f"{one:,}" for one in counts), *(f"{one:.0%}" for one in least)]
    assert keys_use == "public" or f"| ${dollars} | {' | '.join(figures)} |" in DOC


def run(dollars, attack, flooded):
    month = Month(dollars, ATTACKS[attack], flooded).run(stop_at=dollars + 2)
    assert 0.9 * dollars < month.bill <= dollars + BEYOND < dollars + 1.5
    assert f"| {attack} | {' and '.join(flooded)} | ${dollars} | ${month.bill:.2f} |" in DOC
    return month


@pytest.mark.parametrize("dollars", [1, *exhaustive(10)])
@pytest.mark.parametrize(
    "attack", ["All at once", *exhaustive(*(one for one in ATTACKS if one != "All at once"))]
)
def test_a_flood_of_the_public_address_stays_within_the_bill_and_never_shuts_out_a_key(attack, dollars):
    month = run(dollars, attack, ["public"])
    assert (len(month.days_served), month.honest_outcomes.keys() <= {"served", "the table failed"}) == (
        31,
        True,
    )


@pytest.mark.parametrize("dollars", [1, *exhaustive(10)])
@pytest.mark.parametrize("attack", ["Oversized uploads", "All at once"])
def test_a_flood_of_both_addresses_stays_within_the_bill(attack, dollars):
    run(dollars, attack, APIS)


def test_the_same_month_without_the_gateways_counts_does_not(monkeypatch):
    monkeypatch.setattr(spending_guard, "gateway_charge", lambda *_: 0)
    month = Month(1, ATTACKS["Oversized uploads"]).run(stop_at=2.5)
    assert (month.bill > 2.5, month.now.day) == (True, 1)
