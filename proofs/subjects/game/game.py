"""A game as its author gives it."""

import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from algebra.counts import require_between
from algebra.errors import InputError
from algebra.language.declarations import Declaration, declarations
from algebra.language.linking import Linker, visible
from algebra.language.reading import Expression, as_list, as_mapping, as_name, as_whole, place
from algebra.rules.graph import Rules
from algebra.rules.sums import Sums
from algebra.rules.valuations import VALUATIONS, valuation_of
from algebra.rules.valuations.score import MOST_PLAYERS, Score
from algebra.rules.valuations.sides import EQUALS
from algebra.rules.valuations.valuation import OfOptions
from algebra.rules.valued import ValuedGame, unexamined_game
from algebra.source import did_you_mean, plain, quoted
from algebra.terms.domains import NAT
from algebra.terms.functions import inline
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, substitute
from proofs import hooks
from proofs.claims.builtins import BUILT_IN
from proofs.claims.claim import VALUE_KEYS
from proofs.claims.subject import Subject
from proofs.methods.context import Context, NamedMove, Strategy
from proofs.subjects.examining import examine
from proofs.subjects.game.programs import programmed
from proofs.subjects.game.setting import ExaminedGame, GameSetting
from proofs.subjects.game.warnings import wrong_measure
from proofs.subjects.moves import Coordinates, Move

_MOST_HINTED = 1_000  # moves, by one table of a strategy


class Game(Subject):
    """Two players take turns. In normal play, one who cannot move loses; in misere, wins.

    They have the same moves, but for those that are `by` Left or Right alone. Play must end, unless there are `draws`.

    A position is a tuple of natural numbers that satisfies `where`. `parameters` are more of them, which no move
    changes. In place of `moves`, `options` may be a Python function from a position and the parameters to the
    positions that follow; claims about such a game can be refuted or checked, but never proved.

    With `play="score"`, the `players` take turns to gain points, and play stops where there is no move.

    >>> take = Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k")
    >>> game = Game(position="n", moves=[take])
    """

    def __init__(
        self,
        *,
        position: str | Sequence[str] | Mapping[str, str],
        moves: Move | Sequence[Move] | None = None,
        options: Callable[..., Iterable[Any]] | None = None,
        parameters: str | Sequence[str] | Mapping[str, str] = (),
        where: Expression = True,
        play: str = "normal",
        decreases: Expression | Sequence[Expression] = (),
        name: str = "game",
        using: Iterable[Declaration] = (),
        players: int = 2,
        draws: bool = False,
    ) -> None:
        self.name = str(name)
        using, self.given_moves = declarations(using), as_list(moves)
        given = {"position": position, "parameters": parameters, "where": where, "play": play, "decreases": decreases}
        self.remake = partial(Game, **given, name=name, using=using, players=players, draws=draws)
        self.names = visible(using, BUILT_IN)
        self._linker = Linker(self.names)
        with place("game"):
            if (moves is None) == (options is None) or not (options is None or callable(options)):
                raise InputError("it needs either `moves`, or a function as `options`")
            board = self.board = Coordinates(self._linker, "position", position, parameters, where, NAT)
            self._decreases = [self._linker.read("decreases", part, board.scope, INT) for part in as_list(decreases)]
            kind = _kind_of_play(play)
            self.rules = board.rules(self.given_moves, _players(players, kind))
            self.valuation = valuation_of(kind, self.rules, _has_draws(draws, self.rules, options))
            self._require_supported(options)
            if self.rules.splits:
                Sums(self.rules)  # which refuses what cannot be listed side by side
        self.given_options = options
        self.shorthands = [quantity.name for quantity in self.valuation.quantities if not quantity.index]
        self.shorthands += VALUE_KEYS if EQUALS in self.valuation.quantities else ()
        is_plain = self.valuation.must_end and not self.rules.splits and not self.rules.is_partizan
        draft = unexamined_game(self.rules, self.valuation, has_lengths=options is None and is_plain)
        self.draft: GameSetting = GameSetting(draft, len(board.position))

    def _require_supported(self, options: object) -> None:
        names = {variable.data for variable in self.rules.variables}
        for quantity in self.valuation.quantities:
            if quantity.name in names:
                raise InputError(f"the name `{quantity.name}` is taken")
            if options is not None and not isinstance(quantity, OfOptions):
                raise InputError(f"a function as `options` is not supported in {self.valuation.play} play")

    def __repr__(self) -> str:
        return f"<game {self.name!r}>"

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def _setting(self, context: Context) -> GameSetting:
        size = len(self.board.position)
        if self.given_options:
            return programmed(self.rules, self.valuation, size, self.given_options)
        examined = examine(context, self.rules, self._decreases if self.valuation.must_end else None)
        return ExaminedGame(context, self.rules, self.valuation, size, examined, tuple(map(inline, self._decreases)))

    def valued(self, context: Context) -> ValuedGame:
        """The game with its values, once the rules are seen to be well formed. Raises IllPosed otherwise."""
        setting = self.examine(context)
        assert isinstance(setting, GameSetting)
        return setting.game

    def wrong_hints(self, context: Context) -> Iterator[str]:
        examined, measure = vars(self).get("_examined", [None])[0], tuple(map(inline, self._decreases))
        is_proved = isinstance(examined, GameSetting) and examined.game.rules.measure == measure
        if measure and self.valuation.must_end and not is_proved:
            yield from wrong_measure(context, self.rules, measure)

    def read_strategy(self, written: Sequence[Any], read: Callable[[str, Any], Term]) -> Strategy:
        return tuple(move for table in written for move in self._hinted_moves(table, read))

    def _hinted_moves(self, table: Any, read: Callable[[str, Any], Term]) -> list[NamedMove]:
        """One table of a strategy stands for each move that has its name, if it gives one, and just its choices."""
        moves, values = self.rules.moves, dict(as_mapping(table, '{ move = "take", k = "n % 3" }'))
        choices = {k.data for move in moves for k in move.choose}
        keys = [key for key in values if key == "move" or (str(key).lower() == "move" and key not in choices)]
        name = values.pop(keys[0]) if keys else None
        numbers = [i for i, move in enumerate(moves) if name is None or str(name) in (move.name, str(move.number))]
        if not numbers:
            raise InputError(f"there is no move {quoted(name)}.{did_you_mean(str(name), [m.name for m in moves])}")
        fitting = [i for i in numbers if {k.data for k in moves[i].choose} == set(map(as_name, values))]
        if not fitting:
            needed = ", ".join(k.data for k in moves[numbers[0]].choose) or "nothing"
            raise InputError(f"move {quoted(moves[numbers[0]].name)} needs values for {needed}")
        terms = {as_name(key): inline(read(str(key), value)) for key, value in values.items()}
        originals = [i for i in fitting if i == 0 or moves[i - 1].number != moves[i].number]
        return self._with_copies([NamedMove(i, tuple(terms[k.data] for k in moves[i].choose)) for i in originals])

    def _with_copies(self, hinted: list[NamedMove]) -> list[NamedMove]:
        """A hint speaks of a move as it is written. With `for_each`, it is renamed along with the move."""
        moves = self.rules.moves
        for number, choices in hinted:
            for twin, renaming in self.board.twins[number]:
                coordinates = {x: y for x, y in renaming.items() if x in self.rules.domains}
                values = {renaming[k]: substitute(v, coordinates) for k, v in moves[number].chosen(choices).items()}
                named = NamedMove(twin, tuple(values[k] for k in moves[twin].choose))
                if named not in hinted:
                    hinted.append(named)
            if len(hinted) > _MOST_HINTED:
                raise InputError(f"with `for_each` it stands for too many moves; the limit is {_MOST_HINTED:,}")
        return hinted


def _kind_of_play(play: Any) -> str:
    word = unicodedata.normalize("NFKD", str(play)).encode("ascii", "ignore").decode().strip().lower()
    if word not in VALUATIONS:
        kinds = " nor ".join(f"`{kind}`" for kind in VALUATIONS)
        raise InputError(f"{quoted(play)} is neither {kinds}.{did_you_mean(word, VALUATIONS)}").within("play")
    return word


def _has_draws(draws: object, rules: Rules, options: object) -> bool:
    with place("draws"):
        word = plain(str(draws)).strip().lower()
        if word not in ("true", "false"):
            raise InputError(f"{quoted(draws)} is neither `true` nor `false`")
        if word == "true" and rules.players:
            raise InputError("this needs a game in normal or misere play")
        if word == "true" and (rules.splits or options is not None):
            raise InputError("they are not supported where moves split, or are given by a function")
        return word == "true"


def _players(players: object, kind: str) -> int:
    """Their number, if they play for points."""
    count = require_between("players", as_whole(players), 1, MOST_PLAYERS)
    if kind == Score.play:
        return count
    if count != 2:
        raise InputError(f'{kind} play is for two; other numbers need `play = "score"`').within("players")
    return 0
