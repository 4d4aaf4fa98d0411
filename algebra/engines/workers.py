"""Worker processes: started afresh (never forked), reused, and killed at a deadline."""

import atexit
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

from algebra.errors import TooHard
from algebra.limits import WORKER_BYTES, Deadline

_ROOT = str(Path(__file__).resolve().parents[2])
# Z3 takes and frees megabytes for each goal. Left to return them each time, glibc makes a small goal ten times slower.
_KEEP_MEMORY = {"MALLOC_TRIM_THRESHOLD_": str(1 << 27), "MALLOC_MMAP_THRESHOLD_": str(1 << 25)}
# The workers for galois hold 200 MB each and are seldom asked, so they are not kept for long.
_BULKY, _BULKY_IDLE_SECONDS = ("algebra.linear.fields", "algebra.linear.extension_fields"), 3
_LONGEST_WAIT = 1e6  # seconds; a lock cannot wait for ever with a timeout


class Worker:
    """A process that runs the functions of one module. If `capped`, its memory is limited."""

    def __init__(self, module: str, capped: bool = True) -> None:
        # One thread for each numerical library: their pools would take much of the memory cap.
        threads = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "NUMBA_NUM_THREADS"), "1")
        memory = _KEEP_MEMORY if capped else {}
        path = os.pathsep.join(filter(None, [_ROOT, os.environ.get("PYTHONPATH")]))
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "algebra.engines.serve", module, str(WORKER_BYTES * capped)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,  # never read: the worker only watches for it to close
            env={**os.environ, **threads, **memory, "PYTHONPATH": path, "PYTHONHASHSEED": "0"},
        )
        self._replies: queue.Queue[tuple[bool, Any] | None] = queue.Queue()
        self._started = threading.Event()
        self.retirement: threading.Timer | None = None
        threading.Thread(target=self._listen, daemon=True).start()

    def _listen(self) -> None:
        assert self.process.stdout
        with suppress(EOFError, OSError, pickle.UnpicklingError), self.process.stdout as replies:
            pickle.load(replies)
            self._started.set()
            while True:
                self._replies.put(pickle.load(replies))
        self._started.set()
        self._replies.put(None)

    def starts_within(self, seconds: float) -> bool:
        return self._started.wait(min(seconds, _LONGEST_WAIT))

    def _seconds_starved(self) -> float:
        """How long it has waited for a core, where the system tells."""
        with suppress(OSError, IndexError, ValueError):
            return int(Path(f"/proc/{self.process.pid}/schedstat").read_bytes().split()[1]) / 1e9
        return 0

    def _reply(self, seconds: float, deadline: Deadline) -> tuple[bool, Any] | None:
        before, left, started = self._seconds_starved(), seconds, time.monotonic()
        while (left := min(left, deadline.remaining(), _LONGEST_WAIT)) > 0:
            with suppress(queue.Empty):
                return self._replies.get(timeout=left)
            left = seconds + max(0, self._seconds_starved() - before) - (time.monotonic() - started)
        raise TooHard("timeout")

    def ask(self, request: bytes, seconds: float, deadline: Deadline | None = None) -> tuple[bool, Any]:
        """Time that other processes keep it from a core counts toward the deadline, but not toward `seconds`."""
        assert self.process.stdin
        try:
            pickle.dump(request, self.process.stdin)
            self.process.stdin.flush()
            reply = self._reply(seconds, deadline or Deadline())
        except OSError:
            reply = None
        if reply is None:
            raise TooHard("its process ended, perhaps for lack of memory")
        return reply

    def stop(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdin and self.process.stderr
        self.process.stderr.close()
        with suppress(OSError):
            self.process.stdin.close()


_idle: dict[str, list[Worker]] = {}
_lock = threading.Lock()


def warm_up(module: str) -> None:
    """Start a worker now, so that its imports overlap with other work."""
    with _lock:
        if not _idle.get(module):
            _idle[module] = [Worker(module)]


def run(module: str, function: str, args: tuple[Any, ...], deadline: Deadline, seconds: float = _LONGEST_WAIT) -> Any:
    """Call a function in a worker. Raises TooHard if it fails or takes over `seconds`, OutOfTime at the deadline."""
    deadline.check()
    request = pickle.dumps((function, args))
    with _lock:
        alive = _idle[module] = [worker for worker in _idle.get(module, []) if worker.process.poll() is None]
        worker = alive.pop() if alive else Worker(module)
        if worker.retirement:
            worker.retirement.cancel()
    try:
        # One that is still starting at the deadline is kept: killed, it would never get further for the next claim.
        started = worker.starts_within(deadline.remaining()) and deadline.remaining() > 0
        done, value = worker.ask(request, seconds, deadline) if started else (False, "timeout")
    except BaseException as error:  # Ctrl-C too
        worker.stop()
        if isinstance(error, TooHard):
            deadline.missed |= str(error) == "timeout"
            deadline.check()
        raise
    with _lock:
        _idle.setdefault(module, []).append(worker)
        if started and module in _BULKY:
            worker.retirement = threading.Timer(_BULKY_IDLE_SECONDS, _retire, (module, worker))
            worker.retirement.daemon = True
            worker.retirement.start()
    if not done:
        deadline.check()
        raise TooHard(value)
    return value


def _retire(module: str, worker: Worker) -> None:
    with _lock:
        if worker in _idle.get(module, []):
            _idle[module].remove(worker)
            worker.stop()


@atexit.register
def stop_all() -> None:
    with _lock:
        while _idle:
            for worker in _idle.popitem()[1]:
                worker.stop()


if hasattr(os, "register_at_fork"):  # a forked child must not share its parent's pipes
    os.register_at_fork(after_in_child=_idle.clear)
