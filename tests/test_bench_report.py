"""`make bench` fails only on a miss that repeats."""

import pytest

from tests.benchmarks.report import confirmed, table


@pytest.mark.parametrize(
    ("tries", "shown", "is_met"),
    [
        ([["1", "2"]], ["1", "2"], True),
        ([["1 !", "2"], ["3", "4"]], ["3", "4"], True),
        ([["1 !", "2"], ["3", "4 !"]], ["3", "2"], True),
        ([["1 !", "2"], ["3 !", "4"], ["5 !", "6"]], ["1 !", "6"], False),
    ],
)
def test_a_missed_figure_is_measured_again(tries, shown, is_met):
    left = list(tries)
    rows = confirmed(lambda: [left.pop(0)])
    assert (rows, left, table("A part", ["A", "B"], rows)) == ([shown], [], is_met)
