"""Warnings from `serve` and `doctor` about settings that would otherwise fail silently."""

import os
from collections.abc import Iterator

import redis
from django.conf import settings
from django.db import connection

from config.environment import SetupError


def on_reach() -> Iterator[str]:
    """Warnings for a site that other machines can reach."""
    if not settings.PUBLIC_URL and not os.environ.get("ALLOWED_HOSTS"):
        yield "only localhost is answered until PUBLIC_URL or ALLOWED_HOSTS names this site."
    if settings.DEBUG:
        yield "DEBUG is on, so an error page can show anyone the secret deal. Turn it off."


def on_sharing() -> Iterator[str]:
    """Warnings that matter when several servers share the database."""
    if not uses_postgres():
        return
    if not os.environ.get("SECRET_KEY"):
        yield "SECRET_KEY is unset, so servers on this database must share one DATA_DIR."
    if not settings.REDIS_URL:
        yield "REDIS_URL is unset, so live updates from other servers come a few seconds late."


def on_connections(workers: int) -> Iterator[str]:
    if workers == 1:
        return
    wanted = workers * (connection.settings_dict["OPTIONS"]["pool"]["max_size"] + 1)
    with connection.cursor() as cursor:
        cursor.execute("SHOW max_connections")
        [allowed] = cursor.fetchone()
    if int(allowed) < wanted:
        yield f"{workers} workers may need {wanted} connections, but max_connections is {allowed}."


def on_redis(url: str) -> Iterator[str]:
    try:
        with redis.Redis.from_url(url, socket_connect_timeout=3, socket_timeout=3) as client:
            client.ping()
    except (ValueError, TypeError) as error:
        raise SetupError(f"REDIS_URL has a wrong option: {error}") from None
    except redis.RedisError as error:
        yield f"REDIS_URL can't be reached, so live updates between servers must wait: {error}"


def uses_postgres() -> bool:
    return "postgresql" in settings.DATABASES["default"]["ENGINE"]
