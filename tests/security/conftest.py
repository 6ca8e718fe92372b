import pytest

from tests.security.routes import furnish


@pytest.fixture
def values(ann, bob, daily, settings):
    """What to put in the routes, so that each shows something to `ann`."""
    settings.RATE_LIMITS = False
    return furnish(ann, bob, daily)
