import email
import email.policy
import queue
import re
import socket
import ssl
import subprocess

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.contrib.auth.tokens import default_token_generator

from accounts import resets
from accounts.models import Player
from config import environment
from tests.accounts.members import OTHER_PASSWORD, PASSWORD, refusal, send, sign_up, submit, who
from tests.support.processes import PATIENCE, find_program, wait_until

ORIGIN = "https://cards.example.org"


class MailServer(Controller):
    """Listens on a loopback port of the system's choosing."""

    def __init__(self, **options):
        options |= {"server_hostname": "mock", "ready_timeout": PATIENCE}
        super().__init__(self, "127.0.0.1", 0, **options)
        self.letters = queue.Queue()

    def _trigger_server(self):
        self.port = self.server.sockets[0].getsockname()[1]
        super()._trigger_server()

    async def handle_DATA(self, server, session, envelope):
        self.letters.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture
def send_through(settings, monkeypatch):
    def configure(port, start="smtp://"):
        monkeypatch.setenv("SMTP_URL", f"{start}127.0.0.1:{port}")
        monkeypatch.setattr("django.core.mail.utils.DNS_NAME._fqdn", "localhost", raising=False)
        settings.PUBLIC_URL, settings.SMTP = ORIGIN, environment.smtp(ORIGIN)

    return configure


@pytest.fixture
def letters(send_through):
    server = MailServer()
    server.start()
    send_through(server.port)
    yield server.letters
    server.stop()


def test_a_mailed_link_sets_a_password_once(ann, bob, letters):
    sign_up(ann, email="ann@example.org")
    unknown = submit(bob, "/account/reset", email="nobody@example.org")
    known = submit(bob, "/account/reset", email="ANN@example.org")
    assert (known.status_code, known.url) == (unknown.status_code, unknown.url)
    letter = letters.get(timeout=PATIENCE)
    assert (letter["To"], letters.empty()) == ("ann@example.org", True)
    path = re.search(rf"{ORIGIN}(/\S+)", letter.get_content())[1]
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

    token = resets.token_for(sign_up(ann, email="ann@example.org").player)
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
    sign_up(ann, email="ann@example.org")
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


@pytest.mark.filterwarnings("ignore:Requiring AUTH", "ignore:Session.login_data")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
def test_mail_goes_encrypted_with_a_login_and_only_to_a_trusted_server(
    ann, send_through, monkeypatch, tmp_path, caplog, scheme
):
    cert, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
    command = [find_program(["openssl"], "openssl"), *request.split(), "-out", cert, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(cert, key)
    logins = []

    def admit(server, session, envelope, mechanism, login):
        logins.append((*login, server.transport.get_extra_info("cipher") is not None))
        return AuthResult(success=True)

    encryption = {
        "smtp+tls": {"tls_context": context, "require_starttls": True},
        "smtps": {"ssl_context": context, "auth_require_tls": False},
    }
    server = MailServer(authenticator=admit, auth_required=True, **encryption[scheme])
    server.start()
    try:
        send_through(server.port, f"{scheme}://cards%40example.org:p%2Fss%3Aword@")
        send(sign_up(ann, email="ann@example.org"), "reset", email="ann@example.org")
        wait_until(lambda: "CERTIFICATE_VERIFY_FAILED" in caplog.text, "the server to be refused")
        assert not logins
        monkeypatch.setenv("SSL_CERT_FILE", str(cert))
        send(ann, "reset", email="ann@example.org")
        assert server.letters.get(timeout=PATIENCE)["To"] == "ann@example.org"
        assert logins == [(b"cards@example.org", b"p/ss:word", True)]
    finally:
        server.stop()
