"""Remainders of `popcount`. Automata cannot count the ones of a number, but can count them modulo a constant."""

from algebra.terms.acceptors import BINARY, Acceptor
from algebra.terms.logic import equal, implies
from algebra.terms.tree import ONE, ZERO, Term, accepts, apply, const, replace, rewrite, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly

_LARGEST_MODULUS = 8  # the remainder is a choice among so many automata, each with so many states
_X = var("x'")


def by_automata(term: Term) -> Term:
    """With automata in place of each `popcount` of which only a remainder is taken."""

    def step(node: Term) -> Term:
        modulus, counts = _counted(node)
        if not counts:
            return node
        reduced = replace(node.args[0], {count: _remainder(count.args[0], modulus) for count in counts})
        return reduced if node.args[0] in counts else apply("mod", reduced, const(modulus))

    return rewrite(term, step)


def lemmas(context: Context, term: Term) -> list[Theorem]:
    """That those automata give the remainders."""
    facts = []
    for node in subterms(term):
        modulus, counts = _counted(node)
        if counts and (lemma := _lemma(context, modulus)):
            facts += [kernel.instantiate(lemma, {_X: count.args[0]}) for count in counts]
    return facts


def _counted(node: Term) -> tuple[int, list[Term]]:
    """If the node is a remainder by a small constant: that constant, and the counts that are added up within it."""
    if node.op == "bitand" and node.args[1] is ONE:
        return 2, _summands(node.args[0])
    if node.op == "mod" and node.args[1].op == "const" and node.args[1].data in range(2, _LARGEST_MODULUS + 1):
        return int(node.args[1].data), _summands(node.args[0])
    return 0, []


def _summands(term: Term) -> list[Term]:
    if term.op in ("add", "neg", "mul"):
        return [count for arg in term.args for count in _summands(arg)]
    return [term] if term.op == "popcount" else []


def _remainder(x: Term, modulus: int) -> Term:
    """`popcount(x) % modulus`, where x is not negative."""
    steps = {(state, str(digit)): (state + digit) % modulus for state in range(modulus) for digit in (0, 1)}
    remainder = ZERO
    for rest in range(modulus - 1, 0, -1):
        remainder = apply("ite", accepts(str(Acceptor(BINARY, frozenset({rest}), steps)), x), const(rest), remainder)
    return remainder


def _lemma(context: Context, modulus: int) -> Theorem | None:
    """By induction, taking off the last binary digit."""
    half, last = apply("floordiv", _X, const(2)), apply("mod", _X, const(2))
    natural, here = apply("ge", _X, ZERO), _remainder(_X, modulus)
    carried = apply("mod", apply("add", _remainder(half, modulus), last), const(modulus))
    facts = [
        directly(context, implies(natural, equal(here, carried)), LEVELS[0]),
        directly(context, implies(equal(_X, ZERO), equal(here, ZERO)), LEVELS[0]),
        kernel.law("popcount", _X),
        kernel.law("popcount.step", _X),
    ]
    goal = implies(natural, equal(apply("mod", apply("popcount", _X), const(modulus)), here))
    return derived.induction(context, goal, [_X], [{_X: half}], facts)
