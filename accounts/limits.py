"""How often anything may be done. Counts are shared through Redis, or else kept by each server."""

import ipaddress
import logging
import math
import time
from contextlib import suppress
from functools import cache

from django.conf import settings
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from limits import RateLimitItem, parse
from limits.errors import StorageError
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import Redis

from accounts.refusals import Refusal

logger = logging.getLogger(__name__)

# A rate for an address leaves room for a school behind it.
RATES = {
    "guest": "2000/hour",  # an address
    "sign_up": "300/hour",  # an address
    "log_in": "600/10 minutes",  # an address
    "guess": "10/10 minutes",  # one name, from one address
    "guess_anywhere": "100/hour",  # one name, from all addresses
    "password": "10/10 minutes",  # a member, confirming their password
    "reset": "100/hour",  # an address
    "reset_mail": "3/hour",  # a mailbox
    "confirm": "5/hour",  # a member, asking for a link
    "confirm_from": "300/hour",  # an address
    "confirm_mail": "10/day",  # a mailbox
    "rename": "20/hour",  # a player
    "export": "10/hour",  # a player
    "spreadsheet": "120/hour",  # an address
    "report": "20/hour",  # a player
    "feedback": "20/hour",  # a player
    "league": "30/hour",  # a player
    "game": "600/hour",  # a player
    "pause": "2000/hour",  # a player
    "offline_game": "3000/hour",  # an address
    "sprint": "240/hour",  # a player
    "puzzle": "600/hour",  # a player
    "puzzle_move": "3000/10 minutes",  # a player
    "race": "120/hour",  # a player
    "event": "30/hour",  # a player
    "event_change": "600/10 minutes",  # a player
    "event_read": "20000/10 minutes",  # an address, for challenges too
    "event_code": "30/10 minutes",  # an address, and only wrong codes count
    "challenge": "120/hour",  # a player
    "token": "30/hour",  # a player
    "token_upkeep": "600/10 minutes",  # a player, listing and revoking
    "feed": "600/10 minutes",  # an address
    "solve": "600/10 minutes",  # a player
    "solve_from": "6000/10 minutes",  # an address
}

_REDIS_PATIENCE_S = 0.5
_REDIS_REST_S = 5.0


class SlowDown(Refusal):
    def __init__(self, seconds: int) -> None:
        minutes = math.ceil(seconds / 60)
        wait = "a minute" if minutes == 1 else f"{minutes} minutes"
        super().__init__(429, "slow_down", f"That was too many tries. Try again in {wait}.")
        self.headers["Retry-After"] = str(seconds)


class _Counters:
    def __init__(self) -> None:
        self._own = FixedWindowRateLimiter(MemoryStorage())
        self._shared: FixedWindowRateLimiter | None = None
        self._resting_until = 0.0
        if url := settings.REDIS_URL:
            storage = RedisStorage(
                f"redis+{url}" if url.startswith("unix:") else url,
                wrap_exceptions=True,
                socket_timeout=_REDIS_PATIENCE_S,
                socket_connect_timeout=_REDIS_PATIENCE_S,
            )
            self._shared = FixedWindowRateLimiter(storage)

    def hit(self, rate: RateLimitItem, key: str) -> int:
        """Count one, and give the seconds to wait: 0 if this one is allowed."""
        # Always counted here too, so that an outage gives nobody a fresh allowance.
        wait = _hit(self._own, rate, key)
        if self._shared and time.monotonic() >= self._resting_until:
            try:
                return _hit(self._shared, rate, key) or wait
            except StorageError as error:
                self._resting_until = time.monotonic() + _REDIS_REST_S
                logger.warning("Redis is down, so this server counts rates alone: %s", error)
        return wait

    def wait(self, rate: RateLimitItem, key: str) -> int:
        """The seconds until one more would be allowed."""
        wait = 0 if self._own.test(rate, key) else _until_reset(self._own, rate, key)
        if self._shared and time.monotonic() >= self._resting_until:
            with suppress(StorageError):
                if not self._shared.test(rate, key):
                    return _until_reset(self._shared, rate, key)
        return wait

    def clear(self, rate: RateLimitItem, key: str) -> None:
        self._own.clear(rate, key)
        if self._shared and time.monotonic() >= self._resting_until:
            with suppress(StorageError):
                self._shared.clear(rate, key)


def _hit(limiter: FixedWindowRateLimiter, rate: RateLimitItem, key: str) -> int:
    return 0 if limiter.hit(rate, key) else _until_reset(limiter, rate, key)


def _until_reset(limiter: FixedWindowRateLimiter, rate: RateLimitItem, key: str) -> int:
    return max(1, math.ceil(limiter.get_window_stats(rate, key).reset_time - time.time()))


_counters = cache(_Counters)


def redis() -> Redis:
    """A client that gives up quickly. It blocks, so it is for threads."""
    return Redis.from_url(
        str(settings.REDIS_URL),
        socket_timeout=_REDIS_PATIENCE_S,
        socket_connect_timeout=_REDIS_PATIENCE_S,
    )


def key_for(name: str) -> str:
    return f"{settings.REDIS_PREFIX}:{name}"


def digest(key: object) -> str:
    """Keeps addresses and names out of Redis. Without a secret, they could be found by trying."""
    return salted_hmac(__name__, str(key).encode(errors="replace"), algorithm="sha256").hexdigest()[
        :32
    ]


def _counter(name: str, key: object) -> tuple[RateLimitItem, str]:
    return parse(RATES[name]), f"{key_for(name)}:{digest(key)}"


def spend(name: str, key: object) -> None:
    """Count one use of the rate `name` by `key`, and refuse it if it is one too many."""
    if settings.RATE_LIMITS and (seconds := _counters().hit(*_counter(name, key))):
        raise SlowDown(seconds)


def allows(name: str, key: object) -> bool:
    """Like `spend`, for where a refusal would give something away."""
    return not (settings.RATE_LIMITS and _counters().hit(*_counter(name, key)))


def require_left(name: str, key: object) -> None:
    """For a rate that only failures are counted against."""
    if settings.RATE_LIMITS and (seconds := _counters().wait(*_counter(name, key))):
        raise SlowDown(seconds)


def spend_solver(request: HttpRequest) -> None:
    """The player first, so that one who is refused uses up nothing of their classmates'."""
    if request.user.is_authenticated:
        spend("solve", request.user.public_id)
    spend("solve_from", address_of(request))


def forgive(name: str, key: object) -> None:
    if settings.RATE_LIMITS:
        _counters().clear(*_counter(name, key))


def address_of(request: HttpRequest) -> str:
    peer = request.META.get("REMOTE_ADDR", "")
    return address_behind(peer, request.headers.get("X-Forwarded-For", ""))


def address_behind(peer: str, forwarded_for: str) -> str:
    """The nearest hop that is no trusted proxy. One IPv6 customer has a whole /64."""
    address = _parsed(peer)
    hops = forwarded_for.split(",")
    while address and hops and any(address in proxy for proxy in settings.TRUSTED_PROXIES):
        if (earlier := _parsed(hops.pop())) is None:
            break
        address = earlier
    if isinstance(address, ipaddress.IPv6Address):
        return str(ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address or "unknown")


def _parsed(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
