import pytest

from games import solving


@pytest.fixture(autouse=True)
def solver_in_process(monkeypatch):
    """Spares each test the start of a worker, and lets it stand in for the solver."""
    for name in ("run", "run_anyway"):
        monkeypatch.setattr(solving.pool, name, lambda work, *args: work(*args))
