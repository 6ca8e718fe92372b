import pytest

from games import solving


@pytest.fixture(autouse=True)
def solver_in_process(monkeypatch):
    """Spares each test the start of a worker, and lets it stand in for the solver."""
    for solver in (solving.QUICK, solving.SLOW):
        monkeypatch.setattr(solver.pool, "run", lambda work, *args: work(*args))
