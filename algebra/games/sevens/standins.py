"""The fast solvers that stand behind the definitions in rules.py. They leave all but legal positions to the bodies."""

from functools import partial
from typing import Any

from algebra.games.sevens import reference
from algebra.games.sevens.positions import Position
from algebra.games.sevens.solver import Question
from algebra.games.sevens.views import Game
from algebra.limits import Deadline


def _answer(game: Game | None, arguments: tuple[Any, ...], deadline: Deadline) -> bool | None:
    position, goal = Position(*arguments[:3]), int(arguments[3])
    if not position.is_legal or not 1 <= goal <= len(position.hands):
        return None
    if game is None:
        return reference.rank(position, shown=True, deadline=deadline) <= goal
    return Question(position, goal, game, deadline).holds()


GAMES = {"secures": Game.FREE, "secures_preferring": Game.PREFERRING, "outruns": Game.LOOSE}

secures, secures_preferring, outruns = (partial(_answer, game) for game in GAMES.values())
secures_shown = partial(_answer, None)
