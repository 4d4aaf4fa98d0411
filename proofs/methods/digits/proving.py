"""Proving a goal by automata, in the spelling that suits them."""

from algebra.automata import numeration_of
from algebra.engines.digits import Automata
from algebra.terms.acceptors import BINARY
from algebra.terms.functions import inline
from algebra.terms.simplify import simplify
from algebra.terms.tree import QUANTIFIERS, Term, substitute, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.digits.spelled import Spelled, change_of
from proofs.methods.digits.spelling import numeration_needed, on_digits
from proofs.methods.direct import directly, for_automata, operators

STATES = 600_000  # at any level, since no other method is likely to do


def by_digits(context: Context, goal: Term, level: Level) -> Theorem | None:
    """The other methods get the first try, unless the goal has an automaton already."""
    has_automaton = "accepts" in operators(inline(goal))
    if not has_automaton and (level is LEVELS[0] or not numeration_needed(context, goal)):
        return None
    simple = simplify(inline(goal))
    if numeration_of(simple) == BINARY and for_automata(simple):
        return None
    changes = []
    for variable in variables(simple):
        if change := change_of(variable, simple):
            simple = simplify(substitute(simple, {variable: change.old}))
            changes.append({variable: change.new})
    if not changes and for_automata(simple) and operators(simple).isdisjoint(QUANTIFIERS):
        return None  # the usual route does the same
    theorem = _respelled(context, simple, level)
    for values in reversed(changes):
        theorem = theorem and kernel.instantiate(theorem, values)
    return context.glue(goal, [theorem])


def _respelled(context: Context, goal: Term, level: Level) -> Theorem | None:
    spelled = on_digits(context, goal, partly=True) or Spelled(goal)
    numeration = numeration_of(spelled.term)
    if numeration != BINARY or for_automata(simplify(spelled.term)):
        theorem = context.close(spelled.term, [], Automata(max(level.states, STATES), numeration=numeration))
    else:
        theorem = None if spelled.term is goal else directly(context, spelled.term, level)
    if theorem is None or spelled.term is goal:
        return theorem
    facts = [theorem, *spelled.facts()]
    if None in facts:
        return None
    return context.glue(goal, facts) or directly(context, goal, level, list(filter(None, facts)))
