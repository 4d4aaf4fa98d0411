"""Sevens as X. The opponents work together, and settle who holds a card only as they play it."""

import re

from algebra.counts import counted
from algebra.errors import InputError
from algebra.games.sevens.positions import LETTERS, read_position
from algebra.games.sevens.solver import Question
from algebra.games.sevens.views import View
from algebra.limits import Deadline
from algebra.source import plain, quoted
from proofs.playing.protocol import YOU, Playable, learner_starts

_LONGEST_LINE = 24  # turns that an explanation shows


class PlayedSevens(Playable[View, int | None]):
    """A move is a suit, or None for a pass. The value is minus the rank that X can make sure of."""

    title = "Sevens"
    rules = (
        "Each suit is played from the left. Your cards show as X, and the opponents' as dots. A player who holds a "
        "next card must play one, and otherwise passes. Be out as early as you can."
    )
    how = "Type the letter of a suit."
    idea = "A card that you hold back blocks every card behind it. Keep the one in front of the opponents' cards."

    def __init__(
        self, deadline: Deadline, *, start: str | None = None, hands: str | None = None, first: object = YOU
    ) -> None:
        suits = "XX.... X.XX" if start is None else start
        hidden = plain(str(suits)).replace("…", "...").count(".")
        seat = str(first) if plain(str(first)).upper() in ("X", *map(str, range(20))) else 1 - learner_starts(first)
        position = read_position(suits, [hidden // 2, hidden - hidden // 2] if hands is None else hands, seat)
        self._questions = [Question(position, rank, deadline=deadline) for rank in range(1, len(position.hands) + 1)]
        self.deadline, self._views = deadline, self._questions[0].views
        self.start = self._views.start

    def mover(self, state: View) -> str | None:
        return None if self._views.is_over(state) else f"seat {state.turn}" if state.turn else YOU

    def asks(self, state: View) -> bool:
        return self.mover(state) == YOU and None not in self._views.moves(state)

    def read(self, state: View, text: str) -> int:
        allowed = {k: self.spell(state, k) for k in self._views.moves(state) if k is not None}
        for k, card in allowed.items():
            if re.sub("^(PLAY|SUIT) ", "", text.upper()) in (LETTERS[k], card):
                return k
        raise InputError(f"{quoted(text)} is not a move; you must play {' or '.join(allowed.values())}")

    def spell(self, state: View, move: int | None) -> str:
        return "pass" if move is None else f"{LETTERS[move]}{state.played[move] + 1}"

    def after(self, state: View, move: int | None) -> View:
        return self._views.moves(state)[move]

    def best(self, state: View) -> int | None:
        moves = self._views.moves(state)
        return (min if state.turn else max)(moves, key=lambda move: self.value(moves[move]))

    def value(self, state: View) -> int:
        ranks = (rank for rank, question in enumerate(self._questions, 1) if question.holds(state))
        return -next(ranks, len(self._questions) + 1)

    def show(self, state: View) -> list[str]:
        lines = []
        for k, suit in enumerate(self._views.position.suits):
            cards = ["_" if i < state.played[k] else "X" if own else "." for i, own in enumerate(suit)]
            lines.append(f"{LETTERS[k]}: {' '.join(cards)}")
        return [*lines, ", ".join(f"seat {p} has {counted(size, 'card')}" for p, size in enumerate(state.hands, 1))]

    def prospect(self, state: View) -> str:
        place = f"place {-self.value(state)} of {len(state.hands) + 1}"
        return f"you can be sure of {place}" if self.mover(state) else f"you are out in {place}"

    def reason(self, state: View) -> list[str]:
        turns: list[str] = []
        while (mover := self.mover(state)) and len(turns) < _LONGEST_LINE:
            move = self.best(state)
            turns.append(f"{mover} {self.spell(state, move)}")
            state = self.after(state, move)
        return [f"Best play goes: {', '.join(turns)}{', ...' if mover else '.'}"] * bool(turns)
