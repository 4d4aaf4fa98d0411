"""The argument about a puzzle: an invariant, at the start, after each move, and at the end."""

from collections.abc import Sequence
from dataclasses import replace

from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, implies
from algebra.terms.tree import Term
from proofs.kernel import Theorem
from proofs.statement import Statement
from proofs.subjects.puzzle.proving import Known
from proofs.subjects.puzzle.searching import outer_variables
from proofs.subjects.puzzle.setting import ExaminedPuzzle, condition_of
from proofs.written import following, shapes
from proofs.written.bases import prove_base
from proofs.written.blocks import Block, Branch
from proofs.written.sentences import Sentence, Unreadable, split


def about_a_puzzle(
    claim: Block, sentences: Sequence[Sentence], setting: ExaminedPuzzle, statement: Statement
) -> Theorem | None:
    """The statement's obligation."""
    findings, rules = claim.findings, setting.rules
    findings.needs("start", "moves", "end")
    leading, parts = split(sentences, "invariant", "section", "move")
    if leading or parts[0].head.kind != "invariant" or parts[0].body:
        line = (
            next(
                (each.line for each in [*leading, *parts[0].body] if parts[0].head.kind == "invariant" or leading), None
            )
            if parts
            else None
        )
        raise Unreadable(
            line or sentences[0].line,
            "a proof about a puzzle has `Invariant:`, `Start:`, each `Move NAME:`, and `End:`",
        )
    outer = outer_variables(statement)
    domains = {**rules.domains, **outer}
    general = conj(inside(outer), inline(statement.assume))
    legal = conj(inline(rules.legal), general)
    reader = claim.reader.only(list(domains)).assuming(legal)
    invariant = reader.read(parts[0].head.text, parts[0].head.line)
    findings.right(parts[0].head.line)
    named = {
        name: [part for part in parts if part.head.kind == "section" and part.head.text.lower() == name]
        for name in ("start", "end")
    }
    for part in parts[1:]:
        if part.head.kind != "move" and part not in [*named["start"][:1], *named["end"][:1]]:
            raise Unreadable(part.head.line, "this line has no place in the argument about a puzzle")

    def block(what: str, given: Term, goal: Term) -> Block:
        return Block(claim.links, findings, reader.assuming(given), what, dict(domains), given, goal)

    with findings.part("start"):
        start = replace(block("the start", general, inline(rules.at(invariant, setting.start))), domains=dict(outer))
        start.reader = start.reader.naming(
            {x.data: inline(value) for x, value in zip(rules.coordinates, setting.start, strict=True)}
        )
        if not named["start"]:
            findings.missing("there is no `Start:`")
        first = prove_base(start, named["start"][0]) if named["start"] else None
    with findings.part("moves"):
        branches = tuple(
            Branch(move.name, move.choose, inline(move.when), inline(rules.after(move, invariant)))
            for move in rules.moves
        )
        goal = conj(*[implies(branch.when, branch.conclusion) for branch in branches])
        moves = following.about_moves(replace(block("the proof", conj(legal, invariant), goal), branches=branches))
        said = [sentence for head, body in parts if head.kind == "move" for sentence in (head, *body)]
        kept = following.prove(moves, said)
    with findings.part("end"):
        condition = inline(condition_of(statement))
        end = block("the end", conj(legal, invariant), condition)
        end.is_one_step_away = bool(named["end"]) or shapes.is_part_of(condition, invariant)
        for part in named["end"]:
            findings.right(part.head.line)
        if end.is_one_step_away:
            enough = following.prove(end, named["end"][0].body if named["end"] else [])
        else:
            enough = None
            findings.missing("there is no `End:`, to show that the invariant gives the claim")
    if first is None or kept is None or enough is None:
        return None
    return setting.by_invariant(claim.context, statement, invariant, Known(first, kept, enough))
