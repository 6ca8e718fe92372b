import pytest

from accounts.models import Player
from games.engine import RULE_SETS, State, deal_of
from games.models import Game
from tests.support.cases import SEED, WIN
from tests.support.visitors import Visitor, store_moves


def race(visitor, game_id):
    return visitor.post(f"/api/v1/games/{game_id}/ghost")


def ghost_in(visitor, started):
    return visitor.get(f"/api/v1/games/{started.json()['id']}/ghost").json()


def offers(visitor, daily):
    found = visitor.get(f"/api/v1/daily/{daily.date}/ghosts").json()
    return {offer["kind"]: offer["game"] for offer in found}


def test_a_ghost_is_no_way_round_the_spoiler_rule(daily, ann, bob, clock):
    win = ann.win_daily(ms_per_move=2000)
    haunted = race(ann, win).json()["id"]
    attempt = bob.start_daily()
    for path in (f"/api/v1/games/{win}/ghost", f"/games/{win}/ghost"):
        assert bob.post(path).status_code == 403
    assert bob.get(f"/api/v1/games/{haunted}/ghost").json()["code"] == "spoiler"
    assert race(bob, attempt).json()["code"] == "spoiler"
    assert offers(bob, daily) == offers(Visitor(), daily) == {}

    store_moves(attempt, [WIN[0], "resign"])
    assert race(bob, win).json()["code"] == "spoiler"
    assert offers(bob, daily) == {"own": attempt}
    again = race(bob, attempt)
    assert [entry["move"] for entry in ghost_in(bob, again)["moves"]] == [WIN[0], "resign"]
    assert "??" in store_and_replay(bob, again.json()["id"])["deal"]

    clock.advance(days=2)
    started = race(bob, win)
    ghost, game = ghost_in(bob, started), Game.objects.get(public_id=started.json()["id"])
    assert (game.ranked, game.daily, game.entries()) == (False, daily, [])
    assert (ghost["kind"], ghost["name"], ghost["game"]) == ("player", ann.player.name, win)
    assert [entry["elapsed_ms"] for entry in ghost["moves"][:2]] == [2000, 4000]


def store_and_replay(visitor, game_id):
    return visitor.get(f"/api/v1/games/{store_moves(game_id, ['resign'])}/replay").json()


def test_only_a_finished_game_with_play_in_it_can_be_raced(ann, bob):
    playing = ann.start_practice(seed=SEED)
    assert race(bob, playing).json()["code"] == "not_over"
    assert ann.get(f"/api/v1/games/{playing}/ghost").status_code == 404
    assert race(bob, "nowhere").status_code == 404
    given = ann.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(WIN)}")
    assert race(bob, given).json()["code"] == "no_ghost"
    assert bob.get(f"/games/{given}/ghost").status_code == bob.get("/ghost").status_code == 405
    assert not Game.objects.exclude(player=ann.player).exists()


def test_a_head_start_is_shared_and_a_deleted_rival_leaves_plain_practice(ann, bob):
    rival = ann.start_practice(record=f"Seed: {SEED}\nMoves: {' '.join(WIN[:5])}")
    game_id = race(bob, store_moves(rival, WIN[5:])).json()["id"]
    assert Game.objects.get(public_id=game_id).record().moves == tuple(WIN[:5])
    assert "data-ghost-table" in bob.get(f"/games/{game_id}").text
    ann.player.delete()
    page = bob.get(f"/games/{game_id}")
    assert (page.status_code, "data-ghost-table" in page.text) == (200, False)


def test_the_offers_are_the_winner_the_next_up_and_oneself(daily):
    players = [Visitor() for _ in range(4)]
    wins = [player.win_daily(1000 * place) for place, player in enumerate(players, start=1)]
    assert offers(players[0], daily) == {"own": wins[0]}
    assert offers(players[1], daily) == {"winner": wins[0], "own": wins[1]}
    assert offers(players[3], daily) == {"winner": wins[0], "next": wins[2], "own": wins[3]}
    assert f'formaction="/games/{wins[2]}/ghost"' in players[3].get(f"/results/{wins[3]}").text
    assert "formaction" not in Visitor().get(f"/results/{wins[3]}").text
    Game.objects.filter(public_id=wins[2]).update(bar="held", points=None)
    assert offers(players[3], daily)["next"] == wins[1]


def test_someone_alone_gets_an_unplayed_closed_daily_or_else_the_solver(
    daily, ann, bob, clock, known_deal
):
    win = ann.win_daily()
    Player.objects.filter(pk=ann.player.pk).update(is_simulated=True)
    started = bob.post("/api/v1/ghost")
    solver = ghost_in(bob, started)
    assert (solver["kind"], solver["name"], solver["game"]) == ("solver", "The solver", None)
    line = [entry["move"] for entry in solver["moves"]]
    assert State.start(RULE_SETS["classic"], deal_of(SEED)).play_all(line).status == "won"
    assert [entry["elapsed_ms"] for entry in solver["moves"][:2]] == [4000, 8000]
    assert "A program" in bob.get(f"/games/{started.json()['id']}").text

    clock.advance(days=2)
    started = bob.post("/api/v1/ghost", {"rules": "classic"})
    assert (ghost_in(bob, started)["game"], ghost_in(bob, started)["kind"]) == (win, "simulated")
    assert "A simulated player" in bob.get(f"/games/{started.json()['id']}").text
    for has_played in (ann, bob):
        assert ghost_in(has_played, has_played.post("/api/v1/ghost"))["kind"] == "solver"


@pytest.mark.parametrize("rules", ["poker", ""])
def test_an_unknown_rule_set_is_refused(client, ann, rules):
    assert ann.post("/api/v1/ghost", {"rules": rules}).json()["code"] == "bad_game"
    assert client.post("/ghost", {"rules": rules}).status_code == 422
