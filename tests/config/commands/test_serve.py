import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.cases import SEED, WIN
from tests.support.processes import Port, Site
from tests.support.remote import Remote

PUBLIC = "https://cards.example.org"


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        socket.receive("nothing has this type")
    return closed.value.rcvd.code


def test_a_running_site_is_healthy(site):
    assert Remote(site).get("/healthz").json() == {"status": "ok"}


def test_pages_allow_nothing_inline_and_nothing_from_elsewhere(site):
    policy = Remote(site).get("/").headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_an_unknown_host_is_refused_and_the_log_names_the_setting(site):
    assert Remote(site).get("/", {"Host": "other.example.org"}).status_code == 400
    assert "You may need to add 'other.example.org' to ALLOWED_HOSTS" in site.output
    assert "django.core.exceptions.DisallowedHost" not in site.output


def test_an_oversized_frame_closes_its_socket_and_loses_nothing(site):
    player = Remote(site)
    game = player.start_practice(seed=SEED)
    player.play(game, WIN[:1])
    with player.socket(f"/ws/games/{game}") as socket:
        socket.receive("state")
        socket.send("x" * 5000)
        assert close_code(socket) == 1009
    assert player.play(game, WIN[1:2])[0]["seq"] == 2


def test_a_game_and_its_guest_outlive_a_stop_and_a_crash(new_site):
    site = new_site()
    player = Remote(site)
    game = player.start_daily()
    player.play(game, WIN[:3])
    with player.socket(f"/ws/games/{game}") as socket:
        socket.receive("state")
        assert site.stop() == 0
        assert close_code(socket) == 4503
    assert "Traceback" not in site.output

    site.start()
    player.play(game, WIN[3:6])
    site.kill()

    site.start()
    assert player.start_daily() == game
    assert player.play(game, WIN[6:])[-1]["status"] == "won"


def test_behind_a_tls_proxy_cookies_are_secure_and_the_public_origin_may_play(new_site):
    player = Remote(new_site(PUBLIC_URL=PUBLIC))
    proxied = {"Host": "cards.example.org", "Origin": PUBLIC}
    assert player.get("/api/v1/me", proxied).status_code == 200
    started = player.post("/api/v1/daily/game", headers=proxied)
    assert started.is_success
    assert all(cookie.secure for cookie in started.cookies.jar)
    assert "sessionid" in started.cookies
    assert "Strict-Transport-Security" in started.headers
    with player.socket(f"/ws/games/{started.json()['id']}", {"Origin": PUBLIC}) as socket:
        assert socket.receive("state")["role"] == "player"


def test_a_second_server_on_one_sqlite_file_says_what_will_not_work():
    with Site() as first, Site(**first.settings) as second:
        first.launch()
        second.launch()
        output = first.wait().output + second.wait().output
    assert output.count("without REDIS_URL its updates come late") == 1


def test_a_server_without_its_redis_says_so_and_is_healthy():
    port = Port()
    with Site(REDIS_URL=f"redis://127.0.0.1:{port.number}") as site:
        assert "REDIS_URL can't be reached" in site.start().output
        assert Remote(site).get("/healthz").status_code == 200
    port.release()
