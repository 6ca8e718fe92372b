import socket

import pytest
from django.contrib.auth.tokens import default_token_generator

from accounts import resets
from accounts.models import Player
from config import environment
from tests.accounts.members import OTHER_PASSWORD, PASSWORD, refusal, send, sign_up, submit, who
from tests.support.mail import ORIGIN, link_in
from tests.support.processes import PATIENCE, wait_until


def with_address(visitor):
    """As release 0.1.0 stored it."""
    Player.objects.filter(pk=sign_up(visitor).player.pk).update(email="ann@example.org")
    return visitor


def test_a_mailed_link_sets_a_password_once(ann, bob, letters):
    with_address(ann)
    unknown = submit(bob, "/account/reset", email="nobody@example.org")
    known = submit(bob, "/account/reset", email="ANN@example.org")
    assert (known.status_code, known.url) == (unknown.status_code, unknown.url)
    letter = letters.get(timeout=PATIENCE)
    assert (letter["To"], letters.empty()) == ("ann@example.org", True)
    path = link_in(letter)
    assert "Ann" in bob.get(path).text
    assert submit(bob, path, new_password="short").status_code == 422
    assert submit(bob, path, new_password=OTHER_PASSWORD).status_code == 302
    assert (who(ann), who(bob)) == (None, "Ann")
    assert bob.player.check_password(OTHER_PASSWORD)
    assert ann.get(path).status_code == 410


def test_a_link_is_dead_if_altered_old_or_for_a_changed_or_banned_member(ann, bob, monkeypatch):
    def is_dead(token):
        answer = send(bob, "reset/finish", token=token, new_password=OTHER_PASSWORD)
        return refusal(answer) == (410, "stale_link")

    token = resets.token_for(with_address(ann).player)
    assert all(map(is_dead, ["", "²-a-b", "9" * 30 + "-a-b", token + "0"]))
    send(ann, "email", password=PASSWORD, email=None)
    assert is_dead(token)
    token = resets.token_for(ann.player)
    with monkeypatch.context() as patch:
        later = default_token_generator._num_seconds(default_token_generator._now()) + 3601
        patch.setattr(default_token_generator, "_num_seconds", lambda _: later)
        assert is_dead(token)
    assert resets.holder_of(token) == ann.player
    Player.objects.update(is_active=False)
    assert is_dead(token)


def test_a_mailbox_cannot_be_flooded(ann, letters):
    asked = [send(ann, "reset", email="nobody@example.org").status_code for _ in range(4)]
    assert asked == [200, 200, 200, 429]


def test_a_mail_server_that_is_down_is_logged_and_not_shown(ann, send_through, caplog):
    with_address(ann)
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(PATIENCE)
        send_through(server.getsockname()[1])
        assert send(ann, "reset", email="ann@example.org").status_code == 200
        server.accept()[0].close()
    wait_until(lambda: "could not be sent" in caplog.text, "the failure to be logged")


def test_without_a_mail_server_resets_are_off(ann):
    assert "resets are off" in ann.get("/account/reset").text
    assert refusal(send(ann, "reset", email="ann@example.org")) == (409, "resets_off")


@pytest.mark.parametrize(
    ("url", "origin"), [("smtp://", ORIGIN), ("http://mail", ORIGIN), ("smtp://mail", None)]
)
def test_a_wrong_mail_setting_is_named(monkeypatch, url, origin):
    monkeypatch.setenv("SMTP_URL", url)
    with pytest.raises(environment.SetupError, match="SMTP_URL"):
        environment.smtp(origin)
