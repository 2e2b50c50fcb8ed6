import multiprocessing
import os
import subprocess
import sys
import time
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, ThreadPoolExecutor, wait
from contextlib import closing
from functools import partial

import pytest

from tests.support.service import wait_until
from tussle.problems import Problem
from tussle.rules import InvalidInput, parse_dice
from tussle.server import odds_processes
from tussle.server.odds_processes import AT_ONCE, OddsProcesses

LARGEST_PILE = {
    "target": "a",
    "joining": ["b"],
    "combatants": [{"id": who, "strength": 1000} for who in "ab"],
    "rulings": {"clinch_lapses": False},
    "rounds": 50,
    "trials": 1000,
}


# A host's script with no `if __name__ == "__main__"`, in a process marked as a daemon, as some WSGI servers' are.
HOST = """
import multiprocessing, os, time
from tussle.server.odds_processes import OddsProcesses
multiprocessing.current_process().daemon = True
print("started", flush=True)
odds = OddsProcesses()
print(odds.run("piles", os.getpid, "ours") != os.getpid(), flush=True)
time.sleep(120)
"""


@pytest.fixture
def workers():
    with closing(OddsProcesses(idle_seconds=0.5)) as processes:
        yield processes


def test_questions_are_answered_in_another_process_which_ends_when_idle(workers):
    pid = workers.run("duels", os.getpid, "ours")

    assert pid != os.getpid()
    wait_until(lambda: pid not in [each.pid for each in multiprocessing.active_children()])
    assert workers.run("duels", partial(sum, [1, 2]), "ours") == 3


def test_the_rules_errors_come_back_whole_and_a_fault_with_its_traceback(workers):
    with pytest.raises(InvalidInput, match="lots") as refused:
        workers.run("actions", partial(parse_dice, "lots"), "ours")
    with pytest.raises(ZeroDivisionError) as fault:
        workers.run("actions", partial(divmod, 1, 0), "ours")

    assert refused.value.code == "invalid_request"
    assert "Traceback" in str(fault.value.__cause__)


def test_a_process_that_dies_is_replaced(workers):
    with pytest.raises(BrokenExecutor):
        workers.run("piles", partial(os._exit, 1), "ours")
    assert workers.run("piles", partial(sum, [1, 2]), "ours") == 3


@pytest.mark.skipif(os.name == "nt", reason="os.nice reads the priority")
def test_the_process_has_a_lower_priority(workers):
    assert workers.run("piles", partial(os.nice, 0), "ours") == min(
        os.nice(0) + 10, 20 if sys.platform == "darwin" else 19
    )


def test_closing_does_not_wait_for_a_question_in_progress(workers, tmp_path):
    started = tmp_path / "started"
    slow = partial(exec, f"import pathlib, time; pathlib.Path({str(started)!r}).touch(); time.sleep(60)")
    with ThreadPoolExecutor() as pool:
        asked = pool.submit(workers.run, "piles", slow, "ours")
        wait_until(lambda: started.exists() or (asked.done() and asked.result()))
        workers.close()

        assert isinstance(asked.exception(30), BrokenExecutor)


@pytest.mark.parametrize("share", [AT_ONCE["duels"], 2], ids=["its own share", "the room for queues"])
def test_one_campaigns_questions_neither_turn_away_nor_hold_up_anothers(workers, monkeypatch, share):
    monkeypatch.setattr(odds_processes, "MOST_WITH_QUEUES", 2 if share == 2 else 99)
    with ThreadPoolExecutor(share + 1) as pool:
        greedy = [pool.submit(workers.run, "duels", partial(time.sleep, 100), "greedy") for _ in range(share + 1)]
        [turned_away], running = wait(greedy, 60, FIRST_COMPLETED)
        answer = workers.run("duels", partial(sum, [1, 2]), "modest")
        still_running = not any(each.done() for each in running)
        workers.close()

    assert isinstance(turned_away.exception(), Problem)
    assert (answer, still_running) == (3, True)


def test_the_process_does_not_run_its_hosts_script_again_and_ends_when_the_host_is_killed(tmp_path):
    script = tmp_path / "host.py"
    script.write_text(HOST, encoding="utf-8")
    with subprocess.Popen([sys.executable, script], stdout=subprocess.PIPE, encoding="utf-8") as host:
        printed = host.stdout.readline() + host.stdout.readline()
        host.kill()

        assert printed == "started\nTrue\n"
        assert host.communicate(timeout=30)[0] == ""  # The output stays open until the child has ended too.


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
