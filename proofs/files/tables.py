"""The table of a game, or of the game in a problem file."""

import os
from collections.abc import Mapping

from algebra.limits import TABLE_SECONDS
from proofs.files.problems import game_of
from proofs.subjects.game.game import Game
from proofs.subjects.game.tables import Table, tabulate


def table(
    game: Game | str | os.PathLike[str],
    upto: int,
    *,
    fixed: Mapping[str, object] | None = None,
    timeout: float = TABLE_SECONDS,
) -> Table:
    """The values of the positions whose coordinates are all at most `upto`, but for those that are `fixed`.

    A real parameter is fixed exactly, as "1/6" or 0.25. In play for points one may be left open, and the values are
    then functions of it.

    `game` may be the path of a problem file. Raises InputError if the game is ill formed or the table out of reach.

    >>> from proofs import Game, Move
    >>> game = Game(position="n", moves=Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k"))
    >>> [row.grundy for row in table(game, 6)]
    [0, 1, 2, 0, 1, 2, 0]
    """
    return tabulate(game_of(game), upto, fixed or {}, timeout)
