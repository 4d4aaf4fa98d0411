"""The games with heaps of stones: Nim, scoring Nim and coin-toss Nim. Heaps are named A, B, ..."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import xor
from string import ascii_uppercase as NAMES
from typing import NamedTuple

from algebra.counts import counted, either
from algebra.errors import InputError
from algebra.games.coin.solver import Solved
from algebra.games.scoring import solver as scoring
from algebra.games.takeaway import Number, Take, count, exact
from algebra.language.reading import place
from algebra.limits import Deadline
from algebra.source import quoted
from proofs.playing.draws import Draws
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts, numbers, win_or_loss

Heaps = tuple[int, ...]

_DRAWN = 40  # stones in a row of the picture
_LISTED = 12  # moves
_RAREST_HEADS = Fraction(1, 100)  # every toss is played out


class Taking(NamedTuple):
    heap: int  # counted from 0
    stones: int


def _heaps(written: object) -> Heaps:
    with place("start"):
        heaps = numbers(written, "give the sizes of the heaps, as in 3,4,5")
        if len(heaps) > len(NAMES) or not any(heaps):
            raise InputError(f"from 1 to {len(NAMES)} heaps are needed, and at least one stone")
    return heaps


def _how(heaps: Heaps) -> str:
    return "Type how many stones you take" + (", and from which heap: `2 from A`, or `A 2`." if heaps[1:] else ".")


def _read(heaps: Heaps, take: Sequence[int] | None, text: str) -> Taking:
    words = re.sub(r"\b(TAKE|FROM|HEAP|STONES?)\b|[,:]", " ", text.upper())
    found = re.fullmatch(r" *([A-Z]?) *([0-9]{1,18}) *([A-Z]?) *", words)
    filled = [NAMES[i] for i, size in enumerate(heaps) if size]
    if not found or len(name := found[1] + found[3] or "".join(filled)) != 1:
        example = f"{take[0] if take else 1}" + f" from {filled[0]}" * (len(heaps) > 1)
        raise InputError(f"{quoted(text)} is not a move; write one as `take {example}`")
    heap, stones = NAMES.index(name), int(found[2])
    if heap >= len(heaps):
        raise InputError(f"there is no heap {name}")
    if stones < 1 or (take and stones not in take):
        raise InputError(f"a move takes {either(take) if take else 'at least 1'}")
    if stones > heaps[heap]:
        raise InputError(f"heap {name} has only {counted(heaps[heap], 'stone')}")
    return Taking(heap, stones)


def _spell(heaps: Heaps, move: Taking) -> str:
    return f"take {move.stones}" + f" from {NAMES[move.heap]}" * (len(heaps) > 1)


def _without(heaps: Heaps, move: Taking) -> Heaps:
    return tuple(size - move.stones * (i == move.heap) for i, size in enumerate(heaps))


def _picture(heaps: Heaps) -> list[str]:
    width = len(str(max(heaps)))
    rows = [f"{size:{width}}  {'o' * min(size, _DRAWN)}{'...' * (size > _DRAWN)}".rstrip() for size in heaps]
    return [f"{name}: {row}" for name, row in zip(NAMES, rows, strict=False)]


class NimState(NamedTuple):
    heaps: Heaps
    yours: bool


class Nim(Playable[NimState, Taking]):
    """Bouton's rule. In misere play it holds until no heap has two stones, and is then reversed."""

    idea = "Write the heaps in binary, one above the other. Try to leave an even number of ones in every column."

    def __init__(
        self, deadline: Deadline, *, start: object = "7,8,10", first: object = YOU, misere: bool = False
    ) -> None:
        self.deadline, self._misere = deadline, bool(misere)
        self.start = NimState(_heaps(start), learner_starts(first))
        self.title, self.how = "Misere Nim" if misere else "Nim", _how(self.start.heaps)
        self.rules = f"Take any number of stones from one heap. The last stone {'loses' if misere else 'wins'}."
        self.idea += " Once no heap will have two stones, leave an odd number of heaps." * self._misere

    def _reversed(self, heaps: Heaps) -> bool:
        return self._misere and max(heaps) <= 1

    def _losing(self, heaps: Heaps) -> bool:
        return reduce(xor, heaps) == self._reversed(heaps)

    def mover(self, state: NimState) -> str | None:
        return None if not any(state.heaps) else YOU if state.yours else MACHINE

    def read(self, state: NimState, text: str) -> Taking:
        return _read(state.heaps, None, text)

    def spell(self, state: NimState, move: Taking) -> str:
        return _spell(state.heaps, move)

    def after(self, state: NimState, move: Taking) -> NimState:
        return NimState(_without(state.heaps, move), not state.yours)

    def best(self, state: NimState) -> Taking:
        heaps, total = state.heaps, reduce(xor, state.heaps)
        moves = [Taking(i, size - left) for i, size in enumerate(heaps) for left in (size ^ total, 0, 1) if left < size]
        return next((m for m in moves if self._losing(_without(heaps, m))), Taking(heaps.index(max(heaps)), 1))

    def value(self, state: NimState) -> int:
        return int(self._losing(state.heaps) != state.yours)

    def show(self, state: NimState) -> list[str]:
        return _picture(state.heaps)

    def prospect(self, state: NimState) -> str:
        return win_or_loss(bool(self.value(state)), not any(state.heaps))

    def reason(self, state: NimState) -> list[str]:
        heaps, total = state.heaps, reduce(xor, state.heaps)
        if self._reversed(heaps):
            return [f"That is {counted(sum(heaps), 'single stone')}, and whoever faces an odd number takes the last."]
        bits, width = max(heaps).bit_length(), len(str(max(heaps)))
        rows = [f"{name}: {size:{width}} = {size:0{bits}b}" for name, size in zip(NAMES, heaps, strict=False)]
        if total:
            words = "A column has an odd number of ones, so the player to move wins."
        else:
            words = "Every column is even. Any move spoils that, and the other player can restore it."
        return [*rows, f"{'XOR':{width + 3}} = {total:0{bits}b}", words]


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
        position = scoring.Position.read(_heaps(start), take)
        self.deadline, self._take, self._bonus = deadline, position.take, exact("bonus", bonus)
        self._solve = cache(lambda heaps: scoring.solve(heaps, self._bonus, take=self._take or "any"))
        self.start, self.how = ScoringState(position.heaps, learner_starts(first)), _how(position.heaps)
        self.rules = f"Take {either(self._take) if self._take else 'any number'} from a heap. Each stone is a point, "
        self.rules += f"and the last move earns a bonus of {self._bonus}."

    def mover(self, state: ScoringState) -> str | None:
        return None if max(state.heaps) < (self._take or [1])[0] else YOU if state.yours else MACHINE

    def read(self, state: ScoringState, text: str) -> Taking:
        return _read(state.heaps, self._take, text)

    def spell(self, state: ScoringState, move: Taking) -> str:
        return _spell(state.heaps, move)

    def after(self, state: ScoringState, move: Taking) -> ScoringState:
        own, other = state.points
        points = (own + move.stones, other) if state.yours else (own, other + move.stones)
        return ScoringState(_without(state.heaps, move), not state.yours, points)

    def best(self, state: ScoringState) -> Taking:
        heap, stones = self._solve(state.heaps).best[-1]
        return Taking(heap - 1, stones)

    def value(self, state: ScoringState) -> Fraction:
        ahead: Fraction = self._solve(state.heaps).payoff if self.mover(state) else -self._bonus
        return state.points[0] - state.points[1] + (ahead if state.yours else -ahead)

    def show(self, state: ScoringState) -> list[str]:
        bonus = "" if self.mover(state) else f"; the bonus goes to {'the machine' if state.yours else 'you'}"
        return [*_picture(state.heaps), "points: you {}, machine {}".format(*state.points) + bonus]

    def prospect(self, state: ScoringState) -> str:
        lead = self.value(state)
        words = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "level"
        return f"you end {words}" + " with best play" * bool(self.mover(state))

    def reason(self, state: ScoringState) -> list[str]:
        if not self.mover(state):
            return self.show(state)[-1:]
        moves = sorted(self._solve(state.heaps).moves.items(), key=lambda pair: -pair[1])[:_LISTED]
        gains = [f"  {_spell(state.heaps, Taking(heap - 1, size))}: {gain}" for (heap, size), gain in moves]
        who = "you gain on the machine" if state.yours else "the machine gains on you"
        return [f"{self.show(state)[-1].capitalize()}. From there to the end, with the bonus, {who}:", *gains]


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
        if len(heaps := _heaps(start)) != 1:
            raise InputError("start: this game has one heap")
        self._game = game = Solved(count("start", heaps[0], 1, 1_000), tails, players, rule, take)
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
        return _read((state.stones,), self._game.take, text).stones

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
        return _picture((state.stones,))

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
