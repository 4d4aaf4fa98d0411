"""Terms as rational functions, for SymPy. Anything but + - * / and a constant power is an unknown of its own."""

from fractions import Fraction

from algebra.terms.sorts import INT
from algebra.terms.tree import Term

# Plain data that another process can read: a constant, an unknown's number in a list, or (operator, parts...).
Formula = Fraction | list[int] | tuple[object, ...]

_HIGHEST_POWER = 1_000


class Formulas:
    """Translates terms over one set of unknowns, and notes each term that they divide by."""

    def __init__(self) -> None:
        self.unknowns: dict[Term, int] = {}
        self.divisors: dict[Term, None] = {}
        self._done: dict[Term, Formula] = {}

    def of(self, term: Term) -> Formula:
        if term not in self._done:
            self._done[term] = self._node(term)
        return self._done[term]

    def _node(self, term: Term) -> Formula:
        op, args = term.op, term.args
        if op == "const":
            return Fraction(term.data)
        if op in ("add", "mul", "neg", "div"):
            if op == "div":
                self.divisors[args[1]] = None
            return (op, *map(self.of, args))
        if op in ("pow", "ipow") and args[1].op == "const" and args[1].sort == INT:
            power = args[1].data
            if (-_HIGHEST_POWER if op == "pow" else 0) <= power <= _HIGHEST_POWER:
                if power < 0:
                    self.divisors[args[0]] = None
                return ("pow", self.of(args[0]), power)
        return [self.unknowns.setdefault(term, len(self.unknowns))]
