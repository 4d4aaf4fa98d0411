"""Any game for points, against machines that each play for themselves."""

import re
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from algebra.errors import InputError, TooHard
from algebra.language.reading import place
from algebra.limits import Deadline
from algebra.rules.graph import Position, Way, position_text
from algebra.rules.positions import Positions
from algebra.rules.valuations.score import Score, ValuedWay
from algebra.rules.valuations.valuation import Sequel
from algebra.rules.valued import ValuedGame
from algebra.source import plain, quoted
from algebra.terms.evaluate import Evaluator
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.text import point_text, value_text
from proofs.methods.context import Context
from proofs.playing.coordinates import read_values
from proofs.playing.draws import Draws
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts
from proofs.playing.starts import best_start, small_starts, with_reals
from proofs.subjects.game.game import Game

_RAREST_ESCAPE = Fraction(1, 1000)  # from a toss that stays in place; every toss is played out
_LONGEST_FRACTION = 10**12  # its denominator; a longer one is shown rounded


class State(NamedTuple):
    position: Position
    seat: int  # who has the turn. The learner is 0
    scores: tuple[Value, ...]  # of each seat
    tossed: ValuedWay | None = None  # a move that is chosen, and whose outcome is still to come
    tosses: int = 0


class ScoredGame(Playable[State, ValuedWay | Sequel]):
    """A move is a way to move, or else how its toss falls. The value is what the learner can expect at the end.

    A toss that is the only way to move is made unasked. Toss i depends only on the seed, so `undo` brings no luck.
    """

    def __init__(
        self, deadline: Deadline, game: Game, *, start: object = None, first: object = YOU, seed: object = 0
    ) -> None:
        assert isinstance(game.valuation, Score)
        self.deadline, self.title = deadline, game.name
        self._score, self._rules, self._size = game.valuation, game.rules, len(game.board.position)
        evaluator, draws = Evaluator(deadline), Draws(seed, "start")
        self._positions = Positions(self._valued(game, Context(deadline, evaluator)), evaluator, shown=self._size)
        self._seed, self._text, self._offers = draws.seed, self._positions.text, cache(self._valued_ways)
        seat = 0 if learner_starts(first) else 1
        if seat == self._score.players:
            raise InputError("first: this game has one player, so the machine has no turn")
        with place("start"):
            self.start = self._arrived(self._start(start, draws), seat, (0,) * self._score.players, 0)
        self.rules = f"{self._score.turns} {self._score.aims}"
        self.how = "Type one of the moves that are listed, or the position that you leave."
        if self._score.has_chance:
            self.how += " Where chance decides and you have no choice, the toss is made for you."
        self.idea = "Work back from the end. A move is worth what it scores, and what you can expect where it leads."

    def _valued(self, game: Game, context: Context) -> ValuedGame:
        return game.valued(context)

    def _expected(self, position: Position) -> Sequence[Value]:
        """What each seat can expect from here on, counted from the mover."""
        return self._score.points_at(self._positions, position)

    def _valued_ways(self, position: Position) -> list[ValuedWay]:
        return self._score.valued_ways(self._positions, position, self._expected)

    def _start(self, written: object, draws: Draws) -> Position:
        """Real parameters that are not given get plain values."""
        rules, is_legal = self._rules, self._positions.is_legal
        if written is None:
            small = (with_reals(rules, others, is_legal) for others in small_starts(rules, draws, True))
            return best_start(rules, filter(is_legal, small), self._merit)
        try:
            position = read_values(written, rules.coordinates)
        except InputError as error:
            try:
                others = read_values(written, [x for x in rules.coordinates if x.sort != REAL])
            except InputError:
                raise error from None
            position = with_reals(rules, others, is_legal)
        if not is_legal(position):
            raise InputError(f"{position_text(position)} is not a legal position")
        return position

    def _merit(self, position: Position) -> tuple[bool, bool]:
        options = self._positions.options(position)
        return bool(options), all(map(self._positions.options, options))

    def _arrived(self, position: Position, seat: int, scores: tuple[Value, ...], tosses: int) -> State:
        offers = self._offers(position)
        if len(offers) != 1 or len(offers[0].sequels) == 1:
            return State(position, seat, scores, None, tosses)
        if sum(sequel.chance for sequel in offers[0].sequels if sequel.position != position) < _RAREST_ESCAPE:
            raise TooHard(f"the toss at {self._text(position)} too seldom leads anywhere to be played out")
        return State(position, seat, scores, offers[0], tosses)

    def _name(self, seat: int) -> str:
        seat %= self._score.players
        if seat == 0:
            return YOU
        return f"{MACHINE} {seat}" if self._score.players > 2 else MACHINE

    def _totals(self, state: State) -> list[Value]:
        """What each seat can expect to have at the end."""
        later = state.tossed.points if state.tossed else self._expected(state.position)
        return [score + later[seat - state.seat] for seat, score in enumerate(state.scores)]

    def mover(self, state: State) -> str | None:
        return self._name(state.seat) if self._offers(state.position) else None

    def asks(self, state: State) -> bool:
        return state.seat == 0 and state.tossed is None

    def read(self, state: State, text: str) -> ValuedWay:
        offers, typed = self._offers(state.position), _squeezed(text)
        fitting = [offer for offer in offers if typed in map(_squeezed, self._spellings(state, offer))]
        if not fitting:
            with suppress(InputError):
                own = read_values(re.sub(r"(?i)^(leave|to) ", "", text), self._rules.coordinates[: self._size])
                fitting = [offer for offer in offers if all(to[: self._size] == own for to in offer.way.parts)]
        if not fitting:
            example = _named(offers[0].way)
            raise InputError(f"{quoted(text)} is not a move from {self._text(state.position)}; one is `{example}`")
        if len({offer.sequels for offer in fitting}) > 1:
            raise InputError(f"{quoted(text)} can mean several moves; type one as it is listed")
        return fitting[0]

    def _spellings(self, state: State, offer: ValuedWay) -> list[str]:
        way, name = offer.way, _named(offer.way._replace(choices=()))
        choices = point_text(dict(zip(way.move.choose, way.choices, strict=True)))
        spellings = [self.spell(state, offer), _named(way), f"{name} {' '.join(map(str, way.choices))}"]
        return [*spellings, f"{name} {choices}", choices] if way.choices else spellings

    def spell(self, state: State, move: ValuedWay | Sequel) -> str:
        """A move that has no name is told by its choices and by where it leads."""
        if isinstance(move, Sequel):
            assert state.tossed is not None
            whose = "" if state.tossed.way.move.does else f" of {_named(state.tossed.way)}"
            return f"the toss{whose} goes {self._sequel(state, move)}"
        way, leads = move.way, "; or ".join(self._sequel(state, sequel) for sequel in move.sequels)
        name = point_text(dict(zip(way.move.choose, way.choices, strict=True))) if way.move.does else _named(way)
        return f"{name}, {leads}" if name else leads

    def _sequel(self, state: State, sequel: Sequel) -> str:
        notes = [] if sequel.chance == 1 else [f"chance {exactly(sequel.chance)}"]
        if sequel.score:
            notes.append(f"scores {exactly(sequel.score)}")
        if sequel.next != 1 % self._score.players and self._offers(sequel.position):
            notes.append(f"next: {self._name(state.seat + sequel.next)}")
        return f"to {self._text(sequel.position)}" + (f" ({', '.join(notes)})" if notes else "")

    def after(self, state: State, move: ValuedWay | Sequel) -> State:
        if isinstance(move, ValuedWay):
            return state._replace(tossed=move) if len(move.sequels) > 1 else self.after(state, move.sequels[0])
        scores = tuple(score + move.score if seat == state.seat else score for seat, score in enumerate(state.scores))
        tosses = state.tosses + 1 if state.tossed else state.tosses
        return self._arrived(move.position, (state.seat + move.next) % self._score.players, scores, tosses)

    def best(self, state: State) -> ValuedWay | Sequel:
        if state.tossed is None:
            return max(self._offers(state.position), key=lambda offer: offer.worth)
        luck = Fraction(Draws(self._seed, f"toss {state.tosses}").below(1 << 64), 1 << 64)
        for sequel in reversed(state.tossed.sequels):
            luck -= sequel.chance
            if luck < 0:
                break
        return sequel

    def value(self, state: State) -> int | Fraction:
        value: int | Fraction = self._score.aim(self._totals(state))
        return value

    def show(self, state: State) -> list[str]:
        scores = ", ".join(f"{exactly(score)} for {self._name(seat)}" for seat, score in enumerate(state.scores))
        lines = [point_text(self._rules.point(state.position)), f"points: {scores}"]
        if self.asks(state) and (offers := self._offers(state.position)):
            lines += ["your moves:", *self._positions.listed(offers, lambda offer: self.spell(state, offer))]
        return lines

    def prospect(self, state: State) -> str:
        value, is_over = self.value(state), self.mover(state) is None
        if self._score.lead:
            end = f"{exactly(abs(value))} {'ahead' if value > 0 else 'behind'}" if value else "level"
        else:
            end = f"with a total of {exactly(value)}"
        if is_over:
            return f"you end {end}"
        return f"you end {end}{' on average,' if self._score.has_chance else ''} with best play"

    def reason(self, state: State) -> list[str]:
        """Each line gives the learner's value at the end, so that all of them can be compared."""
        if self.mover(state) is None:
            return [self.show(state)[1]]
        offers = sorted(self._offers(state.position), key=lambda offer: -offer.worth)
        moves: list[ValuedWay | Sequel] = list(state.tossed.sequels if state.tossed else offers)

        def line(move: ValuedWay | Sequel) -> str:
            return f"{self.spell(state, move)}: {exactly(self.value(self.after(state, move)))}"

        aim, who = self._score.lead.noun if self._score.lead else "total", self._name(state.seat)
        step = f"way that the toss can fall for {who}" if state.tossed else f"move by {who}"
        return [f"Your expected {aim} at the end, after each {step}:", *self._positions.listed(moves, line)]


def exactly(value: Value) -> str:
    if isinstance(value, Fraction) and value.denominator >= _LONGEST_FRACTION and abs(value) < _LONGEST_FRACTION:
        return f"about {float(value):.12g}"
    return value_text(value)


def _named(way: Way) -> str:
    """How it can be typed: as in `take 2`; or for a move with no name, `move 1 with k = 2`."""
    if way.move.is_named:
        return " ".join([way.move.name, *map(str, way.choices)])
    return f"move {way.move.name}" + point_text(dict(zip(way.move.choose, way.choices, strict=False)), " with ")


def _squeezed(text: str) -> list[str]:
    return re.findall(r"[^ ,=()]+|=", plain(text).lower())
