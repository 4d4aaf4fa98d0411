"""Coin-toss Nim, against machines that each play for themselves."""

from fractions import Fraction
from typing import NamedTuple

from algebra.counts import counted, either, require_between
from algebra.errors import InputError
from algebra.games.coin.solver import Solved
from algebra.limits import Deadline
from algebra.takeaway import Number, Take
from proofs.playing.draws import Draws
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts, win_or_loss
from proofs.topics.shared.heaps import picture, read_heaps, read_taking

_RAREST_HEADS = Fraction(1, 100)  # every toss is played out


class CoinState(NamedTuple):
    stones: int
    seat: int  # who holds the coin or must move; at the end, who moved last. The learner is 0
    moving: bool = False
    tosses: int = 0


class Coin(Playable[CoinState, int]):
    """The value is the learner's chance to win. A move is a number of stones; a toss is 1 for heads, 0 for tails.

    Each machine plays for itself. Toss i depends only on the seed, so `undo` does not bring better luck.
    """

    title = "Coin-toss Nim"
    how = "Type how many stones you take. The coin is tossed for you."
    idea = "Your move decides how many moves are left. Choose the number whose last move is most likely to be yours."

    def __init__(
        self,
        deadline: Deadline,
        *,
        start: object = 10,
        first: object = YOU,
        seed: object = 0,
        tails: Number = "1/2",
        players: int = 2,
        rule: int | str = 3,
        take: Take = (1, 2),
    ) -> None:
        if len(heaps := read_heaps(start)) != 1:
            raise InputError("start: this game has one heap")
        self._game = game = Solved(require_between("start", heaps[0], 1, 1_000), tails, players, rule, take)
        if 1 - game.tails < _RAREST_HEADS:
            raise InputError(f"tails: for play, a chance of at most {1 - _RAREST_HEADS} is needed")
        self.deadline, self._seed = deadline, Draws(seed, "coin").seed
        self.start = CoinState(game.stones, 0 if learner_starts(first) else 1)
        turns = {
            1: f"On heads {'the machine moves' if self.start.seat else 'you move'}, and on tails the other player.",
            2: "Heads: move, and toss again. Tails: pass the coin on.",
            3: "Heads: move, and pass the coin on. Tails: just pass it on.",
        }
        self.rules = f"Take {either(game.take)}; the last move wins. {turns[game.rule]} Tails has chance {game.tails}."

    def _name(self, seat: int) -> str:
        return YOU if not seat else MACHINE + f" {seat}" * (self._game.players > 2)

    def _chance(self, state: CoinState, seat: int) -> Fraction:
        if not self.mover(state):
            return Fraction(seat == state.seat)
        if state.moving:
            return self._chance(self.after(state, self.best(state)), seat)
        return self._game.at(state.stones).chances[(seat - state.seat) % self._game.players]

    def _chances(self, state: CoinState) -> dict[int, Fraction]:
        """The mover's, after each move."""
        sizes = [size for size in reversed(self._game.take) if size <= state.stones]
        return {size: self._chance(self.after(state, size), state.seat) for size in sizes}

    def mover(self, state: CoinState) -> str | None:
        return None if state.stones < self._game.take[0] else self._name(state.seat)

    def asks(self, state: CoinState) -> bool:
        return state.moving and state.seat == 0

    def read(self, state: CoinState, text: str) -> int:
        return read_taking((state.stones,), self._game.take, text).stones

    def spell(self, state: CoinState, move: int) -> str:
        return f"take {move}" if state.moving else "heads" if move else "tails"

    def after(self, state: CoinState, move: int) -> CoinState:
        game, following = self._game, (state.seat + 1) % self._game.players
        if not state.moving:
            return CoinState(
                state.stones, state.seat if move else following, bool(move) or game.rule == 1, state.tosses + 1
            )
        holder = {1: self.start.seat, 2: state.seat, 3: following}[game.rule]
        left = state.stones - move
        return CoinState(left, holder if left >= game.take[0] else state.seat, False, state.tosses)

    def best(self, state: CoinState) -> int:
        if state.moving:
            chances = self._chances(state)
            return max(chances, key=chances.__getitem__)
        return int(Fraction(Draws(self._seed, f"toss {state.tosses}").below(1 << 64), 1 << 64) >= self._game.tails)

    def value(self, state: CoinState) -> Fraction:
        return self._chance(state, 0)

    def show(self, state: CoinState) -> list[str]:
        return picture((state.stones,))

    def prospect(self, state: CoinState) -> str:
        if self.mover(state):
            return f"your chance to win is {_odds(self.value(state))}"
        return (
            f"{self._name(state.seat)} wins"
            if state.seat and self._game.players > 2
            else win_or_loss(not state.seat, True)
        )

    def reason(self, state: CoinState) -> list[str]:
        if state.moving:
            return [f"take {size}: your chance is {_odds(chance)}" for size, chance in self._chances(state).items()]
        moves = self._game.at(state.stones).length if self.mover(state) else 0
        return [f"With {counted(state.stones, 'stone')} left, best play lasts {counted(moves, 'more move')}."]


def _odds(chance: Fraction) -> str:
    return f"{chance} ({float(chance):.2%})" if chance.denominator < 10**12 else f"about {float(chance):.10%}"
