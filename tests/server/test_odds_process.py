import os
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from functools import partial

import pytest

from tests.support.service import wait_until
from tussle.odds.worker import Worker, WorkerFault
from tussle.rules import InvalidInput, parse_dice

LARGEST_PILE = {
    "target": "a",
    "joining": ["b"],
    "combatants": [{"id": who, "strength": 1000} for who in "ab"],
    "rulings": {"clinch_lapses": False},
    "rounds": 50,
    "trials": 1000,
}


@pytest.fixture
def worker():
    return Worker(quiet_seconds=0.5)


def test_questions_are_answered_in_another_process_which_ends_when_all_is_quiet(worker):
    assert worker.pid is None
    assert worker.ask(os.getpid) != os.getpid()
    wait_until(lambda: worker.pid is None)
    assert worker.ask(partial(sum, [1, 2])) == 3


def test_the_rules_errors_come_back_whole_and_a_fault_with_its_traceback(worker):
    with pytest.raises(InvalidInput, match="not a sum of dice"):
        worker.ask(partial(parse_dice, "lots"))
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        worker.ask(partial(divmod, 1, 0))


def test_a_worker_that_dies_is_replaced(worker):
    with pytest.raises(WorkerFault):
        worker.ask(partial(os._exit, 1))
    assert worker.ask(partial(sum, [1, 2])) == 3


def test_the_largest_piles_hold_up_neither_clicks_nor_other_odds_and_one_too_many_is_turned_away(service):
    ask = partial(service.request, "POST", "/v1/encounters/big/odds/pile", json=LARGEST_PILE)
    grab, cast = {"type": "grab", "actor": "a", "target": "b"}, [{"id": "a"}, {"id": "b"}]
    with ThreadPoolExecutor() as pool:
        [first], running = wait([pool.submit(ask) for _ in range(3)], return_when=FIRST_COMPLETED)
        turned_away = first.result()
        service.act("other", grab, combatants=cast)
        odds = service.request("POST", "/v1/encounters/new/odds", json={"action": grab, "combatants": cast})
        still_running = not any(each.done() for each in running)
        service.kill()
    assert (turned_away.status_code, turned_away.json()["code"]) == (429, "odds_busy")
    assert turned_away.headers["Retry-After"] == "1"
    assert odds.json()["outcomes"]["landed"] == 0.55
    assert still_running
