"""The second solver: cvc5, if it is installed, in a process of its own that can be stopped."""

import atexit
import importlib.util
import json
import subprocess
import sys
import threading
from functools import cache, lru_cache

from .smtlib import script
from .terms import Clock, Term, Unsettled

# What it is told (products, quantifiers), and its options. Less makes many goals easy. The last is told everything.
_ATTEMPTS = [
    (False, False, ""),
    (True, False, ""),
    (False, True, "enum-inst"),
    (True, False, "nl-cov"),
    (True, True, "mbqi"),
    (True, True, "enum-inst"),
]
_SERVER = """
import cvc5, json, sys
for line in sys.stdin:
    text, options, seconds = json.loads(line)
    solver = cvc5.Solver(cvc5.TermManager())
    for option in [*options.split(), f"tlimit-per={int(seconds * 1000) + 1}", "incremental=false"]:
        solver.setOption(*(option + "=true").split("=")[:2])
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "goal")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    print(json.dumps(said.strip()), flush=True)
"""


def solves(goal: Term, seconds: float) -> bool:
    """True if the goal is valid, and False if cvc5, told everything, has a model of its denial."""
    if not importlib.util.find_spec("cvc5"):
        raise Unsettled("it needs a second solver: install the `audit` extra")
    Clock.allow(seconds + 5)
    fullest, satisfied = script(goal, True, True), set[str]()
    for share in (0.02, 0.25):
        for products, quantifiers, options in _ATTEMPTS:
            if (text := script(goal, products, quantifiers)) not in satisfied:
                answer = _ask(text, options, seconds * share)
                if answer == "unsat" or (answer == "sat" and text == fullest):
                    return answer == "unsat"
                satisfied |= {text} if answer == "sat" else set()
    raise Unsettled("cvc5 does not settle it")


@cache
def _server() -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process: subprocess.Popen[str] = subprocess.Popen([sys.executable, "-P", "-c", _SERVER], text=True, **pipes)  # type: ignore[call-overload]
    atexit.register(lambda: (process.kill(), process.wait()))
    return process


@lru_cache(maxsize=4096)  # certificates repeat the lemmas that they share
def _ask(text: str, options: str, seconds: float) -> str:
    process = _server()
    assert process.stdin and process.stdout
    watchdog = threading.Timer(seconds + 5, process.kill)
    watchdog.start()
    try:
        print(json.dumps([text, options, seconds]), file=process.stdin, flush=True)
        return str(json.loads(process.stdout.readline()))
    except BaseException as error:  # an answer that comes late must not be taken for the next goal's
        process.kill()
        _server.cache_clear()
        if not isinstance(error, OSError | ValueError):
            raise
        return "unknown"
    finally:
        watchdog.cancel()
