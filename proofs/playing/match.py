"""One game against the machine: the loop that every game shares."""

import re
from typing import Any, NamedTuple

from algebra.counts import counted
from algebra.errors import Endless, InputError, OutOfTime, TooHard
from algebra.limits import deep_stack
from algebra.source import did_you_mean, plain
from proofs import hooks
from proofs.claims.describing import one_line
from proofs.playing.protocol import Playable

_LONGEST_LINE = 500  # characters
_COMMANDS = {
    "hint": "who is ahead, and what to look for; ask again for a best move",
    "why": "explain your last mistake; `why 3` explains move 3",
    "undo": "take back your last move",
    "show": "the position",
    "help": "the rules, and this list",
    "quit": "stop",
}
_REPEATED = "This position has come up before, and it is a draw: best play goes on for ever. Type quit, or play on."
_ALIASES = {"?": "help", "exit": "quit", "q": "quit", "rules": "help"}


class _Turn(NamedTuple):
    before: Any
    by: str
    move: str
    after: Any
    chosen: bool  # by the learner
    mistake: bool


class Match:
    """A game in progress. `opening` has the first lines to show, and `send` answers each line that the learner types.

    Every line is plain text, with no control character.
    """

    def __init__(self, game: Playable[Any, Any], timeout: float) -> None:
        self._game, self._timeout = game, timeout
        self._turns: list[_Turn] = []
        self._rejected: list[dict[str, str]] = []
        self._hinted: list[Any] = []  # the state in which the first hint was last given
        self._quit = False
        with deep_stack():
            game.value(game.start)  # a game that is too large is refused before it starts
            self._turns = self._replies(game.start)
            lines = [game.title, game.rules, game.how, f"You may also type {', '.join(_COMMANDS)}."]
            lines += [*self._board(game.start), ""] if self._turns else []
            self.opening = _safe([*lines, *self._told(0)])

    @property
    def over(self) -> bool:
        """Whether the game has reached its end."""
        return self._game.mover(self._state) is None

    @property
    def drawn(self) -> bool:
        """Whether neither player can force a win from here, so that perfect play would go on for ever."""
        self._game.deadline.extend(self._timeout)
        return self._game.is_drawn(self._state)

    @property
    def waiting(self) -> bool:
        """Whether more input is wanted. After a game with a mistake in it, there is still `why` and `undo`."""
        return not self._quit and (not self.over or bool(self._mistakes))

    @property
    def _state(self) -> Any:
        return self._turns[-1].after if self._turns else self._game.start

    @property
    def _mistakes(self) -> list[int]:
        return [number for number, turn in enumerate(self._turns, 1) if turn.mistake]

    def send(self, line: str) -> list[str]:
        """Make a move or obey a command, and give the reply. A line that cannot be used changes nothing."""
        text, turns = plain(str(line)[: _LONGEST_LINE + 1]), list(self._turns)
        self._game.deadline.extend(self._timeout)
        try:
            if len(str(line)) > _LONGEST_LINE:
                raise InputError(f"that line is too long; the limit is {_LONGEST_LINE} characters")
            with deep_stack():
                return _safe(self._obey(text) if text else [])
        except InputError as error:
            message = str(error)
        except (TooHard, Endless) as error:
            message = f"the solver cannot follow that: {error}"
        except OutOfTime:
            message = f"the solver needs more than {self._timeout:g} s for that; a longer --timeout may help"
        self._turns = turns
        self._rejected.append({"input": text, "error": message})
        advice = did_you_mean(text, _COMMANDS) if text.isalpha() and text.lower() not in _COMMANDS else ""
        return _safe([f"Try again: {message}.{advice}"])

    def _repr_html_(self) -> str:
        """The game so far."""
        game = self._game
        game.deadline.extend(self._timeout)
        with deep_stack():
            lines = [game.rules, game.how, *self._told(0)]
        if not self.over:
            lines.append(f"Give a move to this match's send(), or one of: {', '.join(_COMMANDS)}.")
        return hooks.notebook_html(hooks.Summary(game.title, _safe(lines)))

    def to_json(self) -> dict[str, Any]:
        game = self._game
        game.deadline.extend(self._timeout)
        moves = [{"by": turn.by, "move": turn.move, "mistake": turn.mistake} for turn in self._turns]
        return {
            "game": game.title,
            "start": game.show(game.start),
            "moves": moves,
            "position": game.show(self._state),
            "over": self.over,
            "drawn": self.drawn,
            "result": game.prospect(self._state) if self.over else None,
            "mistakes": len(self._mistakes),
            "rejected": list(self._rejected),
        }

    def _obey(self, text: str) -> list[str]:
        word = text.lower().rstrip("?!. ") or text
        if asked := re.fullmatch("why(?: ([0-9]{1,9}))?", word):
            return self._why(int(asked[1]) if asked[1] else None)
        match _ALIASES.get(word, word):
            case "quit":
                self._quit = True
                return []
            case "help":
                return [self._game.rules, self._game.how, *[f"  {c}  {what}" for c, what in _COMMANDS.items()]]
            case "show":
                return self._board(self._state)
            case "undo":
                return self._undo()
        if self.over:
            raise InputError("the game is over; type why, undo or quit")
        return self._hint() if word == "hint" else self._move(text)

    def _move(self, text: str) -> list[str]:
        game, state, count = self._game, self._state, len(self._turns)
        move = game.read(state, text)
        after = game.after(state, move)
        mistake = game.value(after) < game.value(state)
        own = _Turn(state, str(game.mover(state)), game.spell(state, move), after, True, mistake)
        self._turns += [own, *self._replies(after)]
        return self._told(count)

    def _replies(self, state: Any) -> list[_Turn]:
        game, turns = self._game, []
        while (mover := game.mover(state)) is not None and not game.asks(state):
            game.deadline.check()
            move = game.best(state)
            turns.append(_Turn(state, mover, game.spell(state, move), game.after(state, move), False, False))
            state = turns[-1].after
        return turns

    def _told(self, since: int) -> list[str]:
        lines = [f"{number}. {turn.by}: {turn.move}" for number, turn in enumerate(self._turns[since:], since + 1)]
        lines += self._board(self._state)
        if self.over:
            count = len(self._mistakes)
            lines.append(f"The game is over: {self._game.prospect(self._state)}.")
            lines += [f"You made {counted(count, 'mistake')}. Type why, undo or quit."] if count else []
            lines += ["You made no mistake."] * (not count and any(turn.chosen for turn in self._turns))
        elif self._game.is_drawn(self._state) and any(turn.before == self._state for turn in self._turns):
            lines.append(_REPEATED)
        return lines

    def _board(self, state: Any) -> list[str]:
        return [f"    {line}" for line in self._game.show(state)]

    def _undo(self) -> list[str]:
        chosen = [index for index, turn in enumerate(self._turns) if turn.chosen]
        if not chosen:
            raise InputError("you have made no move yet")
        del self._turns[chosen[-1] :]
        return [f"Move {chosen[-1] + 1} is taken back.", *self._board(self._state)]

    def _hint(self) -> list[str]:
        game, state = self._game, self._state
        if self._hinted != [state]:
            self._hinted = [state]
            return [f"From here {game.prospect(state)}.", game.idea, "Type hint again for a move."]
        return [*game.reason(state), f"No move is better than: {game.spell(state, game.best(state))}"]

    def _why(self, number: int | None) -> list[str]:
        game, mistakes = self._game, self._mistakes
        if number is None and not mistakes:
            return [f"You have made no mistake, and {game.prospect(self._state)}."]
        number = mistakes[-1] if number is None else number
        if not 1 <= number <= len(self._turns) or not self._turns[number - 1].chosen:
            raise InputError(f"move {number} is not one that you chose")
        turn = self._turns[number - 1]
        if not turn.mistake:
            return [f"Move {number} ({turn.move}) was as good as any: after it, {game.prospect(turn.after)}."]
        better = game.best(turn.before)
        kept = game.after(turn.before, better)
        others = ", ".join(str(other) for other in mistakes if other != number)
        return [
            f"Move {number} ({turn.move}) was a mistake. After it, {game.prospect(turn.after)}.",
            *self._reasoned(turn.after),
            f"Better was: {game.spell(turn.before, better)}. After that, {game.prospect(kept)}.",
            *self._reasoned(kept),
            *[f"Your other mistakes: move {others}. Type why and the number."] * bool(others),
        ]

    def _reasoned(self, state: Any) -> list[str]:
        return [f"    {line}" for line in self._game.reason(state)]


def _safe(lines: list[str]) -> list[str]:
    return hooks.Listing(map(one_line, lines))
