"""Worker processes are reused, stopped when they must be, and never left behind."""

import os
import pickle
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

from algebra.engines import workers
from algebra.errors import OutOfTime, TooHard
from algebra.limits import Deadline
from tests.concurrently import in_child, in_threads, needs_fork

CHORES = "tests.algebra.engines.chores"
PARENT = f"""
import signal, sys
from algebra.engines import workers
from algebra.limits import Deadline
signal.signal(signal.SIGINT, signal.default_int_handler)
print(workers.run("{CHORES}", sys.argv[1], tuple(sys.argv[2:]), Deadline(60)))
"""
linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's process table or limits")


def do(chore, seconds=60):
    return workers.run(CHORES, chore, (), Deadline(60), seconds)


def is_running(process_id):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{process_id}/stat").read_text().rpartition(") ")[2][0] not in "ZX"
    return False


def soon(condition, seconds=20):
    deadline = Deadline(seconds)
    while not condition() and deadline.remaining():
        time.sleep(0.02)
    return condition()


def test_a_worker_is_reused_even_after_an_error():
    before = do("process_id")
    assert do("chatter") == 42
    with pytest.raises(TooHard, match="KeyError"):
        do("fail")
    assert do("process_id") == before != os.getpid()


def test_a_slow_worker_is_killed_and_replaced():
    before = do("process_id")
    with pytest.raises(TooHard, match="timeout"):
        do("spin", 0.05)
    assert not is_running(before)
    assert do("process_id") != before


def test_the_deadline_ends_the_work_on_the_whole_claim():
    before = do("process_id")
    with pytest.raises(OutOfTime):
        workers.run(CHORES, "spin", (), Deadline(0.05))
    assert not is_running(before)


@linux_only
def test_memory_is_capped():
    with pytest.raises(TooHard, match="memory cap"):
        do("hoard")


def test_a_crash_costs_one_attempt():
    with pytest.raises(TooHard, match="process ended"):
        do("crash")
    assert do("chatter") == 42


@linux_only
def test_a_worker_that_died_while_idle_is_replaced():
    os.kill(before := do("process_id"), signal.SIGKILL)
    os.waitid(os.P_PID, before, os.WEXITED | os.WNOWAIT)  # until its last thread has ended
    assert do("process_id") != before


@linux_only
@pytest.mark.parametrize(
    ("ending", "chore"), [("SIGINT", "spin"), ("SIGKILL", "spin"), ("SIGKILL", "hold_the_interpreter")]
)
def test_no_worker_outlives_its_parent(ending, chore, tmp_path):
    announcement = tmp_path / "worker"
    with subprocess.Popen([sys.executable, "-c", PARENT, chore, announcement], stderr=subprocess.DEVNULL) as parent:
        started = soon(announcement.exists)
        parent.send_signal(getattr(signal, ending))
    assert started
    worker = int(announcement.read_text())
    if not soon(lambda: not is_running(worker), 5):
        os.kill(worker, signal.SIGKILL)
        pytest.fail("the worker was left running")


def test_files_in_the_working_folder_are_not_imported(tmp_path, monkeypatch):
    for name in ("algebra", "pickle", "queue"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    workers.stop_all()
    assert do("chatter") == 42


@linux_only
def test_a_bulky_worker_is_not_kept_idle(monkeypatch):
    monkeypatch.setattr(workers, "_BULKY", (CHORES,))
    monkeypatch.setattr(workers, "_BULKY_IDLE_SECONDS", 0.01)
    before = do("process_id")
    assert soon(lambda: not is_running(before))
    assert do("chatter") == 42


def test_waiting_for_a_core_counts_only_toward_the_deadline(monkeypatch):
    do("chatter")
    monkeypatch.setattr(workers.Worker, "_seconds_starved", lambda worker: time.monotonic())
    with pytest.raises(OutOfTime):
        workers.run(CHORES, "spin", (), Deadline(0.2), 0.05)


def test_each_thread_gets_its_own_answer():
    assert in_threads(lambda n: workers.run(CHORES, "echo", (n,), Deadline(60)), range(200)) == list(range(200))


def test_an_answer_to_another_question_is_not_believed():
    worker = workers.Worker(CHORES)
    try:
        with pytest.raises(TooHard, match="timeout"):
            worker.ask(pickle.dumps(("echo", ("stale",))), 0)
        with pytest.raises(TooHard, match="another question"):
            worker.ask(pickle.dumps(("echo", ("fresh",))), 60)
    finally:
        worker.stop()


@needs_fork
def test_a_forked_child_neither_uses_nor_kills_a_worker_of_its_parent():
    idle, busy = do("process_id"), workers.Worker(CHORES)

    def child():
        own = do("process_id")
        busy.stop()
        workers.stop_all()
        return own

    try:
        assert in_child(child) != idle == do("process_id")
        assert busy.ask(pickle.dumps(("echo", (7,))), 60) == (True, 7)
    finally:
        busy.stop()


def test_the_standard_library_comes_before_the_folder_that_holds_the_package(tmp_path, monkeypatch):
    for name in ("algebra", "tests"):
        (tmp_path / name).symlink_to(Path(workers._ROOT, name))
    (tmp_path / "enum.py").write_text("raise SystemExit('a backport')")
    monkeypatch.setattr(workers, "_ROOT", str(tmp_path))
    workers.stop_all()
    assert do("path")[-1] == str(tmp_path)
    workers.stop_all()


@pytest.mark.parametrize("broken", ["queue", "tests"], ids=["before it serves", "in its module"])
def test_a_worker_that_cannot_start_says_why(broken, tmp_path, monkeypatch):
    (tmp_path / f"{broken}.py").write_text("raise ImportError('a library is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    workers.stop_all()
    with pytest.raises(TooHard, match="could not start: ImportError: a library is missing"):
        workers.run(CHORES, "chatter", (), deadline := Deadline(60))
    assert "a library is missing" in deadline.fault and not deadline.missed


def test_a_missing_interpreter_is_reported(monkeypatch):
    monkeypatch.setattr(sys, "executable", "no such python")
    workers.stop_all()
    workers.warm_up(CHORES)
    with pytest.raises(TooHard, match=r"could not start: .*no such python"):
        do("chatter")
