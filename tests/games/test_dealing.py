"""A search for a deal ends, however scarce the wanted ones are."""

import pytest

from core.refusals import Refusal
from games import solving
from games.actions import deals
from games.engine import RULE_SETS
from games.offline import deals as offline_deals
from games.puzzles import supply

SCORPION = RULE_SETS["scorpion"]
SEARCHES = {
    "winnable": lambda: deals._Spares(SCORPION, 5).take(),
    "by difficulty": lambda: deals.random_record(SCORPION, "hard"),
    "offline": lambda: offline_deals._prove(SCORPION),
    "puzzles": lambda: supply._mined(SCORPION),
}


@pytest.mark.parametrize("search", SEARCHES)
def test_a_search_that_finds_nothing_gives_up_and_says_so(search, monkeypatch):
    tried = []

    def find_nothing(work, rules, seeds, *_, queue_anyway):
        tried.extend(seeds)
        return []

    monkeypatch.setattr(solving, "ask", find_nothing)
    with pytest.raises(Refusal, match="No fitting deal turned up"):
        SEARCHES[search]()
    assert len(tried) == deals.MOST_TRIED
