import io
import zipfile

import pytest

from games.actions import deals
from games.engine import RULE_SETS, State
from games.models import Game
from games.solver import rating, solve
from tests.support.cases import SEED, WIN
from tests.support.sockets import call
from tests.support.visitors import store_moves


def test_each_sprint_is_a_fresh_winnable_deal_of_medium_difficulty(ann, rated_dailies):
    first = store_moves(ann.start_sprint(), ["resign"])
    second = Game.objects.get(public_id=ann.start_sprint())
    assert second.cards != Game.objects.get(public_id=first).cards
    assert len(second.seed) == 32
    assert rating.difficulty(second.rule_set, second.deal) in deals.LEVELS["medium"]
    assert solve(second.rule_set, State.start(second.rule_set, second.deal).position).moves


def test_a_player_has_one_running_at_a_time(ann, clock, settings):
    settings.DAILY_RULES = "open"
    first = ann.start_sprint()
    clock.advance(minutes=14, seconds=59)
    assert ann.start_sprint(rules="classic") == first
    clock.advance(seconds=1)
    assert ann.start_sprint(rules="classic") != first
    assert list(Game.objects.order_by("pk").values_list("rules", flat=True)) == ["open", "classic"]
    assert ann.post("/api/v1/sprint", {"rules": "spider"}).json()["code"] == "bad_game"


@pytest.mark.parametrize("ending", ["resign", "expire"])
def test_it_is_secret_from_everyone_until_it_ends(ann, bob, clock, ending):
    game = store_moves(ann.start_sprint(), WIN[:1])
    path = f"/api/v1/games/{game}"
    for visitor in (ann, bob):
        for part in ("replay", "record"):
            assert visitor.get(f"{path}/{part}").json()["code"] == "spoiler"
        for part, body in (("retry", {"seq": 0}), ("ghost", ""), ("hint", "")):
            assert visitor.post(f"{path}/{part}", body).status_code == 403
        assert visitor.post(f"/games/{game}/again").status_code == 403
    assert (ann.get(f"{path}/review").status_code, bob.get(f"/games/{game}").status_code) == (
        409,
        403,
    )
    assert SEED not in ann.get(f"/games/{game}").text
    archive = zipfile.ZipFile(io.BytesIO(ann.get("/api/v1/account/export").getvalue()))
    record = archive.read(f"games/{game}.txt").decode()
    assert (record.count("??"), SEED in record) == (sum(RULE_SETS["classic"].face_down), False)
    store_moves(game, ["resign"]) if ending == "resign" else clock.advance(minutes=15)
    replay = bob.get(f"{path}/replay").json()
    assert (replay["kind"], replay["seed"], "??" in replay["deal"]) == ("sprint", SEED, False)
    assert bob.post(f"{path}/retry", {"seq": 0}).status_code == 200


def test_the_terms_come_before_the_first_one(ann):
    def press(**fields):
        token = {"csrfmiddlewaretoken": ann.client.cookies["csrftoken"].value}
        return ann.client.post("/sprint", fields | token).url

    assert "counts as 15:00" in ann.get("/sprint").text
    assert (press(rules="open"), Game.objects.count()) == ("/sprint?rules=open", 0)
    store_moves(press(agreed="").removeprefix("/games/"), ["resign"])
    assert press() == Game.objects.latest("pk").get_absolute_url()


@pytest.mark.parametrize(("waited_s", "left_s"), [(20, 900), (870, 30)])
async def test_its_limit_runs_from_the_first_card(dial, ann, bob, clock, waited_s, left_s):
    game = await call(ann.start_sprint)
    await call(Game.objects.update, clock_waits=True)
    clock.advance(seconds=waited_s)
    assert (await dial(game, bob)).first["code"] == "spoiler"
    line = await dial(game, ann)
    assert (line.first["kind"], line.first["elapsed_ms"]) == ("sprint", 0)
    clock.advance(seconds=left_s - 1)
    assert (await line.move(1, WIN[0]))["type"] == "moved"
    assert (await call(Game.objects.get)).has_expired(clock.now) is False
    clock.advance(seconds=1)
    assert (await call(Game.objects.get)).has_expired(clock.now)
