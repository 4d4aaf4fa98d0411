"""What follows from the periodicity theorem, for any heap games: that a period is least, and that two are alike."""

from algebra.heaps import rules
from algebra.heaps.rules import VARIABLES, G, H
from algebra.terms import folds
from algebra.terms.logic import at, conj, implies
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.subjects.game.periodicity import (
    added,
    admitted,
    at_each,
    by_induction,
    closed,
    term_of,
    unfolded,
    values_for,
)

LEAST = f"repeats({G}, s, p) and implies(repeats({G}, start, step), start >= s and step >= p)"
SAME = f"heap_value({G}, n) == heap_value({H}, n)"


def least_period(context: Context, periodic: Theorem) -> Theorem:
    """From finitely many values: s and p are a pre-period and a period, and no others are less.

    Any other period holds from s on as well, since steps of p lead to where it starts. So it is no shorter, if none
    within one period is. If it started before s, then p would hold at s - 1.
    """
    shortest, late = f"none_shorter({G}, s, p)", f"heap_value({G}, s - 1 + p) != heap_value({G}, s - 1)"
    admitted(context, shortest)
    ours, theirs = term_of(f"repeats({G}, s, p)"), term_of(f"repeats({G}, start, step)")
    n, step = VARIABLES["n"], VARIABLES["step"]
    goal = implies(
        conj(ours, theirs, term_of("p >= 1 and step >= 1 and n >= s")),
        term_of(f"heap_value({G}, n + step) == heap_value({G}, n)"),
    )
    facts = at_each(ours, n, added(n, step)) + at_each(theirs, n)
    from_s = by_induction(context, goal, "max(start - n, 0)", values_for(n="n + p"), facts)
    equation, each = unfolded(term_of(shortest))
    differs = at(each, step)[1]
    facts = [
        periodic,
        equation,
        *at_each(each, step),
        kernel.law("witness", differs),
        kernel.instantiate(from_s, values_for(n=folds.chosen(differs))),
        *at_each(theirs, term_of("s - 1"), term_of("s - 1 + p")),
        *at_each(ours, term_of("s - 1 + step")),
    ]
    evidence = conj(periodic.term.args[0], term_of(shortest), term_of(f"s == 0 or {late}"))
    return closed(context, implies(evidence, implies(term_of("start >= 0 and step >= 1"), term_of(LEAST))), facts)


def sameness(context: Context, periodic: Theorem) -> Theorem:
    """Two games with one period are the same for ever, if they are until the first period ends."""
    admitted(context, first := f"alike({G}, {H}, s + p)")
    other = kernel.instantiate(periodic, values_for(**dict(zip(rules.GAME, rules.OTHER, strict=True))))
    equation, early = unfolded(term_of(first))
    evidence = conj(periodic.term.args[0], other.term.args[0], term_of(first))
    facts = [periodic, other, equation, *at_each(early, VARIABLES["n"])]
    facts += [fact for theorem in (periodic, other) for fact in at_each(theorem.term.args[1], term_of("n - p"))]
    goal = implies(evidence, implies(term_of("n >= 0"), term_of(SAME)))
    return by_induction(context, goal, "n", values_for(n="n - p"), facts)
