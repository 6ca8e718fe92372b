import pytest
from websockets.exceptions import InvalidStatus

from config.server import socket_trouble
from tests.support.plain_proxy import HOST, UPGRADE, PlainProxy
from tests.support.remote import Remote


def status_of(place, headers=None):
    with pytest.raises(InvalidStatus) as refused, Remote(place).socket("/ws/check", headers):
        pass
    return refused.value.response.status_code


def test_each_cause_is_logged_once_with_advice(new_site):
    site = new_site()
    assert Remote(site).get("/ws/check").status_code == 404
    assert "socket" not in site.output
    with PlainProxy(site) as dropping, PlainProxy(site, f"{HOST} {UPGRADE}") as closing:
        for _ in range(3):
            assert (status_of(dropping), status_of(closing)) == (426, 400)
            assert status_of(site, {"Origin": "https://cards.example.org"}) == 403
    dropped, closed, foreign = (line for line in site.output.splitlines() if "socket" in line)
    assert "without its Upgrade header" in dropped
    assert "Connection headers do not include" in closed
    assert socket_trouble.UPGRADE_ADVICE in dropped
    assert "https://cards.example.org" in foreign
    assert socket_trouble.ORIGIN_ADVICE in foreign


def test_a_cause_that_lasts_is_logged_again(monkeypatch, caplog):
    monkeypatch.setattr(socket_trouble, "_told_at", {})
    for now in (0, 1, socket_trouble.QUIET_S):
        with monkeypatch.context() as patch:
            patch.setattr(socket_trouble.time, "monotonic", lambda now=now: now)
            socket_trouble.foreign("x" * 5000, "a\nb")
    assert [(len(line) < 500, "\n" in line) for line in caplog.messages] == [(True, False)] * 2
