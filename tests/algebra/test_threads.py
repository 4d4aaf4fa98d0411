"""State that is not shared, locks that a fork waits for, and the interpreter's own settings."""

import gc
import sys
import threading
import time
from importlib import import_module

import pytest

from algebra import threads
from algebra.errors import OutOfTime
from algebra.limits import Deadline, deep_stack, holding, seldom_collecting
from algebra.terms.tree import apply, const, var
from tests.concurrently import in_child, in_threads, needs_fork


class Elsewhere:
    """Another thread stays inside this context manager."""

    def __init__(self, manager):
        self._inside, self._leave = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._stay, args=[manager])
        self._thread.start()
        self._inside.wait()

    def _stay(self, manager):
        with manager:
            self._inside.set()
            self._leave.wait()

    def leave(self):
        self._leave.set()
        self._thread.join()


def test_each_thread_has_its_own_value():
    own, together = threads.per_thread(list), threading.Barrier(4)
    values = in_threads(lambda _: (together.wait(), own(), own())[1:], range(4))
    assert all(first is second for first, second in values)
    assert len({id(first) for first, _ in values}) == 4


def test_threads_that_race_get_one_object():
    together = threading.Barrier(4, timeout=60)

    def make(_=None):
        together.wait()
        return object()

    class Owner:
        value = threads.cached_property(make)

    owner, cached = Owner(), threads.once(make)
    assert len(set(in_threads(lambda _: (cached(), owner.value), range(4)))) == 1


def test_equal_terms_from_different_threads_are_one_object():
    def build(_):
        return [apply("add", var("raced"), const(number)) for number in range(10**9, 10**9 + 5_000)]

    first, *others = in_threads(build, range(4))
    assert all(other == first for other in others)


def test_a_wait_for_a_lock_ends_at_the_deadline():
    holder = Elsewhere(lock := threads.new_lock())
    try:
        with pytest.raises(OutOfTime), Deadline(0.03).watched(), holding(lock):
            pass
    finally:
        holder.leave()


@needs_fork
def test_a_child_finds_no_lock_held():
    holder = Elsewhere(lock := threads.new_lock())
    threading.Timer(0.1, holder.leave).start()
    assert in_child(lambda: in_threads(lambda _: lock.acquire(blocking=False), [0])) == [True]


@needs_fork
def test_a_child_finds_no_import_half_done(tmp_path, monkeypatch):
    (tmp_path / "slow_to_import.py").write_text("import time; time.sleep(0.2); done = True")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(threads, "_PACKAGES", {"slow_to_import"})
    threading.Thread(target=import_module, args=["slow_to_import"]).start()
    while "slow_to_import" not in sys.modules:
        time.sleep(0.001)
    assert in_child(lambda: import_module("slow_to_import").done)


@pytest.fixture
def low_settings():
    limit, threshold = sys.getrecursionlimit(), gc.get_threshold()
    sys.setrecursionlimit(900)
    gc.set_threshold(900)
    yield
    sys.setrecursionlimit(limit)
    gc.set_threshold(*threshold)


SETTINGS = [(deep_stack, sys.getrecursionlimit), (seldom_collecting, lambda: gc.get_threshold()[0])]


@pytest.mark.parametrize(("raised", "setting"), SETTINGS)
def test_a_setting_stays_raised_until_the_last_thread_is_done(raised, setting, low_settings):
    first = Elsewhere(raised())
    with raised():
        first.leave()
        assert setting() > 900
    assert setting() == 900


@needs_fork
@pytest.mark.parametrize(("raised", "setting"), SETTINGS)
def test_a_child_does_not_keep_what_another_thread_raised(raised, setting, low_settings):
    other = Elsewhere(raised())
    try:
        assert in_child(setting) == 900
    finally:
        other.leave()
