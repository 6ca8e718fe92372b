"""A real mail server on loopback."""

import email
import email.policy
import queue
import re
import ssl
import subprocess
import threading

import pytest
from aiosmtpd.controller import Controller

from tests.support.processes import PATIENCE, find_program

ORIGIN = "https://cards.example.org"


class MailServer(Controller):
    """Like a strict Postfix, it takes only a domain or an address literal for a greeting."""

    def __init__(self, **options):
        options |= {"server_hostname": "mock", "ready_timeout": PATIENCE}
        super().__init__(self, "127.0.0.1", 0, **options)
        self.letters = queue.Queue()
        self.greetings = []
        self.recipients = []
        self.refusals = []

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *exception):
        self.stop()

    def _trigger_server(self):
        self.port = self.server.sockets[0].getsockname()[1]
        super()._trigger_server()

    async def handle_MAIL(self, server, session, envelope, address, options):
        self.greetings.append(session.host_name)
        if not re.fullmatch(r"([\w-]+\.)+[a-z]+|\[[\d.]+\]|\[IPv6:[\da-f:]+\]", session.host_name):
            return "504 5.5.2 Helo command rejected: need fully-qualified hostname"
        envelope.mail_from = address
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refusals:
            return self.refusals.pop(0)
        self.recipients += envelope.rcpt_tos
        self.letters.put(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


def certified(folder):
    """A server's TLS context for 127.0.0.1, and the path of its certificate."""
    cert, key = folder / "cert.pem", folder / "key.pem"
    request = (
        "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes "
        "-subj /CN=mock -addext subjectAltName=IP:127.0.0.1"
    )
    command = [find_program(["openssl"], "openssl"), *request.split(), "-out", cert, "-keyout", key]
    subprocess.run(command, check=True, capture_output=True)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(cert, key)
    return context, cert


def link_in(letter):
    return re.search(r"https?://[^/\s]+(/account/\S+)", letter.get_content())[1]


def delivered(letters):
    """All that this process has sent since the last call."""
    for thread in threading.enumerate():
        if thread.name == "mail":
            thread.join(PATIENCE)
    return [letters.get_nowait() for _ in range(letters.qsize())]


@pytest.fixture
def send_through(settings, monkeypatch):
    monkeypatch.setattr("accounts.mailer.RETRIES_S", (0, 0), raising=False)

    def configure(port):
        settings.PUBLIC_URL, settings.EMAIL_BACKEND = ORIGIN, "config.mail.Backend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", port

    return configure


@pytest.fixture
def letters(send_through):
    with MailServer() as server:
        send_through(server.port)
        yield server.letters
        delivered(server.letters)
