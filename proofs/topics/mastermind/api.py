"""What `proofs.mastermind` offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from algebra.counts import counted, require_between
from algebra.games.mastermind import advice, game, rules, scoring
from algebra.games.mastermind import replay as checker
from algebra.games.mastermind.advice import Advice
from algebra.games.mastermind.replay import Rejected
from algebra.language.reading import as_list
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS, Deadline, positive_seconds
from proofs import hooks
from proofs.checking.checker import check
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.library.mastermind.questions import Questions

__all__ = ["RULES", "Advice", "Questions", "Rejected", "Solution", "advise", "replay", "score", "solve"]

# For a claim's `using`. docs/mastermind.md lists the names that it brings.
RULES = (rules.finishes, rules.finishes_announced, rules.finishes_instead, rules.finishes_forced, scoring.separates)


@dataclass(frozen=True)
class Solution:
    """The least worst case lies from `at_least` to `at_most`. `result` is the kernel's verdict on just that."""

    at_least: int
    at_most: int | None  # None if no strategy was found in the time
    strategy: dict[str, Any] | None  # replayed against every play; its longest takes `at_most` guesses
    result: Result

    @property
    def guesses(self) -> int | None:
        """The least worst case, if it is established."""
        return self.at_least if self.at_least == self.at_most and self.result.verdict == "proved" else None

    def _repr_html_(self) -> str:
        span = f"from {self.at_least} to {self.at_most}" if self.at_most else f"at least {self.at_least}"
        lines = [f"The strategy opens with {self.strategy['guess']}."] if self.strategy else []
        title = f"Guesses needed, at worst: {self.guesses or span}"
        return hooks.notebook_html(hooks.Summary(title, lines, [self.result]))

    @property
    def verdict(self) -> str:
        return "unknown" if self.guesses is None else self.result.verdict


def score(secret: str, guess: str, *, colours: int = game.MOST_COLOURS) -> tuple[int, int]:
    """The hits (right in colour and place) and the blows (right in colour only)."""
    colours = require_between("colours", colours, 1, game.MOST_COLOURS)
    code = game.read_code(secret, "secret", None, colours)
    return game.score(code, game.read_code(guess, "guess", len(code), colours))


def solve(
    pins: int = 4,
    colours: int = 6,
    changes: int = 0,
    *,
    reading: str | int = "hidden",
    timeout: float = LIBRARY_SECONDS,
) -> Solution:
    """The fewest guesses that always finish the game, or an interval if the time runs out.

    The `reading` of the change is "hidden", "announced", "instead" (of an answer), or the number of the answer after
    which the maker must change a pin.
    """
    position = game.start(game.Size(pins, colours), changes, reading)
    timeout = positive_seconds(timeout)
    from algebra.games.mastermind.search import narrow_down  # the first time, this compiles; the clock starts after it

    bounds = narrow_down(position, Deadline(timeout))
    sides = [f"not {rules.can_finish(position, bounds.low - 1)}"]
    sides += [rules.can_finish(position, bounds.high)] if bounds.high else []
    result = check(Claim(" and ".join(sides), using=RULES, name="mastermind"), timeout=LIBRARY_SECONDS)
    return Solution(bounds.low, bounds.high, bounds.tree, result)


def replay(
    strategy: Any,
    pins: int = 4,
    colours: int = 6,
    changes: int = 0,
    *,
    reading: str | int = "hidden",
    guesses: int = game.MOST_GUESSES,
) -> int:
    """A strategy tree's worst case. If some play is not finished within `guesses`, Rejected names that play."""
    guesses = require_between("guesses", guesses, 1, game.MOST_GUESSES)
    return checker.replay(strategy, game.start(game.Size(pins, colours), changes, reading), guesses)


def advise(
    replies: Sequence[str],
    pins: int = 4,
    colours: int = 6,
    changes: int = 0,
    *,
    repeats: bool = True,
    timeout: float = CLAIM_SECONDS,
) -> Advice:
    """What follows from the replies so far, each written as `1122=1,0`.

    >>> advise(["1122=1,1"]).candidates
    208

    Without `repeats`, neither the secret nor the guess that is advised has a colour twice, as in Bulls and Cows.
    """
    size = game.Size(pins, colours, repeats, most=game.MOST_ADVISED)
    return advice.advise(size, changes, as_list(replies), Deadline(positive_seconds(timeout)))


def _summary(found: Advice) -> hooks.Summary:
    if found.conflict:
        return hooks.Summary("No secret is left", [f"These replies cannot all be true: {' '.join(found.conflict)}"])
    if found.won:
        return hooks.Summary(f"The game is won: the secret is {found.secrets[0]}")
    lines = [f"It finishes within {counted(found.guesses, 'guess', 'guesses')}."] if found.guesses else []
    lines.append("No guess does better." if found.best else "A better guess is not ruled out.")
    left = f"{counted(found.candidates, 'secret')} left"
    return hooks.Summary(f"Guess {found.guess}", lines, folded={left: " ".join(found.secrets)})


hooks.display_as(Advice, _summary)
