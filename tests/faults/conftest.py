import time
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from tests.faults.crowd import IS_LONG, ROUNDS
from tests.faults.deaf import Deaf
from tests.support.cases import SEED
from tests.support.processes import Postgres, Redis, Site
from tests.support.remote import Remote


def _start_together(*sites):
    for site in sites:
        site.launch()
    for site in sites:
        site.wait()


@pytest.fixture(scope="module")
def _cluster():
    with Postgres(durable=IS_LONG) as postgres, Redis() as redis:
        shared = {
            "DATABASE_URL": postgres.start().new_database(),
            "REDIS_URL": redis.start().url,
            "SECRET_KEY": "the same on both",
            # The long run makes more guests than one address may.
            "RATE_LIMITS": "off" if IS_LONG else "on",
        }
        with Site(flags=["--workers", 2], **shared) as one, Site(**shared) as other:
            _start_together(one.deal_today(), other)
            yield SimpleNamespace(postgres=postgres, redis=redis, sites=(one, other))


@pytest.fixture(params=range(ROUNDS), ids="round{}".format)
def cluster(_cluster):
    """Two servers, the first with two workers, on a PostgreSQL and a Redis of their own."""
    for server in (_cluster.postgres, _cluster.redis, *_cluster.sites):
        if server.process is None:
            server.start()
    yield _cluster
    for site in _cluster.sites:
        # pytest shows this if the test failed.
        print(site.output[-4000:])


@pytest.fixture(scope="module", autouse=True)
def idlers():
    """Sockets on servers that nothing else uses, left alone while the module's other tests run."""
    with ExitStack() as held:
        redis = held.enter_context(Redis()).start()
        one = held.enter_context(Site(REDIS_URL=redis.url))
        other = held.enter_context(Site(**one.settings))
        _start_together(one.deal_today(), other)
        owner, sockets = Remote(one), []
        path = f"/ws/games/{owner.start_practice(seed=SEED)}"
        # All are the owner's: a watcher would be counted over Redis, which must be silent too.
        for owner.site in (one, other):
            sockets.append(held.enter_context(owner.socket(f"{path}?watchers=1")))
            sockets[-1].receive("state")
        deaf = held.enter_context(Deaf(owner, path))
        yield SimpleNamespace(
            sites=(one, other), path=path, sockets=sockets, deaf=deaf, since=time.monotonic()
        )
