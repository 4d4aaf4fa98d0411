"""Exercises on Lights Out. The draws are fixed for good: handed-out sheets depend on them."""

import re
from collections.abc import Iterable, Sequence

from algebra.errors import InputError
from algebra.games.lightsout import rules
from algebra.games.lightsout.puzzles import Grid
from algebra.source import quoted
from proofs.exercises.course import Lesson
from proofs.exercises.examples import ExampleExercise, Lookup, Need, Things
from proofs.exercises.marks import Exercise
from proofs.library.papers import SATO_MAEYAMA
from proofs.playing.draws import Draws
from proofs.topics.lightsout.play import read_light

_PRESS = "In Lights Out, a press flips a light and its neighbours above, below, left and right."
_USING = (rules.effects, rules.pattern, rules.numbers, rules.others, rules.grundy)


def _picture(grid: Grid, lights: Sequence[int]) -> str:
    rows = [lights[i : i + grid.columns] for i in range(0, grid.lights, grid.columns)]
    return "\n".join("    " + " ".join(map(str, row)) for row in rows)


def _lit_by(grid: Grid, presses: Iterable[int]) -> list[int]:
    flipped = [light for press in presses for light in grid.effects()[press]]
    return [flipped.count(light) % 2 for light in range(grid.lights)]


def _some(draws: Draws, grid: Grid, count: int) -> list[int]:
    left = list(range(grid.lights))
    return [left.pop(draws.below(len(left))) for _ in range(count)]


def _presses(grid: Grid, text: str) -> Things:
    """A board of presses, or a list of lights such as `(1, 2), (3, 3)`."""
    if re.fullmatch(r"(\([^()]*\)[,; ]*)+", text):
        pressed = [read_light(grid, pair) for pair in re.findall(r"\([^()]*\)", text)]
        return {"presses": [pressed.count(light) % 2 for light in range(grid.lights)]}
    signs = text.lower().translate(str.maketrans(".o#x", "0011", " ,[]"))
    rows = re.split("[/;]", signs.strip("/;"))
    shaped = list(map(len, rows)) in ([grid.columns] * grid.rows, [grid.lights])
    if not shaped or {*"".join(rows)} - {"0", "1"}:
        raise InputError(f"{quoted(text)} is not {grid.rows} rows of {grid.columns} zeros and ones")
    return {"presses": [int(sign) for sign in "".join(rows)]}


def _form(grid: Grid) -> str:
    example = "/".join(["1".ljust(grid.columns, "0"), *["0" * grid.columns] * (grid.rows - 1)])
    return f"the rows joined by /, with 1 for a press, such as {example}"


def _all_off(grid: Grid, board: Sequence[int], step: str, hint: str) -> Need:
    effects = f"effects(pattern(186), {grid.rows}, {grid.columns})"
    flips = f"sum(presses[j]*{effects}[j][i] for j in range({grid.lights}))"
    after = f"[({list(board)}[i] + {flips}) % 2 for i in range({grid.lights})]"

    def finding(at: Lookup) -> str:
        lit = at(after)
        return f"After your presses the light at {grid.place(lit.index(1))} is on:\n{_picture(grid, lit)}"

    return Need(step, f"sum({after}) == 0", finding, hint)


def solve(draws: Draws) -> Exercise:
    grid = Grid(3, 3)
    board = _lit_by(grid, draws.vary([0, 1, 2, 8], [_some(draws, grid, 4)]))
    hint = "Choose the presses of the top row. A light that is still on can then be put out only from the row below."
    return ExampleExercise(
        question=f"{_PRESS} Which presses turn off all of these lights? 1 is on.\n{_picture(grid, board)}",
        form=_form(grid),
        hint="The order of presses does not matter, and two presses of one light cancel.",
        given={"board": board},
        read=lambda text: _presses(grid, text),
        needs=[_all_off(grid, board, "every light ends off", hint)],
        using=_USING,
    )


def quiet(draws: Draws) -> Exercise:
    grid = Grid(*draws.vary((4, 4), [(2, 5), (5, 2), (3, 5), (5, 3), (2, 7), (7, 2), (4, 4)]))
    hint = "Each light must be flipped an even number of times. Choose the top row's presses; the others then follow."
    return ExampleExercise(
        question=f"{_PRESS} The board has {grid.rows} rows and {grid.columns} columns. Someone claims that pressing "
        "some of its lights, once each, always changes it. Give a counterexample.",
        form=_form(grid),
        hint="Start from a dark board, press something in the top row, and chase the lights downwards.",
        given={"rows": grid.rows, "columns": grid.columns},
        read=lambda text: _presses(grid, text),
        needs=[
            Need("the assumption", "1 in presses", lambda at: "You press nothing.", "Press at least one light."),
            _all_off(grid, [0] * grid.lights, "a dark board stays dark", hint),
        ],
        using=_USING,
    )


def duel(draws: Draws) -> Exercise:
    grid = Grid(3, 3)
    chosen = _some(draws, grid, 3)
    board, free = _lit_by(grid, chosen[:2]), sorted(chosen)
    effects = "numbers(effects(pattern(186), 3, 3))"
    after = f"numbers([{board}])[0] ^ {effects}[press[0]]"
    return ExampleExercise(
        question=f"{_PRESS} Two players press in turn, each light at most once. Whoever faces a dark board, or has no "
        "light left to press, loses. The lights not yet pressed are at (row, column) "
        f"{', '.join(str((light // 3 + 1, light % 3 + 1)) for light in free)}. It is your move on this board, where 1 "
        f"is on. Give a winning press.\n{_picture(grid, board)}",
        form="the light's row and then its column",
        hint="If nobody clears the board, who makes the last press?",
        given={"board": board, "unpressed": free},
        read=lambda text: {"press": [read_light(grid, text.removesuffix("."))]},
        needs=[
            Need(
                "a legal move", f"press[0] in {free}", lambda at: "That light is pressed already.", "Rows come first."
            ),
            Need(
                "a move to a losing position",
                f"grundy({after}, [{effects}[i] for i in {free} if i != press[0]]) == 0",
                lambda at: (
                    "The opponent then clears the board, at "
                    f"{grid.place(at(f'min(i for i in {free} if {effects}[i] == {after})'))}."
                ),
                "Do not leave a board that one of the other presses clears.",
            ),
        ],
        using=_USING,
    )


LESSONS = {
    "lights-solve": Lesson(solve, SATO_MAEYAMA, "presses add modulo 2"),
    "lights-quiet": Lesson(quiet, SATO_MAEYAMA, "presses that change nothing"),
    "lights-duel": Lesson(duel, SATO_MAEYAMA, "parity decides a game"),
}
