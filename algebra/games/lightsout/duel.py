"""Two-player Lights Out, after Sato and Maeyama.

The players press in turn, and each light may be pressed once. Whoever faces a dark board, or has no light left to
press, loses. Where a grid has several patterns, each press chooses one of them.

The parity rule. If the nonzero effects of the unpressed lights are pairwise different, the Grundy value is

    0  if the board is dark; otherwise
    1  if an odd number of lights are unpressed; otherwise
    2  if one press clears the board; otherwise 0.

The proof is by induction. From an even number every press that leaves the board lit gives 1. From an odd number no
press gives 1, and one gives 0: a press that clears the board s, or else an effect a such that a ^ s is not an effect.
The zero effect is one such; without it, a -> a ^ s cannot pair off an odd number of different effects.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from algebra.errors import InputError, TooHard
from algebra.games.lightsout.puzzles import Board, Puzzle, checked_board
from algebra.games.lightsout.sizes import DUEL_BUTTONS, SEARCH_BUTTONS, SEARCH_STEPS
from algebra.limits import deep_stack

Lights = tuple[int, ...]  # a set of lights, in rising order


@dataclass(frozen=True)
class Duel:
    grundy: int  # the mover loses exactly when it is 0
    press: int | None  # a button that wins, if any does; with one pattern it is the number of its light
    method: Literal["rule", "search"]


def duel(puzzle: Puzzle, board: Board, unpressed: Board | None = None) -> Duel:
    """The value of a position. `unpressed` has a 1 for each light that may still be pressed: by default, all.

    Where the parity rule does not apply this searches, and raises TooHard after SEARCH_STEPS moves.

    >>> from algebra.games.lightsout.puzzles import Grid
    >>> duel(Grid(3, 3), [0, 1, 0, 1, 1, 1, 0, 1, 0], [0, 1, 0, 1, 1, 1, 0, 0, 0])
    Duel(grundy=2, press=4, method='rule')
    """
    effects = flips(puzzle)
    lit = tuple(np.flatnonzero(checked_board(puzzle, board)).tolist())
    free = (
        [1] * puzzle.lights
        if unpressed is None
        else checked_board(puzzle, unpressed, "the board of unpressed lights").tolist()
    )
    moves = {button: effect for button, effect in enumerate(effects) if free[button % puzzle.lights]}
    if not lit or not moves:
        return Duel(0, None, "rule")
    if puzzle.buttons == puzzle.lights and rule_applies(moves.values()):
        return _by_rule(lit, moves)
    if len(moves) > SEARCH_BUTTONS:
        raise InputError(
            f"the parity rule does not apply here, and {len(moves):,} possible presses are too many to search: "
            f"the limit is {SEARCH_BUTTONS}"
        )
    with deep_stack():
        return _Search(moves, puzzle.lights).outcome(_mask(lit))


def flips(puzzle: Puzzle) -> list[Lights]:
    """For each button of a two-state puzzle, the lights that it flips."""
    if puzzle.states != 2:
        raise InputError(f"the two-player game has two states, and this puzzle has {puzzle.states}")
    if puzzle.buttons > DUEL_BUTTONS:
        raise InputError(
            f"a duel with {puzzle.buttons:,} different presses is too large: the limit is {DUEL_BUTTONS:,}"
        )
    return [_odd(effect) for effect in puzzle.effects()]


def rule_applies(effects: Collection[Lights]) -> bool:
    """Whether the nonzero effects are pairwise different, which is the hypothesis of the parity rule."""
    nonzero = [effect for effect in effects if effect]
    return len(set(nonzero)) == len(nonzero)


def _by_rule(lit: Lights, moves: dict[int, Lights]) -> Duel:
    buttons = {effect: button for button, effect in reversed(moves.items())}
    if lit in buttons:
        return Duel(1 if len(moves) % 2 else 2, buttons[lit], "rule")
    if len(moves) % 2 == 0:
        return Duel(0, None, "rule")
    return Duel(1, next(button for button, effect in moves.items() if _odd(lit + effect) not in buttons), "rule")


def _odd(lights: Lights) -> Lights:
    """Those that are listed an odd number of times."""
    odd = set(lights)
    if len(odd) < len(lights):
        odd.clear()
        for light in lights:
            odd ^= {light}
    return tuple(sorted(odd))


def _mask(lights: Lights) -> int:
    marks = np.zeros(max(lights, default=0) + 1, np.uint8)
    marks[list(lights)] = 1
    return int.from_bytes(np.packbits(marks, bitorder="little").tobytes(), "little")


class _Search:
    """Decides whether a position has a given value, which is far cheaper than finding the value of every option.

    A position has the value v when no option has it, and for each smaller value some option has that. Lights with the
    same effects are twins: only the first unpressed one is tried. Twins go first, as the parity rule ends a line of
    play once none are left. A position is (lit, free), two masks; `free` has a bit for each light that began unpressed.
    """

    def __init__(self, moves: dict[int, Lights], lights: int) -> None:
        choices: dict[int, dict[int, int]] = {}  # for each light, the button that gives it each of its effects
        for button, effect in moves.items():
            choices.setdefault(button % lights, {}).setdefault(_mask(effect), button)
        self._choices = list(choices.values())
        twins: dict[frozenset[int], int] = {}
        self._clearing: dict[int, int] = {}  # for each effect, the lights that can have it
        for position, effects in enumerate(self._choices):
            twins[frozenset(effects)] = twins.get(frozenset(effects), 0) | 1 << position
            for mask in effects:
                self._clearing[mask] = self._clearing.get(mask, 0) | 1 << position
        self._with_choice = sum(group for effects, group in twins.items() if len(effects) > 1)
        self._repeated = [group for effects, group in twins.items() if group.bit_count() > 1 and any(effects)]
        self._groups = sorted(twins.values(), key=lambda group: group not in self._repeated)
        self._known: dict[tuple[int, int, int], bool] = {}
        self._steps = 0

    def outcome(self, lit: int) -> Duel:
        free = (1 << len(self._choices)) - 1
        value = 0
        while self._reaching(lit, free, value) is not None:
            value += 1
        return Duel(value, self._reaching(lit, free, 0), "search")

    def _reaching(self, lit: int, free: int, value: int) -> int | None:
        """A button that leads to a position of this value, if there is one."""
        if value == 0 and (clearing := free & self._clearing.get(lit, 0)):
            return self._choices[clearing.bit_length() - 1][lit]
        for button, after, left in self._options(lit, free):
            if self._has_value(after, left, value):
                return button
        return None

    def _has_value(self, lit: int, free: int, value: int) -> bool:
        if not lit:
            return value == 0
        if not free & self._with_choice and all((free & group).bit_count() < 2 for group in self._repeated):
            return value == (1 if free.bit_count() % 2 else 2 if free & self._clearing.get(lit, 0) else 0)
        key = lit, free, value
        if key not in self._known:
            # Most positions take their value from the parity, so this order finds most failures early.
            needs = [(smaller, True) for smaller in range(value)] + [(value, False)]
            needs.sort(key=lambda need: need[1] == (need[0] != free.bit_count() % 2))
            self._known[key] = all((self._reaching(lit, free, v) is not None) == wanted for v, wanted in needs)
        return self._known[key]

    def _options(self, lit: int, free: int) -> Iterator[tuple[int, int, int]]:
        for group in self._groups:
            if candidates := group & free:
                light = candidates & -candidates
                for effect, button in self._choices[light.bit_length() - 1].items():
                    self._steps += 1
                    if self._steps > SEARCH_STEPS:
                        raise TooHard(f"the search of this duel passed its limit of {SEARCH_STEPS:,} moves")
                    yield button, lit ^ effect, free ^ light
