"""Terms whose arguments differ by constants, such as binomial(n, k) and binomial(n - 1, k + 1), form a family.

Each is a rational multiple of the family's lowest member, or for a sequence a combination of the lowest few. The rules
here say so one step at a time, each with its condition. After them, an identity is one of rational functions.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from algebra.engines.rational import Formula, Formulas
from algebra.terms import folds
from algebra.terms.logic import conj, disj, equal, negate, plus, premise_and_conclusion, total
from algebra.terms.simplify import difference, linear, offset, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.facts.instances import unfolding
from proofs.methods.general import plain_lemma

_MOST_RULES = 200
_ARITHMETIC = {"add", "neg", "mul", "div", "eq"}


class Rule(NamedTuple):
    value: Term
    condition: Term
    theorems: Sequence[Theorem]  # by which, under the condition, the term equals the value


def atoms(*terms: Term) -> Iterator[Term]:
    """What the terms are rational functions of."""
    for term in terms:
        if term.op in _ARITHMETIC:
            yield from atoms(*term.args)
        elif term.op in ("pow", "ipow") and term.args[1].op == "const" and term.args[1].sort == INT:
            yield from atoms(term.args[0])
        elif term.op != "const":
            yield term


def product(*factors: Term) -> Term:
    return apply("mul", ONE, *factors)


def polynomial(written: Sequence[tuple[Sequence[int], int]], unknowns: Sequence[Term]) -> Term:
    """From the exponents and the coefficient of each monomial."""
    monomials = []
    for exponents, coefficient in written:
        factors = [unknown for unknown, exponent in zip(unknowns, exponents, strict=True) for _ in range(exponent)]
        monomials.append(product(const(coefficient), *factors))
    return simplify(total(monomials))


class Rewritten(Formulas):
    """Formulas in which the rules have been applied."""

    def __init__(self, rules: Mapping[Term, Rule], first: Sequence[Term]) -> None:
        super().__init__()
        self._rules = rules
        self.unknowns = {unknown: number for number, unknown in enumerate(first)}

    def of(self, term: Term) -> Formula:
        return self.of(self._rules[term].value) if term in self._rules else super().of(term)


def _binomial(top: Term, bottom: Term) -> Term:
    return simplify(apply("binomial", top, bottom))


def _shift(term: Term) -> Fraction:
    return offset(term)[1]


def _family(atom: Term) -> tuple[object, ...]:
    if atom.op == "sum":
        return atom.op, *atom.args[2:], *[offset(end)[0] for end in atom.args[1].args]
    if atom.op in ("pow", "ipow"):
        return atom.op, atom.args[0], offset(atom.args[1])[0]
    return atom.op, atom.data, *[offset(arg)[0] if arg.sort.is_number else arg for arg in atom.args]


class Shifts:
    """The rules for the atoms of some terms, and for those that the rules bring in.

    `holds` tells which conditions are known. If `thorough`, there are also rules between different families. If
    `integral`, there are only those that do not divide. The rules that are `given` come first.
    """

    def __init__(
        self,
        context: Context,
        terms: Iterable[Term],
        holds: Callable[[Term], bool],
        *,
        thorough: bool = False,
        integral: bool = False,
        given: Mapping[Term, Rule] | None = None,
    ) -> None:
        self._context, self._holds = context, holds
        self.rules = dict(given or {})
        self._atoms = dict.fromkeys(atoms(*terms, *[rule.value for rule in self.rules.values()]))
        # A stage may bring in atoms for the later ones.
        stages = [self._sum, self._call]
        if not integral:
            stages = [self._branch, self._sum, self._branch, self._call, self._edge]
            stages += [self._outside, self._mirror] if thorough else []
            stages += [self._pascal, self._edge, self._lower]
            stages += [self._as_factorials, self._sign, self._split] if thorough else []
            stages += [self._real_power]
        for stage in [*stages, self._factorial, self._power]:
            self._run(stage)

    def _run(self, stage: Callable[[Term], Rule | None]) -> None:
        pending = [atom for atom in self._atoms if atom not in self.rules]
        while pending and len(self.rules) < _MOST_RULES:
            atom = pending.pop()
            if rule := stage(atom):
                self.rules[atom] = Rule(simplify(rule.value), simplify(rule.condition), rule.theorems)
                new = [each for each in dict.fromkeys(atoms(self.rules[atom].value)) if each not in self._atoms]
                self._atoms |= dict.fromkeys(new)
                pending += new

    def _open(self, op: str) -> list[Term]:
        return [atom for atom in self._atoms if atom.op == op and atom not in self.rules]

    def _relatives(self, atom: Term) -> list[Term]:
        return [other for other in self._open(atom.op) if _family(other) == _family(atom)]

    def _is_lowest(self, atom: Term, place: int) -> bool:
        return all(_shift(atom.args[place]) - _shift(other.args[place]) < 1 for other in self._relatives(atom))

    def _branch(self, atom: Term) -> Rule | None:
        if atom.op != "ite":
            return None
        test, then, otherwise = atom.args
        for condition, value in ((negate(test), otherwise), (test, then)):
            if self._holds(condition):
                return Rule(value, condition, [])
        if not (parity := parity_tested(test)):
            return None
        number, residue = parity
        sign = product(const(1 - 2 * residue), apply("pow", const(-1), number))
        theorems = [kernel.law("pow.parity", const(-1), number), *_by_sign(self._context, then, otherwise, sign)]
        value = apply("add", then, otherwise, product(sign, difference(then, otherwise)))
        return Rule(product(const(Fraction(1, 2)), value), TRUE, theorems)

    def _sum(self, atom: Term) -> Rule | None:
        """The lowest of a family of sums is the one over the range that they share."""
        if atom.op != "sum" or atom.args[1].op != "range":
            return None
        low, high = atom.args[1].args
        ranges = [other.args[1].args for other in self._relatives(atom)]
        if any(_shift(end) < _shift(high) for _, end in ranges):
            element, rest, law = plus(high, -1), (low, plus(high, -1)), kernel.law("unroll", atom)
        elif any(_shift(start) > _shift(low) for start, _ in ranges):
            element, rest, law = low, (plus(low, 1), high), kernel.law("take_out", atom, low)
        else:
            return None
        value = apply("add", folds.over(atom, apply("range", *rest)), folds.part(atom, element))
        return Rule(value, apply("lt", low, high), [law])

    def _call(self, atom: Term) -> Rule | None:
        if atom.op != "call":
            return None
        if not atom.free:
            known = self._context.value(atom)
            theorem = isinstance(known, int | Fraction) and self._context.evaluate(equal(atom, const(known)))
            return Rule(const(known), TRUE, [theorem]) if theorem else None
        if len(atom.args) != 1 or atom.args[0].sort != INT or self._is_lowest(atom, 0):
            return None
        theorems = unfolding(atom)
        condition, equation = premise_and_conclusion(simplify(theorems[0].term) if theorems else TRUE)
        if equation.op != "eq" or equation.args[0] is not atom:
            return None
        value = equation.args[1]
        while value.op == "ite":  # past the initial values
            condition, value = conj(condition, negate(value.args[0])), value.args[2]
        least = min(_shift(other.args[0]) for other in self._relatives(atom))
        shifts = [_shift(inner.args[0]) for inner in atoms(value) if _family(inner) == _family(atom)]
        if not all(least <= shift < _shift(atom.args[0]) for shift in shifts):
            return None
        return Rule(value, condition, theorems)

    def _edge(self, atom: Term) -> Rule | None:
        """At a constant distance from an edge of Pascal's triangle, a binomial is a polynomial. Outside, it is 0."""
        if atom.op != "binomial":
            return None
        top, bottom = atom.args
        if bottom.op == "const" and bottom.data <= 1:
            value = top if bottom is ONE else const(int(bottom is ZERO))
            return Rule(value, TRUE, [kernel.law("binomial", top, bottom)])
        if bottom.op == "const":
            return Rule(_from_lower(top, bottom), TRUE, [kernel.law("binomial.lower", top, bottom)])
        if top.op == "const" and top.sort == INT and top.data >= 0 and self._holds(apply("ge", bottom, ZERO)):
            return Rule(ZERO, apply("gt", bottom, top), [kernel.law("binomial.whole", top, bottom)])
        return self._reflected(atom) if difference(top, bottom).op == "const" else None

    def _outside(self, atom: Term) -> Rule | None:
        if atom.op != "binomial" or atom.sort != INT:
            return None
        top, bottom = atom.args
        condition = disj(apply("lt", bottom, ZERO), conj(apply("le", ZERO, top), apply("lt", top, bottom)))
        if not self._holds(condition):
            return None
        return Rule(ZERO, condition, [kernel.law(name, top, bottom) for name in ("binomial", "binomial.whole")])

    def _reflected(self, atom: Term) -> Rule | None:
        top, bottom = atom.args
        if top.sort != INT or not self._holds(condition := apply("ge", top, ZERO)):
            return None
        other = difference(top, bottom)
        names = ("binomial", "binomial.whole", "binomial.factorials")
        return Rule(
            _binomial(top, other), condition, [kernel.law(law, top, k) for law in names for k in (bottom, other)]
        )

    def _mirror(self, atom: Term) -> Rule | None:
        if atom.op != "binomial" or atom.args[0].sort != INT:
            return None
        top, bottom = atom.args
        image = apply("binomial", top, difference(top, bottom))
        is_later = offset(bottom)[0].order > offset(image.args[1])[0].order
        return self._reflected(atom) if is_later and self._relatives(image) else None

    def _pascal(self, atom: Term) -> Rule | None:
        if atom.op != "binomial" or self._is_lowest(atom, 0):
            return None
        top, bottom = atom.args
        value = apply("add", _binomial(plus(top, -1), plus(bottom, -1)), _binomial(plus(top, -1), bottom))
        return Rule(value, TRUE, [kernel.law("binomial.step", top, bottom)])

    def _lower(self, atom: Term) -> Rule | None:
        """The only poles that binomials bring are here, where the lower argument is 0."""
        if atom.op != "binomial" or self._is_lowest(atom, 1):
            return None
        top, bottom = atom.args
        laws = [kernel.law("binomial", top, k) for k in (bottom, plus(bottom, -1))]
        laws += [kernel.law("binomial.lower", top, bottom), *_zero_times(self._context, top, bottom)]
        return Rule(_from_lower(top, bottom), apply("ne", bottom, ZERO), laws)

    def _as_factorials(self, atom: Term) -> Rule | None:
        if atom.op != "binomial" or atom.sort != INT:
            return None
        law = kernel.law("binomial.factorials", *atom.args)
        condition, equation = premise_and_conclusion(law.term)
        return Rule(equation.args[1], condition, [law]) if self._holds(condition) else None

    def _factorial(self, atom: Term) -> Rule | None:
        if atom.op != "factorial" or self._is_lowest(atom, 0):
            return None
        (n,) = atom.args
        value = product(n, apply("factorial", plus(n, -1)))
        return Rule(value, apply("ge", n, ONE), [kernel.law("factorial.step", n)])

    def _sign(self, atom: Term) -> Rule | None:
        """An even multiple in the exponent of -1 does not count."""
        if atom.op not in ("pow", "ipow") or atom.args[0] is not const(-1) or atom.args[1].sort != INT:
            return None
        base, exponent = atom.args
        odd = simplify(apply("add", ZERO, ZERO, *[part for part, factor in linear(exponent).items() if factor % 2]))
        if odd is exponent:
            return None
        laws = [kernel.law(f"{atom.op}.parity", base, exponent), kernel.law("pow.parity", base, odd)]
        return Rule(apply("pow", base, odd), _is_defined(atom), laws)

    def _split(self, atom: Term) -> Rule | None:
        """A power is the product of two others, if its exponent is the sum of theirs."""
        if atom.op not in ("pow", "ipow") or atom.args[1].sort != INT:
            return None
        base, exponent = atom.args
        others = [each.args[1] for each in self._open(atom.op) if each.args[0] is base and each is not atom]
        others = [other for other in others if other.sort == INT and _family(atom)[2] is not offset(other)[0]]
        for part in others:
            rest = difference(exponent, part)
            if any(offset(rest)[0] is offset(other)[0] for other in others):
                rule = split_power(atom, part)
                if self._holds(rule.condition):
                    return rule
        return None

    def _real_power(self, atom: Term) -> Rule | None:
        if atom.op != "ipow" or not any(other.args[0] is atom.args[0] for other in self._open("pow")):
            return None
        return Rule(apply("pow", *atom.args), _is_defined(atom), [kernel.law("ipow.real", *atom.args)])

    def _power(self, atom: Term) -> Rule | None:
        if atom.op not in ("pow", "ipow") or atom.args[1].sort != INT:
            return None
        base, exponent = atom.args
        if base is ZERO and self._holds(condition := apply("gt", exponent, ZERO)):
            return Rule(ZERO, condition, [kernel.law(atom.op, base, exponent)])
        if self._is_lowest(atom, 1):
            return None
        law = kernel.law(f"{atom.op}.step", base, exponent)
        condition, equation = premise_and_conclusion(law.term)
        return Rule(equation.args[1], condition, [law])


def parity_tested(test: Term) -> tuple[Term, int] | None:
    """An integer, and the remainder modulo 2 that the test asks of it."""
    if test.op not in ("eq", "ne") or test.args[0].op != "mod" or test.args[1] not in (ZERO, ONE):
        return None
    number, modulus = test.args[0].args
    if modulus is not const(2) or number.sort != INT:
        return None
    return number, test.args[1].data if test.op == "eq" else 1 - test.args[1].data


def split_power(power: Term, part: Term) -> Rule:
    law = kernel.law(f"{power.op}.sum", *power.args, part)
    condition, equation = premise_and_conclusion(law.term)
    return Rule(simplify(equation.args[1]), simplify(condition), [law])


def _is_defined(power: Term) -> Term:
    """For a base that is not 0."""
    return apply("ge", power.args[1], ZERO) if power.op == "ipow" else TRUE


def _from_lower(top: Term, bottom: Term) -> Term:
    return apply("div", product(_binomial(top, plus(bottom, -1)), plus(difference(top, bottom), 1)), bottom)


def _zero_times(context: Context, top: Term, bottom: Term) -> list[Theorem]:
    """That `_from_lower` is 0 where the lower binomial is, which Z3 does not see without products."""
    lower, factor = _binomial(top, plus(bottom, -1)), plus(difference(top, bottom), 1)
    return _zero_quotient(context, lower, factor, bottom)


_zero_quotient = plain_lemma("x y z", "implies(x == 0 and z != 0, x*y/z == 0)")
_by_sign = plain_lemma("x y z", "implies(z == 1 or z == -1, (x + y + z*(x - y))/2 == (x if z == 1 else y))")
