import logging

import pytest

from accounts import exports, logins
from accounts.models import Player
from config.server.logs import Lines
from config.upkeep import pruning
from tests.accounts.members import (
    OTHER_PASSWORD,
    PASSWORD,
    log_in,
    refusal,
    send,
    sign_up,
    submit,
    who,
)
from tests.support.mail import delivered, link_in
from tests.support.visitors import Visitor

OLD, NEW = "ann@example.org", "ann@example.net"
WRONG = 403, "wrong_login"


def addresses(visitor):
    account = visitor.get("/api/v1/account").json()
    return account["email"], account["confirmed_email"]


def ask(visitor, email):
    return send(visitor, "email", password=PASSWORD, email=email)


def only_link(letters):
    [letter] = delivered(letters)
    return link_in(letter)


def confirm(link):
    return send(Visitor(), "email/confirm", token=link.rpartition("/")[2])


def stored(visitor, name="Ann", email=OLD):
    """A member as release 0.1.0 stored one."""
    Player.objects.filter(pk=sign_up(visitor, name).player.pk).update(email=email)
    return visitor


def test_an_address_counts_once_its_link_is_pressed_in_any_browser(ann, bob, letters, settings):
    settings.SITE_NAME, settings.CONTACT = "Kortklubben Ås", "mailto:club@example.org"
    ann.start_practice()
    submit(ann, "/account/signup", name="Ann", new_password=PASSWORD, email="Ann@Example.org")
    assert "To confirm your email" in ann.get("/account/").text
    [letter] = delivered(letters)
    assert (letter["To"], "Kortklubben Ås" in letter["Subject"]) == (OLD, True)
    assert "Contact: club@example.org" in letter.get_content()
    link = link_in(letter)
    assert "Confirm this address" in Visitor().get(link).text
    send(bob, "reset", email=OLD)
    assert (addresses(ann), delivered(letters)) == ((OLD, None), [])
    assert refusal(log_in(Visitor(), OLD)) == WRONG

    assert "for another account" in sign_up(bob, "Bob").get(link).text
    for _ in range(2):
        assert "is confirmed" in bob.get(submit(bob, link).url).text
    assert (addresses(ann), addresses(bob), who(bob)) == ((OLD, OLD), (None, None), "Bob")
    phone = Visitor()
    submit(phone, "/account/login", name=" ANN@example.org", password=PASSWORD)
    assert who(phone) == "Ann"


def test_the_old_address_stays_in_force_until_the_new_one_is_confirmed(ann, letters):
    ask(stored(ann), NEW)
    link = only_link(letters)
    assert addresses(ann) == (NEW, OLD)
    exported = dict(exports.files_of(ann.player))["account.json"]
    assert (exported["email"], exported["confirmed_email"]) == (NEW, OLD)
    assert log_in(Visitor(), OLD).json()["name"] == "Ann"
    send(Visitor(), "reset", email=OLD)
    reset = only_link(letters)
    assert confirm(link).json() == {"email": NEW}
    assert (addresses(ann), ann.get(reset).status_code) == ((NEW, NEW), 410)
    assert refusal(log_in(Visitor(), OLD)) == WRONG
    assert log_in(Visitor(), NEW).status_code == 200


@pytest.mark.parametrize(
    "event",
    [
        lambda ann, clock: ask(ann, "third@example.org"),
        lambda ann, clock: ask(ann, OLD),
        lambda ann, clock: ask(ann, None),
        lambda ann, clock: send(ann, "password", password=PASSWORD, new_password=OTHER_PASSWORD),
        lambda ann, clock: send(ann, "delete", password=PASSWORD),
        lambda ann, clock: Player.objects.update(is_active=False),
        lambda ann, clock: clock.advance(days=7),
    ],
    ids=["changed", "taken back", "removed", "new password", "deleted", "banned", "expired"],
)
def test_a_link_dies(ann, letters, clock, event):
    ask(stored(ann), NEW)
    link = only_link(letters)
    event(ann, clock)
    assert refusal(confirm(link)) == (410, "stale_link")
    page = Visitor().get(link)
    assert (page.status_code, "Go to your account" in page.text) == (410, True)
    assert not Player.objects.filter(email=NEW).exists()


def test_a_link_fits_no_other_member_and_stays_out_of_the_log(ann, bob, letters):
    sign_up(ann, email=NEW)
    link = only_link(letters)
    proof = link.rpartition("-")[2]
    theirs = f"{sign_up(bob, 'Bob', email=NEW).player.pk}-{proof}"
    for token in (theirs, link + "0", "", "²-" + proof, "9" * 30 + "-" + proof):
        assert refusal(confirm(token)) == (410, "stale_link")
    record = logging.makeLogRecord({"msg": f"Gone: {link}"})
    assert Lines(as_json=False, key="", urls=[]).format(record).endswith("/confirm/[hidden]")


def test_an_address_that_nobody_confirms_is_forgotten(ann, letters, clock):
    ask(stored(ann), NEW)
    clock.advance(days=6)
    pruning.prune(clock.now)
    assert addresses(ann) == (NEW, OLD)
    clock.advance(days=1)
    pruning.prune(clock.now)
    assert addresses(ann) == (OLD, OLD)


def test_without_mail_an_address_waits_until_there_is_some(ann, clock, request):
    sign_up(ann, email=NEW)
    clock.advance(days=100)
    pruning.prune(clock.now)
    assert (addresses(ann), refusal(log_in(Visitor(), NEW))) == ((NEW, None), WRONG)
    assert "Send the link" not in ann.get("/account/").text
    letters = request.getfixturevalue("letters")
    assert "Send the link" in ann.get("/account/").text
    submit(ann, "/account/", change="link")
    confirm(only_link(letters))
    assert addresses(ann) == (NEW, NEW)


def test_members_who_share_an_address_are_told_apart_by_their_passwords(ann, bob, letters):
    stored(ann), sign_up(bob, "Bob", email=OLD)
    confirm(only_link(letters))
    assert refusal(log_in(Visitor(), OLD)) == (403, "shared_email")
    send(bob, "password", password=PASSWORD, new_password=OTHER_PASSWORD)
    assert log_in(Visitor(), OLD).json()["name"] == "Ann"
    assert log_in(Visitor(), OLD, OTHER_PASSWORD).json()["name"] == "Bob"


def test_a_known_address_is_answered_like_any_other_and_with_as_much_work(ann, bob, monkeypatch):
    stored(ann), stored(bob, "Bob")
    hashes, answers = [], []
    monkeypatch.setattr(logins, "make_password", hashes.append)
    monkeypatch.setattr(Player, "check_password", lambda _, guess: hashes.append(guess))
    for email in (OLD, "nobody@example.org", "a\0@example.org"):
        answers.append((log_in(Visitor(), email).json(), len(hashes)))
        hashes.clear()
    assert answers == [answers[0]] * 3


def test_an_address_gives_no_more_guesses_than_a_name(ann):
    stored(ann)
    guesser = Visitor()
    for email in (OLD, "nobody@example.org"):
        tries = [log_in(guesser, email, "wrong").status_code for _ in range(11)]
        assert tries == [403] * 10 + [429]
    assert refusal(log_in(guesser, "Ann")) == WRONG


def test_neither_a_member_nor_a_crowd_can_flood_a_mailbox(ann, letters):
    sign_up(ann)
    assert [ask(ann, NEW).status_code for _ in range(6)] == [200] * 5 + [429]
    assert "too many tries" in submit(ann, "/account/", change="link").text
    for number in range(7):
        sign_up(Visitor(), f"Pest {number}", email=f"ann+{number}@example.net")
    assert len(delivered(letters)) == 10
