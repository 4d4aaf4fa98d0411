"""Closing one case of a goal whose integers only choose between formulas on the reals.

Z3 decides polynomials over the reals, but not beside integers, powers and functions. So each of those gets a variable
of its own, with what the case says of it. The theorem about the variables is then instantiated.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.terms.logic import conj, conjuncts, equal, implies, negate, plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, from_linear, linear, simplify
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import FOLDS, ONE, Term, apply, const, ground, rebuild, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.closing.residues import ROUNDINGS, Case, whole_part
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly, nonlinear, operators
from proofs.methods.facts.instances import apply_law

_POLYNOMIAL = {"const", "and", "or", "not", "implies", "ite", "add", "neg", "mul", "div", "abs", "min", "max"}
_POLYNOMIAL |= {*COMPARISONS}
_POWERS = ("pow", "ipow")
_GROWING = {*_POWERS, "sum", "prod", "factorial", "binomial"}  # a comparison of these tells of their values
_WIDEST_GAP = 12  # between two exponents that are tied together
_EFFORT = 4  # times the level's, since one case stands for much of a proof


def power_laws(case: Case, terms: Sequence[Term]) -> list[Theorem]:
    """They write the powers of each base as multiples of one, with an even exponent if the case allows."""
    families: dict[tuple[str, Term], list[Term]] = defaultdict(list)
    laws = []
    for node in ground(*terms):
        if node.op == "ipow" and node.args[1].op == "const":
            laws.append(kernel.law("ipow.real", *node.args))
        elif node.op in _POWERS and node.args[1].op != "const" and node.args[1].sort == INT:
            families[node.op, node.args[0]].append(node.args[1])
    for (op, base), exponents in families.items():
        for exponent in exponents:
            laws += apply_law((op, base, exponent))
            if gap := _gap(case, exponent, exponents):
                lowest = plus(exponent, -gap)
                laws += [*apply_law((f"{op}.sum", base, exponent, const(gap))), *apply_law((op, base, lowest))]
            if base.op != "const" or base.data < 0:
                laws += apply_law((f"{op}.parity", base, plus(exponent, -gap)))
    return laws


def _gap(case: Case, exponent: Term, exponents: Sequence[Term]) -> int:
    """How far it lies above the lowest exponent of its family."""
    if (value := case.constant(exponent)) is not None:
        return int(value) if 0 <= value <= 100 else 0
    gaps = [case.constant(difference(exponent, other), case.far_samples) for other in exponents]
    gap = max((int(each) for each in gaps if each is not None and each <= _WIDEST_GAP), default=0)
    return gap + int(case.constant(apply("mod", plus(exponent, -gap), const(2)), case.far_samples) == 1)


def in_case(context: Context, case: Case, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    """That the case implies the goal."""
    wanted = implies(case.premise, goal)
    whole = simplify(implies(conj(*[fact.term for fact in facts]), goal))
    is_linear = not nonlinear(whole) and not any(node.op in _POWERS for node in ground(whole))
    names = _Names(case, rounds=is_linear)
    general = names.of(whole)
    bounds = [(part, names.bound(part)) for part in conjuncts(case.premise) if part.op == "gt"]
    known = _proved(context, case, names.known())
    granted = conj(*[in_names for _, in_names in (*known, *bounds)])
    if is_linear:
        lemma = directly(context, implies(granted, general), level)
    else:
        lemma = context.close(implies(granted, general), [], Z3(Encoding(), _EFFORT * level.effort))
    if lemma is None:
        return None
    instance = kernel.instantiate(lemma, {name: term for term, name in names.variables.items()})
    return context.glue(wanted, [instance, *facts, *[theorem for theorem, _ in known]])


def _proved(context: Context, case: Case, guesses: list[tuple[Term, Term]]) -> list[tuple[Theorem, Term]]:
    """Those of the guesses that hold throughout the case."""

    def prove(guess: Term) -> Theorem | None:
        goal = implies(case.premise, guess)
        return context.glue(goal, list(_looked_up(case, guess))) or directly(context, goal, LEVELS[0])

    if together := prove(conj(*[guess for guess, _ in guesses])):
        return [(together, conj(*[in_names for _, in_names in guesses]))]
    proofs = [(prove(guess), in_names) for guess, in_names in guesses]
    return [(theorem, in_names) for theorem, in_names in proofs if theorem]


def _looked_up(case: Case, guess: Term) -> Iterator[Theorem]:
    """For each item of a table at a place that the case fixes: which it is, if the place is that one."""
    for node in ground(guess):
        if node.op == "index" and (place := case.constant(node.args[1])) is not None:
            table, at = node.args[0], var("place'")
            is_that = equal(apply("index", table, at), apply("index", table, const(place)))
            yield kernel.instantiate(kernel.law("equals", is_that, at, const(place)), {at: node.args[1]})


class _Names:
    """If it `rounds`, the goal is linear, so integers stay integers and may be rounded."""

    def __init__(self, case: Case, rounds: bool) -> None:
        self._case, self._rounds = case, rounds
        self.variables: dict[Term, Term] = {}
        self._done: dict[Term, Term] = {}

    def of(self, term: Term) -> Term:
        if term not in self._done:
            self._done[term] = rebuild(term, map(self.of, term.args)) if self._is_kept(term) else self._named(term)
        return self._done[term]

    def bound(self, comparison: Term) -> Term:
        """The same, but for a comparison that the case decides."""
        return rebuild(comparison, map(self.of, comparison.args))

    def _is_kept(self, term: Term) -> bool:
        if term.op in FOLDS or any(arg.sort.inner for arg in term.args):
            return False
        if term.op in COMPARISONS:
            return bool(operators(term) & _GROWING) or self._case.constant(term) is None
        if term.op in ROUNDINGS and self._case.knows(term) and self._case.linear(term) is term:
            return False  # it counts the periods
        if term.op == "pow":
            return term.args[1].op == "const" and term.args[1].sort == INT
        return term.op in _POLYNOMIAL or (self._rounds and term.op in ROUNDINGS and self._value(term) is None)

    def _named(self, term: Term) -> Term:
        is_real = not self._rounds or self._value(term) is not None
        name = self.variables[term] = var(
            f"x{len(self.variables)}'", REAL if term.sort != BOOL and is_real else term.sort
        )
        return name

    def _value(self, term: Term) -> Term | None:
        """What the samples suggest that a number is."""
        constant = self._case.constant(term)
        if constant is not None:
            return const(constant)
        line = self._case.linear(term) or self._shifted(term)
        return None if line is term else line

    def _shifted(self, rounding: Term) -> Term | None:
        """A rounded sum of reals and integers, with the integers taken out."""
        whole = whole_part(rounding)
        if whole is None or not self._rounds or (moved := self._value(whole)) is None:
            return None
        divisor = rounding.args[1] if len(rounding.args) > 1 else ONE
        form = linear(rounding.args[0])
        integers = from_linear({atom: k for atom, k in form.items() if atom is not ONE and atom.sort == INT})
        left = self._case.constant(difference(integers, apply("mul", divisor, whole)))
        if left is None:
            return None
        rest = rebuild(
            rounding, [apply("add", difference(rounding.args[0], integers), const(left)), *rounding.args[1:]]
        )
        return simplify(rest if rounding.op == "mod" else apply("add", moved, rest))

    def known(self) -> list[tuple[Term, Term]]:
        """What the samples suggest of the terms that were named: each as it is, and in the names."""
        return [(claim, self._in_names(claim)) for claim in list(self._claims())]

    def _in_names(self, claim: Term) -> Term:
        return self._done.get(claim) or rebuild(claim, map(self.of, claim.args))

    def _claims(self) -> Iterator[Term]:
        powers: dict[tuple[str, Term], list[Term]] = defaultdict(list)
        for term in list(self.variables):
            if term.sort == BOOL:
                truth = self._case.constant(term)
                yield from [] if truth is None else [term if truth else negate(term)]
            elif term.op in _POWERS:
                yield from self._same_power(term, powers[term.op, term.args[0]])
            elif value := self._value(term):
                yield equal(term, value)

    def _same_power(self, power: Term, earlier: list[Term]) -> Iterator[Term]:
        for other in earlier:
            if self._case.constant(difference(power.args[1], other.args[1])) == 0:
                yield equal(power, other)
                return
        earlier.append(power)
