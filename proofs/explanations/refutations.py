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
from proofs.explanations.document import Block, Line, Strong, bullets, listed, paragraph, section
from proofs.explanations.narrators import narrator_of
from proofs.explanations.study import Study
from proofs.explanations.wording import LONGEST, without
from proofs.kernel import EVALUATOR, Refutation

_MOST_VALUES = 10


def counterexample(study: Study, refutation: Refutation) -> list[Block]:
    facts, played = failure(study, refutation)
    return section("The counterexample" if refutation.point else "Why it is false", facts) + section(
        "Played out", played
    )


def failure(study: Study, refutation: Refutation) -> tuple[list[Block], list[Block]]:
    """Where the claim fails and why, and the play from there."""
    narrator, point = narrator_of(study.claim.game), refutation.point
    lead = narrator.counterexample(study, point)
    blocks: list[Block] = [paragraph(*lead)] if lead else []
    played: list[Block] = []
    with suppress(OutOfTime, TooHard):
        played = narrator.played_out(study, point)
    if not (played and narrator.play_shows_failure):
        blocks += _assumptions(study, refutation) + _values(study, refutation)
    return blocks, played


def _assumptions(study: Study, refutation: Refutation) -> list[Block]:
    assumed = without(refutation.statement.assume, study.setting.legal if study.setting else TRUE)
    if assumed is TRUE:
        return []
    facts = _facts(study, assumed, refutation.point)
    return [paragraph("The assumptions are met", ":" if facts else "."), *bullets(facts[:_MOST_VALUES])]


def _facts(study: Study, condition: Term, point: Point) -> list[Line]:
    """What makes a condition come out as it does, a sentence for each part that has a say."""
    if (value := study.value(condition, point)) is None or study.words.size(condition) > LONGEST:
        return []
    if condition.op in ("and", "or", "not") and condition not in study.words.names:
        parts = list(condition.args)
        if condition.op != "not" and value == (condition.op == "or"):
            parts = [part for part in parts if study.value(part, point) == value][:1]
        return [line for part in parts for line in _facts(study, part, point)]
    said = study.words.say(condition if value else negate(condition))
    if value and condition.op == "eq" and condition.args[1].op == "const":  # it gives the value already
        return [[*said, "."]]
    return [[*said, *_both_sides(study, condition, point), "."]]


def _halves(study: Study, holds: Term, point: Point) -> list[Block]:
    """For a claim that something is so exactly when a condition is met."""
    if holds.op != "eq" or holds.args[0].sort != BOOL or not holds.free <= point.keys():
        return []
    thing, condition = holds.args
    if (met := study.value(condition, point)) is None or not (facts := _facts(study, condition, point)):
        return []
    thing = narrator_of(study.claim.game).at_point(thing, point)
    predicted, actual = (thing, negate(thing)) if met else (negate(thing), thing)
    return [
        paragraph(f"The claim's condition is {'met' if met else 'not met'}:"),
        *bullets(facts[:_MOST_VALUES]),
        paragraph("So the claim says that ", *study.words.say(predicted), "."),
        paragraph(Strong("But in fact "), *study.words.say(actual), *_both_sides(study, thing, point), "."),
    ]


def _values(study: Study, refutation: Refutation) -> list[Block]:
    statement, point = refutation.statement, refutation.point
    recorded = bullets([line.strip()] for line in study.result.explanation)
    if refutation.cause == "undefined":
        return [paragraph("Here an expression in the claim has no value, so the claim is not true."), *recorded]
    if EVALUATOR not in refutation.rests_on:
        return [paragraph("That the claim fails here was proved, since it cannot simply be computed."), *recorded]
    cautions: list[Line] = [[line] for line in study.result.explanation if line == report.XOR]
    if halves := _halves(study, statement.holds, point):
        return halves + bullets(cautions)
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
    if not lines and not statement.exists:
        lines = _facts(study, statement.holds, point)
    if not lines:
        return [paragraph("The claim is false here."), *recorded]
    return [paragraph("The claim fails, because of these facts:"), *bullets([*lines[:_MOST_VALUES], *cautions])]


def _both_sides(study: Study, fact: Term, point: Point) -> Line:
    if fact.op not in COMPARISONS or not fact.args[0].sort.is_number:
        return []
    values = [(side, study.value(side, point)) for side in sides(study, fact) if side.op != "mod"]
    known: list[Line] = [[study.math(s), " is ", study.shown(v, s.sort)] for s, v in values if v is not None]
    return [", since ", *listed(known)] if known else []
