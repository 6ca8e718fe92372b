"""A game played without a clock shows no time."""

import re

import pytest

from games.models import DailyDeal, Game
from tests.support.cases import SEED, WIN
from tests.support.visitors import store_moves


@pytest.mark.parametrize("is_timed", [True, False])
def test_only_a_timed_game_shows_times_on_its_replay_and_review(daily, ann, is_timed):
    DailyDeal.objects.update(gentle_seed=SEED)
    game = store_moves(ann.post("/api/v1/daily/gentle").json()["id"], WIN, ms_per_move=9000)
    Game.objects.update(time_ms=754_321, gentle=None if is_timed else daily)
    for path in ("replay", "review", f"replay/{game}"):
        page = ann.get(f"/games/{game}/{path}").text
        assert ("12:34" in page) == is_timed
        assert ('aria-label="Time" hidden' not in page) == is_timed
        assert bool(re.search(r'"elapsed_ms": [1-9]', page)) == is_timed
    review = ann.get(f"/api/v1/games/{game}/review").json()
    assert any("seconds" in each["text"] for each in review["highlights"]) == is_timed
    assert review["thinks"][0]["ms"] == 9000
    assert ann.get(f"/api/v1/games/{game}/replay").json()["time_ms"] == 754_321
