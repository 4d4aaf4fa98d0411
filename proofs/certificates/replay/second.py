"""The second solver: cvc5, if it is installed, in a process of its own that can be stopped."""

import atexit
import importlib.util
import json
import subprocess
import sys
import threading
from functools import cache, lru_cache

from .smtlib import script
from .terms import Term

# What it is told about (products, quantifiers, functions), and its options. Less makes many goals easy.
_EVERYTHING = (True, True, True)
_ATTEMPTS = [
    ((False, False, True), ""),
    ((True, False, False), "nl-cov nl-ext=none"),
    ((True, False, True), ""),
    ((False, False, True), "decision=internal"),
    ((False, True, True), "enum-inst"),
    (_EVERYTHING, "mbqi"),
]
_SERVER = """
import cvc5, json, signal, sys
for line in sys.stdin:
    text, options, seconds = json.loads(line)
    if hasattr(signal, "setitimer"):  # the process ends when it has had this much processor time
        signal.setitimer(signal.ITIMER_PROF, seconds)
    solver = cvc5.Solver(cvc5.TermManager())
    for option in [*options.split(), "incremental=false"]:
        solver.setOption(*(option + "=true").split("=")[:2])
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, text, "goal")
    said = ""
    while not (command := parser.nextCommand()).isNull():
        said += command.invoke(solver, parser.getSymbolManager())
    print(json.dumps(said.strip()), flush=True)
"""


def solves(goal: Term, seconds: float) -> bool | None:
    """True if the goal is valid; False if cvc5, told everything, has a model of its denial. Each try has so long."""
    written, satisfied = cache(lambda told: script(goal, *told)), set[str]()
    for told, options in _ATTEMPTS:
        if (text := written(told)) not in satisfied:
            answer = _ask(text, options, seconds)
            if answer == "unsat" or (answer == "sat" and text == written(_EVERYTHING)):
                return answer == "unsat"
            satisfied |= {text} if answer == "sat" else set()
    return None


def installed() -> bool:
    return importlib.util.find_spec("cvc5") is not None


@cache
def _server() -> subprocess.Popen[str]:
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process: subprocess.Popen[str] = subprocess.Popen([sys.executable, "-P", "-c", _SERVER], text=True, **pipes)  # type: ignore[call-overload]
    atexit.register(process.kill)
    return process


@lru_cache(maxsize=64)  # a goal that it cannot settle comes again in each certificate that uses the lemma
def _ask(text: str, options: str, seconds: float) -> str:
    process = _server()
    assert process.stdin and process.stdout
    watchdog = threading.Timer(seconds + 1 if sys.platform == "win32" else 20 * seconds + 20, process.kill)
    watchdog.start()
    try:
        print(json.dumps([text, options, seconds]), file=process.stdin, flush=True)
        return str(json.loads(process.stdout.readline()))
    except BaseException as error:  # an answer that comes late must not be taken for the next goal's
        process.kill()
        process.wait()
        _server.cache_clear()
        if not isinstance(error, OSError | ValueError):
            raise
        return "unknown"
    finally:
        watchdog.cancel()
