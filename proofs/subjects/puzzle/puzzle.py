"""A puzzle as its author gives it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from algebra.errors import IllPosed, InputError
from algebra.language.declarations import Declaration, declarations
from algebra.language.linking import Linker, visible
from algebra.language.reading import Expression, as_list, place
from algebra.language.scope import Scope
from algebra.terms.domains import Domain, inside
from algebra.terms.sorts import INT
from proofs import hooks
from proofs.claims.builtins import BUILT_IN
from proofs.claims.subject import Setting, Subject
from proofs.methods.context import Context
from proofs.subjects.examining import examine
from proofs.subjects.moves import Coordinates, Move
from proofs.subjects.puzzle.setting import ExaminedPuzzle, PuzzleSetting


class Puzzle(Subject):
    """A state of integers, a start, and moves as in a Game. A claim about it speaks of every state that can be reached.

    It is proved by an invariant, given or found, and refuted by a shortest way to a state where it fails.

    >>> from proofs import Claim, check
    >>> hops = Puzzle(state="x", start=0, moves=[Move(to="x + 6"), Move(to="x - 4")])
    >>> check(Claim(game=hops, unreachable="x == 7")).explanation
    ('every move keeps x % 2 == 0',)
    """

    shorthands = ("unreachable",)
    takes_invariant = True

    def __init__(
        self,
        *,
        state: str | Sequence[str] | Mapping[str, str],
        start: Expression | Sequence[Expression],
        moves: Move | Sequence[Move],
        parameters: str | Sequence[str] | Mapping[str, str] = (),
        where: Expression = True,
        name: str = "puzzle",
        using: Iterable[Declaration] = (),
    ) -> None:
        self.name = str(name)
        using, self.given_moves = declarations(using), as_list(moves)
        self.remake = partial(Puzzle, state=state, start=start, parameters=parameters, where=where, using=using)
        self.names = visible(using, BUILT_IN)
        with place("puzzle"):
            board = self.board = Coordinates(Linker(self.names), "state", state, parameters, where, Domain(INT))
            fixed = {parameter: board.domains[parameter] for parameter in board.parameters}
            self.start_terms = board.place_at("start", start, Scope().binding(board.parameters).assuming(inside(fixed)))
            self.rules = board.rules(self.given_moves)
            if self.rules.splits:
                raise InputError("a puzzle's moves cannot split, so `into` is for games only")
        self.draft = PuzzleSetting(board, self.rules, self.start_terms)

    def __repr__(self) -> str:
        return f"<puzzle {self.name!r}>"

    def _repr_html_(self) -> str:
        return hooks.notebook_html(self)

    def _setting(self, context: Context) -> Setting:
        setting = ExaminedPuzzle(self.board, self.rules, self.start_terms, examine(context, self.rules))
        if not self.board.parameters:
            setting.require_sound_at(context, {})
            if context.fails(setting.legal_start, {}):
                raise IllPosed("the start is not a legal state")
        return setting
