"""A game as its author gives it."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from algebra.errors import InputError
from algebra.language.declarations import Declaration, declarations
from algebra.language.linking import Linker, visible
from algebra.language.reading import Expression, as_list, as_mapping, as_name, place
from algebra.rules import graph
from algebra.source import did_you_mean, quoted
from algebra.terms.domains import NAT
from algebra.terms.functions import inline
from algebra.terms.sorts import INT
from algebra.terms.tree import Term
from proofs import hooks
from proofs.claims.builtins import BUILT_IN
from proofs.claims.subject import Setting, Subject
from proofs.methods.context import Context, Strategy
from proofs.subjects.examining import Examiner
from proofs.subjects.game.programs import programmed
from proofs.subjects.game.rules import well_formed
from proofs.subjects.game.setting import Played, Ruled
from proofs.subjects.moves import Board, Move

_PLAYS = ("normal", "misere")


class Game(Subject):
    """Two players take turns and have the same moves. In normal play, one who cannot move loses; in misere, wins.

    A position is a tuple of natural numbers that satisfies `where`. `parameters` are more of them, which no move
    changes. In place of `moves`, `options` may be a Python function from a position and the parameters to the
    positions that follow; claims about such a game can be refuted or checked, but never proved.

    >>> take = Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k")
    >>> game = Game(position="n", moves=[take])
    """

    def __init__(
        self,
        *,
        position: str | Sequence[str],
        moves: Move | Sequence[Move] | None = None,
        options: Callable[..., Iterable[Any]] | None = None,
        parameters: str | Sequence[str] = (),
        where: Expression = True,
        play: str = "normal",
        decreases: Expression | Sequence[Expression] = (),
        name: str = "game",
        using: Iterable[Declaration] = (),
    ) -> None:
        self.name = str(name)
        using, self.given_moves = declarations(using), as_list(moves)
        given = {"position": position, "parameters": parameters, "where": where, "play": play, "decreases": decreases}
        self.remake = partial(Game, **given, name=name, using=using)
        self.names = visible(using, BUILT_IN)
        self._linker = Linker(self.names)
        with place("game"):
            if (moves is None) == (options is None) or not (options is None or callable(options)):
                raise InputError("it needs either `moves`, or a function as `options`")
            board = self.board = Board(self._linker, "position", position, parameters, where, NAT)
            self._decreases = [self._linker.read("decreases", part, board.scope, INT) for part in as_list(decreases)]
            self.rules = board.rules(self.given_moves, _misere(play))
        self.given_options = options
        outcomes = [graph.opaque_function(name, self.rules) for name in graph.outcome_names(self.rules)]
        self.shorthands = graph.outcome_names(self.rules)
        self.draft = Setting(board.domains, board.where, {f.name: f(*board.domains) for f in outcomes})

    def __repr__(self) -> str:
        return f"<game {self.name!r}>"

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def _setting(self, context: Context) -> Played:
        board = self.board
        if self.given_options:
            return programmed(self.rules, board.where, len(board.position), self.given_options)
        return Ruled(well_formed(Examiner(context, self.rules, board), self._decreases), board.where)

    def read_strategy(self, written: Sequence[Any], read: Callable[[str, Any], Term]) -> Strategy:
        moves, result = self.rules.moves, []
        for table in written:
            values = dict(as_mapping(table, '{ move = "take", k = "n % 3" }'))
            chosen = {k.data for move in moves for k in move.choose}
            keys = [key for key in values if key == "move" or (str(key).lower() == "move" and key not in chosen)]
            name = values.pop(keys[0]) if keys else None
            numbers = [i for i, move in enumerate(moves) if name is None or str(name) in (move.name, str(i + 1))]
            if not numbers:
                raise InputError(f"there is no move {quoted(name)}.{did_you_mean(str(name), [m.name for m in moves])}")
            fitting = [i for i in numbers if {k.data for k in moves[i].choose} == set(map(as_name, values))]
            if not fitting:
                needed = ", ".join(k.data for k in moves[numbers[0]].choose) or "nothing"
                raise InputError(f"move {quoted(moves[numbers[0]].name)} needs values for {needed}")
            terms = {as_name(key): inline(read(str(key), value)) for key, value in values.items()}
            result += [(i, tuple(terms[k.data] for k in moves[i].choose)) for i in fitting]
        return tuple(result)


def _misere(play: Any) -> bool:
    word = unicodedata.normalize("NFKD", str(play)).encode("ascii", "ignore").decode().strip().lower()
    if word not in _PLAYS:
        raise InputError(f"{quoted(play)} is neither `normal` nor `misere`.{did_you_mean(word, _PLAYS)}").within("play")
    return word == "misere"
