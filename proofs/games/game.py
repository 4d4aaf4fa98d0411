"""A game as its author gives it."""

import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from algebra.definitions.declarations import Declaration, declarations
from algebra.definitions.linking import Linker, visible
from algebra.definitions.reading import Expression, as_list, as_mapping, as_name, place
from algebra.errors import InputError
from algebra.games import impartial
from algebra.terms.domains import NAT, inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj
from algebra.terms.scope import Scope
from algebra.terms.sorts import BOOL, INT
from algebra.terms.source import did_you_mean, plain, quoted
from algebra.terms.tree import Term, var
from proofs.builtins import BUILT_IN
from proofs.games.programs import programmed
from proofs.games.rules import well_formed
from proofs.games.setting import Played, Ruled
from proofs.methods.context import Context, Strategy
from proofs.subject import IllPosed, Setting, Subject

_PLAYS = ("normal", "misere")


@dataclass(frozen=True, kw_only=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may move to the position `to`."""

    to: Expression | Sequence[Expression]
    choose: str | Sequence[str] = ()
    when: Expression = True
    name: str = ""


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
        self._names = BUILT_IN | visible(declarations(using))
        self._linker = Linker(self._names)
        with place("game"):
            if (moves is None) == (options is None) or not (options is None or callable(options)):
                raise InputError("it needs either `moves`, or a function as `options`")
            with place("position"):
                self._position = _variables(position, [])
                if not self._position:
                    raise InputError("at least one name is needed")
            with place("parameters"):
                coordinates = self._position + _variables(parameters, self._position)
            naturals = inside(dict.fromkeys(coordinates, NAT))
            scope = Scope().binding(coordinates).assuming(naturals)
            self._where = self._linker.read("where", where, scope, BOOL)
            scope = scope.assuming(self._where)
            self._decreases = tuple(self._linker.read("decreases", part, scope, INT) for part in as_list(decreases))
            read = [self._move(number, move, coordinates, scope) for number, move in enumerate(as_list(moves), 1)]
            self._rules = impartial.Rules(tuple(coordinates), conj(naturals, self._where), tuple(read), _misere(play))
        self._options = options
        self._examined: Played | IllPosed | None = None
        names = {
            n: impartial.opaque_function(n, self._rules)(*coordinates) for n in impartial.outcome_names(self._rules)
        }
        self._draft = Setting(dict.fromkeys(coordinates, NAT), self._where, names)

    def __repr__(self) -> str:
        return f"<game {self.name!r}>"

    def _move(self, number: int, move: Move, coordinates: list[Term], scope: Scope) -> impartial.Move:
        if not isinstance(move, Move):
            raise InputError(f"moves: {quoted(move)} is not a Move")
        name = str(move.name or number)
        with place(f"move {quoted(name)}"):
            with place("choose"):
                choose = _variables(move.choose, coordinates)
            when = self._linker.read("when", move.when, scope := scope.binding(choose), BOOL)
            if len(written := as_list(move.to)) != len(self._position):
                names = ", ".join(variable.data for variable in self._position)
                raise InputError(f"it needs one expression for each of {names}, but has {len(written)}")._within("to")
            to = [self._linker.read("to", part, scope.assuming(when), INT) for part in written]
        return impartial.Move(name, tuple(choose), when, (*to, *coordinates[len(to) :]))

    def _examine(self, context: Context) -> Played:
        if self._examined is None:
            try:
                if self._options:
                    self._examined = programmed(self._rules, self._where, len(self._position), self._options)
                else:
                    self._examined = Ruled(well_formed(context, self._rules, self._where, self._decreases), self._where)
            except IllPosed as error:
                self._examined = error
        if isinstance(self._examined, IllPosed):
            raise self._examined
        return self._examined

    def _strategy(self, written: Sequence[Any], read: Callable[[str, Any], Term]) -> Strategy:
        moves, result = self._rules.moves, []
        for table in written:
            values = dict(as_mapping(table, '{ move = "take", k = "n % 3" }'))
            name = values.pop("move", None)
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


def _variables(written: Any, taken: list[Term]) -> list[Term]:
    parts = [
        part for item in as_list(written) for part in (plain(item).split(",") if isinstance(item, str) else [item])
    ]
    found: list[Term] = []
    for variable in [var(as_name(part)) for part in parts]:
        if variable in found or variable in taken or variable.data in ("losing", "grundy"):
            raise InputError(f"the name `{variable.data}` is taken")
        found.append(variable)
    return found


def _misere(play: Any) -> bool:
    word = unicodedata.normalize("NFKD", str(play)).encode("ascii", "ignore").decode().strip().lower()
    if word not in _PLAYS:
        raise InputError(f"{quoted(play)} is neither `normal` nor `misere`.{did_you_mean(word, _PLAYS)}")._within(
            "play"
        )
    return word == "misere"
