"""A condition as a formula on digits, with the proof in Lean that the formula implies it.

A term is taken apart just as `Translator` writes it, so that the lemmas fit.
"""

from collections.abc import Callable, Collection, Sequence
from functools import partial, reduce
from itertools import count
from math import prod
from typing import NamedTuple

from algebra.errors import TooHard, Undefined
from algebra.terms import folds
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import negate
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import ONE, QUANTIFIERS, ZERO, Term, apply, const, rewrite, subterms, var
from algebra.terms.written import items_of
from proofs.lean.digits.circuits import NO, YES, Node, gate
from proofs.lean.digits.lemmas import (
    Given,
    Shown,
    both,
    chain,
    combined,
    compared,
    constant,
    divided,
    given_by,
    indexed,
    multiple,
    provided,
    shown_by,
)

GATES = {"xor": "xor", "bitand": "and", "bitor": "or"}
HOLE = "#"  # begins the name of a variable that is made here
_TWO = const(2)
_LONGEST_SHIFT = 256
_ORDERS = ("lt", "le", "gt", "ge", "eq", "ne")


class Reading(NamedTuple):
    shown: Shown
    given: list[Term]  # the variables, and the parts that are not looked into
    sought: int


Later = Callable[[], Shown]
_NOTHING = Shown("shows_nothing", NO)


class _Foreign(Exception):
    """A part that has no circuit depends on a sought variable."""


def read(term: Term) -> Reading:
    """A condition that the checker cannot read is taken not to help."""
    exponents = _exponents_in(term)
    first = _Reader([], exponents)  # it finds what is given, since the sought variables are numbered after that
    first.condition(term, True)
    reader = _Reader(first.given, exponents)
    shown = reader.condition(term, True)
    return Reading(shown, reader.given, reader.used)


class _Reader:
    def __init__(self, given: list[Term], exponents: set[Term]) -> None:
        self.given, self._exponents = given, exponents
        self.used = 0  # sought variables
        self._known: dict[Term, Given] = {}
        self._sought_ones: set[Term] = set()
        self._names = count()

    def _sought(self) -> int:
        self.used += 1
        return len(self.given) + self.used - 1

    def _either(self, lemma: str, *branches: Later) -> Shown:
        """Each branch may use the same sought variables for its own ends."""
        known, start, most, shown = self._known, self.used, self.used, []
        for branch in branches:
            self._known, self.used = dict(known), start
            shown.append(branch())
            most = max(most, self.used)
        self._known, self.used = known, most
        return chain(lemma, "or", shown)

    def _cases(self, test: Callable[[bool], Shown], then: Later, otherwise: Later) -> Shown:
        return self._either("shows_either", lambda: both(test(True), then()), lambda: both(test(False), otherwise()))

    def condition(self, term: Term, holds: bool) -> Shown:
        """That it holds, or that it fails."""
        is_negated = False
        while term.op == "not" or (term.op == "ne" and term.args[0].sort == BOOL):
            term, is_negated = negate(term) if term.op == "not" else apply("eq", *term.args), not is_negated
        before = len(self.given), dict(self._known), self.used
        try:
            shown = self._plain(term, holds != is_negated)
        except _Foreign:
            self.given, self._known, self.used = self.given[: before[0]], before[1], before[2]
            return _NOTHING
        return shown_by("shows_not_not", shown) if is_negated and not holds else shown

    def _plain(self, term: Term, holds: bool) -> Shown:
        op, args, prefix = term.op, term.args, "shows_" if holds else "shows_not_"
        parts = [partial(self.condition, arg) for arg in args]
        if op == "const" and term.data == holds:
            return Shown("shows_true" if holds else "shows_not_false", YES)
        if op in ("and", "or", "implies"):
            lemma = prefix + {"and": "both", "or": "either", "implies": "implies"}[op]
            branches = [partial(part, holds != (op == "implies" and i == 0)) for i, part in enumerate(parts)]
            if (op == "and") == holds:
                return chain(lemma, "and", [branch() for branch in branches])
            return self._either(lemma, *branches)
        if op == "ite":
            return shown_by(prefix + "if", self._cases(parts[0], partial(parts[1], holds), partial(parts[2], holds)))
        if op == "eq" and args[0].sort == BOOL:
            return shown_by(
                prefix + "iff", self._cases(parts[0], partial(parts[1], holds), partial(parts[1], not holds))
            )
        if op in _ORDERS and args[0].sort == args[1].sort == INT:
            return self._related(op, args[0], args[1], holds)
        if op == "member" and args[0].sort == args[1].sort.element == INT:
            return self._listed(args[0], args[1], holds)
        if op in QUANTIFIERS and args[0].sort == INT and args[1].op in ("everything", "range"):
            return self._quantified(term, holds)
        return self._flag(term, holds) if op in ("var", "call") else _NOTHING

    def _flag(self, term: Term, holds: bool) -> Shown:
        """A condition that is not looked into is given, as a number that is negative if it holds."""
        index = self._given(term)
        flag = indexed(index)
        test = Node("negative", (flag.circuit,)) if holds else compared("le", constant(0), flag).formula
        return Shown(f"({'shows_flag' if holds else 'shows_not_flag'} {index} rfl)", test)

    def _related(self, op: str, left: Term, right: Term, holds: bool = True) -> Shown:
        if op in ("eq", "ne"):
            shown = self._atom("eq" if (op == "eq") == holds else "ne", left, right)
            return shown_by("shows_not_not", shown) if op == "ne" and not holds else shown
        if op in ("gt", "ge"):
            return self._related("lt" if op == "gt" else "le", right, left, holds)
        if not holds:
            return shown_by(f"shows_not_{op}", self._related("le" if op == "lt" else "lt", right, left))
        if left.op in ("min", "max"):  # there is no need to know which of its two it is
            lemma, is_both = f"shows_{left.op}_{op}", left.op == "max"
            parts = [partial(self._related, op, each, right) for each in left.args]
        elif right.op in ("min", "max"):
            lemma, is_both = f"shows_{op}_{right.op}", right.op == "min"
            parts = [partial(self._related, op, left, each) for each in right.args]
        else:
            return self._atom(op, left, right)
        return shown_by(lemma, both(*[part() for part in parts]) if is_both else self._either("shows_either", *parts))

    def _atom(self, op: str, left: Term, right: Term) -> Shown:
        sides = (left, right)
        if not (left.free or right.free) or not all(_is_exponent(side, self._exponents) for side in sides):
            return compared(op, self.number(left), self.number(right))
        first, second = map(self._power, sides)
        shown = compared(op, first, second)
        if op in ("le", "eq"):
            shown = both(shown, compared("lt", constant(0), second))
        shown = shown_by(f"shows_powers_{op}", shown)
        for side, power in zip(sides, (first, second), strict=True):
            if side.op == "var":
                lower = gate((1, -1), power.circuit, constant(1).circuit)
                formula = Node("or", (shown.formula, Node("nonzero", (gate("and", power.circuit, lower),))))
                shown = Shown(f"(shows_or_no_power {power.circuit.number} {shown.proof} rfl)", formula)
        return shown

    def _power(self, term: Term) -> Given:
        """Two to the power of an exponent, or 0 if that is negative."""
        op, args = term.op, term.args
        if op == "const":
            return constant(1 << term.data if term.data >= 0 else 0)
        if op == "var":
            return indexed(self._given(var(HOLE + term.data)))
        if op == "ite":
            return given_by("gives_power_if", self._chosen(term, self._sought(), self._power))
        if op == "add":
            return given_by(
                "gives_power_add (by decide)", multiple("gives_scaled", 1 << args[1].data, self._power(args[0]))
            )
        if op == "mod":
            remainder = self._divided(self._power(args[0]), (1 << args[1].data) - 1, True)
            return given_by(f"gives_power_mod {args[1].data} (by decide)", remainder)
        number = self.number(args[0])
        lowest = combined("gives_and", "and", number, multiple("gives_neg", -1, number))
        return provided("gives_power_v2", compared("ne", number, constant(0)), lowest)

    def _parity(self, term: Term) -> Given:
        """Of its popcount. That is the sign of the number whose digits are the parities so far."""
        index, sign, number = self._sought(), var(f"{HOLE}{next(self._names)}"), self.number(term)
        running = self._known[sign] = indexed(index)
        spread = combined("gives_xor", "xor", running, multiple("gives_multiple", 2, running))
        fixed = both(compared("eq", spread, number), compared("le", constant(0), number))
        return provided(f"gives_parity {index}", fixed, self.number(apply("ite", apply("lt", sign, ZERO), ONE, ZERO)))

    def _listed(self, element: Term, source: Term, holds: bool) -> Shown:
        items, rest = items_of(source)
        if rest.op != "empty":
            return _NOTHING
        each = [self._related("eq", element, item, holds) for item in items]
        if holds:
            return chain("shows_listed", "or", [*each, _NOTHING])
        return chain("shows_not_listed", "and", [*each, Shown("shows_not_in_empty", YES)])

    def _quantified(self, term: Term, holds: bool) -> Shown:
        """Its variable is sought if one value will do, and is given otherwise."""
        lemma = f"shows_{'' if holds else 'not_'}{'exists' if term.op == 'any' else 'forall'}"
        variable, source = var(f"{HOLE}{next(self._names)}"), term.args[1]
        if (term.op == "any") == holds:
            self._sought_ones.add(variable)
            index = self._sought()
            lemma += f" {index}"
        else:
            index = self._given(variable, within=term)
            lemma += f" {index} rfl"
        self._known[variable] = indexed(index)
        body = folds.part(term, variable)
        if source.op == "range":
            low, high = apply("le", source.args[0], variable), apply("lt", variable, source.args[1])
            is_any = term.op == "any"
            body = apply("and", low, high, body) if is_any else apply("implies", low, apply("implies", high, body))
        return shown_by(lemma, self.condition(body, holds))

    def number(self, term: Term) -> Given:
        if term not in self._known:
            value = _value_of(term)
            built = self._built(term) if value is None else constant(value)
            self._known[term] = built or indexed(self._given(term))
        return self._known[term]

    def _given(self, term: Term, within: Term | None = None) -> int:
        if (within or term).free & self._sought_ones:
            raise _Foreign
        term = rewrite(term, _negative_numeral)  # as in f(n - 1), which is written alike in both forms
        if term not in self.given:
            self.given.append(term)
        return self.given.index(term)

    def _built(self, term: Term) -> Given | None:
        op, args = term.op, term.args
        if op in GATES:
            return combined(f"gives_{GATES[op]}", GATES[op], *map(self.number, args))
        if op == "add":
            return reduce(self._added, args[1:], self.number(args[0]))
        if op == "neg":
            return multiple("gives_neg", -1, self.number(args[0]))
        if op == "invert":
            return combined("gives_sub", (1, -1), constant(-1), self.number(args[0]))
        if op == "mul":
            return self._product(args)
        if op in ("ite", "min", "max", "abs"):
            return self._chosen(term, self._sought(), self.number)
        if op == "ipow" and args[0] is _TWO and args[1].free and _is_exponent(args[1]):
            power = self._power(args[1])
            return provided("gives_two_to", compared("lt", constant(0), power), power)
        if op == "mod" and args[1] is _TWO and args[0].op == "popcount":
            return self._parity(args[0].args[0])
        if op not in ("floordiv", "mod", "shl", "shr") or (by := _value_of(args[1])) is None:
            return None
        if op == "shl" and 0 <= by <= _LONGEST_SHIFT:
            return multiple("gives_scaled", 1 << by, self.number(args[0]))
        if op == "shr" and 0 <= by <= _LONGEST_SHIFT:
            return self._divided(self.number(args[0]), 1 << by, False)
        return (
            self._divided(self.number(args[0]), by, op == "mod")
            if op in ("floordiv", "mod") and by > 0 and args[1].op == "const"
            else None
        )

    def _added(self, total: Given, term: Term) -> Given:
        if term.op == "neg":
            return combined("gives_sub", (1, -1), total, self.number(term.args[0]))
        if term.op == "const" and term.data < 0:
            return combined("gives_sub", (1, -1), total, constant(-term.data))
        return combined("gives_add", (1, 1), total, self.number(term))

    def _product(self, factors: Sequence[Term]) -> Given | None:
        values = [_value_of(factor) for factor in factors]
        if values.count(None) != 1:
            return None
        place = values.index(None)
        known = [value for value in values if value is not None]
        product = self.number(factors[place])
        if place:
            product = multiple("gives_multiple", prod(known[:place]), product)
        for value in known[place:]:
            product = multiple("gives_scaled", value, product)
        return product

    def _chosen(self, term: Term, index: int, value: Callable[[Term], Given]) -> Given:
        """An `if` in a branch of another shares its variable."""
        op, args = term.op, term.args
        if op == "ite":
            test, branches = args[0], args[1:]
        elif op == "abs":
            test, branches = apply("lt", args[0], ZERO), (apply("neg", args[0]), args[0])
        else:
            test, branches = apply("le", *args), args if op == "min" else args[::-1]

        def taken(branch: Term) -> Shown:
            is_nested = op == branch.op == "ite" and branch.free and value == self.number
            return compared("eq", indexed(index), self._chosen(branch, index, value) if is_nested else value(branch))

        cases = self._cases(partial(self.condition, test), partial(taken, branches[0]), partial(taken, branches[1]))
        proof = f"(gives_if {index} {cases.proof})"
        return Given(proof if op == "ite" else f"(gives_{op} {index} {proof})", cases.formula, indexed(index).circuit)

    def _divided(self, dividend: Given, divisor: int, is_remainder: bool) -> Given:
        digits = (divisor - 1).bit_length()
        if is_remainder and divisor == 1 << digits:
            circuit = gate("and", dividend.circuit, constant(divisor - 1).circuit)
            return Given(f"(gives_low_digits {digits} {dividend.proof})", dividend.guard, circuit)
        return divided(dividend, divisor, (self._sought(), self._sought()), is_remainder)


def _is_exponent(term: Term, variables: Collection[Term] = ()) -> bool:
    """Whether it can be compared by way of its power of two."""
    op, args = term.op, term.args
    if op in ("add", "mod"):
        is_small = len(args) == 2 and args[1].op == "const" and (2 if op == "mod" else 0) <= args[1].data <= 8
        return is_small and args[0].op == "v2"
    if op == "ite":
        return "v2" in [part.op for part in subterms(*args[1:])] and all(map(_is_exponent, args[1:]))
    return op == "v2" or term in variables or (op == "const" and term.data <= _LONGEST_SHIFT)


def _exponents_in(term: Term) -> set[Term]:
    """The variables that are compared with a `v2`, as a Grundy value may be."""
    pairs = [pair for part in subterms(term) if part.op in _ORDERS for pair in (part.args, part.args[::-1])]
    return {one for one, other in pairs if one in term.free and other.free and _is_exponent(other)}


def _negative_numeral(term: Term) -> Term:
    is_numeral = term.op == "neg" and term.args[0].op == "const" and term.args[0].data > 0
    return const(-term.args[0].data) if is_numeral else term


def _value_of(term: Term) -> int | None:
    """Of a term that Lean's kernel can evaluate as well."""
    if term.free or any(part.op in ("call", "accepts", "everything") for part in subterms(term)):
        return None
    try:
        value = Evaluator().value(term)
    except (Undefined, TooHard):
        return None
    return value if isinstance(value, int) else None
