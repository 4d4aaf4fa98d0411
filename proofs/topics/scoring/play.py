"""Scoring Nim, against the machine."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

from algebra.counts import either
from algebra.games.scoring import solver as scoring
from algebra.limits import Deadline
from algebra.takeaway import Number, Take, exact
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts
from proofs.topics.shared.heaps import (
    Heaps,
    Taking,
    after_taking,
    how_to_take,
    picture,
    read_heaps,
    read_taking,
    spell_taking,
)

_LISTED = 12  # moves


class ScoringState(NamedTuple):
    heaps: Heaps
    yours: bool
    points: tuple[int, int] = (0, 0)  # the learner's and the machine's, without the bonus


class Scoring(Playable[ScoringState, Taking]):
    """The value is the learner's final score less the machine's."""

    title = "Scoring Nim"
    idea = "A move is worth the stones that it takes, less what the opponent gains from the position that it leaves."

    def __init__(
        self,
        deadline: Deadline,
        *,
        start: object = 10,
        first: object = YOU,
        bonus: Number = 3,
        take: Take | None = None,
    ) -> None:
        position = scoring.Position.read(read_heaps(start), take)
        self.deadline, self._take, self._bonus = deadline, position.take, exact("bonus", bonus)
        self._solve = cache(lambda heaps: scoring.solve(heaps, self._bonus, take=self._take or "any"))
        self.start, self.how = ScoringState(position.heaps, learner_starts(first)), how_to_take(position.heaps)
        self.rules = f"Take {either(self._take) if self._take else 'any number'} from a heap. Each stone is a point, "
        self.rules += f"and the last move earns a bonus of {self._bonus}."

    def mover(self, state: ScoringState) -> str | None:
        return None if max(state.heaps) < (self._take or [1])[0] else YOU if state.yours else MACHINE

    def read(self, state: ScoringState, text: str) -> Taking:
        return read_taking(state.heaps, self._take, text)

    def spell(self, state: ScoringState, move: Taking) -> str:
        return spell_taking(state.heaps, move)

    def after(self, state: ScoringState, move: Taking) -> ScoringState:
        own, other = state.points
        points = (own + move.stones, other) if state.yours else (own, other + move.stones)
        return ScoringState(after_taking(state.heaps, move), not state.yours, points)

    def best(self, state: ScoringState) -> Taking:
        heap, stones = self._solve(state.heaps).best[-1]
        return Taking(heap - 1, stones)

    def value(self, state: ScoringState) -> Fraction:
        ahead: Fraction = self._solve(state.heaps).payoff if self.mover(state) else -self._bonus
        return state.points[0] - state.points[1] + (ahead if state.yours else -ahead)

    def show(self, state: ScoringState) -> list[str]:
        bonus = "" if self.mover(state) else f"; the bonus goes to {'the machine' if state.yours else 'you'}"
        return [*picture(state.heaps), "points: you {}, machine {}".format(*state.points) + bonus]

    def prospect(self, state: ScoringState) -> str:
        lead = self.value(state)
        words = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        return f"you end {words}" + " with best play" * bool(self.mover(state))

    def reason(self, state: ScoringState) -> list[str]:
        if not self.mover(state):
            return self.show(state)[-1:]
        moves = sorted(self._solve(state.heaps).moves.items(), key=lambda pair: -pair[1])[:_LISTED]
        gains = [f"  {spell_taking(state.heaps, Taking(heap - 1, size))}: {gain}" for (heap, size), gain in moves]
        who = "you gain on the machine" if state.yours else "the machine gains on you"
        return [f"{self.show(state)[-1].capitalize()}. From there to the end, with the bonus, {who}:", *gains]
