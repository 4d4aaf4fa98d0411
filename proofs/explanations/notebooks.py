"""How the package's answers display themselves in Jupyter."""

from collections import Counter
from collections.abc import Iterable
from functools import singledispatch
from html import escape
from itertools import groupby, islice
from typing import Any

from algebra.errors import InputError
from algebra.limits import deep_stack
from algebra.rules.valuations.impartial import Row
from algebra.terms.text import point_text, value_text
from algebra.terms.tree import var
from proofs.claims.claim import Claim
from proofs.claims.describing import details, one_line
from proofs.claims.marking import Marking
from proofs.claims.result import Result
from proofs.explanations import document
from proofs.explanations.accounts import account
from proofs.explanations.document import Block, Code, Line, Math, Section, Strong, cells, displayed, paragraph
from proofs.explanations.formats.html import embedded
from proofs.explanations.games import rules_in_words
from proofs.explanations.invariants import puzzle_rules
from proofs.explanations.statements import statement_line
from proofs.explanations.written import MARKED_PROOF, coded, marked
from proofs.files.tables import table
from proofs.heaps import Comparison, Period
from proofs.hooks import Listing, Summary
from proofs.render import heaps, payoffs, sides
from proofs.subjects.game.game import Game
from proofs.subjects.game.tables import ScoreTable, Table, axes, legend, number_in, standing_in
from proofs.subjects.puzzle.puzzle import Puzzle

_ROWS = 40
_GRID = 30  # rows and columns
_STRIP = 24  # columns, for a table with one coordinate
_LIST_SIZE = 5  # there are 32 lists of naturals up to this size, which fit in the rows
_TABLE_SECONDS = 5


@singledispatch
def notebook_html(shown: object) -> str:
    raise TypeError(f"a notebook cannot show a {type(shown).__name__}")


@notebook_html.register
def _result_html(result: Result) -> str:
    """The verdict, with the explanation folded beneath it."""
    with deep_stack():
        elsewhere = {result.title, *(result.proof.findings() if result.proof else ())}
        findings = [[line.strip()] for kind, line in details(result) if kind != "statement" and line not in elsewhere]
        told = [part for part in account(result, None).blocks if getattr(part, "title", None) != MARKED_PROOF]
        return embedded(
            [
                paragraph(Strong(result.verdict), " ", Code(result.id), f": {result.title}" * bool(result.title)),
                displayed(*statement_line(result)),
                *document.bullets(list(finding) for finding in findings),
                *(marked(result.proof) if result.proof else []),
                Section("Explanation", told, folded=True),
            ]
        )


@notebook_html.register
def _marking_html(marking: Marking) -> str:
    return embedded(marked(marking))


@notebook_html.register
def _claim_html(claim: Claim) -> str:
    with deep_stack():
        return embedded([paragraph(Strong("not checked yet"), " ", Code(claim.name)), displayed(Code(str(claim)))])


@notebook_html.register
def _summary_html(summary: Summary) -> str:
    title = embedded([paragraph(Strong(summary.title))])
    folds = [
        f"<details><summary>{escape(heading)}</summary>{_part(part)}</details>"
        for heading, part in summary.folded.items()
        if part is not None
    ]
    return "\n".join([title, _text(summary.lines), *map(_part, summary.parts), *folds])


def _part(part: Any) -> str:
    return part._repr_html_() if hasattr(part, "_repr_html_") else _text([str(part)])


def _text(lines: Iterable[str]) -> str:
    shown, split = [], [one_line(part) for line in lines for part in line.split("\n")]
    for is_spaced, run in groupby(split, key=lambda line: line.startswith(" ") or "  " in line):
        if is_spaced:
            shown.append("<pre>{}</pre>".format(escape("\n".join(run))))
        else:
            shown.append(embedded([paragraph(*coded(line)) for line in run if line]))
    return "\n".join(shown)


@notebook_html.register(Listing)
def _listing_html(items: Listing[Any]) -> str:
    if not items:
        return _text(["Nothing."])
    if all(isinstance(item, str) for item in items):
        return _text(items)
    if all(isinstance(item, Result) for item in items):
        return _results_html(items)
    more = [f"Only the first {_ROWS} of {len(items):,} are shown."] if len(items) > _ROWS else []
    return "\n".join([*map(_part, items[:_ROWS]), _text(more)])


def _results_html(results: list[Result]) -> str:
    """A row for each, without the explanations, which take time."""

    def row(result: Result) -> list[Line]:
        verdict: Line = [Strong(result.verdict)] if result.status else [result.verdict]
        if result.verdict == result.expected != "proved":
            verdict.append(", as expected")
        if result.proof:
            verdict.append(f"; the written proof is {result.proof.status}")
        found = point_text(result.counterexample, "at ") if result.counterexample else result.reason or result.bound
        return [verdict, [Code(result.id)], [result.title or Code(result.statement)], [found or ""]]

    shown = results if len(results) <= _ROWS else sorted(results, key=lambda result: not result.status)[:_ROWS]
    tally = ", ".join(f"{count:,} {verdict}" for verdict, count in Counter(each.verdict for each in results).items())
    more = f" Only {_ROWS} are shown, with any that are not as expected first." if len(results) > _ROWS else ""
    rows = document.Table(cells(["verdict", "id", "claim", ""]), list(map(row, shown)))
    return embedded([rows, paragraph(f"{tally}.{more} An item of this list displays its explanation.")])


@notebook_html.register
def _period_html(found: Period | Comparison) -> str:
    title, *lines = heaps.period_lines(found) if isinstance(found, Period) else heaps.comparison_lines(found)
    return notebook_html(Summary(title, [f"  {line}" for line in lines], [found.result]))


@notebook_html.register
def _game_html(game: Game) -> str:
    """Its rules, and its first positions."""
    upto = {1: 12, 2: 8, 3: 2}.get(len(game.rules.coordinates), 1)
    if game.rules.has_lists:
        upto = min(upto, _LIST_SIZE)
    try:
        values = _table(table(game, upto, timeout=_TABLE_SECONDS))
    except InputError as error:
        values = [paragraph(f"There is no table of its positions: {error}")]
    with deep_stack():
        return embedded([Section(game.name, [*rules_in_words(game, game.valuation.quantities), *values])])


@notebook_html.register
def _puzzle_html(puzzle: Puzzle) -> str:
    with deep_stack():
        return embedded([Section(puzzle.name, puzzle_rules(puzzle))])


@notebook_html.register
def _table_html(values: Table) -> str:
    return embedded(_table(values))


def _mark(values: Table, row: Row) -> Line:
    number, standing = number_in(values, row), standing_in(values, row)
    if number is not None:
        return [str(number)]
    return [Strong(standing.letter) if standing is values.valuation.standings[0] else standing.letter]


def _score_table(values: ScoreTable) -> list[Block]:
    sheet = payoffs.Sheet(values)
    rows = list(islice(sheet.rows(), _ROWS + 1))
    more = "" if len(rows) <= _ROWS else f" Only the first of the {len(values):,} positions are shown."
    return [
        document.Table(cells(sheet.heads), [cells(row) for row in rows[:_ROWS]]),
        paragraph(" ".join(sheet.notes()), more),
    ]


def _sides_table(values: Table) -> list[Block]:
    rows = [cells(sides.cells(values, row)) for row in islice(values, _ROWS)]
    more = "" if len(values) <= _ROWS else f" Only the first of the {len(values):,} positions are shown."
    notes = " ".join(f"{note[0].upper()}{note[1:]}." for note in sides.notes(values))
    return [document.Table(cells(sides.heads(values)), rows), paragraph(notes, more)]


def _table(values: Table) -> list[Block]:
    """A strip or a grid where one or two coordinates vary, and otherwise a row for each position."""
    if isinstance(values, ScoreTable):
        return _score_table(values)
    if values.has_sides:
        return _sides_table(values)
    names: list[Line] = [[Math(var(name))] for name in values.coordinates]
    spans, varying = values.spans, axes(values)

    def at(changes: dict[int, int]) -> Line:
        try:
            return _mark(values, values[tuple(changes.get(i, span[0]) for i, span in enumerate(spans))])
        except KeyError:  # not a legal position
            return []

    if len(varying) == 1:
        across, whole = spans[varying[0]][:_STRIP], len(spans[varying[0]]) <= _STRIP
        header: list[Line] = [names[varying[0]], *cells(across)]
        rows: list[list[Line]] = [[["value"], *[at({varying[0]: x}) for x in across]]]
    elif len(varying) == 2:
        (i, j), whole = varying, all(len(span) <= _GRID for span in spans)
        header = [[*names[i], " ↓ ", *names[j], " →"], *cells(spans[j][:_GRID])]
        rows = [[[str(x)], *[at({i: x, j: y}) for y in spans[j][:_GRID]]] for x in spans[i][:_GRID]]
    else:
        header, whole = [*names, ["value"]], len(values) <= _ROWS
        rows = [[*cells(map(value_text, row.position)), _mark(values, row)] for row in islice(values, _ROWS)]
    worst, signs = values.valuation.standings[0], legend(values.valuation, lambda standing: standing.letter)
    named = zip(values.coordinates, spans, strict=True)
    fixed = [f" Here {name} is {value_text(span[0])}." for name, span in named if len(span) == 1]
    more = "" if whole else f" Only the first of the {len(values):,} positions are shown."
    return [
        document.Table(header, rows),
        paragraph(Strong(worst.letter), f"{signs}.", *fixed, more),
    ]
