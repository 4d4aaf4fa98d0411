import gc
import os

from hypothesis import settings

os.environ["GAMEPROOF_DEBUG"] = "1"  # a method that breaks fails the test, where for a user it only declines
gc.set_threshold(100_000)  # as while a claim is checked


def pytest_collection_finish():
    gc.freeze()  # the tests and the library stay, so no collection need look at them again


# No test is timed, and each draws the same examples on every run.
settings.register_profile("gameproof", deadline=None, derandomize=True, database=None)
settings.load_profile("gameproof")
