"""Reports, decisions and their reversal, through the API and the admin."""

import re

import pytest
from django.core.management import call_command
from django.utils import timezone

from accounts import exports, player_data
from accounts.guests import new_guest
from accounts.models import Player
from config.environment import SetupError
from config.management.commands import moderator as command
from games.kinds import Kind
from games.models import Game
from leaderboards import settling
from leaderboards.models import Standing
from leaderboards.standings import scoring
from moderation.models import Decision, Report
from tests.accounts.members import log_in
from tests.support.cases import SEED
from tests.support.results import add_win, day
from tests.support.sockets import call
from tests.support.visitors import Visitor

DECISIONS = "/api/v1/moderation/decisions"
QUEUE = "/api/v1/moderation/queue"
EMPTY = {"wins": [], "names": [], "feedback": []}


def member(name, **columns):
    player = Player(name=name, is_guest=False, **columns)
    player.set_password("a long enough secret")
    player.save()
    visitor = Visitor()
    visitor.client.force_login(player)
    return visitor


@pytest.fixture
def mod(db, clock):
    return member("Warden", is_staff=True)


@pytest.fixture
def held(daily, ann, settings):
    settings.MIN_MS_PER_MOVE = 250
    return ann.win_daily(ms_per_move=10)


def decide(mod, action, **body):
    answer = mod.post(DECISIONS, {"action": action, **body})
    assert answer.status_code == 200, answer.text
    return answer.json()["id"]


def undo(mod, decision_id):
    return mod.post(f"{DECISIONS}/{decision_id}/reverse")


def submit(visitor, path, **fields):
    visitor.get("/api/v1/me")
    token = visitor.client.cookies["csrftoken"].value
    return visitor.client.post(path, fields | {"csrfmiddlewaretoken": token})


def points():
    scoring.catch_up()
    return dict(Standing.objects.filter(period="all").values_list("player", "points"))


def bars():
    return list(Game.objects.order_by("pk").values_list("bar", flat=True))


def test_approving_and_unranking_correct_the_standings_and_reverse_in_order(mod, ann, daily, held):
    rival, player = add_win(daily, 90_000).player_id, ann.player.pk
    scoring.catch_up()
    assert [(win["game"], win["held"]) for win in mod.get(QUEUE).json()["wins"]] == [(held, True)]
    approval = decide(mod, "approve", game=held)
    assert (points(), mod.get(QUEUE).json()) == ({player: 100, rival: 80}, EMPTY)
    assert mod.post(DECISIONS, {"action": "approve", "game": held}).status_code == 409
    unranking = decide(mod, "unrank", game=held, note="A script")
    assert points() == {rival: 100}
    assert undo(mod, approval).json()["code"] == "overtaken"
    assert undo(mod, unranking).json()["reversed_at"]
    assert points() == {player: 100, rival: 80}
    assert undo(mod, unranking).status_code == 409
    undo(mod, approval)
    assert (points(), bars()) == ({rival: 100}, ["held", ""])
    assert [each["note"] for each in mod.get(DECISIONS).json()] == ["A script", ""]


def test_a_ban_clears_every_board_and_its_reversal_restores_each_win_as_it_was(mod, ann, held):
    player = ann.player
    add_win(day(1), 90_000, player)
    unranking = decide(mod, "unrank", game=add_win(day(2), 90_000, player).public_id)
    scoring.catch_up()
    ban = decide(mod, "ban", player=player.name)
    assert (points(), bars()) == ({}, ["banned", "banned", "unranked"])
    assert ann.get("/api/v1/me").json()["player"] is None
    assert undo(mod, unranking).json()["code"] == "overtaken"
    assert mod.post(DECISIONS, {"action": "approve", "game": held}).json()["code"] == "banned"
    undo(mod, ban)
    assert (points(), bars()) == ({player.pk: 100}, ["held", "", "unranked"])
    assert ann.get("/api/v1/me").json()["player"]["name"] == player.name


def test_a_held_win_that_a_merge_had_unranked_waits_for_nobody(mod, ann, held):
    Game.objects.update(kind=Kind.PRACTICE)
    assert mod.get(QUEUE).json() == EMPTY
    assert ann.get(f"/api/v1/results/{held}").json()["held"] is False


def test_a_ban_takes_the_name_off_practice_results_too(mod, daily):
    win = add_win(daily, 90_000, kind=Kind.PRACTICE)
    assert mod.get(f"/results/{win.public_id}").status_code == 200
    decide(mod, "ban", player=win.player.name)
    assert mod.get(f"/results/{win.public_id}").status_code == 404


async def test_a_ban_closes_the_players_sockets(dial, ann, mod):
    line = await dial(await call(ann.start_practice, seed=SEED), ann)
    await call(lambda: decide(mod, "ban", player=ann.player.name))
    assert await line.close_code() == 4401


def test_a_rename_settles_its_reports_and_reverses_only_while_nothing_has_changed(mod):
    rude, ann = member("Rude").player, member("Ann")
    assert ann.post("/api/v1/reports", {"player": "rude"}).json() == {"new": True}
    assert ann.post("/api/v1/reports", {"player": "Rude"}).json() == {"new": False}
    assert mod.get(QUEUE).json()["names"] == [{"player": "Rude", "reports": 1}]
    taken = mod.post(DECISIONS, {"action": "rename", "player": "Rude", "name": "ANN"})
    assert taken.json()["code"] == "name_taken"
    renaming = decide(mod, "rename", player="Rude")
    assert mod.get(QUEUE).json() == EMPTY
    usurper = member("Rude").player
    assert undo(mod, renaming).json()["code"] == "name_taken"
    usurper.delete()
    undo(mod, renaming)
    assert mod.get(QUEUE).json()["names"] == [{"player": "Rude", "reports": 1}]
    renaming = decide(mod, "rename", player="Rude", name="Polite")
    rude.save()
    assert "another name" in undo(mod, renaming).json()["message"]
    assert ann.post("/api/v1/reports", {"player": "Rude"}).json() == {"new": True}
    decide(mod, "approve", player="Rude")
    assert mod.get(QUEUE).json() == EMPTY


def test_a_removed_name_is_barred_but_still_logs_in_and_its_player_is_told_once(mod, bob):
    rude, phone = member("Rude"), Visitor()
    renaming = decide(mod, "rename", player="Rude", name="Polite")
    for visitor in (rude, bob):
        assert "removed" in visitor.post("/api/v1/account/name", {"name": "RUDE"}).json()["message"]
    assert log_in(phone, "Rude", "a wrong guess").status_code == 403
    assert log_in(phone, "Rude", "a long enough secret").json()["name"] == "Polite"
    told = ["replaced your name with Polite" in phone.get("/account/").text for _ in range(2)]
    assert told == [True, False]
    undo(mod, renaming)
    for name in ("Other", "Rude"):
        assert rude.post("/api/v1/account/name", {"name": name}).status_code == 200


def test_a_banned_guest_is_told_once_on_a_page_or_on_playing(mod, daily, ann, bob):
    for guest in (ann, bob):
        guest.start_daily()
        decide(mod, "ban", player=guest.player.name)
    assert ["has banned" in ann.get("/").text for _ in range(2)] == [True, False]
    tries = [bob.post("/api/v1/account/name", {"name": "Bob"}).status_code for _ in range(2)]
    assert tries == [403, 200]


def test_a_moderator_decides_nothing_about_themselves_and_bans_no_colleague(mod, daily):
    own = add_win(daily, 100, mod.player, bar="held").public_id
    member("Colleague", is_staff=True)
    assert mod.post(DECISIONS, {"action": "approve", "game": own}).status_code == 403
    assert mod.post(DECISIONS, {"action": "ban", "player": "Colleague"}).status_code == 409
    assert not Decision.objects.exists()


def test_who_may_report_what(daily, ann, bob, held):
    win = add_win(daily, 90_000).public_id
    playing = member("Slow").start_daily()
    refused = [
        (bob, {"game": win}, 403),
        (ann, {"game": held}, 403),
        (ann, {"game": playing}, 409),
        (member("Late"), {"game": held}, 409),
        (ann, {"player": "No\0body"}, 404),
        (ann, {}, 422),
        (ann, {"game": win, "player": "Slow"}, 422),
        (ann, {"game": win, "reason": "x" * 501}, 422),
    ]
    for visitor, body, status in refused:
        assert visitor.post("/api/v1/reports", body).status_code == status, body
    assert f"/account/login?next=%2Freport%3Fgame%3D{win}" in bob.get("/report", game=win).text
    assert submit(bob, f"/report?game={win}").status_code == 403
    assert not Report.objects.exists()


def test_reports_are_throttled(db, settings):
    settings.RATE_LIMITS = True
    ann = member("Ann")
    names = [Player.objects.create(name=f"Target {number}").name for number in range(21)]
    answers = [ann.post("/api/v1/reports", {"player": name}).status_code for name in names]
    assert answers == [200] * 20 + [429]


def test_reports_follow_a_merge_an_export_and_a_deletion(mod, daily, ann, held):
    guest, bea, win = ann.player, member("Bea"), add_win(daily, 90_000)
    for visitor in (ann, bea):
        visitor.post("/api/v1/reports", {"game": win.public_id, "reason": "Too\0 quick"})
    ann.post("/api/v1/reports", {"player": win.player.name})
    bea.post("/api/v1/reports", {"player": guest.name})
    decide(mod, "unrank", game=held, note="A script")
    player_data.merge(guest, bea.player)
    stored = dict(exports.files_of(bea.player))["moderation.json"]
    assert [each["reason"] for each in stored["reports_made"]] == ["Too quick", ""]
    assert [each["note"] for each in stored["decisions"]] == ["A script"]
    player_data.delete(bea.player)
    assert not Report.objects.exists()
    assert list(Decision.objects.values_list("player", "note")) == [(None, "")]
    assert "A deleted player" in mod.get("/admin/decisions/").text


def test_only_moderators_get_in_and_only_by_the_sites_own_login(mod, ann, bob, held):
    decision = decide(mod, "approve", game=held)
    pages = ["/admin/", f"/admin/case/?game={held}", "/admin/decisions/", "/admin/players/"]
    for visitor in (bob, ann, member("Plain")):
        for page in [*pages, f"/admin/decisions/{decision}/reverse/"]:
            assert visitor.client.get(page).url.startswith("/admin/login/")
            assert submit(visitor, page, action="ban").url.startswith("/admin/login/")
        assert visitor.get(QUEUE).status_code == visitor.get(DECISIONS).status_code == 403
        assert visitor.post(DECISIONS, {"action": "ban", "game": held}).status_code == 403
        assert undo(visitor, decision).status_code == 403
    assert visitor.get("/admin/login/").status_code == 403
    tried = submit(bob, "/admin/login/", username="Warden", password="a long enough secret")
    assert tried.url == "/account/login?next=%2Fadmin%2F"
    assert "_auth_user_id" not in bob.client.session
    assert Decision.objects.get().reversed_at is None


def test_the_admin_shows_no_seed_card_or_hash(mod, ann, held):
    member("Bea").post("/api/v1/reports", {"player": ann.player.name, "reason": "<img src=x>"})
    case = mod.get("/admin/case/", player=ann.player.name).text
    assert "&lt;img src=x&gt;" in case
    pages = ["/admin/", f"/admin/case/?game={held}", "/admin/decisions/", "/admin/players/?q=a"]
    for page in map(mod.client.get, pages):
        text = re.sub(r'<svg.*?</svg>|value="\w{64}"', "", page.text, flags=re.DOTALL)
        assert page.status_code == 200
        assert not re.search(r"\b[A2-9TJQK][CDHS]\b", text)
        assert SEED not in text
        assert mod.player.password not in text
    assert mod.get("/admin/players/", password__startswith="m").status_code == 400
    assert mod.get("/admin/decisions/", game__cards__startswith="A").status_code == 400
    assert mod.get("/admin/players/", is_staff__exact="1").status_code == 200
    assert mod.get(f"/admin/players/{mod.player.pk}/change/").status_code == 404


def test_a_contested_deal_opens_only_through_a_queued_game_and_is_logged(mod, daily, held):
    other = add_win(daily, 90_000).public_id
    assert mod.get(f"/api/v1/games/{held}/replay").status_code == 403
    assert submit(mod, f"/admin/case/?game={other}", action="watch").status_code == 403
    for _ in range(2):
        replay = submit(mod, f"/admin/case/?game={held}", action="watch").url
    page = mod.get(replay)
    assert (page.status_code, SEED in page.text) == (200, False)
    assert mod.get(f"/api/v1/games/{held}/replay").json()["seed"] is None
    assert member("Colleague", is_staff=True).get(replay).url == f"/results/{held}"
    assert undo(mod, Decision.objects.get(action="watch").pk).status_code == 409


@pytest.mark.parametrize(
    ("page", "queries"),
    [
        ("/admin/", 9),
        ("/admin/case/?game={}", 10),
        ("/admin/decisions/", 4),
        ("/admin/players/", 4),
        ("/report?game={}", 4),
    ],
)
def test_each_pages_queries(mod, daily, held, django_assert_num_queries, page, queries):
    decide(mod, "approve", game=held)
    for name in ("Bea", "Cal", "Dot"):
        member(name).post("/api/v1/reports", {"game": held})
        decide(mod, "unrank", game=add_win(daily, 9000).public_id)
        add_win(daily, 100, bar="held")
    settling.catch_up(timezone.now())
    with django_assert_num_queries(queries):
        assert mod.client.get(page.format(held)).status_code == 200


def test_the_command_makes_and_unmakes_a_moderator(db, monkeypatch):
    monkeypatch.setattr(command, "migrate", lambda: None)
    bea = member("Bea")
    call_command("moderator", "bea")
    assert bea.get(QUEUE).status_code == 200
    call_command("moderator", "Bea", "--remove")
    assert bea.get(QUEUE).status_code == 403
    for name, cause in [("Nobody", "No player"), (new_guest().name, "no password")]:
        with pytest.raises(SetupError, match=cause):
            call_command("moderator", name)


@pytest.mark.parametrize(("field", "cause"), [("note", "at most 500"), ("name", "30 characters")])
def test_the_case_page_refuses_a_long_text(mod, held, field, cause):
    answer = submit(mod, f"/admin/case/?game={held}", action="rename", **{field: "x" * 30_000})
    assert (answer.status_code, cause in answer.text) == (422, True)
    assert not Decision.objects.exists()
