"""Where a claim's `invariant` is wrong."""

from collections.abc import Iterator

from algebra.rules import obligations
from algebra.rules.graph import Position, Rules, move_text, position_text
from algebra.rules.reachable import condition_in
from algebra.terms.domains import Domain, inside
from algebra.terms.evaluate import Point
from algebra.terms.logic import conj, conjuncts
from algebra.terms.sorts import INT
from algebra.terms.text import point_text
from algebra.terms.tree import Term
from proofs.checking.warnings import first_failure
from proofs.methods.context import Context
from proofs.statement import Statement
from proofs.subjects.puzzle.searching import States, outer_variables

_STATES = 1_500  # in all, from the first few starts
_WRONG = "the `invariant` is wrong"


def wrong_invariant(
    context: Context, rules: Rules, states: States, statement: Statement, invariant: Term, size: int
) -> Iterator[str]:
    """It is wrong if it fails at the start, or if a move breaks it from a state that meets both it and the claim.

    A state that can be reached is the better evidence, and is looked for first. A state has `size` coordinates.
    """
    if any({*conjuncts(invariant)} <= {*conjuncts(argued.region)} for argued in context.arguments.values()):
        return

    def broken(made: str, before: Position, after: Position, point: Point) -> str:
        outer = point_text({variable: point[variable] for variable in outer_variables(statement)}, " for ")
        step = f"{made} leads from {position_text(before[:size])}, which meets it, to {position_text(after[:size])}"
        return f"{_WRONG}{outer}: {step}, which does not"

    def at_start(point: Point, start: Position) -> str:
        return f"{_WRONG}{point_text(point, ' for ')}: it fails at the start, {position_text(start[:size])}"

    points = states.first_points(statement)
    for point in points:
        way = states.way_to_failure(invariant, point, _STATES // len(points))
        if way and len(way) == 1:
            yield at_start(point, way[0])
            return
        if way:
            last = states.move_between(way[-2], way[-1])
            yield broken(move_text(last.move, last.choices), way[-2], way[-1], point)
            return

    outer, starts = outer_variables(statement), statement.holds.args[1 : 1 + len(rules.coordinates)]
    far = first_failure(context, Statement(rules.at(invariant, starts), outer, statement.assume))
    if far is not None and context.value(statement.assume, far) and (start := states.start_at(far)):
        yield at_start(far, start)
        return

    before = conj(inside(outer), statement.assume, rules.legal, invariant, condition_in(statement.holds.data))
    for written in rules.moves:
        move = written.primed()
        domains = {**rules.domains, **outer, **dict.fromkeys(move.choose, Domain(INT))}
        kept = obligations.whenever(rules, move, rules.after(move, invariant))
        found = first_failure(context, Statement(kept, domains, before))
        if found is not None and context.value(conj(before, move.when), found):
            after = tuple(context.value(term, found) for term in move.to)
            made = move_text(written, [found[k] for k in move.choose])
            yield broken(made, rules.position(found), after, found)
            return
