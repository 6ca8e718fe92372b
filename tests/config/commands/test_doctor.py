"""`doctor` against real parts, sound and broken."""

import re
import socket
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from aiosmtpd.smtp import AuthResult

from config.doctor import parts, visit
from config.doctor.findings import Failure
from games import solving
from games.solver.pool import Pool
from tests.support.mail import ORIGIN, MailServer, certified
from tests.support.plain_proxy import HOST, SOUND, UPGRADE, PlainProxy
from tests.support.processes import MANAGE, PATIENCE, Port, Redis, clean_environment

PARTS = ["settings", "database", "redis", "mail", "solver", "pages", "assets", "sockets"]
SECRET = "sesame-seed"


class Report:
    def __init__(self, settings, *arguments):
        done = subprocess.run(
            [*MANAGE, "doctor", *arguments],
            env=clean_environment(**settings),
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        self.text = done.stdout
        rows = re.findall(r"(?m)^(ok|skip|FAIL) +(\w+) +(.+(?:\n +.+)?)", self.text)
        self.verdicts = {part: verdict for verdict, part, _ in rows}
        self.failures = {part: text for verdict, part, text in rows if verdict == "FAIL"}
        assert all("\n" in text for text in self.failures.values()), "Each has its advice."
        assert (done.returncode, done.stderr) == (int(bool(self.failures)), "")
        assert SECRET not in self.text


@pytest.fixture
def closed():
    port = Port()
    yield port.number
    port.release()


def test_a_sound_site_passes_and_gains_no_player_or_mail(site):
    count = "from accounts.models import Player; print(Player.objects.count())"
    before = site.python(count)
    with PlainProxy(site, SOUND) as proxy, MailServer() as mail, Redis() as redis:
        settings = site.settings | {
            "PUBLIC_URL": proxy.url,
            "SMTP_URL": f"smtp://127.0.0.1:{mail.port}",
            "REDIS_URL": redis.start().url,
        }
        report = Report(settings, "--timeout", str(PATIENCE))
    assert report.verdicts == dict.fromkeys(PARTS, "ok"), report.text
    assert (mail.greetings, mail.letters.empty()) == (["[127.0.0.1]"], True)
    assert site.python(count) == before


def test_a_wrong_setting_ends_it(tmp_path):
    report = Report({"DATA_DIR": tmp_path, "SMTP_URL": f"imap://ann:{SECRET}@mail"})
    assert report.verdicts == {"settings": "FAIL"}
    assert "SMTP_URL must look like" in report.text


def test_parts_that_are_down_are_each_named(tmp_path, closed, postgres):
    place = f"ann:{SECRET}@127.0.0.1"
    settings = {
        "DATA_DIR": tmp_path,
        "DATABASE_URL": f"postgres://{place}:{postgres.port}/postgres",
        "REDIS_URL": f"redis://{place}:{closed}",
        "SMTP_URL": f"smtp://{place}:{closed}",
        "PUBLIC_URL": f"http://127.0.0.1:{closed}",
        "DEBUG": "on",
    }
    report = Report(settings)
    assert "password authentication failed" in report.failures.pop("database")
    assert list(report.failures) == ["redis", "mail", "pages"]
    assert all("Connection refused" in text for text in report.failures.values())
    assert "DEBUG is on" in report.text


def test_silent_servers_hold_nothing_up_and_no_database_is_made(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        place = f"127.0.0.1:{silent.getsockname()[1]}"
        settings = {"SMTP_URL": f"smtp://{place}", "PUBLIC_URL": f"http://{place}"}
        report = Report(settings | {"DATA_DIR": tmp_path}, "--timeout", "1")
    assert all("No answer came in 1 s" in report.failures[part] for part in ("mail", "pages"))
    assert (report.verdicts["database"], list(tmp_path.glob("db.*"))) == ("FAIL", [])


def test_a_database_is_judged_and_left_as_it_is(tmp_path):
    file = Path(tmp_path, "db.sqlite3")
    with closing(sqlite3.connect(file, isolation_level=None)) as database:
        database.execute("CREATE TABLE django_migrations (id, app, name, applied)")
        assert "has migrations to apply" in Report({"DATA_DIR": tmp_path}).failures["database"]
        database.execute("INSERT INTO django_migrations VALUES (1, 'games', '9999_later', NULL)")
        assert "of a later release" in Report({"DATA_DIR": tmp_path}).failures["database"]
        assert database.execute("SELECT count(*) FROM sqlite_master").fetchone() == (1,)


def failure_of(check, *arguments):
    with pytest.raises(Failure) as failed:
        check(*arguments)
    return f"{failed.value} {failed.value.advice}"


@pytest.mark.parametrize(
    ("directives", "check", "words"),
    [
        (HOST, visit.sockets, "426.*Upgrade and Connection"),
        (f"{HOST} {UPGRADE}", visit.sockets, "400.*Upgrade and Connection"),
        (SOUND.replace(HOST, ""), visit.sockets, "403.*Host and Origin"),
        ("proxy_set_header Host other.example.org;", visit.pages, "400.*PUBLIC_URL"),
        ("location /static/ { return 404; }", visit.assets, "404.*pass /static/"),
        ("return 200 Welcome;", visit.pages, "isn't this site's"),
        ("return 301 /elsewhere;", visit.pages, "301.*where it leads: .*elsewhere"),
        ("return 502;", visit.pages, "502.*serve` runs"),
    ],
)
def test_a_proxy_s_mistake_is_named(site, settings, directives, check, words):
    with PlainProxy(site, directives) as proxy:
        settings.PUBLIC_URL = proxy.url
        assert re.search(words, failure_of(check))


def test_the_site_s_certificate_is_checked(site, settings, tmp_path, closed, monkeypatch):
    _, cert = certified(tmp_path)
    tls = f"ssl_certificate {cert}; ssl_certificate_key {tmp_path}/key.pem;"
    with PlainProxy(site, f"{SOUND} listen 127.0.0.1:{closed} ssl; {tls}"):
        settings.PUBLIC_URL, settings.BEHIND_TLS = f"https://127.0.0.1:{closed}", True
        assert "bad certificate" in failure_of(visit.pages)
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
        assert "socket opens" in visit.sockets()


def test_a_proxy_with_no_certificate_for_the_name_is_named(site, settings, closed):
    with PlainProxy(site, f"{SOUND} listen 127.0.0.1:{closed} ssl; ssl_reject_handshake on;"):
        settings.PUBLIC_URL, settings.BEHIND_TLS = f"https://127.0.0.1:{closed}", True
        assert "no certificate for this name" in failure_of(visit.pages)
        settings.PUBLIC_URL, settings.BEHIND_TLS = f"http://127.0.0.1:{closed}", False
        assert "needs https://" in failure_of(visit.pages)


def test_mail_s_failures_are_named(send_through, settings, tmp_path, monkeypatch):
    context, cert = certified(tmp_path)

    def admit(server, session, envelope, mechanism, login):
        return AuthResult(success=login.password == SECRET.encode(), handled=False)

    with MailServer(authenticator=admit, auth_required=True, tls_context=context) as server:
        send_through(server.port)
        settings.EMAIL_USE_TLS = True
        assert "SSL_CERT_FILE" in failure_of(parts.mail, None)
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
        assert "Authentication required" in failure_of(parts.mail, None)
        assert "Put a user and password" in failure_of(parts.mail, None)
        for password, words in (("wrong", "refused the user and password"), ("pâss", "ASCII")):
            settings.EMAIL_HOST_USER, settings.EMAIL_HOST_PASSWORD = "ann", password
            assert words in failure_of(parts.mail, None)
        settings.EMAIL_HOST_PASSWORD, settings.PUBLIC_URL = SECRET, "http://cards"
        assert "fully-qualified" in failure_of(parts.mail, None)
        settings.PUBLIC_URL = ORIGIN
        parts.mail("ann@example.org")
    assert [letter["To"] for letter in server.letters.queue] == ["ann@example.org"]


def test_a_solver_that_does_not_answer_is_named(monkeypatch):
    pool = Pool(1, deadline_s=0.0001, niceness=1)
    monkeypatch.setattr(solving.QUICK, "pool", pool)
    with closing(pool):
        assert "gave no answer" in failure_of(parts.solver)
