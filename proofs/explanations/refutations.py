"""A counterexample, worked through."""

from contextlib import suppress

from algebra.errors import Endless, OutOfTime, TooHard
from algebra.terms.evaluate import Point
from algebra.terms.logic import negate
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, Term
from proofs.checking import report
from proofs.explanations.claims import sides
from proofs.explanations.document import Block, Line, bullets, listed, paragraph, section
from proofs.explanations.narrators import narrator_of
from proofs.explanations.study import Study
from proofs.explanations.wording import without
from proofs.kernel import EVALUATOR, Refutation

_MOST_VALUES = 10


def counterexample(study: Study, refutation: Refutation) -> list[Block]:
    narrator, point = narrator_of(study.claim.game), refutation.point
    lead = narrator.counterexample(study, point)
    blocks: list[Block] = [paragraph(*lead)] if lead else []
    played: list[Block] = []
    with suppress(OutOfTime, TooHard):
        played = narrator.played_out(study, point)
    if not (played and narrator.play_shows_failure):
        blocks += _values(study, refutation)
    return section("The counterexample" if point else "Why it is false", blocks) + section("Played out", played)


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
                fact = narrator_of(study.claim.game).at_point(found.term, {**point, **found.within})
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


def _both_sides(study: Study, fact: Term, point: Point) -> Line:
    if fact.op not in COMPARISONS or not fact.args[0].sort.is_number:
        return []
    values = [(side, study.value(side, point)) for side in sides(study, fact) if side.op != "mod"]
    known: list[Line] = [[study.math(s), " is ", study.shown(v, s.sort)] for s, v in values if v is not None]
    return [", since ", *listed(known)] if known else []
