"""A condition as a formula on digits, with the proof in Lean that the formula implies it.

The proof is made of the lemmas in preludes/57-readings.lean. Lean works out the formula from them, so each is built
here just as its lemma builds it, and a term is taken apart just as `Translator` writes it.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import count
from math import prod
from typing import NamedTuple

from algebra.errors import TooHard, Undefined
from algebra.terms import folds
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import negate
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import QUANTIFIERS, ZERO, Term, apply, subterms, var
from algebra.terms.written import items_of
from proofs.lean.digits.circuits import NO, YES, Node, gate

GATES = {"xor": "xor", "bitand": "and", "bitor": "or"}
HOLE = "#"  # begins the name of a variable that a quantifier binds
_LONGEST_SHIFT = 256
_ORDERS = ("lt", "le", "gt", "ge", "eq", "ne")


class Shown(NamedTuple):
    proof: str
    formula: Node


class Given(NamedTuple):
    proof: str
    guard: Node
    circuit: Node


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
    first = _Reader([])  # it finds what is given, since the sought variables are numbered after that
    first.condition(term, True)
    reader = _Reader(first.given)
    shown = reader.condition(term, True)
    return Reading(shown, reader.given, reader.used)


class _Reader:
    def __init__(self, given: list[Term]) -> None:
        self.given = given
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
        return _chain(lemma, "or", shown)

    def _cases(self, test: Callable[[bool], Shown], then: Later, otherwise: Later) -> Shown:
        return self._either("shows_either", lambda: _both(test(True), then()), lambda: _both(test(False), otherwise()))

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
        return _by("shows_not_not", shown) if is_negated and not holds else shown

    def _plain(self, term: Term, holds: bool) -> Shown:
        op, args, prefix = term.op, term.args, "shows_" if holds else "shows_not_"
        parts = [partial(self.condition, arg) for arg in args]
        if op == "const" and term.data == holds:
            return Shown("shows_true" if holds else "shows_not_false", YES)
        if op in ("and", "or", "implies"):
            lemma = prefix + {"and": "both", "or": "either", "implies": "implies"}[op]
            branches = [partial(part, holds != (op == "implies" and i == 0)) for i, part in enumerate(parts)]
            if (op == "and") == holds:
                return _chain(lemma, "and", [branch() for branch in branches])
            return self._either(lemma, *branches)
        if op == "ite":
            return _by(prefix + "if", self._cases(parts[0], partial(parts[1], holds), partial(parts[2], holds)))
        if op == "eq" and args[0].sort == BOOL:
            return _by(prefix + "iff", self._cases(parts[0], partial(parts[1], holds), partial(parts[1], not holds)))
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
        flag = _variable(index)
        test = Node("negative", (flag.circuit,)) if holds else _compared("le", _constant(0), flag).formula
        return Shown(f"({'shows_flag' if holds else 'shows_not_flag'} {index} rfl)", test)

    def _related(self, op: str, left: Term, right: Term, holds: bool = True) -> Shown:
        if op in ("eq", "ne"):
            shown = _compared("eq" if (op == "eq") == holds else "ne", self.number(left), self.number(right))
            return _by("shows_not_not", shown) if op == "ne" and not holds else shown
        if op in ("gt", "ge"):
            return self._related("lt" if op == "gt" else "le", right, left, holds)
        if not holds:
            return _by(f"shows_not_{op}", self._related("le" if op == "lt" else "lt", right, left))
        if left.op in ("min", "max"):  # there is no need to know which of its two it is
            lemma, is_both = f"shows_{left.op}_{op}", left.op == "max"
            parts = [partial(self._related, op, each, right) for each in left.args]
        elif right.op in ("min", "max"):
            lemma, is_both = f"shows_{op}_{right.op}", right.op == "min"
            parts = [partial(self._related, op, left, each) for each in right.args]
        else:
            return _compared(op, self.number(left), self.number(right))
        return _by(lemma, _both(*[part() for part in parts]) if is_both else self._either("shows_either", *parts))

    def _listed(self, element: Term, source: Term, holds: bool) -> Shown:
        items, rest = items_of(source)
        if rest.op != "empty":
            return _NOTHING
        each = [self._related("eq", element, item, holds) for item in items]
        if holds:
            return _chain("shows_listed", "or", [*each, _NOTHING])
        return _chain("shows_not_listed", "and", [*each, Shown("shows_not_in_empty", YES)])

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
        self._known[variable] = _variable(index)
        body = folds.part(term, variable)
        if source.op == "range":
            low, high = apply("le", source.args[0], variable), apply("lt", variable, source.args[1])
            is_any = term.op == "any"
            body = apply("and", low, high, body) if is_any else apply("implies", low, apply("implies", high, body))
        return _by(lemma, self.condition(body, holds))

    def number(self, term: Term) -> Given:
        if term not in self._known:
            value = _value_of(term)
            built = self._built(term) if value is None else _constant(value)
            self._known[term] = built or _variable(self._given(term))
        return self._known[term]

    def _given(self, term: Term, within: Term | None = None) -> int:
        if (within or term).free & self._sought_ones:
            raise _Foreign
        if term not in self.given:
            self.given.append(term)
        return self.given.index(term)

    def _built(self, term: Term) -> Given | None:
        op, args = term.op, term.args
        if op in GATES:
            return _gate(f"gives_{GATES[op]}", GATES[op], *map(self.number, args))
        if op == "add":
            return reduce(self._added, args[1:], self.number(args[0]))
        if op == "neg":
            return _multiple("gives_neg", -1, self.number(args[0]))
        if op == "invert":
            return _gate("gives_sub", (1, -1), _constant(-1), self.number(args[0]))
        if op == "mul":
            return self._product(args)
        if op in ("ite", "min", "max", "abs"):
            return self._chosen(term, self._sought())
        if op not in ("floordiv", "mod", "shl", "shr") or (by := _value_of(args[1])) is None:
            return None
        if op == "shl" and 0 <= by <= _LONGEST_SHIFT:
            return _multiple("gives_scaled", 1 << by, self.number(args[0]))
        if op == "shr" and 0 <= by <= _LONGEST_SHIFT:
            return self._divided(self.number(args[0]), 1 << by, False)
        return (
            self._divided(self.number(args[0]), by, op == "mod")
            if op in ("floordiv", "mod") and by > 0 and args[1].op == "const"
            else None
        )

    def _added(self, total: Given, term: Term) -> Given:
        if term.op == "neg":
            return _gate("gives_sub", (1, -1), total, self.number(term.args[0]))
        if term.op == "const" and term.data < 0:
            return _gate("gives_sub", (1, -1), total, _constant(-term.data))
        return _gate("gives_add", (1, 1), total, self.number(term))

    def _product(self, factors: Sequence[Term]) -> Given | None:
        values = [_value_of(factor) for factor in factors]
        if values.count(None) != 1:
            return None
        place = values.index(None)
        known = [value for value in values if value is not None]
        product = self.number(factors[place])
        if place:
            product = _multiple("gives_multiple", prod(known[:place]), product)
        for value in known[place:]:
            product = _multiple("gives_scaled", value, product)
        return product

    def _chosen(self, term: Term, index: int) -> Given:
        """An `if` in a branch of another shares its variable."""
        op, args = term.op, term.args
        if op == "ite":
            test, branches = args[0], args[1:]
        elif op == "abs":
            test, branches = apply("lt", args[0], ZERO), (apply("neg", args[0]), args[0])
        else:
            test, branches = apply("le", *args), args if op == "min" else args[::-1]

        def taken(branch: Term) -> Shown:
            is_nested = op == "ite" and branch.op == "ite" and branch.free
            return _compared("eq", _variable(index), self._chosen(branch, index) if is_nested else self.number(branch))

        cases = self._cases(partial(self.condition, test), partial(taken, branches[0]), partial(taken, branches[1]))
        proof = f"(gives_if {index} {cases.proof})"
        return Given(proof if op == "ite" else f"(gives_{op} {index} {proof})", cases.formula, _variable(index).circuit)

    def _divided(self, dividend: Given, divisor: int, is_remainder: bool) -> Given:
        digits = (divisor - 1).bit_length()
        if is_remainder and divisor == 1 << digits:
            circuit = gate("and", dividend.circuit, _constant(divisor - 1).circuit)
            return Given(f"(gives_low_digits {digits} {dividend.proof})", dividend.guard, circuit)
        indexes = self._sought(), self._sought()
        quotient, remainder = map(_variable, indexes)
        whole = _gate("gives_add", (1, 1), remainder, _multiple("gives_multiple", divisor, quotient))
        conditions = _both(
            _compared("eq", whole, dividend),
            _compared("le", _constant(0), remainder),
            _compared("lt", remainder, _constant(divisor)),
            _compared("eq", _gate("gives_and", "and", remainder, _constant(-1 << digits)), _constant(0)),
        )
        named = f"{indexes[0]} {indexes[1]}"
        proof = f"(shows_division (mask := {-1 << digits}) {named} {conditions.proof})"
        lemma, result = ("gives_mod", remainder) if is_remainder else ("gives_div", quotient)
        return Given(f"({lemma} {named} {proof})", conditions.formula, result.circuit)


def _value_of(term: Term) -> int | None:
    """Of a term that Lean's kernel can evaluate as well."""
    if term.free or any(part.op in ("call", "accepts", "everything") for part in subterms(term)):
        return None
    try:
        value = Evaluator().value(term)
    except (Undefined, TooHard):
        return None
    return value if isinstance(value, int) else None


def _by(lemma: str, shown: Shown) -> Shown:
    return Shown(f"({lemma} {shown.proof})", shown.formula)


def _chain(lemma: str, kind: str, parts: Sequence[Shown]) -> Shown:
    if len(parts) == 1:
        return parts[0]
    rest = _chain(lemma, kind, parts[1:])
    return Shown(f"({lemma} {parts[0].proof} {rest.proof})", Node(kind, (parts[0].formula, rest.formula)))


def _both(*parts: Shown) -> Shown:
    return _chain("shows_both", "and", parts)


def _guarded(guard: Node, formula: Node) -> Node:
    return formula if guard == YES else Node("and", (guard, formula))


def _variable(index: int) -> Given:
    return Given(f"(gives_var {index})", YES, Node("var", number=index))


def _constant(value: int) -> Given:
    return Given("gives_const", YES, Node("const", number=value))


def _gate(lemma: str, kind: str | tuple[int, int], left: Given, right: Given) -> Given:
    guard = _guarded(left.guard, right.guard)
    return Given(f"({lemma} {left.proof} {right.proof})", guard, gate(kind, left.circuit, right.circuit))


def _multiple(lemma: str, factor: int, of: Given) -> Given:
    return Given(f"({lemma} {of.proof})", of.guard, gate((factor, 0), of.circuit, _constant(0).circuit))


def _compared(op: str, left: Given, right: Given) -> Shown:
    """`op` is lt, le, eq or ne."""
    difference = gate((1, -1), left.circuit, right.circuit, -1 if op == "le" else 0)
    test = Node({"eq": "zero", "ne": "nonzero"}.get(op, "negative"), (difference,))
    return Shown(f"(shows_{op} {left.proof} {right.proof})", _guarded(_guarded(left.guard, right.guard), test))
