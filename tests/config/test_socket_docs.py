"""The API's page has every socket, and what the sockets send is what their types say."""

import json
import re

from config.socket_docs import ON_EVERY_SOCKET
from config.sockets import SOCKETS
from games.live import runtime
from games.races.actions import COUNTDOWN
from tests.friends.test_leagues import start
from tests.security.routes import PARAMETER, socket_routes
from tests.support.cases import SEED, WIN
from tests.support.results import add_sprint
from tests.support.sockets import call

DOCS = {PARAMETER.sub(r"{\1}", f"/{route}"): socket for route, socket in SOCKETS.items()}
SENT = {*ON_EVERY_SOCKET, *(each for socket in DOCS.values() for each in socket.sends)}


def type_of(frame, path):
    """The one type of that socket's which has exactly the frame's fields and values."""
    [model] = [
        each
        for each in DOCS[path].sends + ON_EVERY_SOCKET
        if set(each.model_fields) == set(frame)
        and each.model_json_schema()["properties"]["type"]["const"] == frame["type"]
    ] or [None]
    assert model, f"No type of {path} has the fields of {frame}."
    parsed = model.model_validate_json(json.dumps(frame), strict=True)
    assert parsed.model_dump(mode="json") == frame
    return model


def test_the_page_has_every_socket_and_every_field_of_its_messages(client, db):
    page = client.get("/api/v1/docs").text
    routes = {PARAMETER.sub(r"{\1}", route) for route in socket_routes()}
    assert set(re.findall(r"<span>WS</span> (\S+)</code>", page)) == routes
    for model in SENT | {each for socket in DOCS.values() for each in socket.takes}:
        shape = page.partition(f'id="socket-{model.__name__}"')[2].partition("</article>")[0]
        assert set(re.findall(r"<dt>(\w+)", shape)) == set(model.model_fields)


def furnish(ann, bob, clock):
    ann.win_daily()
    for ms in range(5):
        add_sprint(ann.player, 100_000 + ms)
    ann.get("/api/v1/leaderboards/ladder")
    race = ann.post("/api/v1/races", {"closed_tables": False}).json()["id"]
    bob.post(f"/api/v1/races/{race}/join")
    ann.post(f"/api/v1/races/{race}/start")
    clock.now += COUNTDOWN
    event = ann.post("/api/v1/events", {"name": "Club night"}).json()["id"]
    bob.post(f"/api/v1/events/{event}/join")
    return {
        "game_id": ann.start_practice(seed=SEED),
        "race_id": race,
        "racing": ann.get(f"/api/v1/races/{race}").json()["game"],
        "event_id": event,
        "league_id": start(ann).json()["id"],
        "date": "2027-01-06",
    }


async def test_real_frames_of_every_type_match_it(dial, ann, bob, daily, clock):
    values, game = await call(furnish, ann, bob, clock), "/ws/games/{game_id}"
    lines = {path: await dial(path.format(**values), ann) for path in DOCS}
    seen = {type_of(line.first, path) for path, line in lines.items()}

    async def hear(line, kind):
        while True:
            frame = await line.hear()
            seen.add(type_of(frame, game))
            if frame["type"] == kind:
                return

    player = await dial(f"{game.format(**values)}?clock=1", ann)
    await player.send_move(1, WIN[0])
    await hear(player, "moved")
    await player.send_move(2, "nonsense")
    await hear(player, "error")
    await player.send_json_to({"type": "ping"})
    await hear(player, "pong")
    await call(ann.post, f"/api/v1/games/{values['game_id']}/pause")
    await hear(player, "clock")
    counting = await dial(f"{game.format(**values)}?watchers=1", ann)
    await dial(values["game_id"], bob)
    if counting.first["type"] != "watchers":
        await hear(counting, "watchers")
    seen.add(type_of(counting.first, game))
    for game_id in (values["racing"], "none"):
        seen.add(type_of((await dial(game_id)).first, game))
    await runtime.shut_down()
    await hear(player, "reconnect")
    assert seen == SENT
