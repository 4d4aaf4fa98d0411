"""Impartial games on tuples of natural numbers: their rules, and `losing` and `grundy` defined from those rules."""

from dataclasses import dataclass
from functools import partial, reduce

from algebra.language.operations import collection
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function, Solver
from algebra.terms.logic import conj, disj, negate
from algebra.terms.sorts import BOOL, INT, list_of, set_of
from algebra.terms.text import value_text
from algebra.terms.tree import TRUE, Term, apply, empty, everything, fold, substitute, undefined, var
from algebra.threads import cached_property

Position = tuple[int, ...]


@dataclass(frozen=True)
class Move:
    """For any integers `choose` that satisfy `when`, a player may move to the position `to`."""

    name: str
    choose: tuple[Term, ...]
    when: Term
    to: tuple[Term, ...]  # one integer term for each coordinate
    # For each chosen variable, a (low, high) with low <= k < high whenever the move is allowed. They may mention
    # the coordinates and the variables chosen earlier. They play no part in the rules: they make them computable.
    bounds: tuple[tuple[Term, Term], ...] = ()

    def primed(self) -> tuple["Move", dict[Term, Term]]:
        """The same move with names for its choices that no user can write, and the renaming."""
        names = {k: var(f"{k.data}'") for k in self.choose}
        bounds = tuple((substitute(low, names), substitute(high, names)) for low, high in self.bounds)
        to = tuple(substitute(part, names) for part in self.to)
        return Move(self.name, tuple(names.values()), substitute(self.when, names), to, bounds), names

    def over(self, op: str, body: Term) -> Term:
        """A fold of the body over every way to make this move. It binds the choices' names in the body."""
        if not self.choose:
            if op in ("all", "any"):
                return apply("implies" if op == "all" else "and", self.when, body)
            return apply("ite", self.when, body, empty(body.sort))
        sources = [apply("range", *ends) for ends in self.bounds] or [everything(INT)] * len(self.choose)
        condition = self.when
        for variable, source in reversed(list(zip(self.choose, sources, strict=True))):
            body, condition = fold(op, variable, source, condition, body), TRUE
        return body


@dataclass(frozen=True)
class Rules:
    coordinates: tuple[Term, ...]  # the position's variables, then the parameters, which every move keeps
    legal: Term  # the coordinates are non-negative, and `where` holds
    moves: tuple[Move, ...]
    misere: bool = False

    def after(self, move: Move, term: Term) -> Term:
        """A term in the coordinates, at the position that the move leads to."""
        return substitute(term, dict(zip(self.coordinates, move.to, strict=True)))

    @cached_property
    def can_move(self) -> Term:
        return disj(*[move.over("any", TRUE) for move in self.moves])

    @cached_property
    def _options(self) -> list[Term]:
        return [
            move.over("joined", collection([collection(move.to, list_of(INT))], list_of(list_of(INT))))
            for move in self.moves
        ]

    def options(self, position: Position, evaluator: Evaluator) -> list[Position]:
        """The positions that one move can reach. The moves need their bounds."""
        point = dict(zip(self.coordinates, position, strict=True))
        return list(dict.fromkeys(option for term in self._options for option in evaluator.value(term, point)))


def losing_function(rules: Rules, solver: Solver | None = None, measure: tuple[Term, ...] = ()) -> Function:
    """A position is losing if no move leads to a losing one. In misere play it must also have a move."""
    losing = Function("losing", rules.coordinates, BOOL, rules.legal, solver=solver, measure=measure)
    no_escape = [move.over("all", negate(losing(*move.to))) for move in rules.moves]
    return losing.define(conj(rules.can_move if rules.misere else TRUE, *no_escape))


def option_values(move: Move, grundy: Function) -> Term:
    return move.over("united", collection([grundy(*move.to)], set_of(INT)))


def grundy_function(rules: Rules, solver: Solver | None = None, measure: tuple[Term, ...] = ()) -> Function:
    """The Grundy value is the least natural number that is not the value of an option. The moves need their bounds."""
    grundy = Function("grundy", rules.coordinates, INT, rules.legal, solver=solver, measure=measure)
    values = [option_values(move, grundy) for move in rules.moves]
    return grundy.define(apply("mex", reduce(partial(apply, "union"), values or [empty(set_of(INT))])))


def opaque_function(name: str, rules: Rules, solver: Solver | None = None) -> Function:
    """`losing` or `grundy` with no definition, for rules that are not terms or are not examined yet."""
    sort = BOOL if name == "losing" else INT
    return Function(name, rules.coordinates, sort, rules.legal, solver=solver).define(undefined(sort, "no rules"))


def outcome_names(rules: Rules) -> tuple[str, ...]:
    return ("losing",) if rules.misere else ("losing", "grundy")


def position_text(position: Position) -> str:
    numbers = ", ".join(map(value_text, position))
    return numbers if len(position) == 1 else f"({numbers})"
