"""The method of invariants: a condition that holds at the start, that every move keeps, and that implies the claim."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.rules.arguments import Argument, Everywhere, Scan, Stressed
from algebra.rules.boards import Board
from algebra.rules.graph import Position, Rules
from algebra.rules.reachable import condition_in
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import NAT, literal
from algebra.terms.functions import Function, callees, inline
from algebra.terms.logic import conj, conjuncts, equal, implies, negate, plus
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import TRUE, ZERO, Term, apply, fold, fresh, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, LINEAR, Context, Level
from proofs.methods.direct import directly
from proofs.methods.facts.instances import Instances
from proofs.methods.recursion import Facts, Recursion, Shown
from proofs.statement import Statement
from proofs.subjects.puzzle.cells import ByCells, cases_of
from proofs.subjects.puzzle.colourings import Colourings

ENOUGH = "implies the claim"  # the name of that condition in the argument

_LISTED = "every_"  # before the name of a coordinate, for the list of its values in all states
_LISTING_STEPS = 100_000_000  # of the evaluator; the deadline comes first
_MOST_ABOUT_LISTS = 12  # guesses of each kind; the simplest come first
_MOST_ATTEMPTS = 2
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


def likely(context: Context, legal: Term, guesses: Sequence[Term], condition: Term) -> Iterator[Term]:
    """Sets of the guesses that imply the condition. About lists, no model says which guess a move breaks, so each
    set is a whole attempt. A bound is the likeliest to be an accident of the states that were seen."""

    def enough(parts: Sequence[Term]) -> bool:
        return _implied(context, inline(conj(legal, *parts)), condition) is not None

    own = [guess for guess in guesses if guess is not condition]
    exact = [guess for guess in own if guess.op not in ("le", "ge")][:_MOST_ABOUT_LISTS]
    bounds = [guess for guess in own if guess.op in ("le", "ge")][:_MOST_ABOUT_LISTS]
    if exact and enough(exact):
        yield from itertools.islice((guess for guess in exact if enough([guess])), _MOST_ATTEMPTS)
        yield conj(*exact)
    yield from itertools.islice((bound for bound in bounds if enough([bound])), _MOST_ATTEMPTS)
    if condition in guesses:
        yield condition


def _implied(context: Context, premise: Term, condition: Term) -> Theorem | None:
    """Where the condition denies that a list is a certain one, the premise is looked at for that list."""
    goal = implies(premise, condition)
    denied = [part.args for part in conjuncts(negate(condition)) if part.op == "eq"]
    known = [kernel.law("equals", goal, name, value) for name, value in denied if name.op == "var" and not value.free]
    return directly(context, goal, LEVELS[0], known)


def _argument(rules: Rules, always: Function) -> tuple[Rules, Argument]:
    """This is recursion over the options, in the graph that also counts the moves which are left."""
    steps, extra = always.parameters[0], always.parameters[1 + len(rules.coordinates) :]
    moves = tuple(replace(move, parts=((plus(steps, -1), *move.to),)) for move in rules.moves)
    here = always(*always.parameters)
    argument = Argument(
        conclusion=conj(defined(here), here),
        unfolded=tuple(call for call in (here, defined(here)) if call is not TRUE),
        scans=(Scan(tuple(move.over("all", always(*move.to, *extra)) for move in moves)),),
        conditions=(Everywhere(ENOUGH, (Stressed("It implies the claim."),), TRUE, sure(condition_in(always))),),
        idea="Find an invariant: something that is true at the start, that no move can spoil, and that implies the "
        "claim.",
        ending="So, by induction on the number of moves, the claim holds in every state that can be reached.",
    )
    return Rules({steps: NAT, **rules.domains}, rules.where, moves, measure=(steps,)), argument


def by_invariant(
    context: Context,
    rules: Rules,
    facts: Facts,
    always: Function,
    invariant: Term,
    level: Level,
    board: Board | None,
    proved: tuple[Sequence[Theorem], Theorem] | None = None,
) -> Theorem | None:
    """That `always` holds of every legal state that meets the invariant.

    `proved` has that each move keeps it, and that it gives the claim, if those are known.
    """
    counting, argument = _argument(rules, always)
    recursion, given = Recursion(context, counting, facts, level, region=invariant), []
    if proved:
        implied = directly(
            context, implies(inline(conj(counting.legal, invariant)), sure(condition_in(always))), level, proved[1:]
        )
        given = [Shown(recursion.closed, proved[0]), *([Shown(argument.conditions[0], [implied])] if implied else [])]
    elif board:
        cells, premise = ByCells(context, board, level), conj(inline(counting.legal), inline(invariant))
        implied = cells.prove(implies(premise, sure(condition_in(always))))
        if implied is None:
            return None
        keeps = []
        for number, (move, after) in enumerate(zip(counting.moves, recursion.closed.conclusions, strict=True)):
            theorem = cells.prove(inline(implies(conj(premise, move.when), after)), cases_of(board, number, move))
            if theorem is None:
                return None
            keeps.append(theorem)
        given = [Shown(recursion.closed, keeps), Shown(argument.conditions[0], [implied])]
    elif rules.has_lists:
        implied = _implied(context, inline(conj(counting.legal, invariant)), sure(condition_in(always)))
        given = [Shown(argument.conditions[0], [implied])] if implied else []
    argued = recursion.prove(argument, given)
    return None if argued is None else argued.theorem


def by_listing(
    context: Context, rules: Rules, facts: Facts, statement: Statement, states: Sequence[Position]
) -> Theorem | None:
    """The invariant is that the state is one of these. They have a name, so that no engine sees them written out."""
    always: Function = statement.holds.data
    columns = [
        Function(f"{_LISTED}{v.data}", [], list_of(v.sort), opaque=True, constant=True).define(
            literal(column, list_of(v.sort))
        )
        for v, column in zip(rules.coordinates, zip(*states, strict=True), strict=True)
    ]
    k = fresh("k", INT, rules.variables)
    places, row = apply("range", ZERO, apply("len", columns[0]())), [apply("index", column(), k) for column in columns]
    found = fold("any", k, places, TRUE, conj(*map(equal, rules.coordinates, row)))
    listed = apply("member", rules.coordinates[0], columns[0]()) if len(columns) == 1 else found

    def of_each(condition: Term) -> Theorem | None:
        """That a state which is listed meets the condition."""
        if len(columns) == 1:
            every = fold("all", rules.coordinates[0], columns[0](), TRUE, condition)
            laws = derived.instances(every, rules.coordinates[0])
        else:
            every, named = fold("all", k, places, TRUE, rules.at(condition, row)), derived.witnesses(found, 1)
            laws = [*named.laws, *derived.instances(every, *named.elements)]
        return context.glue(implies(listed, condition), [context.evaluate(every, _LISTING_STEPS), *laws])

    counting, argument = _argument(rules, always)
    recursion = Recursion(context, counting, facts, LEVELS[0], region=listed)
    premise, condition = conj(inline(counting.legal), listed), inline(condition_in(always))
    implied = context.glue(implies(premise, sure(condition)), [of_each(sure(condition))])
    keeps = []
    for move, about in zip(rules.moves, facts.by_move, strict=True):
        after = inline(rules.after(move, listed))
        every_way = inline(move.over("all", after))
        known = [of_each(every_way), *derived.instances(every_way, *move.choose), *about]
        keeps.append(context.glue(implies(conj(premise, inline(move.when)), after), known))
    if implied is None or not all(keeps):
        return None
    argued = recursion.prove(
        argument, [Shown(recursion.closed, list(filter(None, keeps))), Shown(argument.conditions[0], [implied])]
    )
    if argued is None:
        return None
    at_start = dict(zip(always.parameters, statement.holds.args, strict=True))
    at_first = context.evaluate(inline(substitute(conj(rules.legal, listed), at_start)), _LISTING_STEPS)
    return context.glue(statement.obligation, [at_first, kernel.instantiate(argued.theorem, at_start)])


def listed_by(invariant: Term) -> list[Function]:
    """The lists of all states, if the invariant is one that `by_listing` made."""
    return [function for function in callees(invariant) if function.constant and function.name.startswith(_LISTED)]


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
