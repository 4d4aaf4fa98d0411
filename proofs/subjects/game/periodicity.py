"""The periodicity theorem of Guy and Smith, proved in the kernel for every heap game at once.

Each lemma names the laws of `all`, `any` and comprehensions that it needs, so Z3 is left with linear arithmetic, and
the whole takes a fraction of a second. `s` is a pre-period, `p` a period, and no move takes more than `t` stones.
"""

from collections.abc import Sequence
from functools import cache

from algebra.errors import TooHard
from algebra.heaps.rules import GAME, VARIABLES, G, written
from algebra.limits import LIBRARY_SECONDS, Deadline
from algebra.terms import folds
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies
from algebra.terms.tree import Term, apply, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context
from proofs.methods.definitions import admit
from proofs.methods.facts.instances import unfolding

REACH = [f"all(k <= t for k in {takes})" for takes in GAME]
WINDOW_END = "s + t + 1 + (0 if two == set() else s + p + 1)"


def term_of(text: str) -> Term:
    return inline(written(text))


def own_context() -> Context:
    """For a theorem that is kept, and so belongs to no claim."""
    deadline = Deadline(LIBRARY_SECONDS)
    return Context(deadline, Evaluator(deadline))


def values_for(**values: Term | str) -> dict[Term, Term]:
    return {VARIABLES[name]: term_of(value) if isinstance(value, str) else value for name, value in values.items()}


def closed(context: Context, goal: Term, facts: Sequence[Theorem]) -> Theorem:
    return required(context, context.glue(goal, facts))


def required(context: Context, theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise TooHard(context.deadline.fault or "a step of the periodicity theorem was not proved")
    return theorem


def unfolded(call: Term) -> tuple[Theorem, Term]:
    """The equation of a call, and its right side."""
    return unfolding(call)[0], inline(call.data.at(call.data.body, call.args))


def at_each(quantifier: Term, *elements: Term) -> list[Theorem]:
    """One quantifier, at each of these elements."""
    return [law for element in elements for law in derived.instances(quantifier, element)]


def added(term: Term, other: Term, sign: int = 1) -> Term:
    return apply("add", term, other if sign > 0 else apply("neg", other))


def admitted(context: Context, *texts: str) -> None:
    if admit(context, *map(term_of, texts))[1]:
        raise TooHard(context.deadline.fault or "the rules of heap games were not admitted")


def origin(item: Term, options: Term) -> derived.Named:
    loops, inner = 0, options
    while inner.op == "united":
        loops, inner = loops + 1, inner.args[3]
    return derived.origin(item, options, loops)


def kinds(options: Term) -> list[Term]:
    """The three comprehensions under a mex, which reads its argument as `{each for each in ...}`."""
    unsplit, split = options.args[1].args
    return [*unsplit.args, split]


def _carries_on(context: Context, earlier: Term, end: str) -> Theorem:
    """Past the window, heaps n and n + p have the same options, if the period held for the `earlier` heaps.

    A move that leaves one heap leaves it in the periodic part. Of two heaps, the larger is in the periodic part, and
    far enough in to lose p stones.
    """
    n, p = VARIABLES["n"], VARIABLES["p"]
    reach = list(map(term_of, REACH))
    (low_equation, low), (high_equation, high) = (unfolded(term_of(f"heap_value({G}, {m})")) for m in ("n", "n + p"))
    facts = [low_equation, high_equation]
    for heap, own, other, sign in ((n, low, high, 1), (added(n, p), high, low, -1)):
        # Were the other mex the greater, this one would be among the other's options, and so among its own.
        facts += [kernel.law("mex", *own.args), kernel.law("mex.below", *other.args, own)]
        facts += [*origin(own, other.args[0]).laws, *derived.arrival(own, own.args[0], own)]
        other_heap = added(heap, p, sign)
        for bounded, here, there in zip(reach, kinds(own.args[0]), kinds(other.args[0]), strict=True):
            (k, *split), laws = origin(own, there)
            facts += [*laws, *at_each(bounded, k)]
            rest = added(other_heap, k, -1)
            parts = [split[0], added(rest, split[0], -1)] if split else [rest]
            facts += at_each(earlier, *parts, *[added(part, p, -1) for part in parts])
            if split:  # the same first heap, or that heap moved by one period
                facts += derived.arrival(own, here, k, split[0])
                facts += derived.arrival(own, here, k, added(split[0], p, -sign))
            else:
                facts += derived.arrival(own, here, k)
    premise = conj(term_of(f"s >= 0 and p >= 1 and t >= 0 and n >= {end}"), *reach, earlier)
    return closed(context, implies(premise, term_of(f"heap_value({G}, n + p) == heap_value({G}, n)")), facts)


def periodicity(context: Context, end: str = WINDOW_END) -> Theorem:
    """A period that holds from s to the end of the window holds for ever."""
    window_call = f"agrees({G}, s, {end}, p)"
    admitted(context, window_call)
    premise = conj(term_of("s >= 0 and p >= 1 and t >= 0"), *map(term_of, REACH), term_of(window_call))
    equation, window = unfolded(term_of(window_call))
    earlier = unfolded(term_of(f"agrees({G}, s, n, p)"))[1]
    goal, before, first_fault = implies(premise, earlier), values_for(n="n - 1"), folds.chosen(earlier)
    facts = [
        equation,
        kernel.law("witness", earlier),
        *at_each(window, first_fault),
        *at_each(substitute(earlier, before), first_fault),
        kernel.instantiate(_carries_on(context, earlier, end), before),
    ]
    below = by_induction(context, goal, "n", before, facts)
    always = term_of(f"repeats({G}, s, p)")
    past = values_for(n=added(fault := folds.chosen(always), term_of("1")))
    facts = [kernel.law("witness", always), kernel.instantiate(below, past)]
    return closed(context, implies(premise, always), facts + at_each(substitute(earlier, past), fault))


@cache
def for_every_game() -> Theorem:
    return periodicity(own_context())


def by_induction(
    context: Context, goal: Term, measure: str, smaller: dict[Term, Term], facts: Sequence[Theorem]
) -> Theorem:
    return required(context, derived.induction(context, goal, [term_of(measure)], [smaller], facts))
