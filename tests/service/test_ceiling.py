"""The meter and the keeper together, over a seeded day of honest callers and a seeded month under attack."""

import pytest

from bill import MARGIN
from tests.support.data import ROOT
from tests.support.honest_day import Day
from tests.support.month import Month


@pytest.mark.parametrize("dollars", [1, 5, 10])
def test_honest_callers_are_told_used_up_only_when_it_is(dollars):
    day = Day(dollars, seed=1).run()
    least = [min(day.shares_spent[allowance]) for allowance in ("caller", "without a key", "day")]
    assert min(least) >= 0.9
    figures = [f"{day.outcomes['served']:,}", f"{day.outcomes['busy']:,}", *(f"{one:.0%}" for one in least)]
    assert f"| ${dollars} | {' | '.join(figures)} |" in (ROOT / "docs/cost.md").read_text()


@pytest.mark.parametrize(("dollars", "seed"), [(10, 1), (1, 2)])
def test_a_month_under_attack_stays_within_the_ceiling_and_the_margin(dollars, seed):
    month = Month(dollars, seed).run(stop_at=dollars + 1)
    assert 0.8 * dollars < month.bill <= dollars + MARGIN
    assert len(month.days_served) == 31


def test_the_same_month_without_the_meter_does_not():
    month = Month(10, 1, is_metered=False).run(stop_at=11)
    assert (month.bill > 10 + MARGIN, month.now.day) == (True, 1)
