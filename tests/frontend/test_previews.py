"""The pictures of shared links. One keeps a secret if it stays the same when the secret changes."""

import re
from datetime import timedelta
from io import BytesIO

import pytest
from django.db.models import F
from django.test import Client
from PIL import Image

from accounts.models import Player
from core import limits
from friends.models import Event, League, Round
from frontend.previews import sprites, subjects
from frontend.previews.facts import Figure, Lanes, Pace, Podium, Table
from games.engine import State, deal_of
from games.models import DailyDeal, Game, Move, Race, Racer
from tests.frontend.results import finish, start, winner
from tests.frontend.test_sharing import preview
from tests.support import challenges
from tests.support.cases import SEED, WIN
from tests.support.visitors import store_moves

OTHER_DEAL = " ".join(deal_of("another"))


def picture(link, client=None):
    answer = (client or Client()).get(f"{link}/preview.jpg")
    assert answer.status_code == 200, link
    return answer.content


def status(link):
    return Client().get(f"{link}/preview.jpg").status_code


def redeal():
    for model in (Game, Race, DailyDeal):
        model.objects.update(cards=OTHER_DEAL)


@pytest.fixture
def links(ann, daily):
    """One of each kind, and none whose deal a stranger may see."""
    won = ann.win_daily()
    ann.post("/api/v1/leagues", {"name": "Mice"})
    event = ann.post("/api/v1/events", {"name": "Evening"}).json()["id"]
    ann.post(f"/api/v1/events/{event}/join")
    return {
        "result": f"/results/{won}",
        "game": f"/games/{won}",
        "race": f"/races/{ann.post('/api/v1/races').json()['id']}",
        "event": f"/events/{event}",
        "challenge": f"/challenges/{challenges.send(ann)[0]}",
        "invitation": f"/invitations/{League.objects.get().invitation}",
    }


def test_each_page_names_a_picture_of_its_own(links, client):
    del links["game"]
    pictures, alts = set(), set()
    for link in links.values():
        page = client.get(link)
        tags = preview(page)
        assert page.text.count('"og:image"') == 1
        assert tags["image"] == f"http://testserver{link}/preview.jpg"
        image = Image.open(BytesIO(picture(link)))
        assert image.size == (int(tags["image:width"]), int(tags["image:height"])) == (1200, 630)
        pictures.add(picture(link))
        alts.add(tags["image:alt"])
    assert len(pictures) == len(alts) == len(links)
    assert re.fullmatch(
        r"http://testserver/static/.*preview\.png", preview(client.get("/"))["image"]
    )


def test_no_picture_depends_on_a_secret_deal_or_a_name(links):
    before = list(map(picture, links.values()))
    redeal()
    for model in (Player, League, Event):
        model.objects.update(name="Renamed")
    assert list(map(picture, links.values())) == before


def test_an_open_deals_picture_shows_no_face_down_card_or_stock(ann, daily):
    link = f"/games/{ann.start_practice(seed=SEED, rules='scorpion')}"
    Player.objects.update(is_watchable=True)
    before, deal = picture(link), list(deal_of(SEED))
    for at, is_shown in [(0, False), (6, True)]:
        deal[at], deal[-1] = deal[-1], deal[at]
        Game.objects.update(cards=" ".join(deal))
        assert (picture(link) != before) == is_shown


def test_cookies_are_neither_read_nor_set(links, ann):
    # This cookie alone makes a page read the session, and answer with cookies of its own.
    returning = Client()
    returning.cookies["guest"] = "set aside"
    assert returning.get("/robots.txt").cookies
    for link in links.values():
        returning.cookies["guest"] = "set aside"
        for client in (ann.client, returning):
            answer = client.get(f"{link}/preview.jpg")
            assert answer.content == picture(link)
            assert not answer.cookies
            assert "Vary" not in answer.headers


def test_a_win_shows_its_time_rank_and_pace_and_later_its_cards(ann, daily, clock):
    winner(daily, "Quick", 1000)
    won = ann.win_daily(2000)
    secret = subjects.result(won, clock.now)
    assert isinstance(secret.scene, Pace)
    assert secret.scene.time == f"{len(WIN) * 2 // 60}:{len(WIN) * 2 % 60:02}"
    assert len(secret.scene.shares) == 8
    assert secret.figures == (Figure("boards", "2/2"), Figure("cards", str(len(WIN))))
    before = picture(f"/results/{won}")
    assert picture(f"/games/{won}") == before

    clock.now = daily.contested_until
    opening = State.start(daily.rule_set, daily.deal).position.view()["piles"]
    assert subjects.result(won, clock.now).scene == Table(tuple(map(tuple, opening)))
    assert len({before, picture(f"/results/{won}"), picture(f"/games/{won}")}) == 3


def test_a_game_that_a_stranger_may_not_see_has_no_picture(client, ann, daily):
    attempt, practice = start(client), ann.start_practice(seed=SEED)
    assert status(f"/games/{attempt.public_id}") == status(f"/games/{ann.start_sprint()}") == 403
    finish(attempt, "resigned")
    assert client.get(f"/games/{attempt.public_id}/preview.jpg").status_code == 403
    assert status(f"/results/{attempt.public_id}") == 404
    Player.objects.update(is_watchable=True)
    assert status(f"/games/{practice}") == 200
    Player.objects.update(is_watchable=False)
    assert status(f"/games/{practice}") == 403


def test_a_race_and_its_event_show_cards_only_when_it_is_over(links, ann, bob, clock):
    race, event = Race.objects.get(), Event.objects.get()
    bob.post(f"/api/v1/races/{race.public_id}/join")
    Racer.objects.update(seen_at=clock.now)
    assert ann.post(f"/api/v1/races/{race.public_id}/start").status_code == 200
    clock.now += timedelta(minutes=1)
    Round.objects.create(event=event, number=1, race=race)
    Event.objects.update(ended_at=clock.now)
    first, second = (racer.game for racer in race.racers.order_by("pk"))
    finish(first)

    def scenes():
        shown = [(subjects.race, race), (subjects.event, event), (subjects.game, first)]
        return [subject(each.public_id, clock.now).scene for subject, each in shown]

    lanes, podium, pace = scenes()
    assert (lanes, podium, pace.time) == (Lanes(("3:07",), 2), Podium(), "3:07")
    running = picture(links["race"])
    Player.objects.filter(pk=first.player_id).update(is_active=False)
    assert subjects.race(race.public_id, clock.now).scene == Lanes((), 1)
    Player.objects.update(is_active=True)

    finish(second, "resigned")
    Game.objects.filter(race=race).update(cards=" ".join(deal_of(SEED)))
    assert [type(scene) for scene in scenes()] == [Table] * 3
    assert picture(links["race"]) != running


def test_a_gentle_game_shows_no_time(ann, daily):
    challenge, game = challenges.send(ann)
    shared = [f"/results/{game}", f"/games/{game}", f"/challenges/{challenge}"]
    timed = list(map(picture, shared))
    Game.objects.update(gentle=daily)
    gentle = list(map(picture, shared))
    assert not set(timed) & set(gentle)
    Game.objects.update(time_ms=F("time_ms") * 3)
    assert list(map(picture, shared)) == gentle


def test_no_cache_keeps_a_picture_past_a_ban_or_a_deletion(links, client):
    tags = {}
    for link in links.values():
        answer = client.get(f"{link}/preview.jpg")
        assert answer.headers["Cache-Control"] == "no-cache"
        tags[link] = {"If-None-Match": answer.headers["ETag"]}

    def statuses():
        return [client.get(f"{link}/preview.jpg", headers=tags[link]).status_code for link in tags]

    assert statuses() == [304] * 6
    Player.objects.update(is_active=False)
    assert statuses() == [404, 404, 200, 200, 404, 200]
    Player.objects.update(is_active=True)
    for model in (Move, Game, Race, Event, League):
        model.objects.all().delete()
    assert statuses() == [404] * 6


def test_pictures_have_a_rate(links, monkeypatch):
    monkeypatch.setitem(limits.RATES, "preview", "0/hour")
    assert set(map(status, links.values())) == {429}


def test_a_long_game_can_be_drawn(ann, daily):
    game = store_moves(ann.start_practice(seed=SEED), WIN, 10**9)
    assert picture(f"/games/{game}")


def test_the_art_has_every_card_and_mark():
    assert sprites.PIECES["cards"].height == len(sprites.CARDS) * sprites.CARD_HEIGHT
    assert sprites.PIECES["marks"].height == len(sprites.MARKS) * sprites.MARK_SIZE
    assert all(sprites.mark(name, 40).getbbox() for name in sprites.MARKS)
