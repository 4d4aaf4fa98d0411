"""A puzzle as its author gives it."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from algebra.errors import IllPosed, InputError, TooHard
from algebra.language.declarations import Declaration, declarations
from algebra.language.linking import Linker, visible
from algebra.language.reading import Expression, as_list, place
from algebra.language.scope import Scope
from algebra.rules.boards import board_of
from algebra.terms.domains import Domain, inside
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE
from proofs import hooks
from proofs.claims.builtins import BUILT_IN
from proofs.claims.subject import Setting, Subject
from proofs.methods.context import Context
from proofs.methods.definitions import admit
from proofs.subjects.examining import examine
from proofs.subjects.moves import Coordinates, Move
from proofs.subjects.puzzle.cells import examine_board, require_legal_moves
from proofs.subjects.puzzle.lengths import kept_lengths
from proofs.subjects.puzzle.searching import States
from proofs.subjects.puzzle.setting import ExaminedPuzzle, PuzzleSetting


class Puzzle(Subject):
    """A state of integers or lists, a start, and moves as in a Game. A claim speaks of every state that is reached.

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
        setting = self._as_board(context) if not self.board.parameters else None
        if setting is None:
            setting = self._as_words(context)
        if not self.board.parameters:
            setting.require_sound_at(context, {})
            if context.fails(setting.legal_start, {}):
                raise IllPosed("the start is not a legal state")
        return setting

    def _as_words(self, context: Context) -> ExaminedPuzzle:
        """If the rules are at fault for some lists, they need make sense only at the lengths that moves lead to."""
        lengths, examined = kept_lengths(context, self.rules, self.start_terms)
        if lengths is not TRUE and not context.glue(self.rules.at(lengths, self.start_terms), []):
            raise TooHard("the lengths of the start's lists are not known; give them in `where`")
        return ExaminedPuzzle(self.board, self.rules.narrowed(lengths), self.start_terms, examined)

    def _as_board(self, context: Context) -> ExaminedPuzzle | None:
        """If every move keeps the lengths of the start's lists, the rules need to make sense only at those lengths."""
        start = States(context, self.rules, self.start_terms).start_at({})
        cells = None if start is None else board_of(self.rules, start)
        if start is None or cells is None:
            return None
        # Any condition that holds at the start may be added, since the kernel demands that the moves keep `where`.
        shape = cells.layout.shape
        if not context.value(shape, self.rules.point(start)):
            return None
        rules = self.rules.narrowed(shape)
        if admit(context, rules.where, *[term for move in rules.moves for term in move.terms])[1]:
            return None
        examined = examine_board(context, cells)
        if examined is None:
            require_legal_moves(context, cells)
            examined = examine(context, rules)
        return ExaminedPuzzle(self.board, rules, self.start_terms, examined, cells)
