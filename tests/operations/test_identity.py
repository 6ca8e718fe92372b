"""Nobody becomes someone else, and no site is taken for another."""

import re

import pytest
import redis

from tests.accounts.members import PASSWORD
from tests.operations.test_backups import run
from tests.support.cases import SEED, WIN
from tests.support.processes import Redis, Site
from tests.support.remote import Remote

LOGIN = {"name": "Member", "password": PASSWORD}


def who(visitor):
    return (visitor.get("/api/v1/me").json()["player"] or {}).get("name")


def test_after_a_restore_an_old_browser_is_not_the_newcomer(new_site, tmp_path):
    old = new_site()
    assert Remote(old).post("/api/v1/account/signup", LOGIN).is_success
    run(old, "backup", tmp_path / "site.jsonl")
    browser = Remote(old)
    browser.start_practice(seed=SEED)
    [made_for] = set(re.findall(r'"made-for" value="(\d+)"', browser.get("/play").text))
    assert browser.post("/api/v1/account/login", LOGIN | {"merge": False}).is_success

    key = (old.settings["DATA_DIR"] / "secret-key").read_text()
    with Site(SECRET_KEY=key) as new:
        run(new, "restore", tmp_path / "site.jsonl")
        newcomer, browser.site = Remote(new.start()), new
        newcomer.start_practice(seed=SEED)
        assert who(browser) is None
        assert browser.post("/api/v1/account/delete").status_code == 401
        # Neither a form nor a game that waits offline is taken for the newcomer's.
        assert newcomer.post("/api/v1/games", headers={"Made-For": made_for}).status_code == 401
        assert newcomer.cookies["player"] != f"guest-{made_for}"


@pytest.mark.parametrize("is_of_an_earlier_release", [False, True])
def test_a_site_does_not_start_under_another_key(new_site, is_of_an_earlier_release):
    site = new_site()
    guest = Remote(site)
    guest.start_practice(seed=SEED)
    name, file = who(guest), site.settings["DATA_DIR"] / "secret-key"
    site.stop()
    if is_of_an_earlier_release:
        site.python("from config.models import KeyFingerprint as K; K.objects.all().delete()")
    key = file.read_text()
    file.unlink()

    [line] = run(site, "serve", "--port", 0, status=1).splitlines()
    assert f"secret key is missing. Put it back in {file}" in line
    assert not file.exists()
    [line] = run(site, "migrate", status=1, SECRET_KEY="another").splitlines()
    assert "SECRET_KEY is not this database's secret key" in line

    file.write_text(key)
    site.start()
    assert who(guest) == name
    site.stop()
    file.unlink()
    run(site, "new-key")
    site.start()
    assert who(guest) is None


def test_two_sites_on_one_redis_share_nothing():
    with Redis() as server:
        url = server.start().url
        with Site(REDIS_URL=url) as one, Site(REDIS_URL=url.replace("/0", "/1")) as other:
            ann, bob = Remote(one.deal_today().start()), Remote(other.deal_today().start())
            games = ann.start_daily(), bob.start_daily()
            with redis.Redis.from_url(url) as client, client.pubsub() as listener:
                listener.psubscribe("*")
                with bob.socket(f"/ws/games/{games[1]}") as socket:
                    socket.receive("state")
                    ann.play(games[0], ["resign"])
                    assert any(
                        b"resign" in each["data"] for each in listener.listen() if each["pattern"]
                    )
                    socket.send({"type": "move", "seq": 1, "move": WIN[0]})
                    assert socket.receive()["move"] == WIN[0]
                counts = set(client.keys("*:guest:*"))
                client.select(1)
                # Both have counted a guest from 127.0.0.1, each under a hash of its own.
                [first], [second] = counts, client.keys("*:guest:*")
            assert first.partition(b":guest:")[2] != second.partition(b":guest:")[2]
