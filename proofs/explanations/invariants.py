"""A puzzle in words: what is claimed of it, the invariant that proves that, or the moves that refute it."""

from algebra.counts import counted
from algebra.rules.graph import position_text
from algebra.terms.domains import inside
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, Term, substitute, var
from algebra.terms.written import items_of
from proofs.composing.spelling import tidy
from proofs.explanations.credit import shown_by
from proofs.explanations.document import Block, Line, Strong, Table, bullets, paragraph
from proofs.explanations.games import board_and_moves, move_name, sentence
from proofs.explanations.strategies import Told
from proofs.explanations.study import Study
from proofs.explanations.wording import Words, declared, without
from proofs.kernel import Theorem
from proofs.statement import Statement
from proofs.subjects.puzzle.invariants import ENOUGH, listed_by
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.puzzle.setting import ExaminedPuzzle, condition_of

_LONGEST_INVARIANT = 120  # nodes


def puzzle_rules(puzzle: Puzzle) -> list[Block]:
    start = Words({}).position(puzzle.start_terms[: len(puzzle.board.position)])
    return [*board_and_moves(puzzle.board, puzzle.rules, "state"), paragraph("The puzzle starts at ", *start, ".")]


def puzzle_assumption(statement: Statement) -> Term:
    """That the start is legal is assumed too, which with its numbers put in is often as plain as `0 <= 3`."""
    return conj(*[part for part in conjuncts(statement.assume) if simplify(part) is not TRUE])


def puzzle_claim(statement: Statement) -> list[Block]:
    words, blocks = Words({}), list[Block]()
    if others := dict(list(statement.forall.items())[1:]):
        blocks.append(paragraph("Suppose that ", *declared(others), "."))
    if (assume := puzzle_assumption(statement)) is not TRUE:
        blocks += words.laid_out(["Suppose that "], assume)
    return blocks + words.laid_out(["In every state that can be reached from the start, "], condition_of(statement))


def invariant_argument(study: Study, theorem: Theorem) -> Told | None:
    puzzle, statement, words = study.setting, study.statement, study.words
    if not isinstance(puzzle, ExaminedPuzzle) or theorem not in study.arguments:
        return None
    argued = study.arguments[theorem]
    rules, enough = argued.rules, argued.shown[ENOUGH]
    given = inline(conj(inside(statement.forall), statement.assume))
    invariant = without(argued.region, conj(inline(rules.legal), given))
    first = study.established(given, puzzle.rules.at(invariant, puzzle.start))
    if first is None:
        return None
    shown = study.readable(invariant)
    short = words.size(shown) < _LONGEST_INVARIANT
    if invariant is TRUE:
        blocks: list[Block] = [paragraph("The invariant is just that the state is a legal one.")]
    elif lists := listed_by(invariant):
        count = counted(len(items_of(lists[0].body)[0]), "state")
        blocks = words.laid_out([f"A search finds {count} in all, and lists them. The invariant is that "], shown)
    elif short:
        blocks = words.laid_out(["The invariant is that "], shown)
    else:
        size = f"one of {len(shown.args):,} cases holds" if shown.op == "or" else "a certain condition holds"
        blocks = [paragraph(f"The invariant is that {size}. It is too long to show here.")]
    lines: list[Line] = []
    for move, proof in zip(rules.moves, argued.closed.theorems, strict=True):
        taken = {variable.data for variable in shown.free}
        unprimed = {k: var(name) for k in move.choose if (name := k.data.rstrip("'")) not in taken}
        after = tidy(substitute(rules.after(move, shown), unprimed))
        says = [" afterwards ", *words.say(after), "."] if 1 < words.size(after) < 50 else []
        lines.append([*move_name(move), ":", *says, " Shown by ", *shown_by(study, proof), "."])
    blocks += [
        paragraph(Strong("It holds at the start."), " This was shown by ", *shown_by(study, first), "."),
        paragraph(Strong("Every move keeps it."), " Suppose that it holds before the move."),
        *bullets(lines),
        paragraph(*sentence(enough.condition.says), " This was shown by ", *shown_by(study, *enough.theorems), "."),
        paragraph(argued.argument.ending),
    ]
    return Told([argued.argument.idea], True, blocks)


def way(study: Study, puzzle: ExaminedPuzzle, point: Point) -> list[Block]:
    route = puzzle.route(study.context, study.statement, point)
    if route is None:
        return []
    size = len(puzzle.board.position)
    heads: list[Line] = [["moves made"], study.words.position(puzzle.board.position)]
    rows: list[list[Line]] = [[[str(n)], [position_text(state[:size])]] for n, state in enumerate(route.states)]
    if moves := puzzle.moves_along(study.context, route.states):
        heads.append(["by the move"])
        rows = [[*row, [move]] for row, move in zip(rows, ["", *moves], strict=True)]
    rows = rows if len(rows) <= 40 else [*rows[:30], [["..."] for _ in heads], *rows[-5:]]
    which = "a shortest way" if route.is_shortest else "a way"
    return [paragraph(f"This is {which} from the start to a state where the claim fails."), Table(heads, rows)]
