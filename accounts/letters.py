"""Mail to a member."""

import logging
import threading

from django.conf import settings
from django.core.mail import EmailMessage

logger = logging.getLogger(__name__)


def are_on() -> bool:
    return bool(settings.EMAIL_HOST)


def send(email: str, subject: str, text: str) -> None:
    """Waiting for the mail server would show, by the delay, that there was a mail to send."""
    signature = [settings.SITE_NAME, settings.PUBLIC_URL]
    if settings.CONTACT:
        signature.append(f"Contact: {settings.CONTACT.removeprefix('mailto:')}")
    body = "\n".join([text, "-- ", *map(str, signature), ""])
    # RFC 3834: no out-of-office reply should answer it.
    letter = EmailMessage(subject, body, to=[email], headers={"Auto-Submitted": "auto-generated"})
    threading.Thread(target=_deliver, args=[letter], name="letter", daemon=True).start()


def _deliver(letter: EmailMessage) -> None:
    try:
        letter.send()
    except OSError as error:
        logger.error("“%s” could not be sent. %s", letter.subject, error)
