import os
import time
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest

from games.solver.pool import Busy, Pool
from tests.support.processes import PATIENCE, wait_until


@pytest.fixture
def pool():
    pool = Pool(1, PATIENCE)
    yield pool
    pool.close()


def hold_until(path):
    return wait_until(path.exists, "the release")


def test_work_runs_in_another_process(pool):
    assert pool.run(os.getpid) != os.getpid()


def test_a_full_pool_refuses_while_the_others_still_wait(pool, tmp_path):
    with ThreadPoolExecutor(5) as threads:
        calls = [threads.submit(pool.run, hold_until, tmp_path / "go") for _ in range(5)]
        refused = next(as_completed(calls))
        (tmp_path / "go").touch()
    assert isinstance(refused.exception(), Busy)
    assert [call.result() for call in calls if call is not refused] == [True] * 4


def test_work_past_the_deadline_is_given_up_and_frees_its_process(pool):
    worker = pool.run(os.getpid)
    pool._deadline_s = 0.5
    with pytest.raises(Busy):
        pool.run(time.sleep, 10 * PATIENCE)
    pool._deadline_s = PATIENCE
    assert pool.run(os.getpid) == worker


def test_a_process_that_dies_is_replaced(pool):
    with pytest.raises(Busy):
        pool.run(os._exit, 1)
    assert pool.run(abs, -3) == 3
