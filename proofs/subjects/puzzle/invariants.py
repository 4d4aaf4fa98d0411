"""The method of invariants: a condition that holds at the start, that every move keeps, and that implies the claim."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.rules.arguments import Argument, Everywhere, Scan, Stressed
from algebra.rules.boards import Board
from algebra.rules.graph import Rules
from algebra.rules.reachable import condition_in
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import NAT
from algebra.terms.functions import Function, inline
from algebra.terms.logic import conj, implies, plus
from algebra.terms.tree import TRUE, Term
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, LINEAR, Context, Level
from proofs.methods.direct import directly
from proofs.methods.instances import Instances
from proofs.methods.recursion import Facts, Recursion, Shown
from proofs.subjects.puzzle.cells import ByCells, cases_of
from proofs.subjects.puzzle.colourings import Colourings

ENOUGH = "implies the claim"  # the name of that condition in the argument

_MOST_COLOURINGS = 12  # in one invariant; peg solitaire has four


def kept(context: Context, rules: Rules, guesses: Sequence[Term], level: Level) -> list[Term]:
    """The largest set of the guesses that every move keeps, as a whole: drop those that a move breaks, and repeat."""
    guesses, settled = list(guesses), 0
    for move in itertools.cycle(rules.moves):
        if settled == len(rules.moves) or not guesses:
            break
        after = tuple(inline(rules.after(move, guess)) for guess in guesses)
        goal = inline(implies(conj(rules.legal, *guesses, move.when), conj(*after)))
        engine = Z3(Encoding(), level.effort, after)
        outcome = kernel.close(goal, Instances(context, level, goal).facts, engine, context.deadline)
        settled = settled + 1 if isinstance(outcome, Theorem) else 0
        if not isinstance(outcome, Theorem):
            unbroken = [guess for guess, there in zip(guesses, after, strict=True) if outcome.values.get(there, True)]
            guesses = unbroken if len(unbroken) < len(guesses) else guesses[: len(guesses) // 2]
    return guesses


def fewest(context: Context, rules: Rules, guesses: Sequence[Term], condition: Term, level: Level) -> Term | None:
    """An invariant made of few of the guesses that implies the condition, if there is one."""

    def enough(parts: Sequence[Term]) -> list[Term] | None:
        parts = kept(context, rules, parts, level)
        goal = inline(implies(conj(rules.legal, *parts), condition))
        return parts if directly(context, goal, level) else None

    if (parts := enough(guesses)) is None:
        return None
    size = len(parts)
    while size:  # leave out ever smaller runs of them, the complicated ones first
        for end in range(len(parts), 0, -size):
            smaller = enough(parts[: max(0, end - size)] + parts[end:]) if end <= len(parts) else None
            parts = parts if smaller is None else smaller
        size //= 2
    return conj(*parts)


def by_invariant(
    context: Context, rules: Rules, facts: Facts, always: Function, invariant: Term, level: Level, board: Board | None
) -> Theorem | None:
    """That `always` holds of every legal state that meets the invariant.

    This is recursion over the options, in the graph that also counts the moves which are left.
    """
    steps, extra = always.parameters[0], always.parameters[1 + len(rules.coordinates) :]
    moves = tuple(replace(move, parts=((plus(steps, -1), *move.to),)) for move in rules.moves)
    counting = Rules({steps: NAT, **rules.domains}, rules.where, moves, measure=(steps,))
    here = always(*always.parameters)
    enough = Everywhere(ENOUGH, (Stressed("It implies the claim."),), TRUE, sure(condition_in(always)))
    argument = Argument(
        conclusion=conj(defined(here), here),
        unfolded=tuple(call for call in (here, defined(here)) if call is not TRUE),
        scans=(Scan(tuple(move.over("all", always(*move.to, *extra)) for move in moves)),),
        conditions=(enough,),
        idea="Find an invariant: something that is true at the start, that no move can spoil, and that implies the "
        "claim.",
        ending="So, by induction on the number of moves, the claim holds in every state that can be reached.",
    )
    recursion, given = Recursion(context, counting, facts, level, region=invariant), []
    if board:
        cells, premise = ByCells(context, board, level), conj(inline(counting.legal), inline(invariant))
        implied = cells.prove(implies(premise, enough.conclusion))
        if implied is None:
            return None
        keeps = []
        for number, (move, after) in enumerate(zip(moves, recursion.closed.conclusions, strict=True)):
            theorem = cells.prove(inline(implies(conj(premise, move.when), after)), cases_of(board, number, move))
            if theorem is None:
                return None
            keeps.append(theorem)
        given = [Shown(recursion.closed, keeps), Shown(enough, [implied])]
    argued = recursion.prove(argument, given)
    return None if argued is None else argued.theorem


def by_colouring(context: Context, board: Board, colourings: Colourings, given: Term, condition: Term) -> Term | None:
    """An invariant that seems to imply the condition. Z3 names a board that breaks the condition and meets the parts
    so far, and a new part is found that this board does not meet."""
    layout, parts = board.layout, list[Term]()
    for _ in range(_MOST_COLOURINGS):
        goal = layout.on_cells(implies(conj(board.rules.legal, given, *parts), condition))
        engine = Z3(LINEAR, LEVELS[-1].effort, layout.cells)
        outcome = kernel.close(goal, Instances(context, LEVELS[0], goal).facts, engine, context.deadline)
        if isinstance(outcome, Theorem):
            return conj(*parts)
        if outcome.status != "falsifiable":
            return None
        part = colourings.against(tuple(outcome.values.get(cell, 0) for cell in layout.cells))
        if part is None:
            return conj(*parts, condition)
        parts.append(part)
    return None
