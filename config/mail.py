"""Django's SMTP backend, changed to use the site's public host name and give one-line errors."""

import smtplib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from email.utils import make_msgid
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend

from accounts.mailer import in_ascii
from config.environment import SetupError, mail_domain


class MailError(SetupError, OSError):
    """A SetupError so that commands print one line, and an OSError like smtplib's errors."""


class Backend(EmailBackend):
    @property
    def connection_class(self) -> Any:
        """Greets with the site's domain. Django's default is no domain name in a container."""
        connect: Any = smtplib.SMTP_SSL if self.use_ssl else smtplib.SMTP
        greeting = {"local_hostname": mail_domain(settings.PUBLIC_URL)}
        return lambda *address, **options: connect(*address, **options | greeting)

    def open(self) -> bool | None:
        if self.host:
            return super().open()
        if self.fail_silently:
            return None
        raise MailError("This site sends no mail, as SMTP_URL is unset.")

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        for message in email_messages:
            message.from_email = _spelled(message.from_email)
            message.to = [_spelled(address) for address in message.to]
            if "message-id" not in map(str.lower, message.extra_headers):
                domain = mail_domain(settings.PUBLIC_URL)
                message.extra_headers["Message-ID"] = make_msgid(domain=domain)
        with explained():
            return super().send_messages(email_messages)


def _spelled(address: str) -> str:
    if spelled := in_ascii(address):
        return spelled
    raise MailError(f"The mail was not sent, because SMTP can't spell the address {address!r}.")


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except MailError:
        raise
    except (OSError, ValueError) as error:
        raise MailError(f"Mail can't go through SMTP_URL: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    match error:
        # Either of these two could quote the password.
        case smtplib.SMTPAuthenticationError():
            return f"the server refused the user and password ({error.smtp_code})"
        case UnicodeEncodeError():
            return "its user and password, and every address, must be ASCII"
        case smtplib.SMTPResponseException():
            return _reply(error.smtp_code, error.smtp_error)
        case smtplib.SMTPRecipientsRefused():
            return _reply(*next(iter(error.recipients.values())))
    return str(error)


def _reply(code: int, text: bytes | str) -> str:
    words = text.decode(errors="replace") if isinstance(text, bytes) else text
    return " ".join(["the server answered", str(code), *words.split()])
