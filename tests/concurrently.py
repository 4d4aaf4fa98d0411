"""Running test code in several threads, and in a forked child."""

import faulthandler
import os
import pickle
import sys
import traceback
from concurrent.futures import ThreadPoolExecutor

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def in_threads(function, items, threads=4):
    """The threads take very short turns, so that a race is likely to show."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(threads) as pool:
            return list(pool.map(function, items))
    finally:
        sys.setswitchinterval(usual)


def in_child(function):
    """Its value in a forked child. One that hangs ends itself."""
    reading, writing = os.pipe()
    if (child := os.fork()) == 0:
        try:
            faulthandler.dump_traceback_later(90, exit=True, file=2)
            with open(writing, "wb") as pipe:
                pickle.dump(function(), pipe)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    try:
        with open(reading, "rb") as pipe:
            return pickle.load(pipe)
    finally:
        os.waitpid(child, 0)
