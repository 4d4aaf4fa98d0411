"""Z3, inside its worker."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

import z3

_LEAST_WAIT = 0.02  # seconds


@contextmanager
def _limited(context: z3.Context, seconds: float) -> Iterator[threading.Event]:
    """Interrupt Z3 after so much CPU time, and say so. Its own timeout reads the clock, and so depends on the load."""
    end, finished, interrupted = time.process_time() + seconds, threading.Event(), threading.Event()

    def watch() -> None:
        while not finished.wait(min(max(end - time.process_time(), _LEAST_WAIT), threading.TIMEOUT_MAX)):
            if time.process_time() >= end:
                interrupted.set()
                context.interrupt()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield interrupted
    except z3.Z3Exception:
        if not interrupted.is_set():
            raise
    finally:
        finished.set()
        watcher.join()


def solve(script: str, question: str, seconds: float = threading.TIMEOUT_MAX) -> tuple[str, str]:
    """Z3's word on a script that ends in a check, and then its values if `sat`, or its reason if `unknown`."""
    context = z3.Context()  # a fresh one, so that an answer does not depend on the goals before it
    with _limited(context, seconds) as interrupted:
        status: str = z3.Z3_eval_smtlib2_string(context.ref(), script).strip()
    if interrupted.is_set():
        return "unknown", "timeout"
    follow_up = {"sat": question, "unknown": "(get-info :reason-unknown)"}.get(status)
    try:
        return status, z3.Z3_eval_smtlib2_string(context.ref(), follow_up) if follow_up else ""
    except z3.Z3Exception:
        return status, ""
