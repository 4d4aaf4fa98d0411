"""Solving the puzzle: presses x clear the board s when Ax = -s. `puzzles` gives the vocabulary."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from algebra.errors import InputError
from algebra.games.lightsout import fewest
from algebra.games.lightsout.chasing import Chase
from algebra.games.lightsout.nullity import cross_nullity
from algebra.games.lightsout.puzzles import CROSS, Board, Grid, Puzzle, checked_board, matrix
from algebra.linear import systems
from algebra.linear.engines import Engine, choose_engine, require_listable, require_prime
from algebra.linear.residues import Entries
from algebra.linear.systems import Kernel, confirm


@dataclass(frozen=True)
class Answer:
    """Presses that clear a board, or a witness that none do.

    The witness gives each light a weight. No press changes the weighted sum of the lights modulo the number of
    states, and on this board that sum is not zero. With two states it marks a set whose parity is stuck at odd.
    """

    presses: tuple[int, ...] | None  # for each button, a count in range(states)
    solutions: int  # how many such sequences clear the board
    fewest: bool  # whether it is established that no solution has a smaller sum
    witness: tuple[int, ...] | None
    method: Literal["chasing", "matrix"]
    engine: Engine

    @property
    def solvable(self) -> bool:
        return self.presses is not None


@dataclass(frozen=True)
class Nullity:
    value: int
    engine: Engine | Literal["gcd"]


def solve(puzzle: Puzzle, board: Board, engine: Engine | None = None) -> Answer:
    """Clear the board. The presses, or the witness, are tried on the puzzle itself before they are returned.

    `engine` names the elimination, such as "galois". By default it is the quickest.

    >>> solve(Grid(3, 3), [0, 1, 0, 1, 1, 0, 0, 1, 1]).presses
    (1, 1, 1, 0, 0, 0, 0, 0, 1)
    >>> solve(Grid(1, 2), [1, 0]).witness
    (1, 1)
    """
    lit, states = checked_board(puzzle, board), puzzle.states
    system = _system(puzzle, engine)
    method: Literal["chasing", "matrix"] = "chasing" if isinstance(system, Chase) else "matrix"
    coefficients = system.matrix()
    found = systems.solve(coefficients, system.target(lit), states, engine)
    if found.vector is None:
        weights = system.witness(np.array(found.witness))
        confirm(not puzzle.weighed_effects(weights).any() and (weights * lit % states).sum() % states, "witness")
        return Answer(None, 0, False, tuple(weights.tolist()), method, found.engine)

    presses = system.presses(np.array(found.vector), lit)
    is_fewest = found.count == 1 or not presses.any()
    if not is_fewest and fewest.within_reach(found.count, puzzle.buttons, states):
        kernel = systems.kernel(coefficients, states, engine)
        confirm(kernel.size == found.count, "number of solutions")
        quiet = (system.presses(np.array(generator)) for generator in kernel.generators)
        presses, is_fewest = fewest.lightest(presses, quiet, kernel.spans, states), True
    confirm(not ((lit + puzzle.change(presses)) % states).any(), "solution")
    return Answer(tuple(presses.tolist()), found.count, is_fewest, None, method, found.engine)


def quiet_patterns(puzzle: Puzzle, engine: Engine | None = None) -> Kernel:
    """The presses that change nothing. Any two solutions of a board differ by one of them.

    >>> quiet_patterns(Grid(4, 4, states=4)).size
    64
    """
    system = _system(puzzle, engine)
    kernel = systems.kernel(system.matrix(), puzzle.states, engine)
    require_listable(len(kernel.generators), puzzle.buttons)
    generators = []
    for generator in kernel.generators:
        presses = system.presses(np.array(generator))
        confirm(not puzzle.change(presses).any(), "quiet pattern")
        generators.append(tuple(presses.tolist()))
    return Kernel(tuple(generators), kernel.spans, kernel.engine)


def nullity(puzzle: Puzzle, engine: Engine | None = None) -> Nullity:
    """The dimension of the quiet patterns, for a prime number of states. The rank is `puzzle.buttons` less this."""
    try:
        require_prime(puzzle.states)
    except InputError:
        raise InputError(
            f"a nullity needs a prime number of states, and {puzzle.states} is not; "
            "solving a dark board counts the quiet patterns for any number"
        ) from None
    if isinstance(puzzle, Grid) and puzzle.patterns == (CROSS,) and puzzle.states == 2 and engine is None:
        return Nullity(cross_nullity(puzzle.rows, puzzle.columns, puzzle.torus), "gcd")
    system = _system(puzzle, engine)
    rank = systems.rank(system.matrix(), puzzle.states, engine)
    return Nullity(system.unknowns - rank.value, rank.engine)


class _Whole:
    """The system with an unknown for each button. It offers what a `Chase` does."""

    def __init__(self, puzzle: Puzzle) -> None:
        self._puzzle = puzzle
        self.unknowns = puzzle.buttons

    def matrix(self) -> systems.Matrix:
        return matrix(self._puzzle)

    def target(self, board: Entries) -> list[int]:
        return [-state for state in board.tolist()]

    def presses(self, vector: Entries, board: Entries | None = None) -> Entries:
        return vector

    def witness(self, weights: Entries) -> Entries:
        return weights


def _system(puzzle: Puzzle, engine: Engine | None) -> Chase | _Whole:
    system = Chase(puzzle) if isinstance(puzzle, Grid) and puzzle.patterns == (CROSS,) else _Whole(puzzle)
    if engine is not None:
        choose_engine(system.unknowns, system.unknowns, puzzle.states, engine)  # refused before the matrix is built
    return system
