"""The settings' surface: what each means when it is unset, and when it has these values."""

import os
import tempfile
from importlib.util import find_spec, module_from_spec
from unittest import mock

from games.engine import RULE_SETS

_SWITCH = ["on", "true", "yes", "1", "off", "false", "no", "0", "ON"]
VALUES = {
    "ALLOWED_HOSTS": ["a.example, .B.example", "a.example b.example", "*", "[2001:db8::1]"],
    "CONTACT": ["club@example.org", "mailto:club@example.org", "https://example.org/club"],
    "DAILY_RULES": list(RULE_SETS),
    "DATA_DIR": ["~/cards"],
    "DATABASE_URL": ["postgres://ann:p%40ss@db:5433/cards?sslmode=require", "postgresql:///cards"],
    "DEBUG": _SWITCH,
    "LOG_FORMAT": ["json", "text"],
    "MAIL_FROM": ["cards@example.org"],
    "MIN_MS_PER_MOVE": ["0", "999999999"],
    "PAGES_DIR": ["~"],
    "PUBLIC_URL": ["https://cards.example.org/", "http://cards.example.org:8080", "http://[::1]"],
    "RATE_LIMITS": _SWITCH,
    "REDIS_URL": ["redis://cache:6379/0", "rediss://:secret@cache", "unix:///run/redis.sock"],
    "SECRET_KEY": ["short"],
    "SITE_NAME": ["The Barn Card Club"],
    "SMTP_URL": ["smtp://mail", "smtps://mail", "smtp+tls://ann:p%40ss@mail:2525"],
    "SOLVER_PROCESSES": ["1", "64"],
    "TIME_ZONE": ["Europe/Oslo", "Etc/GMT+12"],
    "TRUSTED_PROXIES": ["10.0.0.1/8, ::1", "192.0.2.1 192.0.2.2"],
    "UNPROVEN_MS_PER_MOVE": ["0", "999999999"],
}


def settings():
    with tempfile.TemporaryDirectory() as folder:
        home = os.path.realpath(folder)
        return {
            name: {"has": [_outcome(home, name, value) for value in ("", *values)]}
            for name, values in VALUES.items()
        }


def _outcome(home, name, value):
    environment = {"HOME": home, "DATA_DIR": f"{home}/data", name: value}
    if name == "SMTP_URL":
        environment["PUBLIC_URL"] = "https://cards.example.org"
    # A copy of the module, so that the settings of this process stay as they are.
    spec = find_spec("config.settings")
    module = module_from_spec(spec)
    with (
        mock.patch.dict(os.environ, environment, clear=True),
        mock.patch("os.isatty", return_value=False),
    ):
        spec.loader.exec_module(module)
    return f"{value or 'unset'} -> {_meaning(module, name)}".replace(home, "~")


def _meaning(module, name):
    match name:
        case "DATABASE_URL":
            database = module.DATABASES["default"]
            parts = [database.get(key) for key in ("USER", "PASSWORD", "HOST", "PORT", "NAME")]
            return " ".join(map(str, filter(None, [*parts, database["OPTIONS"].get("sslmode")])))
        case "SMTP_URL":
            keys = ("host", "port", "username", "password", "use_tls", "use_ssl")
            return module.SMTP and [module.SMTP[key] for key in keys]
        case "MAIL_FROM":
            return module.DEFAULT_FROM_EMAIL
        case "SECRET_KEY":
            kept = module.DATA_DIR / "secret-key"
            is_kept = kept.exists() and kept.read_text().strip() == module.SECRET_KEY
            return kept if is_kept else module.SECRET_KEY
        case "DATA_DIR":
            # The user's data folder differs between systems.
            return module.DATA_DIR.name
        case "ALLOWED_HOSTS" | "TRUSTED_PROXIES":
            return " ".join(sorted(map(str, getattr(module, name))))
    return getattr(module, name)
