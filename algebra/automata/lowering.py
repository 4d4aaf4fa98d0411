"""Reduce a condition of the fragment to an equivalent one in the *core*:

    constants, variables, and, not, ite, and `any` over all values with no filter
    ge(t, 0)    eq(t, 0)    eq(mod(t, m), 0)    accepts(variables)

Here t is *digitwise*: a linear form of variables, bit operators and quotients by powers of two. A machine can work
out such a term from its lowest digit up. It cannot do so for a choice or another division, which depend on the
highest digits: a choice splits the comparison in two, and a division becomes a quantified variable. In
other numerations than binary, t is a linear form of variables alone.
"""

from collections.abc import Iterable
from math import gcd

from algebra.automata.budget import ROUND, Budget
from algebra.automata.fragment import elements
from algebra.automata.linear import Form, Forms, integer_subterms, is_power_of_two
from algebra.terms.logic import at, conj, conjuncts, equal, negate, quantify, within
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, const, fresh, rebuild, subterms, var

# Above this odd part of a divisor, guessing a quotient or remainder costs more than giving it a track.
_LARGE_DIVISOR = 16


def to_core(term: Term, forms: Forms, budget: Budget) -> Term:
    """A condition in the core with the same solutions. It may have more free variables, which the others fix."""
    lowering = _Lowering(term, forms, budget)
    return conj(lowering.lower(term), *lowering.definitions)


def _either(terms: Iterable[Term]) -> Term:
    return negate(conj(*map(negate, terms)))


def _choose(condition: Term, yes: Term, no: Term) -> Term:
    if condition.op == "const" or yes is no:
        return no if condition is FALSE else yes
    if yes.op == "const":
        return _either([condition, no]) if yes.data else conj(negate(condition), no)
    if no.op == "const":
        return _either([negate(condition), yes]) if no.data else conj(condition, yes)
    return apply("ite", condition, yes, no)


class _Lowering:
    def __init__(self, whole: Term, forms: Forms, budget: Budget) -> None:
        self.definitions: list[Term] = []  # of the free variables that stand for divisions
        self._names: dict[Term, Term] = {}  # division -> its free variable
        self._free = set(whole.free)  # no quantifier may bind one of these
        self._taken = {node for node in subterms(whole) if node.op == "var"}  # every variable, bound ones too
        self._forms, self._budget = forms, budget
        self._conditions: dict[Term, Term] = {}
        self._atoms: dict[tuple[Term, int | None], Term] = {}

    def lower(self, term: Term) -> Term:
        if term not in self._conditions:
            self._budget.spend(ROUND)
            self._conditions[term] = self._lower(term)
        return self._conditions[term]

    def _lower(self, term: Term) -> Term:
        op, args = term.op, term.args
        match op:
            case "const" | "var":
                return term
            case "not":
                return negate(self.lower(args[0]))
            case "and":
                return conj(*[self.lower(arg) for arg in args])
            case "or":
                return _either([self.lower(arg) for arg in args])
            case "implies":
                return _either([negate(self.lower(args[0])), self.lower(args[1])])
            case "ite":
                return _choose(*[self.lower(arg) for arg in args])
            case "member":
                return _either([self.lower(equal(args[0], element)) for element in elements(args[1]) or []])
            case "any" | "all":
                variable = self._bound(args[0], term)
                condition, body = at(term, variable)
                sought = conj(within(variable, args[1]), condition, body if op == "any" else negate(body))
                found = self._exists(variable, self.lower(sought))
                return found if op == "any" else negate(found)
            case "accepts":
                if (compound := next((arg for arg in args if arg.op != "var"), None)) is None:
                    return term
                variable = self._bound(var("value"), term)
                named = rebuild(term, [variable if arg is compound else arg for arg in args])
                return self._exists(variable, conj(self.lower(equal(variable, compound)), self.lower(named)))
            case "ne":
                return negate(self.lower(equal(*args)))
            case "eq" if args[0].sort == BOOL:
                right = self.lower(args[1])
                return _choose(self.lower(args[0]), right, negate(right))
        gap = self._forms.of(args[0]) - self._forms.of(args[1])
        if op == "eq":
            return self._multiple(gap, 0)
        return self._natural({"ge": gap, "gt": gap - 1, "le": -gap, "lt": -gap - 1}[op])

    def _bound(self, like: Term, scope: Term) -> Term:
        """A variable to quantify over. It is not one of the whole term's, nor one in a fold's own range."""
        variable = fresh(like.data, like.sort, [scope, *self._free])
        self._taken.add(variable)
        return variable

    def _exists(self, variable: Term, body: Term) -> Term:
        """The quantifier goes into each case of a disjunction, and past each conjunct that would add a track.

        The other conjuncts stay inside even if they lack its variable, since they leave less to be guessed.
        """
        self._budget.spend(ROUND)
        if variable not in body.free:
            return body
        if body.op == "not" and body.args[0].op == "and":
            return _either([self._exists(variable, negate(part)) for part in body.args[0].args])
        parts = conjuncts(body)
        involved = frozenset().union(*[part.free for part in parts if variable in part.free])
        inside = conj(*[part for part in parts if part.free <= involved])
        return conj(*[part for part in parts if not part.free <= involved], quantify("any", [variable], inside))

    def _natural(self, form: Form) -> Term:
        """form >= 0. It has one atom with its negation, -form - 1 >= 0."""
        if all(leaf.op == "mod" for leaf in form.weights):
            spans = [weight * (leaf.args[1].data - 1) for leaf, weight in form.weights.items()]
            if form.offset + sum(span for span in spans if span < 0) >= 0:
                return TRUE
            if form.offset + sum(span for span in spans if span > 0) < 0:
                return FALSE
        if form.parts()[0][1] < 0:
            return negate(self._natural(-form - 1))
        common = gcd(*form.weights.values())
        return self._atom(Form({leaf: w // common for leaf, w in form.weights.items()}, form.offset // common), None)

    def _multiple(self, form: Form, modulus: int) -> Term:
        """The modulus divides the form; for the modulus 0, the form is 0."""
        if modulus:
            form = self._forms.modulo(form, modulus)
        if not form.weights:
            return const(form.offset == 0)
        common = gcd(modulus, *form.weights.values())
        if form.offset % common:
            return FALSE
        divisor = common if form.parts()[0][1] > 0 else -common
        form = Form({leaf: weight // divisor for leaf, weight in form.weights.items()}, form.offset // divisor)
        return self._atom(form, modulus // common)

    def _between(self, form: Form, bound: int) -> Term:
        """0 <= form < bound."""
        return conj(self._natural(form), self._natural(-form + (bound - 1)))

    def _test(self, form: Form, modulus: int | None) -> Term:
        return self._natural(form) if modulus is None else self._multiple(form, modulus)

    def _atom(self, form: Form, modulus: int | None) -> Term:
        """The test of `_test`, on a form that it has simplified."""
        key = form.term(), modulus
        if key not in self._atoms:
            self._budget.spend(ROUND * (2 + len(form.weights)))
            self._atoms[key] = self._eliminate(form, *key)
        return self._atoms[key]

    def _eliminate(self, form: Form, term: Term, modulus: int | None) -> Term:
        nodes = list(integer_subterms(term))
        if choice := next((node for node in nodes if node.op == "ite"), None):
            return self._split(term, choice.args[0], modulus)
        if solved := self._solve(form, modulus):
            return solved
        for node in nodes:
            shift = node.op == "floordiv" and self._forms.binary and is_power_of_two(node.args[1].data)
            if node.op in ("mod", "floordiv") and not shift:
                return self._name(term, node, modulus)
        if modulus is None:
            return apply("ge", term, ZERO)
        return equal(apply("mod", term, const(modulus)) if modulus else term, ZERO)

    def _split(self, term: Term, condition: Term, modulus: int | None) -> Term:
        def case(branch: int) -> Term:
            def taken(node: Term) -> Term | None:
                return node.args[branch] if node.op == "ite" and node.args[0] is condition else None

            return self._test(self._forms.replaced(term, taken), modulus)

        return _choose(self.lower(condition), case(1), case(2))

    def _solve(self, form: Form, modulus: int | None) -> Term | None:
        """Remove a division that can be brought alone to one side, where that needs no quantifier.

        x % m == u    just when  0 <= u < m and m divides x - u
        x // m == u   just when  0 <= x - m*u < m
        x // m >= u   just when  x >= m*u
        """
        for leaf, weight in form.parts():
            if modulus or abs(weight) != 1 or leaf.op not in ("mod", "floordiv"):
                continue
            x, m, u = self._forms.of(leaf.args[0]), leaf.args[1].data, form.without(leaf) * -weight
            if leaf.op == "mod" and modulus == 0:
                return conj(self._between(u, m), self._multiple(x - u, m))
            if leaf.op == "floordiv" and all(other.op == "var" for other in u.weights):
                if modulus == 0:
                    return self._between(x - u * m, m)
                return self._natural(x - u * m) if weight == 1 else negate(self._natural(x - (u + 1) * m))
        return None

    def _name(self, term: Term, division: Term, modulus: int | None) -> Term:
        """P(d) holds just when some v has v == d and P(v).

        Guessing v is dear if the divisor is large and P has other variables: `u < x % m` has some m**3 states, where
        `v == x % m and u < v` has some m. So if d depends on no bound variable, v is left free and is defined once.
        """
        divisor = division.args[1].data
        large = divisor // (divisor & -divisor) > _LARGE_DIVISOR
        if large and division.free <= self._free and term.free != division.free:
            if division not in self._names:
                self._names[division] = name = fresh("value", INT, self._taken)
                self._taken.add(name)
                self._free.add(name)
                self.definitions.append(self._multiple(Form({division: 1, name: -1}), 0))
            return self._test(self._with(term, division, self._names[division]), modulus)
        variable = self._bound(var("value"), term)
        definition = self._multiple(Form({division: 1, variable: -1}), 0)
        return self._exists(variable, conj(definition, self._test(self._with(term, division, variable), modulus)))

    def _with(self, term: Term, old: Term, new: Term) -> Form:
        return self._forms.replaced(term, lambda node: new if node is old else None)
