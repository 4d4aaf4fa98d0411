"""A decision procedure for integers with addition, order, constant moduli, bit operators and quantifiers.

Each of these relations is recognised by a finite automaton that reads the binary digits of its arguments side by
side, and such relations are closed under the connectives and the quantifiers (Büchi). A condition holds everywhere
just when the automaton of its negation accepts nothing. The same goes for the digits of any other base and
for Ostrowski's, without the bit operators. In each numeration a condition may use automata that read it.

    fragment, linear, lowering     which terms are read, and their reduction to a few kinds of condition
    machines, subsets, tracks      finite automata, whatever their letters mean
    binary, smallest               integers as words: arithmetic, quantifiers, the least accepted point
    words, positional              the same in the other numerations
    compiler, search               from a reduced condition to its automaton, and to a counterexample
    learning, exporting            a guess at a declared automaton, from a table of values or from a condition
"""

from collections.abc import Sequence

from algebra.automata.budget import DEFAULT, Budget
from algebra.automata.fragment import numeration_of, require_supported, supports
from algebra.errors import TooHard
from algebra.limits import deep_stack
from algebra.terms.acceptors import BINARY
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term

__all__ = ["DEFAULT", "falsify", "numeration_of", "supports"]


def falsify(
    term: Term, order: Sequence[Term] = (), states: int = DEFAULT, numeration: str = BINARY
) -> dict[Term, int | bool] | None:
    """None if the condition holds for all values of its free variables; else a point where it is false.

    The point gives a value to each free variable and to each in `order`. In the variables of `order` it is the
    smallest: the least sum of absolute values; then, one variable after another, the smaller absolute value and
    then the positive. False counts as 0 and True as 1. In other numerations than binary it is only small.

    Raises TooHard if the term is outside the fragment, or the work passes the budget of `states`.

    >>> from algebra.terms.tree import apply, const, var
    >>> n = var("n")
    >>> falsify(apply("eq", apply("bitand", n, const(4)), const(0)), order=(n,))
    {var('n'): -1}
    """
    # The search brings in numpy, which a caller of `supports` should not wait for.
    from algebra.automata.search import counterexample

    if term.sort != BOOL or any(variable.op != "var" for variable in order):
        raise TypeError("falsify needs a condition, and variables for its order")
    require_supported(numeration, term, *order)
    try:
        with deep_stack():
            return counterexample(term, order, numeration, Budget(states))
    except RecursionError:
        raise TooHard("the condition is nested too deeply for automata") from None
