import pytest
from limits import parse

from accounts.models import Player
from config import environment
from core import limits
from tests.accounts.members import OTHER_PASSWORD, PASSWORD, log_in, refusal, send, sign_up, submit
from tests.support.cases import SEED
from tests.support.processes import Redis
from tests.support.visitors import Visitor


def test_guessing_is_throttled_without_locking_out_other_addresses(ann, bob):
    sign_up(ann)
    assert {log_in(bob, "aNN", OTHER_PASSWORD).status_code for _ in range(10)} == {403}
    for answer in (log_in(bob), submit(bob, "/account/login", name="Ann", password=PASSWORD)):
        assert answer.status_code == 429
        assert 0 < int(answer.headers["Retry-After"]) <= 600
    bob.client.defaults["REMOTE_ADDR"] = "192.0.2.1"
    assert log_in(bob).status_code == 200


def test_a_class_behind_one_address_is_never_slowed(db):
    for number in range(35):
        sign_up(Visitor(), f"Pupil {number}")
        assert log_in(Visitor(), f"Pupil {number}", OTHER_PASSWORD).status_code == 403
        assert log_in(Visitor(), f"Pupil {number}").status_code == 200


def test_new_guests_and_members_are_limited_unless_limits_are_off(ann, bob, monkeypatch, settings):
    monkeypatch.setitem(limits.RATES, "guest", "1/hour")
    monkeypatch.setitem(limits.RATES, "sign_up", "1/hour")
    ann.start_practice(seed=SEED)
    ann.start_practice(seed=SEED)
    sign_up(ann)
    assert refusal(bob.post("/api/v1/games", {"seed": SEED})) == (429, "slow_down")
    assert refusal(send(bob, "signup", name="Bob", password=PASSWORD)) == (429, "slow_down")
    assert Player.objects.count() == 1
    settings.RATE_LIMITS = False
    sign_up(bob, "Bob")


@pytest.mark.parametrize(
    ("peer", "forwarded", "address"),
    [
        ("192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.1", "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"),
        ("::ffff:10.0.0.1", "198.51.100.7", "198.51.100.7"),
        ("10.0.0.1", "198.51.100.7, nonsense", "10.0.0.1"),
        ("10.0.0.1", "", "10.0.0.1"),
        ("10.0.0.1", "2001:db8:1:2:3:4:5:6", "2001:db8:1:2::/64"),
        ("", "198.51.100.7", "unknown"),
    ],
)
def test_only_a_trusted_proxy_is_believed(rf, settings, monkeypatch, peer, forwarded, address):
    monkeypatch.setenv("TRUSTED_PROXIES", "10.0.0.0/8, ::1")
    settings.TRUSTED_PROXIES = environment.trusted_proxies()
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR=forwarded)
    assert limits.address_of(request) == address


def test_servers_share_counts_and_keep_their_own_while_redis_is_down(settings, monkeypatch):
    monkeypatch.setattr(limits, "_REDIS_PATIENCE_S", 30)
    monkeypatch.setattr(limits, "_REDIS_REST_S", 0)
    rate = parse("2/hour")

    def allowed(key, *servers):
        return [server.hit(rate, key) == 0 for server in servers]

    with Redis() as redis:
        settings.REDIS_URL = redis.start().url
        one, two = limits._Counters(), limits._Counters()
        assert allowed("before", one, two, two) == [True, True, False]
        redis.stop()
        assert allowed("before", one, one) == [True, False]
        late = limits._Counters()
        assert allowed("during", late, late, late) == [True, True, False]
        redis.start()
        assert allowed("during", late) == [False]
        assert allowed("after", one, two, late) == [True, True, False]
