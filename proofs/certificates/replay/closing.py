"""Whether a goal is valid, whatever the defined functions in it are."""

import hashlib
import math
from contextlib import suppress

from . import automata, polynomials, second
from .terms import FOLDS, Clock, Term, Unsettled, require, subterms

CHECKED, CONFIRMED, TRUSTED = "checked", "confirmed", "trusted"

_valid: dict[bytes, str] = {}  # certificates repeat the lemmas that they share


def decide(goal: Term, by: str, numeration: str, seconds: float) -> str:
    """CHECKED here, or CONFIRMED by cvc5. `by` and `numeration` only say what to try."""
    if (key := _digest(goal)) not in _valid:
        _valid[key] = _decide(goal, by, numeration, seconds)
    return _valid[key]


def _digest(goal: Term) -> bytes:
    """The same for two goals only if they differ at most in which functions they call, one for one."""
    numbers = {node: number for number, node in enumerate(subterms(goal))}
    functions = {node.data: number for node, number in numbers.items() if node.op == "call"}
    digest = hashlib.sha256()
    for node in numbers:
        ratio = node.op == "const" and f"{node.data.numerator:x}/{node.data.denominator:x}"
        label = functions[node.data] if node.op == "call" else ratio or node.data
        digest.update(ascii((node.op, node.sort, label, [numbers[arg] for arg in node.args])).encode())
    return digest.digest()


def _decide(goal: Term, by: str, numeration: str, seconds: float) -> str:
    with suppress(Unsettled):
        if by == "sympy" and polynomials.follows(goal):
            return CHECKED
    # Automata and cvc5 take ever longer turns. Each is hopeless on some goals that are easy for the other.
    turns = [(math.inf if by == "automata" else 3_000, min(0.3, seconds)), (200_000, 2), (0, seconds / 5)]
    for work, limit in turns[: 3 if seconds > 10 else 2 if seconds > 2 else 1]:
        Clock.allow(seconds)
        if _by_automata(goal, numeration, work):
            return CHECKED
        Clock.allow(seconds + 5)
        obstacle = second.obstacle()
        valid = None if obstacle else second.solves(goal, limit)
        if valid is False:
            # Its model may be no fault of the step's, if it was told less than the step's engine knew.
            sums = any(node.op in FOLDS and node.op not in ("all", "any") for node in subterms(goal))
            require(sums or by in ("sympy", "automata"), "cvc5 finds that its goal does not follow from its premises")
            break
        if valid:
            return CONFIRMED
    raise Unsettled(obstacle or "cvc5 does not settle it")


def _by_automata(goal: Term, numeration: str, work: float) -> bool:
    def spend(amount: int) -> None:
        nonlocal work
        Clock.check()
        if (work := work - amount) < 0:
            raise Unsettled

    with suppress(Unsettled, RecursionError):
        return work > 0 and bool(automata.valid(goal, numeration, spend))
    return False
