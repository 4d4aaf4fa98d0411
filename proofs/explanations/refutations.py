"""A counterexample, worked through."""

from contextlib import suppress

from algebra.errors import Endless, OutOfTime, TooHard
from algebra.terms.evaluate import Point
from algebra.terms.logic import negate
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, Term, const, substitute, subterms
from proofs.checking import report
from proofs.explanations.claims import sides
from proofs.explanations.document import Block, Line, bullets, listed, paragraph, section
from proofs.explanations.games import Play
from proofs.explanations.invariants import way
from proofs.explanations.sevens import card_by_card, sevens_position
from proofs.explanations.study import Study
from proofs.explanations.wording import without
from proofs.kernel import EVALUATOR, Refutation
from proofs.subjects.puzzle.setting import Reaching
from proofs.subjects.sevens.subject import Sevens

_MOST_VALUES = 10


def counterexample(study: Study, refutation: Refutation) -> list[Block]:
    result, point, game = study.result, refutation.point, study.claim.game
    smallest = " This is the smallest counterexample." * bool(result.smallest)
    if isinstance(game, Sevens):
        others = {v: value for v, value in point.items() if v not in game.draft.variables}
        extra = [" Take ", *study.point(others), "."] if others else []
        lead: Line = [*sevens_position(game.layout.position(point)), *extra, smallest, *_counts(study, point)]
    elif isinstance(study.setting, Reaching):
        others = dict(list(point.items())[1:])
        lead = ["Take ", *study.point(others), "."] if others else []
    else:
        lead = ["Take ", *study.point(point), ".", smallest] if point else []
    blocks: list[Block] = [paragraph(*lead)] if lead else []
    played = _played(study, refutation)
    if not (isinstance(study.setting, Reaching) and played):
        blocks += _values(study, refutation)
    return section("The counterexample" if point else "Why it is false", blocks) + section("Played out", played)


def _counts(study: Study, point: Point) -> Line:
    """The values of the named numbers in the claim, such as `a_s`."""
    named = [node for node in subterms(study.statement.body) if node in study.words.names and node.sort != BOOL]
    values = {node: value for node in named if (value := study.value(node, point)) is not None}
    known: list[Line] = [[study.math(node), " = ", study.shown(value, node.sort)] for node, value in values.items()]
    return [" Here ", *listed(known), "."] if known else []


def _values(study: Study, refutation: Refutation) -> list[Block]:
    statement, point = refutation.statement, refutation.point
    legal = study.setting.legal if study.setting else TRUE
    met = "The assumptions are met, but " if without(statement.assume, legal) is not TRUE else ""
    recorded = bullets([line.strip()] for line in study.result.explanation)
    if refutation.cause == "undefined":
        return [paragraph("Here an expression in the claim has no value, so the claim is not true."), *recorded]
    if EVALUATOR not in refutation.rests_on:
        return [paragraph("That the claim fails here was proved, since it cannot simply be computed."), *recorded]
    lines: list[Line] = []
    with suppress(OutOfTime, Endless):
        for found in [] if statement.exists else report.deciding(study.context, statement.holds, point, refutation):
            line: Line = ["For ", *study.point(found.within), ": "] if found.within else []
            if found.term in found.within:
                line = ["It fails for ", *study.point(found.within)]
            elif found.term.sort == BOOL:
                fact = _with_numbers(study, found.term, {**point, **found.within})
                line += study.words.say(fact if found.value else negate(fact))
                line += _both_sides(study, fact, {**point, **found.within})
            else:
                line += [*study.words.noun(found.term), " is ", study.shown(found.value, found.term.sort)]
            lines += [[*line, "."]] * ([*line, "."] not in lines)
    cautions: list[Line] = [[line] for line in study.result.explanation if line == report.XOR]
    if not lines:
        return [paragraph(f"{met}the claim is false.".capitalize()), *recorded]
    lead = f"{met}the claim fails, because of these facts:".capitalize()
    if statement.holds.op == "eq" and statement.holds.args[0].sort == BOOL:
        lead = f"{met}the two halves of the claim disagree here.".capitalize() + " In fact:"
    return [paragraph(lead), *bullets([*lines[:_MOST_VALUES], *cautions])]


def _with_numbers(study: Study, term: Term, point: Point) -> Term:
    """With its variables' values put in, if they are all small integers and no name such as `wins` would be lost."""
    small = all(type(point[v]) is int and abs(point[v]) < 10**12 for v in term.free)
    if not small or isinstance(study.claim.game, Sevens):
        return term
    return substitute(term, {v: const(point[v]) for v in term.free})


def _both_sides(study: Study, fact: Term, point: Point) -> Line:
    if fact.op not in COMPARISONS or not fact.args[0].sort.is_number:
        return []
    values = [(side, study.value(side, point)) for side in sides(study, fact) if side.op != "mod"]
    known: list[Line] = [[study.math(s), " is ", study.shown(v, s.sort)] for s, v in values if v is not None]
    return [", since ", *listed(known)] if known else []


def _played(study: Study, refutation: Refutation) -> list[Block]:
    point = refutation.point
    with suppress(OutOfTime, TooHard):
        if isinstance(study.claim.game, Sevens):
            return card_by_card(study, study.claim.game, point)
        if isinstance(study.setting, Reaching):
            return way(study, study.setting, point)
        if study.game and not {*subterms(study.statement.body)}.isdisjoint(study.game.names.values()):
            return Play(study, study.game).played_out(tuple(point[v] for v in study.game.rules.coordinates))
    return []
