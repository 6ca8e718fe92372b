"""Something odd, or an idea, from the contact page to the moderators' queue."""

from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import exports, player_data
from accounts.guests import IDLE, MADE_FOR, new_guest
from accounts.models import Player
from config.upkeep import pruning
from games.models import Disclosure
from moderation import feedback
from moderation.models import Feedback
from tests.accounts.members import log_in, sign_up, submit
from tests.frontend.test_page_source import cards_in
from tests.support.cases import SEED
from tests.support.visitors import Visitor, store_moves


@pytest.fixture
def mod(daily):
    visitor = sign_up(Visitor(), "Mod")
    Player.objects.update(is_staff=True)
    return visitor


def send(visitor, text="The King stuck.", **fields):
    return submit(visitor, "/contact", **{"kind": "odd", "text": text} | fields)


def queued(mod):
    return mod.get("/api/v1/moderation/queue").json()["feedback"]


def test_it_goes_from_a_game_to_the_queue_once_and_is_closed_there(mod, ann):
    game = store_moves(ann.start_practice(seed=SEED), ["resign"])
    for page in ("", "/review", "/replay"):
        assert f'href="/contact?game={game}#feedback"' in ann.get(f"/games/{game}{page}").text
    assert f'name="game" value="{game}" checked' in ann.get("/contact", game=game).text
    for _ in range(2):
        answer = send(ann, " <b>One\r\nTwo ", game=game)
        assert "The moderators have your message" in ann.client.get(answer.url).text
    [one] = queued(mod)
    assert (one["player"], one["text"], one["game"]) == (ann.player.name, "<b>One\nTwo", game)
    page = mod.get("/admin/").text
    assert "&lt;b&gt;One<br>Two" in page
    assert f'href="/games/{game}"' in page

    close = f"/admin/feedback/{one['id']}/close/"
    submit(ann, close)
    assert queued(mod) == [one]
    assert [submit(mod, close).url for _ in range(2)] == ["/admin/"] * 2
    assert queued(mod) == []
    assert "&lt;b&gt;One" in mod.get("/admin/feedback/", q="two").text
    assert ann.get("/admin/feedback/").status_code != 200


def test_a_secret_deal_stays_secret(mod, ann, bob):
    game = ann.win_daily()
    bob.start_daily()
    send(bob, game=game)
    pages = [bob.get("/contact", game=game), mod.get("/admin/"), mod.get("/admin/feedback/")]
    for page in [*pages, mod.get("/api/v1/moderation/queue")]:
        assert game in page.text
        assert (cards_in(page), SEED in page.text) == (set(), False)
    assert mod.get(f"/games/{game}").status_code == 403
    assert not Disclosure.objects.exists()


@pytest.mark.parametrize(
    ("fields", "status", "cause"),
    [
        ({"text": " \r\n"}, 422, "Write a few words"),
        ({"text": "x" * 2001}, 422, "at most 2000 characters"),
        ({"kind": "rant"}, 422, "Choose what kind"),
        ({"game": "gone"}, 404, "There is no game"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_words(daily, ann, fields, status, cause):
    ann.start_daily()
    answer = send(ann, **fields)
    assert (answer.status_code, Feedback.objects.count()) == (status, 0)
    assert cause in answer.text
    assert f"{fields.get('text', 'The King stuck.')}</textarea>" in answer.text


def test_the_words_outlast_a_login_that_ended_while_they_were_written(daily, ann):
    writer = sign_up(ann).player
    ann.post("/api/v1/account/logout")
    answer = send(ann, **{MADE_FOR: writer.public_id})
    assert (answer.status_code, Feedback.objects.count()) == (401, 0)
    assert "Your login has ended" in answer.text
    assert "The King stuck.</textarea>" in answer.text


def test_it_is_limited_like_a_report(daily, ann):
    assert "<textarea" not in ann.get("/contact").text
    assert (send(ann).status_code, Player.objects.count()) == (403, 0)
    ann.start_daily()
    longest = "x\r\n" * 999
    assert {send(ann, f"{longest}{number}").status_code for number in range(20)} == {302}
    answer = send(ann, "One too many")
    assert (answer.status_code, Feedback.objects.count()) == (429, 20)
    assert "One too many</textarea>" in answer.text


def test_a_ban_takes_it_out_of_the_queue(mod, ann):
    ann.start_daily()
    send(ann)
    mod.post("/api/v1/moderation/decisions", {"action": "ban", "player": ann.player.name})
    assert (queued(mod), Feedback.objects.count()) == ([], 1)


def test_it_is_merged_exported_and_deleted_with_its_player(daily, ann, bob):
    member = sign_up(ann).player
    game = bob.start_daily()
    send(bob, kind="idea", game=game)
    log_in(bob)
    [sent] = dict(exports.files_of(member))["feedback.json"]
    assert (sent["kind"], sent["text"], sent["game"]) == ("idea", "The King stuck.", game)
    player_data.delete(member)
    assert not Feedback.objects.exists()


def test_it_is_pruned_only_after_it_is_closed(db, clock):
    now = timezone.now()
    named = Player.objects.create(name="Ann")
    for player in (new_guest(), named):
        feedback.send(player, "idea", "More mice", "", now)
    now += IDLE + feedback.CLOSED_KEPT
    assert (pruning.prune(now).guests, Feedback.objects.count()) == (0, 2)
    for each in Feedback.objects.all():
        feedback.close(each.pk, now)
    assert pruning.prune(now + feedback.CLOSED_KEPT - timedelta(seconds=1)).guests == 1
    assert Feedback.objects.get().player == named
    pruning.prune(now + feedback.CLOSED_KEPT)
    assert not Feedback.objects.exists()
