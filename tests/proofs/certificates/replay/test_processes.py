"""The replay's processes: each answer goes to the caller who asked, and a failure says what happened."""

import sys

import pytest

from proofs import Claim, check, replay, write_certificate
from proofs.certificates import replay as checker
from proofs.certificates.replay.processes import NoAnswer, Servers
from tests.concurrently import in_child, in_threads, needs_fork

PROGRAM = """
import os
def answer(expression):
    return eval(expression)
"""


@pytest.fixture
def servers():
    yield (servers := Servers("it", PROGRAM))
    servers.stop()


def test_each_thread_gets_its_own_answer(servers):
    assert in_threads(lambda n: servers.ask(f"print('noise', end='') or {n}"), range(200)) == list(range(200))


def test_an_answer_to_another_question_is_not_believed(servers):
    with pytest.raises(NoAnswer, match="another question"):
        servers.ask("print('answer 0123 true')")
    assert servers.ask("2") == 2


def test_ctrl_c_leaves_no_answer_behind(servers, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    before = servers.ask("os.getpid()")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(servers, "_read", interrupted)
        servers.ask("'stale'")
    assert servers.ask("os.getpid()") not in ("stale", before)


def test_a_process_that_fails_says_why(servers):
    with pytest.raises(NoAnswer, match="ended before it answered: ZeroDivisionError"):
        servers.ask("1 / 0")
    with pytest.raises(NoAnswer, match="could not start: ModuleNotFoundError: No module named 'absent'"):
        Servers("it", "import absent").ask()


@needs_fork
def test_a_forked_child_neither_uses_nor_kills_a_process_of_its_parent(servers):
    before = servers.ask("os.getpid()")
    assert in_child(lambda: (servers.ask("os.getpid()"), servers.stop()))[0] != before
    assert servers.ask("os.getpid()") == before


@pytest.fixture(scope="module")
def for_cvc5(tmp_path_factory):
    claim = Claim("x*x + y*y >= x*y or x > y + 1", forall={"x": "real", "y": "real"})
    return write_certificate(check(claim), tmp_path_factory.mktemp("certificates"))


def test_a_replay_leaves_the_callers_recursion_limit_alone(for_cvc5, monkeypatch):
    monkeypatch.delattr(sys, "setrecursionlimit")
    assert {report.status for report in in_threads(replay, [for_cvc5] * 4, threads=2)} == {"accepted"}


def test_a_broken_cvc5_is_named(for_cvc5, tmp_path, monkeypatch):
    (tmp_path / "cvc5.py").write_text("raise ImportError('a library is missing')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    checker._servers.stop()
    report = replay(for_cvc5)
    checker._servers.stop()
    assert report.status == "trusted"
    assert report.trusted[0]["reason"] == "cvc5 could not start: ImportError: a library is missing"
