import asyncio
import json
import re
import socket
import ssl
import sys
import time
from contextlib import ExitStack

import httpx
import pytest
from websockets.asyncio.client import connect

from tests.operations.proxy import DEPLOY, HOST, App, Caddy, Nginx, OwnNginx, dns
from tests.support.cases import SEED, WIN
from tests.support.processes import PATIENCE, Port, Redis, Site, wait_until
from tests.support.remote import Remote

# With the other headers, just under the 16 KB of docs/operators/limits.md.
LONG = 15_800
# `valid=2s` in deploy/servers.conf, which nginx counts in whole seconds.
DNS_CACHE_S = 3

on_linux = pytest.mark.skipif(
    sys.platform != "linux", reason="It needs several loopback addresses."
)


@pytest.fixture(scope="module")
def plain_site():
    with Site() as site:
        yield site.deal_today().start()


def access_log(nginx):
    return [json.loads(line) for line in re.findall(r"(?m)^\{.*\}$", nginx.output)]


@on_linux
def test_nginx_finds_servers_by_dns_and_a_game_outlives_the_one_it_began_on(postgres):
    with ExitStack() as held:
        port, addresses = Port(), ["127.0.0.2"]
        held.callback(port.release)
        shared = {
            "DATABASE_URL": postgres.new_database(),
            "REDIS_URL": held.enter_context(Redis()).start().url,
            "SECRET_KEY": "the same on both",
            "TRUSTED_PROXIES": "127.0.0.1",
        }
        one, other = (
            held.enter_context(App(f"127.0.0.{n}", port.number, **shared)) for n in (2, 3)
        )
        one.launch()
        other.launch()
        nginx = held.enter_context(Nginx(held.enter_context(dns(addresses)), port.number)).start()
        one.wait()
        other.wait()

        player, watcher = Remote(nginx), Remote(nginx)
        game = player.start_practice(seed=SEED)
        player.play(game, WIN[:3])
        asset = re.search(r'"(/static/[^"]+)"', player.get("/rules").text)[1]

        def is_found():
            assert watcher.get("/healthz").status_code == 200
            return any(line["server"].startswith(other.host) for line in access_log(nginx))

        addresses.append(other.host)
        wait_until(is_found, "nginx to find the new server")
        # Each of nginx's workers has its own DNS cache, and only one is known to have asked again.
        time.sleep(DNS_CACHE_S)

        # DNS still lists it.
        one.kill()
        for _ in range(8):
            assert watcher.get(asset).status_code == 200
            assert player.post("/api/v1/account/watchable", {"watchable": True}).is_success
        with watcher.socket(f"/ws/games/{game}") as watching:
            assert watching.receive("state")["seq"] == 3
            answers = player.play(game, WIN[3:])
            assert watching.receive("moved") == answers[0]
        assert answers[-1]["status"] == "won"

        too_large = player.post("/api/v1/games", {"record": "x" * 1_100_000})
        assert (too_large.status_code, too_large.json()["code"]) == (413, "too_large")

        assert other.stop() == 0
        for path in (
            "/account/reset/",
            "/account/confirm/",
            "/api/v1/invitations/",
            "/api/v1/league-keys/",
            "/account/login?next=/",
        ):
            down = player.get(path + "s3cret", {"Referer": f"{nginx.url}/invitations/s3cret"})
            assert (down.status_code, down.json()["code"]) == (503, "unavailable")
        nginx.stop()
        paths = {line["path"] for line in access_log(nginx)}
        assert {"/account/reset/[hidden]", "/api/v1/invitations/[hidden]"} <= paths
        assert "s3cret" not in nginx.output


def check_tls_and_that_visitors_are_named_whatever_they_claim(proxy, trust):
    headers = {"Host": HOST, "Origin": f"https://{HOST}"}
    with httpx.Client(verify=trust, trust_env=False, timeout=PATIENCE) as client:

        def call(method, path, body=None, claim="192.0.2.1"):
            jar = {cookie.name: cookie.value for cookie in client.cookies.jar}
            sent = {"X-CSRFToken": jar.get("csrftoken", ""), "X-Forwarded-For": claim}
            url = f"https://127.0.0.1:{proxy.tls_port.number}/api/v1/{path}"
            named = {"sni_hostname": HOST}
            return client.request(method, url, json=body, headers=headers | sent, extensions=named)

        assert call("GET", "me").headers["Strict-Transport-Security"] == "max-age=31536000"
        game = call("POST", "games", {"seed": SEED}).json()["id"]
        cookie = {"Cookie": f"sessionid={client.cookies['sessionid']}"}

        async def first_message():
            """The threaded client reads and writes one TLS socket at once, which isn't safe."""
            async with connect(
                f"wss://{HOST}/ws/games/{game}",
                sock=socket.create_connection(("127.0.0.1", proxy.tls_port.number)),
                ssl=trust,
                origin=headers["Origin"],
                additional_headers=cookie,
                open_timeout=PATIENCE,
            ) as line:
                return json.loads(await asyncio.wait_for(line.recv(), PATIENCE))

        assert asyncio.run(first_message())["role"] == "player"

        assert call("GET", f"me?{'x' * LONG}").status_code == 200

        # Sign-ups are limited by address, and counted before their names are read.
        answers = (
            call(
                "POST",
                "account/signup",
                {"name": "!", "password": "x"},
                f"10.0.{n // 200}.{n % 200}",
            )
            for n in range(2000)
        )
        assert any(answer.status_code == 429 for answer in answers)

    elsewhere = httpx.HTTPTransport(verify=trust, local_address="127.0.0.2")
    with httpx.Client(transport=elsewhere, trust_env=False, timeout=PATIENCE) as client:
        call("GET", "me")
        assert call("POST", "account/signup", {"name": "!", "password": "x"}).status_code == 422


@on_linux
def test_nginx_ends_tls_and_takes_a_renewed_certificate():
    with (
        Site(PUBLIC_URL=f"https://{HOST}", TRUSTED_PROXIES="127.0.0.1") as site,
        dns(["127.0.0.1"]) as dns_port,
        Nginx(dns_port, site.port, "tls.conf") as nginx,
    ):
        certificate = nginx.certify(HOST)
        trust = ssl.create_default_context(cafile=certificate)
        site.deal_today().start()
        plain = Remote(nginx.start())
        moved = plain.get("/rules?x=1", {"Host": HOST})
        assert (moved.status_code, moved.headers["Location"]) == (308, f"https://{HOST}/rules?x=1")
        assert plain.get("/healthz").status_code == 200
        check_tls_and_that_visitors_are_named_whatever_they_claim(nginx, trust)

        def served():
            return ssl.get_server_certificate(("127.0.0.1", nginx.tls_port.number))

        old = certificate.read_text()
        certificate.write_text(old[:100])
        assert (nginx.reload(), served()) == (1, old)
        renewed = nginx.certify(HOST).read_text()
        assert nginx.reload() == 0
        wait_until(lambda: served() == renewed, "the new certificate")


@on_linux
def test_caddy_serves_the_public_site_and_logs_no_token():
    lines = (DEPLOY / "farmers-wife.env").read_text().splitlines()
    settings = dict(line.split("=") for line in lines if not line.startswith("#"))
    with Site(**settings) as site, Caddy(site.port) as caddy:
        site.deal_today().start()
        trust = ssl.create_default_context(cafile=caddy.start().authority)
        moved = Remote(caddy).get("/rules?x=1", {"Host": HOST})
        assert (moved.status_code, moved.headers["Location"]) == (308, f"https://{HOST}/rules?x=1")
        check_tls_and_that_visitors_are_named_whatever_they_claim(caddy, trust)

        with httpx.Client(verify=trust, trust_env=False, timeout=PATIENCE) as client:

            def visit(method, path):
                url = f"https://127.0.0.1:{caddy.tls_port.number}{path}"
                headers = {"Host": HOST, "Referer": f"https://{HOST}/invitations/s3cret"}
                named = {"sni_hostname": HOST}
                return client.request(method, url, headers=headers, extensions=named)

            page = visit("GET", "/rules").text
            assert visit("GET", re.search(r'"(/static/[^"]+)"', page)[1]).status_code == 200

            site.stop()
            assert visit("GET", "/account/reset/s3cret").status_code == 502
        caddy.stop()
        assert "connection refused" in caddy.output
        assert "s3cret" not in caddy.output


@pytest.mark.parametrize("proxy", ["Compose's", "the manual's"])
def test_nginx_passes_the_longest_addresses_cookies_and_redirects(proxy, plain_site):
    port = plain_site.port
    with (
        dns(["127.0.0.1"]) as dns_port,
        Nginx(dns_port, port) if proxy == "Compose's" else OwnNginx(port) as nginx,
    ):
        visitor = Remote(nginx.start())
        assert visitor.get(f"/rules?{'x' * LONG}").status_code == 200
        assert visitor.get("/rules", {"Cookie": f"other={'x' * LONG}"}).status_code == 200
        moved = visitor.get(f"/races?{'x' * LONG}")
        assert (moved.status_code, moved.headers["Location"]) == (301, f"/races/?{'x' * LONG}")
        game = visitor.start_practice(seed=SEED)
        visitor.cookies["other"] = "x" * (LONG - 500)
        assert visitor.play(game, WIN[:1])[0]["seq"] == 1
