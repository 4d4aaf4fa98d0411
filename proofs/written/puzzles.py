"""The argument about a puzzle: an invariant, at the start, after each move, and at the end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies, negate
from algebra.terms.tree import TRUE, Term
from proofs.kernel import Theorem
from proofs.statement import Statement
from proofs.subjects.puzzle.proving import Known
from proofs.subjects.puzzle.searching import outer_variables
from proofs.subjects.puzzle.setting import ExaminedPuzzle, condition_of
from proofs.written import following, shapes
from proofs.written.bases import prove_base
from proofs.written.blocks import Block, Branch, every
from proofs.written.findings import Findings
from proofs.written.sentences import Part, Sentence, Unreadable, split

_FORM = "a proof about a puzzle has `Invariant:`, `Start:`, each `Move NAME:`, and `End:`"


class _Outline(NamedTuple):
    invariant: Sentence
    start: Part | None
    moves: list[Sentence]
    end: Part | None


def _outline(sentences: Sequence[Sentence]) -> _Outline:
    invariant, *rest = sentences
    if invariant.kind != "invariant":
        raise Unreadable(invariant.line, _FORM)
    leading, parts = split(rest, "invariant", "section", "move")
    if leading:
        raise Unreadable(leading[0].line, _FORM)
    sections: dict[str, Part] = {}
    moves = []
    for part in parts:
        name = part.head.text.lower()
        if part.head.kind == "move":
            moves += [part.head, *part.body]
        elif part.head.kind == "section" and name in ("start", "end") and name not in sections:
            sections[name] = part
        else:
            raise Unreadable(part.head.line, "this line has no place in the argument about a puzzle")
    return _Outline(invariant, sections.get("start"), moves, sections.get("end"))


def about_a_puzzle(
    claim: Block, sentences: Sequence[Sentence], setting: ExaminedPuzzle, statement: Statement
) -> Theorem | None:
    """The statement's obligation."""
    findings, rules = claim.findings, setting.rules
    findings.needs("start", "moves", "end")
    outline = _outline(sentences)
    outer = outer_variables(statement)
    domains = {**rules.domains, **outer}
    general = conj(inside(outer), inline(statement.assume))
    legal = conj(inline(rules.legal), general)
    reader = claim.reader.only(list(domains)).assuming(legal)
    invariant = reader.read(outline.invariant.text, outline.invariant.line)
    findings.right(outline.invariant.line)
    anywhere = Block(claim.links, findings, reader, "the proof", dict(domains), legal, TRUE)

    with findings.part("start"):
        values = {x.data: inline(value) for x, value in zip(rules.coordinates, setting.start, strict=True)}
        goal = inline(rules.at(invariant, setting.start))
        start = Block(claim.links, findings, reader.naming(values), "the start", dict(outer), general, goal)
        if outline.start is None:
            findings.missing("there is no `Start:`")
        first = prove_base(start, outline.start) if outline.start else None
    with findings.part("moves"):
        branches = tuple(
            Branch(move.name, move.choose, inline(move.when), inline(rules.after(move, invariant)))
            for move in rules.moves
        )
        moves = anywhere.within(invariant, goal=every(branches), branches=branches)
        kept = following.prove(following.about_moves(moves), outline.moves)
    with findings.part("end"):
        enough = _prove_end(anywhere, invariant, inline(condition_of(statement)), outline.end)
    if first is None or kept is None or enough is None:
        return None
    return setting.by_invariant(claim.context, statement, invariant, Known(first, kept, enough))


def _prove_end(anywhere: Block, invariant: Term, condition: Term, part: Part | None) -> Theorem | None:
    """That the invariant gives the condition. Or the lines may say that where the condition fails, so does it."""
    if part is None and not shapes.is_part_of(condition, invariant):
        anywhere.findings.missing("there is no `End:`, to show that the invariant gives the claim")
        return None
    end = replace(anywhere, what="the end", is_one_step_away=True)
    forwards = end.within(invariant, goal=condition)
    if part is None:
        return following.prove(forwards, [])
    end.findings.right(part.head.line)

    def holds(given: Term, goal: Term) -> bool:
        trial = Findings()
        following.prove(end.within(given, goal=goal, findings=trial), part.body)
        return trial.is_clean

    supposes = any(sentence.kind in ("assume", "case") for sentence in part.body[:1])
    if holds(invariant, condition) or not (supposes or holds(negate(condition), negate(invariant))):
        return following.prove(forwards, part.body)
    theorem = following.prove(end.within(negate(condition), goal=negate(invariant)), part.body)
    return theorem and end.context.glue(implies(forwards.given, condition), [theorem])
