"""Lemmas about a fold over a list, each proved by induction on the list for the fold at hand."""

from collections.abc import Sequence
from typing import NamedTuple

from algebra.engines.digits import Automata
from algebra.terms import folds
from algebra.terms.logic import conj, disj, implies, plus
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, fold, fresh, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context

_by_digits: dict[Term, Theorem] = {}  # the few lemmas on XOR that the proofs here ask for


def digit_lemma(context: Context, lemma: Term) -> Theorem | None:
    """A fact about the binary digits of some variables, which is proved once for all games."""
    if lemma not in _by_digits and (theorem := context.close(lemma, [], Automata())):
        _by_digits[lemma] = theorem
    return _by_digits.get(lemma)


def list_induction(context: Context, goal: Term, items: Term, facts: Sequence[Theorem | None]) -> Theorem | None:
    """For a list variable: the goal follows from the facts, and from itself for the list without its first item."""
    rest = apply("tail", items)
    lengths = [kernel.law("len", items), kernel.law("len", rest), kernel.law("len.step", items)]
    return derived.induction(context, goal, [apply("len", items)], [{items: rest}], [*lengths, *facts])


class Leading(NamedTuple):
    place: Term
    facts: list[Theorem]


def is_lowered(number: Term, change: Term) -> Term:
    return apply("lt", apply("xor", number, change), number)


def one_is_lowered(context: Context, first: Term, second: Term, change: Term) -> Theorem | None:
    """If XOR with `change` >= 0 lowers the XOR of two numbers, it lowers one of them."""
    a, b, c = var("a"), var("b"), var("c")
    premise = conj(apply("ge", c, ZERO), is_lowered(apply("xor", a, b), c))
    lemma = digit_lemma(context, implies(premise, disj(is_lowered(a, c), is_lowered(b, c))))
    return None if lemma is None else kernel.instantiate(lemma, {a: first, b: second, c: change})


def leading_item(context: Context, xored: Term, change: Term) -> Leading | None:
    """If XOR with `change` >= 0 lowers the fold, it lowers some item's part: one that has the change's leading digit.

    The facts say that of the item at `place`, and that the place lies in the list.
    """
    source = xored.args[1]
    items, d, i = fresh("items'", source.sort, [xored]), fresh("change'", INT, [xored]), fresh("i'", INT, [xored])
    whole, rest = folds.over(xored, items), apply("tail", items)
    lowered = is_lowered(folds.part(whole, apply("index", items, i)), d)
    some = fold("any", i, apply("range", ZERO, apply("len", items)), TRUE, lowered)
    goal = implies(conj(apply("ge", d, ZERO), is_lowered(whole, d)), some)

    step = one_is_lowered(context, folds.part(whole, apply("head", items)), folds.over(whole, rest), d)
    (later,), laws = derived.witnesses(substitute(some, {items: rest}), 1)
    facts = [
        step,
        kernel.law("unroll", whole),
        kernel.law("xor", ZERO, d),
        kernel.law("index.step", items, plus(later, 1)),
        *laws,
        *derived.instances(some, ZERO),
        *derived.instances(some, plus(later, 1)),
    ]
    theorem = list_induction(context, goal, items, facts)
    if theorem is None:
        return None
    here = {items: source, d: change}
    (place,), laws = derived.witnesses(substitute(some, here), 1)
    return Leading(place, [kernel.instantiate(theorem, here), *laws])


def never_negative(context: Context, gathered: Term) -> Theorem | None:
    """That a sum or an XOR over a list is at least 0, if each item's part is."""
    variable, source = gathered.args[:2]
    items = fresh("items'", source.sort, [gathered])
    whole = folds.over(gathered, items)
    each = fold("all", variable, items, TRUE, apply("ge", folds.part(whole, variable), ZERO))
    facts = [kernel.law("unroll", whole), kernel.law("unroll", each)]
    if gathered.op == "xored":
        first, others = folds.part(whole, apply("head", items)), folds.over(whole, apply("tail", items))
        facts.append(kernel.law("xor", first, others))
    theorem = list_induction(context, implies(each, apply("ge", whole, ZERO)), items, facts)
    return None if theorem is None else kernel.instantiate(theorem, {items: source})
