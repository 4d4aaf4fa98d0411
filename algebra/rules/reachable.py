"""What it means that a condition holds in every state that a puzzle can reach."""

from collections.abc import Sequence

from algebra.rules.graph import Rules
from algebra.rules.obligations import OverMoves
from algebra.terms.functions import Function
from algebra.terms.logic import conj, equal, plus
from algebra.terms.sorts import BOOL
from algebra.terms.text import text
from algebra.terms.tree import ZERO, Term, apply


def always_function(rules: Rules, steps: Term, extra: Sequence[Term], condition: Term) -> Function:
    """always(steps, state, extra): the condition holds here, and after any sequence of at most that many moves."""
    guard = conj(apply("ge", steps, ZERO), rules.legal)
    basis = OverMoves(rules, "always", must_end=False, condition=condition)
    always = Function("always", [steps, *rules.coordinates, *extra], BOOL, guard, measure=[steps], basis=basis)
    moves = [move.primed() for move in rules.moves]  # or a choice could capture an extra variable of the same name
    onward = [move.over("all", always(plus(steps, -1), *move.to, *extra)) for move in moves]
    return always.define(apply("and", condition, apply("or", equal(steps, ZERO), conj(*onward))))


def condition_in(always: Function) -> Term:
    """What such a function says of each state."""
    return always.body.args[0]


def always_text(call: Term, moving: int) -> str:
    """A call of such a function, in words. The first `moving` coordinates are the state, and the others parameters."""
    always: Function = call.data
    state = ", ".join(variable.data for variable in always.parameters[1 : 1 + moving])
    start = ", ".join(map(text, call.args[1 : 1 + moving]))
    return f"within {text(call.args[0])} moves from ({state}) = ({start}), always {text(condition_in(always))}"
