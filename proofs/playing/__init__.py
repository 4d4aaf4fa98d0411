"""Play the papers' games, or any game file, against perfect play. See docs/exercises.md.

>>> from proofs import playing
>>> match = playing.play("nim", start=[1, 2])
>>> match.send("take 2 from B")[:2]
['1. you: take 2 from B', '2. machine: take 1 from A']
>>> match.send("why")[0]
'Move 1 (take 2 from B) was a mistake. After it, the machine can force a win.'
"""

import inspect
import os
from functools import partial
from typing import Any

from algebra.errors import Endless, IllPosed, InputError, OutOfTime, TooHard
from algebra.limits import Deadline, deep_stack, positive_seconds
from algebra.source import did_you_mean, plain, quoted
from proofs.catalogue import playable_games
from proofs.playing.match import Match
from proofs.subjects.game.game import Game
from proofs.subjects.puzzle.puzzle import Puzzle

__all__ = ["GAMES", "Match", "play"]

MOVE_SECONDS = 60.0

_DECLARED = playable_games("games")
GAMES = {name: game.about for name, game in _DECLARED.items()}


def play(game: Game | Puzzle | str | os.PathLike[str], *, timeout: float = MOVE_SECONDS, **options: Any) -> Match:
    """Start a match. `game` is one of GAMES, a Game, a Puzzle, or a file's path; the options are the command's.

    A puzzle also takes `goal`, a condition on its state.

    `timeout` is the seconds that the solver may take for one move. Raises InputError if the game cannot be played.
    """
    deadline = Deadline(timeout := positive_seconds(timeout))
    if isinstance(game, str) and (name := plain(game).lower().replace("-", "")) in _DECLARED:
        make = partial(_DECLARED[name].playable.load(), deadline)
    else:
        from proofs.files.problems import game_of, load
        from proofs.playing.puzzles import RuledPuzzle
        from proofs.playing.ruled import RuledGame
        from proofs.playing.scored import ScoredGame

        if isinstance(game, str) and not os.path.exists(game) and not {".", "/", os.sep} & {*game}:
            advice = did_you_mean(game, GAMES) or f" The games: {', '.join(GAMES)}."
            raise InputError(f"there is no game or file {quoted(game)}.{advice}")
        problem = load(game) if isinstance(game, str | os.PathLike) else None
        subject = problem.game if problem else game
        if isinstance(subject, Puzzle):
            name, make = subject.name, partial(RuledPuzzle, deadline, subject, problem.claims if problem else ())
        elif problem and not isinstance(subject, Game):
            raise InputError(f"{problem.name}: it has no [game] or [puzzle]")
        else:
            ruled = game_of(subject)  # type: ignore[arg-type]  # it refuses anything else
            name, make = ruled.name, partial(RuledGame if ruled.valuation.standings else ScoredGame, deadline, ruled)
    known = inspect.signature(make).parameters
    if unknown := [option for option in options if option not in known]:
        raise InputError(f"{quoted(name)} has no option {quoted(unknown[0])}; it has {', '.join(known)}")
    try:
        with deep_stack():
            return Match(make(**options), timeout)
    except (IllPosed, TooHard, Endless) as error:
        raise InputError(f"game {quoted(name)}: {error}") from None
    except OutOfTime:
        raise InputError(
            f"game {quoted(name)}: it was not solved in {timeout:g} s; start smaller, or allow a longer timeout"
        ) from None
