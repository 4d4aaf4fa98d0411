"""Recognising a move whose options lie evenly along a line, as a rook's do, when its last chosen variable varies.

Suppose that such a move is allowed at two values of that variable, with both options in the box. Then it is allowed
at every value between, no sum or product overflows there, and the options' cells are evenly spaced. So the search
can read those cells and evaluate nothing. If the move splits, the same goes for each part.
"""

from algebra.rules.graph import Move
from algebra.terms.logic import conjuncts
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, subterms


def is_straight(move: Move) -> bool:
    if not move.choose:
        return False
    variable = move.choose[-1]
    tests = [part for part in conjuncts(move.when) if variable in part.free]
    if any(test.op not in ("lt", "le", "gt", "ge", "eq") for test in tests):
        return False
    sides = [side for test in tests for side in test.args]
    coordinates = [term for part in move.parts for term in part]
    return all(_keeps_affine(term, variable) for term in subterms(*sides, *coordinates) if variable in term.free)


def _keeps_affine(term: Term, variable: Term) -> bool:
    """Whether a term is affine in the variable, given that its arguments are."""
    if term.op == "mul":
        return sum(variable in factor.free for factor in term.args) == 1
    return term.sort == INT and term.op in ("var", "add", "neg")
