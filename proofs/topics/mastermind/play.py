"""Mastermind with a pin change. Whoever moves first is the breaker.

The machine as maker settles on no secret: it gives whichever answer some play allows that costs the most guesses.
"""

import re
from functools import cache
from typing import NamedTuple

from algebra.counts import counted
from algebra.errors import InputError, TooHard
from algebra.games.mastermind import game
from algebra.games.mastermind.advice import position_after
from algebra.games.mastermind.compiled import EVERY, FAILS
from algebra.games.mastermind.game import MOST_GUESSES, Code, Position, Size, score
from algebra.games.mastermind.search import Search
from algebra.limits import Deadline
from algebra.source import quoted
from proofs.playing.protocol import MACHINE, YOU, Playable, learner_starts

_LISTED = 10  # secrets
_NARROW = 3  # guesses that are tried in each state, before all of them are


class State(NamedTuple):
    position: Position
    replies: tuple[tuple[Code, tuple[int, int]], ...] = ()
    guess: Code | None = None  # that waits for its answer


def _secrets(position: Position) -> list[Code]:
    return sorted({*position.kept, *position.changed})


class Mastermind(Playable[State, tuple[int, ...]]):
    """A move is a guess or an answer. The value is the number of guesses in all, negated for a learner who guesses."""

    def __init__(
        self, deadline: Deadline, *, first: object = YOU, pins: int = 4, colours: int = 6, changes: int = 1
    ) -> None:
        self.deadline, self._breaking, self._size = deadline, learner_starts(first), Size(pins, colours)
        self.start = State(game.start(self._size, changes))
        self._search, self._codes, self._solve = Search(self._size), self._size.codes(), cache(self._solved)
        self.title = "Mastermind" + " with one pin change" * changes
        low, high = self._size.spell((1,)), self._size.spell((colours,))
        self.rules = (
            f"The secret has {counted(pins, 'pin')}, coloured {low} to {high}. A hit is a pin of the right colour "
            "in the right place, and a blow is another of the right colour."
        ) + " Once, after any answer, the maker may silently recolour one pin." * changes
        if self._breaking:
            self.how = f"Type a guess, such as {self._size.spell(self._codes[len(self._codes) // 25])}."
            self.idea = "Choose a guess whose worst answer leaves few secrets. It need not be a possible secret itself."
        else:
            self.how = "Think of a secret, and answer each guess with its hits and blows: `1,2`."
            self.idea = "Give the answer that leaves the secrets which are hardest to tell apart."

    def _solved(self, position: Position) -> tuple[int, Code]:
        """The fewest guesses that surely finish, and the first of them."""
        if len(secrets := _secrets(position)) == 1:
            return 1, secrets[0]
        for left in range(2, MOST_GUESSES + 1):
            for width in (_NARROW, EVERY):
                if (guess := self._search.guess(position, left, width, self.deadline)) >= 0:
                    return left, self._codes[guess]
            if guess != FAILS:
                break
        raise TooHard("the search stopped before it had tried every guess")

    def _answers(self, state: State) -> list[tuple[int, int]]:
        assert state.guess
        return sorted({score(secret, state.guess) for secret in _secrets(state.position)})

    def _total(self, state: State) -> int:
        if state.guess:
            return self._total(self.after(state, self.best(state)))
        return len(state.replies) + (self._solve(state.position)[0] if self.mover(state) else 0)

    def mover(self, state: State) -> str | None:
        if state.replies and state.replies[-1][1][0] == self._size.pins:
            return None
        return YOU if (state.guess is None) == self._breaking else MACHINE

    def read(self, state: State, text: str) -> tuple[int, ...]:
        if state.guess is None:
            return self._size.read(re.sub("(?i)^guess ", "", text), "the guess")
        if not (found := re.fullmatch(r"(?i)([0-9])(?: hits?)? ?,? ?([0-9])(?: blows?)?", text)):
            raise InputError(f"{quoted(text)} is not an answer; give the hits and the blows, as in `1,2`")
        if (said := (int(found[1]), int(found[2]))) not in (possible := self._answers(state)):
            listed = " ".join(f"{hits},{blows}" for hits, blows in possible)
            raise InputError(f"no secret fits that and your earlier answers; these are possible: {listed}")
        return said

    def spell(self, state: State, move: tuple[int, ...]) -> str:
        if state.guess is None:
            return f"guess {self._size.spell(move)}"
        return f"{counted(move[0], 'hit')}, {counted(move[1], 'blow')}"

    def after(self, state: State, move: tuple[int, ...]) -> State:
        if state.guess is None:
            return state._replace(guess=move)
        reply = (state.guess, (move[0], move[1]))
        return State(position_after(state.position, [reply]), (*state.replies, reply))

    def best(self, state: State) -> tuple[int, ...]:
        if state.guess is None:
            return self._solve(state.position)[1]
        onward = {said: self.after(state, said) for said in self._answers(state)}
        return max(onward, key=lambda said: (self._total(onward[said]), len(_secrets(onward[said].position))))

    def value(self, state: State) -> int:
        return -self._total(state) if self._breaking else self._total(state)

    def show(self, state: State) -> list[str]:
        spell = self._size.spell
        lines = [f"{spell(guess)}  hits {hits}, blows {blows}" for guess, (hits, blows) in state.replies]
        if state.guess:
            return [*lines, f"{spell(state.guess)}  ?"]
        return lines + [counted(len(_secrets(state.position)), "possible secret")] * bool(self.mover(state))

    def prospect(self, state: State) -> str:
        total = counted(self._total(state), "guess", "guesses")
        if not self.mover(state):
            breaker = "you" if self._breaking else "the machine"
            return f"{breaker} took {total}; perfect play takes {self._total(self.start)}"
        return (
            f"you can be sure to finish in {total} in all" if self._breaking else f"you can make it take {total} in all"
        )

    def reason(self, state: State) -> list[str]:
        if state.guess:
            said = self.best(state)
            return [f"The hardest answer is {self.spell(state, said)}.", *self.reason(self.after(state, said))]
        if not self.mover(state):
            return ["The secret is found."]
        secrets, needed = (
            _secrets(state.position),
            counted(self._solve(state.position)[0], "more guess", "more guesses"),
        )
        listed = " ".join(map(self._size.spell, secrets[:_LISTED])) + " ..." * (len(secrets) > _LISTED)
        free = f" In {len(state.position.kept):,} of them a pin may still be changed." * bool(state.position.kept)
        return [f"That leaves {counted(len(secrets), 'secret')}: {listed}", f"The breaker then needs {needed}.{free}"]
