import gc
import os

os.environ["GAMEPROOF_DEBUG"] = "1"  # a method that breaks fails the test, where for a user it only declines
gc.set_threshold(100_000)  # as while a claim is checked


def pytest_collection_finish():
    gc.freeze()  # the tests and the library stay, so no collection need look at them again
