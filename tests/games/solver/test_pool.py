import os
import time

import pytest

from games.solver.pool import Busy, Pool
from tests.support.processes import PATIENCE


@pytest.fixture
def pool():
    pool = Pool(1, PATIENCE, 3)
    yield pool
    pool.close()


def test_work_runs_in_another_process(pool):
    assert pool.run(os.getpid) != os.getpid()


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
