"""Read the operator's settings from the environment, and refuse wrong ones by name."""

import ipaddress
import os
import re
import tempfile
import zoneinfo
from collections.abc import Collection
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

import dj_database_url
import platformdirs

NAMES = (
    "ALLOWED_HOSTS",
    "CONTACT",
    "DAILY_RULES",
    "DATA_DIR",
    "DATABASE_URL",
    "DEBUG",
    "LOG_FORMAT",
    "MAIL_FROM",
    "MIN_MS_PER_MOVE",
    "PAGES_DIR",
    "PUBLIC_URL",
    "RATE_LIMITS",
    "REDIS_URL",
    "SECRET_KEY",
    "SITE_NAME",
    "SMTP_URL",
    "SOLVER_PROCESSES",
    "TIME_ZONE",
    "TRUSTED_PROXIES",
    "UNPROVEN_MS_PER_MOVE",
)

_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465}
_ADDRESS = re.compile(r"[^\s@<>,]+@[^\s@<>,]+")
_HOST = re.compile(r"\*|\.?[a-z0-9_-]+(\.[a-z0-9_-]+)*|\[[0-9a-f:.]+\]")


class SetupError(Exception):
    """A one-line error that the operator must fix.

    It isn't an ImproperlyConfigured, because Django's commands swallow that and fail later.
    """


def _text(name: str) -> str:
    # Compose passes a variable that was left out as an empty one, so empty means unset.
    assert name in NAMES
    return os.environ.get(name, "").strip()


def switch(name: str, *, default: bool) -> bool:
    text = _text(name)
    if not text:
        return default
    if text.lower() in ("on", "true", "yes", "1"):
        return True
    if text.lower() in ("off", "false", "no", "0"):
        return False
    raise SetupError(f"{name} must be on or off, not {text!r}.")


def choice(name: str, options: Collection[str], *, default: str) -> str:
    text = _text(name) or default
    if text not in options:
        raise SetupError(f"{name} must be one of {', '.join(options)}, not {text!r}.")
    return text


def number(name: str, allowed: range, *, default: int) -> int:
    text = _text(name) or str(default)
    if not (re.fullmatch(r"[0-9]{1,9}", text) and int(text) in allowed):
        span = f"{allowed[0]} to {allowed[-1]}"
        raise SetupError(f"{name} must be a whole number from {span}, not {text!r}.")
    return int(text)


def site_name() -> str:
    text = _text("SITE_NAME") or "Farmer\u2019s Wife"
    if len(text) > 60 or not text.isprintable():
        raise SetupError("SITE_NAME must be one line of at most 60 characters.")
    return text


def contact() -> str | None:
    """A link to whoever runs the site."""
    text = _text("CONTACT").removeprefix("mailto:")
    if not text or re.fullmatch(r"https?://[^\s/]\S*", text):
        return text or None
    if _ADDRESS.fullmatch(text):
        return f"mailto:{text}"
    raise SetupError(f"CONTACT must be a mail address or an https:// link, not {text!r}.")


def time_zone() -> str:
    text = _text("TIME_ZONE") or "UTC"
    try:
        zoneinfo.ZoneInfo(text)
    except (zoneinfo.ZoneInfoNotFoundError, ValueError, OSError):
        raise SetupError(f"TIME_ZONE must be a zone such as Europe/Oslo, not {text!r}.") from None
    return text


def data_dir() -> Path:
    """The data folder, made if it is missing."""
    text = _text("DATA_DIR") or platformdirs.user_data_dir("farmers-wife", appauthor=False)
    folder = Path(os.path.expanduser(text)).resolve()  # noqa: PTH111 (Path's raises on ~typo)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise SetupError(
            f"DATA_DIR must be a folder that can be written, and {folder} is not: {error.strerror}."
        ) from None
    return folder


def pages_dir(data: Path) -> Path:
    if not (text := _text("PAGES_DIR")):
        return data / "pages"
    if not (folder := Path(os.path.expanduser(text)).resolve()).is_dir():  # noqa: PTH111
        raise SetupError(f"PAGES_DIR must be a folder, and {folder} is not.")
    return folder


def secret_key() -> str | None:
    return _text("SECRET_KEY") or None


def _url(name: str, schemes: Collection[str], example: str) -> SplitResult | None:
    text = _text(name)
    if not text:
        return None
    try:
        url = urlsplit(text)
        if url.scheme in schemes and url.port != 0 and "://" in text:
            return url
    except ValueError:
        pass
    # The value may hold a password, so it is never repeated.
    raise SetupError(f"{name} must look like {example}.")


def postgres() -> dict[str, Any] | None:
    """Django's connection settings for DATABASE_URL, or None for SQLite."""
    example = "postgres://user:password@host:5432/name (or be unset, for SQLite)"
    url = _url("DATABASE_URL", ("postgres", "postgresql"), example)
    if url is None:
        return None
    try:
        parsed = dj_database_url.parse(url.geturl())
    except ValueError:
        raise SetupError(f"DATABASE_URL must look like {example}.") from None
    if not parsed["NAME"]:
        raise SetupError(f"DATABASE_URL names no database. It must look like {example}.")
    return {"OPTIONS": {}, **parsed}


def redis_url() -> str | None:
    example = "redis://host:6379/0"
    url = _url("REDIS_URL", ("redis", "rediss", "unix"), example)
    if url is None:
        return None
    if not (url.path if url.scheme == "unix" else url.hostname):
        raise SetupError(f"REDIS_URL must look like {example}.")
    return _text("REDIS_URL")


def redis_database() -> str:
    url = urlsplit(_text("REDIS_URL"))
    in_path = "" if url.scheme == "unix" else url.path.strip("/")
    return parse_qs(url.query).get("db", [in_path or "0"])[0]


def public_url() -> str | None:
    """The site's origin, spelled as a browser spells it in an Origin header."""
    example = "https://solitaire.example.org, with no path"
    url = _url("PUBLIC_URL", ("http", "https"), example)
    if url is None:
        return None
    host = url.hostname or ""
    host = f"[{host}]" if ":" in host else host
    extras = url.path.strip("/") or url.query or url.fragment or url.username
    if extras or host == "*" or not _HOST.fullmatch(host):
        raise SetupError(f"PUBLIC_URL must look like {example}.")
    usual_port = url.port in (None, {"http": 80, "https": 443}[url.scheme])
    return f"{url.scheme}://{host}" + ("" if usual_port else f":{url.port}")


def allowed_hosts(origin: str | None) -> list[str]:
    """The loopback names, which health checks use, the public origin's, and ALLOWED_HOSTS."""
    hosts = ["localhost", "127.0.0.1", "[::1]"]
    if origin:
        hosts.append(re.sub(r":\d+$", "", urlsplit(origin).netloc))
    for host in _text("ALLOWED_HOSTS").lower().replace(",", " ").split():
        if not _HOST.fullmatch(host):
            raise SetupError(
                f"ALLOWED_HOSTS must list host names with no scheme or port, not {host!r}."
            )
        hosts.append(host)
    return hosts


def trusted_proxies() -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    networks = []
    for text in _text("TRUSTED_PROXIES").replace(",", " ").split():
        try:
            networks.append(ipaddress.ip_network(text, strict=False))
        except ValueError:
            raise SetupError(
                f"TRUSTED_PROXIES must list addresses or networks such as 10.0.0.0/8, not {text!r}."
            ) from None
    return networks


def smtp(origin: str | None) -> dict[str, Any] | None:
    """The parts of SMTP_URL, or None if no mail is sent."""
    example = "smtp+tls://user:password@host:587 (or smtps://, or smtp:// without encryption)"
    url = _url("SMTP_URL", _SMTP_PORTS, example)
    if url is None:
        return None
    if not url.hostname:
        raise SetupError(f"SMTP_URL must look like {example}.")
    if "@" in url.path + url.query.partition("=")[0] + url.fragment:
        # Part of the login would be parsed as the host, and connected to.
        raise SetupError("SMTP_URL has /, ? or # in its login. Write them as %2F, %3F and %23.")
    if origin is None:
        # A link built from a request's Host header would lead wherever the asker chose.
        raise SetupError("SMTP_URL needs PUBLIC_URL, which the links in mail lead to.")
    return {
        "host": url.hostname,
        "port": url.port or _SMTP_PORTS[url.scheme],
        "username": unquote(url.username or ""),
        "password": unquote(url.password or ""),
        "use_tls": url.scheme == "smtp+tls",
        "use_ssl": url.scheme == "smtps",
    }


def mail_from(origin: str | None) -> str:
    text = _text("MAIL_FROM")
    if text and not _ADDRESS.fullmatch(text):
        raise SetupError(f"MAIL_FROM must be an address such as cards@example.org, not {text!r}.")
    return text or f"noreply@{mail_domain(origin)}"


def mail_domain(origin: str | None) -> str:
    """The site's host as a mail domain. An IP address is bracketed, as in RFC 5321, 4.1.3."""
    host = urlsplit(origin or "").hostname or "localhost"
    try:
        version = ipaddress.ip_address(host).version
    except ValueError:
        return host
    return f"[IPv6:{host}]" if version == 6 else f"[{host}]"
