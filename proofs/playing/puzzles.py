"""Any puzzle that a user gives. The learner makes every move, towards a goal."""

import itertools
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from algebra.counts import counted
from algebra.errors import InputError, TooHard
from algebra.language.linking import Linker
from algebra.language.reading import place
from algebra.limits import Deadline
from algebra.rules.graph import Move, Position, Way, position_text
from algebra.rules.invariants import way_to
from algebra.rules.positions import OPTIONS_LISTED
from algebra.source import plain, quoted
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conjuncts, negate
from algebra.terms.sorts import BOOL
from algebra.terms.text import text, value_text
from algebra.terms.tree import FALSE, Term
from proofs.claims.claim import Claim
from proofs.methods.context import Context
from proofs.playing.coordinates import read_values
from proofs.playing.protocol import YOU, Playable
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.puzzle.setting import ExaminedPuzzle, condition_of

_STATES = 5_000  # searched after each move, which on a board takes under a second
_STEPS = 300_000  # of the evaluator, for that search; a word's moves are not listed, and cost far more


class Outlook(NamedTuple):
    way: list[Position] | None  # a shortest one to the goal
    is_hopeless: bool = False  # whether every state that can be reached was seen


class RuledPuzzle(Playable[Position, Way]):
    """A mistake is a move after which the goal is seen to be out of reach."""

    idea = "Work back from the goal, and look for something that no move changes."

    def __init__(
        self, deadline: Deadline, puzzle: Puzzle, claims: Sequence[Claim], *, start: object = None, goal: object = None
    ) -> None:
        self.deadline, self._context = deadline, Context(deadline, Evaluator(deadline))
        setting = puzzle.examine(self._context)
        assert isinstance(setting, ExaminedPuzzle)
        self._puzzle, self._rules, self._states = puzzle, setting.rules, setting.states(self._context)
        self._size = len(puzzle.board.position)
        self._outlooks: dict[tuple[Term, Position], Outlook] = {}
        with place("start"):
            self.start = setting.small_start(self._context) if start is None else self._given_start(start)
        if goal is None:
            self._goal = self._claimed_goal(claims)
        else:
            self._goal = Linker(puzzle.names).read("goal", goal, puzzle.board.scope, BOOL)
        self.title = puzzle.name
        self.rules = "Make any moves." if self._goal is FALSE else f"Reach a state where {text(self._goal)}."
        ways = dict.fromkeys(map(_how_typed, self._rules.moves))
        self.how = f"Name a move: {'; '.join(ways)}. Or type the state that it leads to."

    def _claimed_goal(self, claims: Sequence[Claim]) -> Term:
        """What a claim says is never reached: the first such thing to which a way is found, or else the first."""
        conditions = [condition_of(claim.draft) for claim in claims if claim.game is self._puzzle]
        goals = [negate(condition) for condition in conditions if condition.free <= self._rules.domains.keys()]
        reachable = (goal for goal in goals if len(self._outlook(self.start, goal).way or ()) > 1)
        return next(itertools.chain(reachable, goals), FALSE)

    def _given_start(self, written: object) -> Position:
        state = read_values(written, self._rules.coordinates)
        for condition in conjuncts(self._rules.legal):  # among them the lists' lengths, which no file states
            if not self._meets(state, condition):
                raise InputError(f"{position_text(state)} is not a legal state: it needs {text(condition)}")
        return state

    def _outlook(self, state: Position, goal: Term) -> Outlook:
        if (goal, state) not in self._outlooks:
            self._outlooks[goal, state] = self._searched(state, goal)
        return self._outlooks[goal, state]

    def _searched(self, start: Position, goal: Term) -> Outlook:
        came_from: dict[Position, Position | None] = {}
        last_step = self._context.evaluator.steps + _STEPS
        with suppress(TooHard):
            for count, state in enumerate(self._states.reached(start, came_from), 1):
                if self._meets(state, goal):
                    return Outlook(way_to(state, came_from))
                if count == _STATES or self._context.evaluator.steps > last_step:
                    return Outlook(None)
            return Outlook(None, is_hopeless=True)
        return Outlook(None)

    def _meets(self, state: Position, goal: Term) -> bool:
        return bool(self._context.value(goal, self._rules.point(state)))

    def mover(self, state: Position) -> str | None:
        return None if self._meets(state, self._goal) or not self._states.options(state) else YOU

    def read(self, state: Position, text: str) -> Way:
        ways = self._states.ways(state)
        for name in sorted(set(map(_name, self._rules.moves)), key=len, reverse=True):
            if found := re.fullmatch(f"(?i){re.escape(plain(name))}([ (].*)?", text):
                choices = tuple(map(int, re.findall(r"(?<![\w])-?[0-9]{1,18}", found[1] or "")))
                named = [way for way in ways if _name(way.move) == name]
                fitting = [way for way in named if way.choices == choices or (not choices and len(named) == 1)]
                if not fitting:
                    raise InputError(f"{quoted(text)} is not a move from {self._text(state)}")
                if len({way.option for way in fitting}) > 1:
                    raise InputError(f"{quoted(text)} can mean several moves; type the state that it leads to")
                return fitting[0]
        wanted = read_values(re.sub("(?i)^to ", "", text), self._rules.coordinates[: self._size])
        for way in ways:
            if way.option[: self._size] == wanted:
                return way
        raise InputError(f"no move leads from {self._text(state)} to {position_text(wanted)}")

    def spell(self, state: Position, move: Way) -> str:
        if move.move.does:
            return f"to {position_text(move.option[: self._size])}"
        return " ".join([_name(move.move), *map(str, move.choices)])

    def after(self, state: Position, move: Way) -> Position:
        return move.option

    def best(self, state: Position) -> Way:
        outlook = self._outlook(state, self._goal)
        if outlook.is_hopeless or self._goal is FALSE:
            return self._states.ways(state)[0]
        if outlook.way is None:
            raise TooHard("the goal is not among the nearest states")
        return self._states.move_between(state, outlook.way[1])

    def value(self, state: Position) -> int:
        return 0 if self._goal is FALSE or self._outlook(state, self._goal).is_hopeless else 1

    def show(self, state: Position) -> list[str]:
        lines = [", ".join(f"{v.data} = {value_text(x)}" for v, x in self._rules.point(state).items())]
        if self.mover(state):
            ways = [self.spell(state, way) for way in self._states.ways(state)]
            more = f" and {len(ways) - OPTIONS_LISTED:,} more" if len(ways) > OPTIONS_LISTED else ""
            lines.append(f"you can play {'; '.join(ways[:OPTIONS_LISTED])}{more}")
        return lines

    def prospect(self, state: Position) -> str:
        if self._goal is FALSE:
            return "there is no goal" if self.mover(state) else "no move is left"
        way, is_hopeless = self._outlook(state, self._goal)
        if way is None:
            return "the goal cannot be reached" if is_hopeless else "no way to the goal is known"
        return f"the goal is {counted(len(way) - 1, 'move')} away" if len(way) > 1 else "you have reached the goal"

    def reason(self, state: Position) -> list[str]:
        if self._outlook(state, self._goal).is_hopeless:
            return [f"No state that can be reached from {self._text(state)} meets the goal."]
        return []

    def _text(self, state: Position) -> str:
        return position_text(state[: self._size])


def _name(move: Move) -> str:
    return move.name if move.is_named else f"move {move.name}"


def _how_typed(move: Move) -> str:
    typed = " ".join([_name(move), *[k.data.upper() for k in move.choose]])
    return f"{typed} ({move.does})" if move.does and not move.is_named else typed
