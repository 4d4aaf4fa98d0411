"""Methods for one narrow shape of goal. Each has a cheap test, so that other goals pay next to nothing for it.

Those that help only in the argument about a game are listed in proofs/subjects/game/special.py.
"""

from collections.abc import Callable
from typing import NamedTuple

from algebra.terms.tree import Term
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.digits import spelling
from proofs.methods.digits.proving import by_digits
from proofs.methods.direct import operators
from proofs.methods.special.logarithms import by_logarithms
from proofs.methods.special.waves import by_waves


class Special(NamedTuple):
    needs: set[str]  # it is tried only on a goal that has one of these operators
    prove: Callable[[Context, Term, Level], Theorem | None]


SPECIAL = (
    Special({"ipow"}, by_logarithms),
    Special(spelling.OPERATORS, by_digits),
    Special({"sin", "cos"}, by_waves),
)


def by_special_methods(context: Context, goal: Term, level: Level) -> Theorem | None:
    present = operators(goal)
    for method in SPECIAL:
        if method.needs & present and (theorem := method.prove(context, goal, level)):
            return theorem
    return None
