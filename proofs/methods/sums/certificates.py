"""The recurrence of a sum whose terms depend on n, by creative telescoping.

SymPy guesses polynomials p such that p[0]*F(n, k) + p[1]*F(n - 1, k) + ... is G(k) - G(k - 1). G is made of those same
terms with polynomial weights, so it has no poles of its own. Induction on k then adds this up over the range that all
the sums share. The terms outside that range stay in the recurrence, and none is assumed to vanish.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.engines import workers
from algebra.engines.rational import Formulas
from algebra.errors import TooHard
from algebra.recurrences.guesses import WORKER
from algebra.terms import folds
from algebra.terms.logic import conj, equal, implies, plus, total
from algebra.terms.simplify import difference, linear, offset, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, apply, const, fresh, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.derived import induction
from proofs.methods.direct import directly, operators
from proofs.methods.sums.identities import by_shifts
from proofs.methods.sums.places import back
from proofs.methods.sums.shifts import Rewritten, Shifts, parity_tested, polynomial, product

_UNSHIFTABLE = {"xor", "bitand", "bitor", "index", "len", "gcd", "mod", "floordiv", "sin", "cos", "prod", "all", "any"}
_HIGHEST_ORDER = 3
_SECONDS = 4  # for one guess


class Certificate(NamedTuple):
    node: Term  # the sum
    n: Term
    k: Term
    weights: Sequence[Term]  # p
    antidifference: Term  # G
    leading: Sequence[Term]  # the factors of p[0]
    margin: int  # how many terms at the start are left out, since G looks back so far

    @property
    def order(self) -> int:
        return len(self.weights) - 1

    @property
    def is_trivial(self) -> bool:
        """Whether it says that all terms but the outermost are 0."""
        return self.antidifference is ZERO and not self.order

    def shared(self) -> tuple[Term, Term]:
        """The first and the last k at which G is used."""
        low, high = self.node.args[1].args
        lows, highs = ([back(end, self.n, j) for j in range(self.order + 1)] for end in (low, high))
        first, stop = max(lows, key=lambda end: offset(end)[1]), min(highs, key=lambda end: offset(end)[1])
        return simplify(plus(first, self.margin)), simplify(plus(stop, -1 - self.is_trivial))


def _is_polynomial(term: Term) -> bool:
    formulas = Formulas()
    formulas.of(term)
    return not formulas.divisors and all(unknown.op == "var" for unknown in formulas.unknowns)


def may_telescope(node: Term) -> bool:
    if node.op != "sum" or node.args[1].op != "range":
        return False
    _, _, condition, body = node.args
    return not operators(body) & _UNSHIFTABLE and (condition is TRUE or parity_tested(condition) is not None)


def certificates(context: Context, node: Term, n: Term, avoid: Term) -> Iterator[Certificate]:
    """Guesses, of rising order. The first is that all terms but the outermost are 0."""
    k = fresh(node.args[0].data, INT, [avoid, node])
    summand = simplify(folds.part(node, k))
    if _vanishes_inside(context, node, summand, k):
        yield Certificate(node, n, k, [ONE], ZERO, [], 0)
    cores = list(dict.fromkeys(_cores(summand)))
    earlier = [each for core in cores if (each := _sequences_back(core, k)) is not core]
    parameters = [variable for variable in variables(summand, n) if variable is not k]
    for order in range(_HIGHEST_ORDER + 1):
        summands = [back(summand, n, j) for j in range(order + 1)]
        ends = list(dict.fromkeys(back(core, n, j) for j in reversed(range(order + 1)) for core in cores + earlier))
        pairs = [(end, back(end, k, 1)) for end in ends]
        rules = Shifts(context, [*summands, *ends, *[before for _, before in pairs]], lambda _: False).rules
        formulas = Rewritten(rules, [*parameters, k])
        written = list(map(formulas.of, summands)), [tuple(map(formulas.of, pair)) for pair in pairs]
        try:
            question = (len(formulas.unknowns), len(parameters), *written)
            found = workers.run(WORKER, "telescoper", question, context.deadline, _SECONDS)
        except TooHard:
            return
        if found:
            weights, on_ends, leading = found
            parts = [
                product(polynomial(weight, parameters), *[k] * degree, end)
                for end, by_degree in zip(ends, on_ends, strict=True)
                for degree, weight in enumerate(by_degree)
            ]
            weights, leading = ([polynomial(each, parameters) for each in some] for some in (weights, leading))
            yield Certificate(node, n, k, weights, simplify(total(parts)), leading, int(bool(earlier)))


def _vanishes_inside(context: Context, node: Term, summand: Term, k: Term) -> bool:
    point = {variable: 7 + 2 * place for place, variable in enumerate(variables(node))}
    low, high = (context.value(end, point) for end in node.args[1].args)
    if low is None or high is None or not 2 < high - low < 100:
        return False
    return all(context.value(summand, {**point, k: value}) == 0 for value in range(low + 1, high - 1))


def _cores(summand: Term) -> Iterator[Term]:
    for part in linear(summand):
        if part.op == "ite" and (parity := parity_tested(part.args[0])):
            for core in [*_cores(part.args[1]), *_cores(part.args[2])]:
                yield from (core, simplify(product(apply("pow", const(-1), parity[0]), core)))
        else:
            yield _core(part)


def _core(term: Term) -> Term:
    """Without its polynomial factors, which the certificate supplies for itself."""
    if term.op == "div":
        return simplify(apply("div", _core(term.args[0]), term.args[1]))
    if term.op in ("mul", "neg"):
        return simplify(product(*map(_core, term.args)))
    return ONE if _is_polynomial(term) else term


def _sequences_back(term: Term, k: Term) -> Term:
    """With the neighbouring term of each sequence, which a recurrence of second order needs besides."""
    if term.op == "mul":
        return simplify(product(*[_sequences_back(factor, k) for factor in term.args]))
    return back(term, k, 1) if term.op == "call" else term


def recurrence(context: Context, certificate: Certificate, premise: Term) -> tuple[Term, Theorem] | None:
    """An equation between the sums at n, n - 1 and so on, and the theorem that it follows from the premise."""
    node, n, k = certificate.node, certificate.n, certificate.k
    first, last = certificate.shared()
    source = apply("range", plus(first, 1), plus(k, 1))
    sums = [folds.over(back(node, n, j), source) for j in range(certificate.order + 1)]
    weighted = total([product(*pair) for pair in zip(certificate.weights, sums, strict=True)])
    constant = difference(weighted, certificate.antidifference)  # as k goes from first to last
    equation = simplify(equal(constant, substitute(constant, {k: first})))
    goal = implies(conj(premise, apply("le", first, k), apply("le", k, last)), equation)
    inside = conj(premise, apply("lt", first, k), apply("le", k, last))
    stays = implies(inside, equal(constant, back(constant, k, 1)))
    step = directly(context, stays, LEVELS[0]) if certificate.is_trivial else by_shifts(context, stays)
    facts = [step, kernel.law("equals", goal, k, first)]
    if not step or not (theorem := induction(context, goal, [difference(k, first)], [{k: plus(k, -1)}], facts)):
        return None
    return simplify(substitute(equation, {k: last})), kernel.instantiate(theorem, {k: last})
