"""What a chapter opens with, given only its claims. The data comes from the rules; the scripts only show it."""

from collections.abc import Sequence
from typing import Any

from algebra.language.declarations import Declaration
from algebra.language.linking import Linker, visible
from algebra.language.scope import Scope
from algebra.terms.evaluate import Evaluator
from proofs.claims.result import Result
from proofs.pages import boards, scoreboards, trials
from proofs.subjects.game.game import Game
from proofs.subjects.puzzle.puzzle import Puzzle

Data = dict[str, Any]  # for a toy's template. What is under "toy" goes on to its script
Toy = tuple[str, Data]  # with the name of that template. A topic's is `NAME/toy.html`

NOTHING: Toy = ("", {})


def of_numbers(subject: object, results: Sequence[Result], timeout: float) -> Toy:
    tried = trials.trials(results)
    return ("toys/trials.html", tried) if tried["toy"] else NOTHING


def of_game(game: Game, results: Sequence[Result], timeout: float) -> Toy:
    if not game.valuation.standings:
        return "toys/points.html", scoreboards.scoreboard(game, timeout)
    return "toys/game.html", boards.page_of(game, timeout)


def of_puzzle(puzzle: Puzzle, results: Sequence[Result], timeout: float) -> Toy:
    return "toys/puzzle.html", boards.walk(puzzle, timeout)


def evaluated(expression: str, using: Sequence[Declaration] = ()) -> Any:
    """For a toy's data that the language can state."""
    return Evaluator().value(Linker(visible(using)).read("book", expression, Scope(), None))
