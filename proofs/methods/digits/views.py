"""Functions that are defined by recursion on digits, such as `v2`, `popcount` or a user's own digit sum.

Automata cannot compute these, since they have too many values. But they can often compute a *view* with few: a
remainder, a value that is cut off at some bound, or a difference of two that is cut off. The automaton of a view is
learned from its first values, and proved by the induction that the function's definition suggests.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from algebra.engines.digits import Automata
from algebra.terms.acceptors import BINARY, DIGITS, Acceptor, numeration_name
from algebra.terms.definedness import has_value, sure
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal, implies, total
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import ZERO, Term, accepts, apply, call, const, rebuild, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.admitted import totality
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction_step
from proofs.methods.direct import operators
from proofs.methods.facts.instances import definition_at

if TYPE_CHECKING:
    from algebra.automata.learning import Guess

MOST_VALUES = 16
_X, _Y = var("x'"), var("y'")
_COUNTS = {"v2": apply("ne", _X, ZERO), "bit_length": apply("ge", _X, ZERO), "popcount": apply("ge", _X, ZERO)}
_ON_DIGITS = ("floordiv", "shr", "bitand")  # a recursion on digits has one of these
_MOST_ARGUMENTS = 12_000  # at which a function is evaluated
_MOST_PAIRS = 1_000_000
_FIRST_DIGITS = 3
_REMEMBERED = 64


@dataclass(frozen=True)
class Recursive:
    """A function of one number, as a term in `_X`."""

    value: Term
    domain: Term
    earlier: tuple[Term, ...]  # the arguments of its recursive calls
    base: int

    @property
    def numeration(self) -> str:
        return numeration_name("base", [self.base])

    def read(self, x: Term) -> Term:
        """The natural number whose digits give the value at x."""
        return apply("abs", x) if self.value.op == "v2" else x

    def laws(self, x: Term) -> list[Theorem]:
        """Its definition at x."""
        value = substitute(self.value, {_X: x})
        if value.op != "call":
            return [kernel.law(value.op, x), kernel.law(f"{value.op}.step", x)]
        condition = has_value(value.data)
        return definition_at(value) + (definition_at(call(condition, *value.args)) if condition else [])


def recursive(node: Term) -> tuple[Recursive, Term] | None:
    """The function and its argument, if the node is a function of digits at one number that varies."""
    if node.op in _COUNTS:
        half = simplify(apply("floordiv", _X, const(2)))
        return Recursive(apply(node.op, _X), _COUNTS[node.op], (half,), 2), node.args[0]
    if node.op != "call" or node.data.about or node.sort not in (INT, BOOL):
        return None
    function, varying = node.data, [i for i, arg in enumerate(node.args) if arg.free]
    if len(varying) != 1 or node.args[varying[0]].sort != INT or operators(function.body).isdisjoint(_ON_DIGITS):
        return None
    value = rebuild(node, [_X if arg.free else arg for arg in node.args])
    body = simplify(inline(function.at(function.body, value.args)))
    calls = [each for each in subterms(body) if each.op == "call"]
    earlier = tuple(dict.fromkeys(each.args[varying[0]] for each in calls if each.data is function))
    if {substitute(value, {_X: x}) for x in earlier} != set(calls) or any(x.free != {_X} for x in earlier):
        return None
    base, condition = _base(earlier), has_value(function)
    if base is None or not definition_at(value) or (condition and not totality(condition)):
        return None
    domain = conj(apply("le", ZERO, _X), function.at(sure(function.guard), value.args))
    return Recursive(value, simplify(domain), earlier, base), node.args[varying[0]]


def _base(earlier: Sequence[Term]) -> int | None:
    for node in subterms(*earlier):
        if node.op == "floordiv" and node.args[1].op == "const":
            return least_base(node.args[1].data)
    return None if operators(*earlier).isdisjoint(_ON_DIGITS) else 2


def least_base(divisor: int) -> int | None:
    """Of which the divisor is a power."""
    return next((k for k in range(2, len(DIGITS) + 1) if divisor in (k, k**2, k**3, k**4, k**5)), None)


class View(NamedTuple):
    """Of one function, or of the first of two less the second. With no modulus and no bound, it is the value itself."""

    functions: tuple[Recursive, ...]
    modulus: int | None = None
    bound: int | None = None  # on its absolute value

    @property
    def numbers(self) -> tuple[Term, ...]:
        return (_X, _Y)[: len(self.functions)]

    def term(self) -> Term:
        first, *others = (substitute(f.value, {_X: x}) for f, x in zip(self.functions, self.numbers, strict=True))
        value = apply("add", first, apply("neg", *others)) if others else first
        if self.modulus:
            return apply("mod", value, const(self.modulus))
        if self.bound:
            return apply("max", const(-self.bound), apply("min", value, const(self.bound)))
        return value


class Computed(NamedTuple):
    """A view in terms of automata, which the theorem shows to be right on its functions' domains."""

    term: Term
    theorem: Theorem

    def at(self, *args: Term) -> tuple[Term, Theorem]:
        values = dict(zip((_X, _Y), args, strict=False))
        return substitute(self.term, values), kernel.instantiate(self.theorem, values)


_known: dict[View, Computed | None] = {}


def computed(context: Context, view: View) -> Computed | None:
    try:
        return _known[view]
    except KeyError:
        found = _learned(context, view)
    context.deadline.check()
    if len(_known) >= _REMEMBERED:
        _known.clear()
    if found or not context.deadline.missed:
        _known[view] = found
    return found


def _learned(context: Context, view: View) -> Computed | None:
    """The table grows a digit at a time, until a guess that foretold the last digit is proved."""
    import numpy as np

    from algebra.automata.learning import learn

    base, numeration, count = view.functions[0].base, view.functions[0].numeration, len(view.functions)
    columns: dict[Recursive, list[int]] = {function: [] for function in view.functions}
    earlier = None
    for digits in itertools.count(_FIRST_DIGITS):
        if base**digits > _MOST_ARGUMENTS or base ** (digits * count) > _MOST_PAIRS:
            return None
        for function, column in columns.items():
            values = [_value(context, function, x) for x in range(len(column), base**digits)]
            if None in values:
                return None
            column += [value or 0 for value in values]
        table = np.array(columns[view.functions[0]])
        if count == 2:
            table = np.subtract.outer(table, columns[view.functions[1]])
        table = table % view.modulus if view.modulus else table.clip(-view.bound, view.bound) if view.bound else table
        distinct, ranks = np.unique(table, return_inverse=True)
        if len(distinct) > MOST_VALUES:
            return None
        guess = learn(ranks.ravel().tolist(), count, numeration, digits)
        is_last = base ** (digits + 1) > _MOST_ARGUMENTS or base ** ((digits + 1) * count) > _MOST_PAIRS
        if guess and (guess == earlier or is_last):
            term = _by_automata(view, guess, distinct.tolist())
            if theorem := _proved(context, view, term):
                return Computed(term, theorem)
            if not context.falsifiable:
                return None
        earlier = guess
    return None


def _value(context: Context, function: Recursive, x: int) -> int | None:
    """Outside the domain it is taken as 0."""
    if x < function.base**2 and not context.value(function.domain, {_X: x}):
        return 0
    value = context.value(function.value, {_X: x})
    return None if value is None or abs(value) >= 1 << 60 else int(value)


def _by_automata(view: View, guess: "Guess", values: Sequence[int]) -> Term:
    """The guess has a place among the values for each state."""
    steps = guess.acceptor(BINARY).next
    numbers = [function.read(x) for function, x in zip(view.functions, view.numbers, strict=True)]

    def has(rank: int) -> Term:
        states = frozenset(state for state, own in enumerate(guess.values) if own == rank)
        return accepts(str(Acceptor(view.functions[0].numeration, states, steps)), *numbers)

    if view.term().sort == BOOL:
        return has(1) if len(values) == 2 else const(bool(values[0]))
    term = const(values[0])
    for rank in range(1, len(values)):
        term = apply("ite", has(rank), const(values[rank]), term)
    return term


def _proved(context: Context, view: View, term: Term) -> Theorem | None:
    """It may be assumed wherever one number, or each, is the argument of a recursive call."""
    pairs = list(zip(view.functions, view.numbers, strict=True))
    goal = implies(conj(*[substitute(f.domain, {_X: x}) for f, x in pairs]), equal(view.term(), term))
    ways = itertools.product(*[[x, *[substitute(each, {_X: x}) for each in f.earlier]] for f, x in pairs])
    smaller = [dict(zip(view.numbers, way, strict=True)) for way in ways if way != view.numbers]
    measure = [total([function.read(x) for function, x in pairs])]
    laws = [law for f, x in pairs for law in f.laws(x)]
    engine = Automata(LEVELS[1].states, numeration=view.functions[0].numeration)
    step = context.close(induction_step(goal, measure, smaller), laws, engine)
    return step and kernel.induct(goal, measure, smaller, step)
