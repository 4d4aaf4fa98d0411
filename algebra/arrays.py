"""The values of a term at many points at once, in 64 bits. Searches and guesses use this, and no proof does."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from algebra.errors import TooHard, Undefined
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import Term, subterms
from algebra.terms.written import items_of

Column = NDArray[Any]  # integers or truth values, one for each point
Rows = NDArray[np.int64]  # the numbers of some of the points, in rising order

_OPERATORS: dict[str, Callable[..., Column]] = {
    "add": np.add,
    "mul": np.multiply,
    "mod": np.mod,
    "floordiv": np.floor_divide,
    "ipow": np.power,
    "min": np.minimum,
    "max": np.maximum,
    "xor": np.bitwise_xor,
    "bitand": np.bitwise_and,
    "bitor": np.bitwise_or,
    "eq": np.equal,
    "ne": np.not_equal,
    "lt": np.less,
    "le": np.less_equal,
    "gt": np.greater,
    "ge": np.greater_equal,
    "neg": np.negative,
    "abs": np.abs,
    "invert": np.invert,
    "not": np.logical_not,
    "popcount": lambda x: np.bitwise_count(x).astype(np.int64),
    "v2": lambda x: np.bitwise_count((x & -x) - 1).astype(np.int64),
    "bit_length": lambda x: np.frexp(x)[1].astype(np.int64),
    "isqrt": lambda x: np.sqrt(x).astype(np.int64),
}
_DIVISIONS = ("mod", "floordiv")
_LEAST_ARGUMENT = {"ipow": 0, "v2": 1, "popcount": 0, "isqrt": 0}  # for the last argument


class Columns:
    """Raises Undefined for a term that some point may not suit, and TooHard for one that it cannot evaluate.

    As in the language, a part that is guarded by `and`, `or`, `implies` or `if` is evaluated only where it is needed.
    """

    def __init__(self, size: int, variables: Mapping[Term, Column]) -> None:
        self._everywhere = np.arange(size)
        self._known = dict(variables)  # and each term that has been evaluated everywhere

    def __getitem__(self, term: Term) -> Column:
        return self.at(term, self._everywhere)

    def at(self, term: Term, rows: Rows) -> Column:
        is_everywhere = len(rows) == len(self._everywhere)
        if term in self._known:
            return self._known[term] if is_everywhere else self._known[term][rows]
        column = self._evaluate(term, rows)
        if is_everywhere:
            self._known[term] = column
        return column

    def _evaluate(self, term: Term, rows: Rows) -> Column:
        if term.sort not in (BOOL, INT):
            raise TooHard("only integers and conditions are evaluated on arrays")
        if term.op == "const":
            return np.full(len(rows), self._checked(term.data))
        if term.op in ("and", "or", "implies"):
            return self._connective(term, rows)
        if term.op == "ite":
            return self._choice(term, rows)
        if term.op == "member" and term.args[0].sort == INT and _is_written_out(term.args[1]):
            return np.isin(self.at(term.args[0], rows), [item.data for item in items_of(term.args[1])[0]])
        if term.op in _OPERATORS and all(arg.sort in (BOOL, INT) for arg in term.args):
            return self._operation(term, rows)
        return self._other(term, rows)

    def _connective(self, term: Term, rows: Rows) -> Column:
        first = self.at(term.args[0], rows)
        result: Column = ~first if term.op == "implies" else first.copy()
        for arg in term.args[1:]:
            undecided = np.flatnonzero(result if term.op == "and" else ~result)
            result[undecided] = self.at(arg, rows[undecided])
        return result

    def _choice(self, term: Term, rows: Rows) -> Column:
        test, then, otherwise = term.args
        holds = self.at(test, rows)
        result = np.zeros(len(rows), bool if term.sort == BOOL else np.int64)
        result[holds] = self.at(then, rows[holds])
        result[~holds] = self.at(otherwise, rows[~holds])
        return result

    def _operation(self, term: Term, rows: Rows) -> Column:
        args = [self.at(arg, rows) for arg in term.args]
        if term.op in _DIVISIONS and not args[-1].all():
            raise Undefined(term.op)
        if term.op in _LEAST_ARGUMENT and (args[-1] < _LEAST_ARGUMENT[term.op]).any():
            raise Undefined(term.op)
        operator, result = _OPERATORS[term.op], args[0]
        if len(args) == 1:
            return operator(result)
        for arg in args[1:]:
            result = self._checked(operator(result, arg))
        return result

    def _checked(self, value: Any) -> Any:
        """Each constant, and each step of arithmetic, passes through here. A guess may overflow, so all are let by."""
        return value

    def _other(self, term: Term, rows: Rows) -> Column:
        """A term that is not arithmetic or logic, such as a call."""
        raise TooHard("this is not evaluated on arrays")


def _is_written_out(collection: Term) -> bool:
    """Whether it is a list or a set of constants."""
    return all(node.op in ("const", "cons", "insert", "empty") for node in subterms(collection))
