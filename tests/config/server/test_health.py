import resource
import shutil
from types import SimpleNamespace

import pytest

from tests.support.processes import ON_POSTGRES, Site, wait_until
from tests.support.remote import Remote


def test_a_full_disk_fails_the_health_check_of_a_site_on_sqlite(ann, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=4096))
    assert ann.get("/healthz").status_code == (200 if ON_POSTGRES else 503)


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="It needs Linux.")
def test_health_follows_a_database_that_cannot_be_written():
    with Site() as site:
        visitor = Remote(site.deal_today().start())
        visitor.start_daily()
        # Less than the WAL holds already, and more than its index.
        usual = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (33_000, usual[1]))
        wait_until(lambda: visitor.get("/healthz").status_code == 503, "health to fail")
        assert "can't be written" in visitor.get("/healthz").json()["message"]
        resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, usual)
        wait_until(lambda: visitor.get("/healthz").status_code == 200, "health to return")
