"""The rules of a game for points, translated into one Python function that lists the ways to move.

Real parameters are no part of a position here. Each is fixed, but for one that may be `open`: its value is then
anything with the arithmetic of a number. A part of the rules that has no template is handed to the evaluator.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import Any

from algebra.errors import TooHard, TooLarge, Undefined
from algebra.limits import COLLECTION_ITEMS, Deadline
from algebra.reals import Irrational
from algebra.rules.graph import Move, Outcome, Rules
from algebra.rules.translated import LARGEST_TERM, LONGEST_RANGE, Writer
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import inline
from algebra.terms.primitives import PRIMITIVES, Value
from algebra.terms.sorts import INT
from algebra.terms.text import text
from algebra.terms.tree import FALSE, TRUE, Term, variables

Label = tuple[int, ...]  # a move's number, and then its choices
# A label, the score, the seat that has the next turn, and the position. A toss has no seat, and in place of the
# position its chances, outcomes and visits. An outcome is None if it has no chance, and has no position if it stays.
Offer = tuple[Label, Value, Any, Any]

_DEEPEST_TERM = 50  # Python reads 200 nested brackets, and a template has up to four
_MOST_CHOICES = 18  # of one move; Python nests 20 loops


class NeedsValue(TooHard):
    """The game cannot be solved with this parameter left open, though it may be for any one value of it."""


class NotRational(NeedsValue):
    """The rules have more than arithmetic and comparisons on the open parameter and on rational numbers."""

    def __init__(self, term: Term, open: Term) -> None:
        part = f"`{text(term)}`" if term.size <= _DEEPEST_TERM else "a long expression"
        super().__init__(f"{part} is not a ratio of polynomials in `{open.data}` with rational coefficients")


class Offers:
    """`is_legal` and `at` take the coordinates that are not real. `at` lists ways in the order that breaks ties."""

    def __init__(self, rules: Rules, reals: Point, deadline: Deadline, open: Term | None = None) -> None:
        writer = _Writer(rules, reals, deadline, open)
        self.counted = [x for x in rules.coordinates if x not in reals]
        coordinates = ", ".join(map(writer.text, self.counted))
        lines = [f"def is_legal({coordinates}): return {writer.whole(rules.legal)}", f"def at({coordinates}):"]
        for each in self.counted:
            if each.sort.inner:
                lines.append(f" if len({writer.text(each)}) > {COLLECTION_ITEMS}: raise TooHard('a list is too long')")
        lines.append(" found = []")
        for number, move in enumerate(rules.moves):
            if len(move.choose) > _MOST_CHOICES:
                raise TooHard(f"a table allows {_MOST_CHOICES} choices in a move")
            lines += writer.loops(move, f"found.append({writer.offer(number, move)})")
        names = writer.run([*lines, " return found"])
        self.is_legal: Callable[..., bool] = names["is_legal"]
        self.at: Callable[..., list[Offer]] = names["at"]


def require_rational(rules: Rules, fixed: Point, open: Term, deadline: Deadline) -> None:
    """Raises NotRational. The rules need not have been examined."""
    writer = _Writer(rules, {**fixed, open: None}, deadline, open)
    for term in (rules.legal, *[term for move in rules.moves for term in move.terms]):
        writer.whole(term)


def over_one_denominator(*numbers: Value) -> tuple[int, list[Value]]:
    """A denominator, and the numerators over it. Those of rational numbers are integers."""
    unit = math.lcm(*[x.denominator for x in numbers if type(x) is Fraction])
    return unit, [x.numerator * (unit // x.denominator) if type(x) is Fraction else x * unit for x in numbers]


def _power(base: Value, exponent: int) -> Value:
    return PRIMITIVES["pow"](base, exponent) if isinstance(base, int | Fraction) else base**exponent


class _Writer(Writer):
    def __init__(self, rules: Rules, reals: Point, deadline: Deadline, open: Term | None) -> None:
        super().__init__()
        self._rules, self._reals, self._deadline, self._open = rules, reals, deadline, open
        self._evaluator = Evaluator(deadline)
        self._evaluator.allow(math.inf)
        self._fixed = {x: value for x, value in reals.items() if x is not open}
        self._is_position = False
        self.names |= {"short_range": self._paced, "divided": PRIMITIVES["div"], "power": _power}
        self.names |= {"shared": over_one_denominator}

    def offer(self, number: int, move: Move) -> str:
        label = f"({number}, {', '.join(map(self.text, move.choose))})"
        if len(move.outcomes) == 1 and move.outcomes[0].stays is FALSE:
            return f"({label}, {self._gain(move.outcomes[0])}, {self._position(move.to)})"
        outcomes = "".join(f"{self._outcome(*each)}, " for each in zip(move.outcomes, move.parts, strict=True))
        chances = self._shared([outcome.chance for outcome in move.outcomes])
        return f"({label}, 0, None, ({chances}, ({outcomes}), {self._shared(move.visits) if move.visits else None}))"

    def _outcome(self, outcome: Outcome, to: Sequence[Term]) -> str:
        written = f"({self._gain(outcome)}, None if {self.whole(outcome.stays)} else {self._position(to)})"
        return written if outcome.happens is TRUE else f"({written} if {self.whole(outcome.happens)} else None)"

    def _gain(self, outcome: Outcome) -> str:
        return f"{self.whole(outcome.score)}, {self.whole(self._rules.seat(outcome.next))}"

    def _position(self, to: Sequence[Term]) -> str:
        terms = [term for x, term in zip(self._rules.coordinates, to, strict=True) if x not in self._reals]
        self._is_position = True
        written = f"({''.join(f'{self.whole(term)}, ' for term in terms)})"
        self._is_position = False
        return written

    def _shared(self, terms: Sequence[Term]) -> str:
        values = [self._constant(inline(term)) for term in terms]
        if any(value is None for value in values):
            return f"shared({', '.join(map(self.whole, terms))})"
        return self._named(over_one_denominator(*values))

    def whole(self, term: Term) -> str:
        term = inline(term)
        if term.size <= LARGEST_TERM and term.depth <= _DEEPEST_TERM:
            return self.text(term)
        return self._evaluated(term)

    def text(self, term: Term) -> str:
        if term is self._open:
            return self._named(self._reals[term])
        if term.op != "range" and (value := self._constant(term)) is not None:
            return f"({value})" if isinstance(value, int) and abs(value) < 1 << 64 else self._named(value)
        if term.op == "range" or any(each.sort.mentions("set") for each in (term, *term.args)):
            return self._evaluated(term)
        if term.op in ("floordiv", "mod") and any(arg.sort != INT for arg in term.args):
            return self._evaluated(term)
        if term.op == "div":
            return f"divided({', '.join(map(self.text, term.args))})"
        if term.op == "pow" and term.args[1].sort == INT:
            return f"power({', '.join(map(self.text, term.args))})"
        try:
            return self.by_template(term)
        except NotRational:
            raise
        except TooHard:
            return self._evaluated(term)

    def may_multiply(self, term: Term) -> bool:
        """A score or a chance is worked out anew at each position, so only a position can grow from move to move."""
        return not self._is_position or super().may_multiply(term)

    def _constant(self, term: Term) -> Value | None:
        """The term's value, if it is the same at every position and is a number or a condition."""
        if term.free <= self._fixed.keys() and not term.sort.inner:
            with suppress(Undefined, TooLarge):  # in a branch that may never be taken
                value = self._value(term, self._fixed)
                return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value
        return None

    def _evaluated(self, term: Term) -> str:
        if self._open is not None and self._open in term.free:
            raise NotRational(term, self._open)
        free = [x for x in variables(term) if x not in self._fixed]

        def value(*values: Value) -> Value:
            return self._value(term, {**self._fixed, **dict(zip(free, values, strict=True))})

        return f"{self._named(value)}({', '.join(map(self.text, free))})"

    def _value(self, term: Term, point: Point) -> Value:
        value = self._evaluator.value(term, point)
        if self._open is not None and isinstance(value, Irrational):
            raise NotRational(term, self._open)
        return value

    def _named(self, value: object) -> str:
        name = f"c{len(self.names)}"
        self.names[name] = value
        return name

    def _paced(self, low: int, high: int) -> Iterable[int]:
        return range(low, high) if high - low <= LONGEST_RANGE else self._in_stretches(low, high)

    def _in_stretches(self, low: int, high: int) -> Iterator[int]:
        if high - low > COLLECTION_ITEMS:
            raise TooHard(f"a choice or a sum ranges over more than {COLLECTION_ITEMS:,} numbers")
        for start in range(low, high, LONGEST_RANGE):
            self._deadline.check()
            yield from range(start, min(high, start + LONGEST_RANGE))
