"""Deals are found ahead, and a search ends however scarce the wanted ones are."""

import pytest

from core.refusals import Refusal
from games import solving
from games.actions import deals
from games.actions.spares import Spares
from games.engine import RULE_SETS
from games.puzzles import supply

SCORPION = RULE_SETS["scorpion"]
SEARCHES = {
    "winnable": lambda: deals._find("scorpion", "winnable", 5, solving.QUICK),
    "by difficulty": lambda: deals._find("scorpion", "hard", 5, solving.QUICK),
    "puzzles": lambda: supply._mined(SCORPION),
}


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_that_finds_nothing_gives_up_and_says_so(search, monkeypatch):
    tried = []

    def find_nothing(work, rules, seeds, *_):
        tried.extend(seeds)
        return []

    monkeypatch.setattr(solving.QUICK, "ask", find_nothing)
    with pytest.raises(Refusal, match="No fitting deal turned up"):
        SEARCHES[search]()
    assert len(tried) == deals.MOST_TRIED


def test_seeds_are_found_ahead_once_they_have_run_out():
    unfound = [["a"], ["b"], ["c"], ["d"]]
    spares = Spares(lambda _: unfound.pop(0))
    assert (spares.top_up(), spares.take()) == (False, "a")
    assert [spares.top_up() for _ in range(3)] == [True, True, False]
    assert (spares.take(), spares.take(), unfound) == ("b", "c", [["d"]])
