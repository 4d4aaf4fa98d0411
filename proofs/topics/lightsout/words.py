"""The answers of Lights Out, in words and as drawn boards."""

from collections.abc import Sequence
from decimal import Decimal

from algebra.counts import counted
from algebra.games.lightsout.duel import Duel
from algebra.games.lightsout.puzzles import Graph, Grid, Puzzle
from algebra.games.lightsout.solver import Answer
from algebra.source import printable
from proofs.hooks import Summary
from proofs.render.columns import columns

_MOST_NUMBERED = 100  # lights, in a notebook
_LONGEST_COUNT = 10**24  # that is written out


def solution(puzzle: Puzzle, board: Sequence[int], answer: Answer) -> str:
    lines = _presses(puzzle, answer) if answer.witness is None else _reason(puzzle, board, answer.witness)
    method = "chasing the lights" if answer.method == "chasing" else "elimination on the whole matrix"
    return "\n".join([*lines, f"Found by {method} (engine: {answer.engine})."])


def verdict(puzzle: Puzzle, outcome: Duel) -> str:
    if outcome.press is None:
        advice = "the player to move loses"
    else:
        pattern, light = divmod(outcome.press, puzzle.lights)
        choice = f" with pattern {pattern + 1}" * (puzzle.buttons > puzzle.lights)
        advice = f"the player to move wins, by pressing {printable(puzzle.place(light))}{choice}"
    method = "the parity rule" if outcome.method == "rule" else "search"
    return f"Grundy value {outcome.grundy}: {advice}.\nFound by {method}."


def table(headings: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    cells = [headings, *[[("yes" if x else "no") if isinstance(x, bool) else str(x) for x in row] for row in rows]]
    return "\n".join(columns(cells))


def _presses(puzzle: Puzzle, answer: Answer) -> list[str]:
    presses = answer.presses or ()
    total, count = sum(presses), answer.solutions
    among = "the only solution" if count == 1 else f"one of {_count(count)} solutions"
    if not total:
        return [f"The board is dark already. Pressing nothing is {among}."]
    lines = [f"Solvable in {counted(total, 'press', 'presses')}: {among}."]
    if count > 1:
        lines.append("None is shorter." if answer.fewest else "There are too many to compare, so one may be shorter.")
    for number, start in enumerate(range(0, puzzle.buttons, puzzle.lights), 1):
        lines += [f"With pattern {number}:"] * (puzzle.buttons > puzzle.lights)
        lines += _marks(puzzle, presses[start : start + puzzle.lights])
    return lines


def _reason(puzzle: Puzzle, board: Sequence[int], weights: Sequence[int]) -> list[str]:
    total = sum(weight * state for weight, state in zip(weights, board, strict=True))
    texts = {state: (f" {state} ", f"[{state}]") for state in set(board)}
    drawn = [texts[state][weight > 0] for weight, state in zip(weights, board, strict=True)]
    if isinstance(puzzle, Graph):
        picture = [f"  {printable(str(node))}: {cell}" for node, cell in zip(puzzle.nodes, drawn, strict=True)]
    else:
        picture = _grid(puzzle, drawn, "")
    picture = [line.rstrip() for line in picture]
    if puzzle.states == 2:
        return [
            "No solution. Every press flips an even number of the lights in brackets,",
            f"and an odd number of them ({total:,}) {'is' if total == 1 else 'are'} on:",
            *picture,
        ]
    return [
        f"No solution. No press changes a weighted sum of the lights in brackets modulo {puzzle.states},",
        f"and here that sum is {total % puzzle.states}, not 0:",
        *picture,
        "The weights:",
        *_marks(puzzle, weights),
    ]


def _marks(puzzle: Puzzle, counts: Sequence[int]) -> list[str]:
    """A count for each light. On a graph, only those that are not zero."""
    if isinstance(puzzle, Grid):
        texts = {count: str(count) for count in set(counts)}  # a million lights share a few strings
        return _grid(puzzle, list(map(texts.__getitem__, counts)), " ")
    named = zip(puzzle.nodes, counts, strict=True)
    return [f"  {printable(str(node))}" + f": {count}" * (puzzle.states > 2) for node, count in named if count]


def _grid(grid: Grid, cells: list[str], between: str) -> list[str]:
    width = max(map(len, cells))
    if min(map(len, cells)) < width:
        cells = [cell.rjust(width) for cell in cells]
    return ["  " + between.join(cells[start : start + grid.columns]) for start in range(0, grid.lights, grid.columns)]


def _count(count: int) -> str:
    return f"{count:,}" if count < _LONGEST_COUNT else f"about {Decimal(count):.2e}"


def summary(answer: Answer) -> Summary:
    """An answer does not know the shape of its board, so lights go by their numbers."""

    def numbered(counts: Sequence[int]) -> str:
        marked = [
            f"{place}" + (f" (times {count})" if count > 1 else "") for place, count in enumerate(counts) if count
        ]
        more = f", and {len(marked) - _MOST_NUMBERED:,} more" if len(marked) > _MOST_NUMBERED else ""
        return f"{', '.join(marked[:_MOST_NUMBERED]) or 'none'}{more}"

    if answer.witness is not None:
        reason = "No press changes the sum of these lights, modulo the number of states, and it is not 0."
        return Summary("No solution", [f"{reason} Counted from 0, they are: {numbered(answer.witness)}."])
    presses = answer.presses or ()
    lines = [f"The buttons to press, counted from 0: {numbered(presses)}."]
    shortest = "None is shorter." if answer.fewest else "One may be shorter."
    lines.append(
        f"There are {_count(answer.solutions)} solutions. {shortest}"
        if answer.solutions > 1
        else "It is the only solution."
    )
    return Summary(f"Solvable in {counted(sum(presses), 'press', 'presses')}", lines)
