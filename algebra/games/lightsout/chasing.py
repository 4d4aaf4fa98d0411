"""Light chasing: a cross board of m rows and n columns comes down to n unknowns, or 2n on a torus.

Write x_i for the presses in row i, s_i for its lights, and B for what presses do to their own row. Row i goes dark
when x_(i-1) + B x_i + x_(i+1) = -s_i, so each row of presses follows from the two above it.

    seed      the rows that start this: x_0, where x_(-1) = 0; on a torus both x_(-1) and x_0.
    residual  what must be zero at the end: x_m; on a torus x_(m-1) - x_(-1) and x_m - x_0.

The residual is R seed + c, where only c depends on the board. Its zeros match the solutions one to one, modulo any k.
"""

import numpy as np

from algebra.games.lightsout.puzzles import CROSS, Grid
from algebra.linear import systems
from algebra.linear.bits import BitMatrix
from algebra.linear.engines import choose_engine
from algebra.linear.residues import Entries


class Chase:
    """The small system of a cross board. A board that is wider than it is high is chased on its side."""

    def __init__(self, grid: Grid) -> None:
        if grid.patterns != (CROSS,):
            raise ValueError("chasing needs the cross as the one pattern")
        self._grid = grid
        self._turned = grid.columns > grid.rows
        self._width, self._height = sorted((grid.rows, grid.columns))
        self.unknowns = self._width * (2 if grid.torus else 1)
        choose_engine(self.unknowns, self.unknowns, grid.states)  # refuses a large system before it is built
        self._dark = np.zeros(grid.lights, np.int64)

    def matrix(self) -> systems.Matrix:
        """R. Each of its blocks is a polynomial in B, so one chased column gives all the others."""
        firsts = np.zeros((self.unknowns // self._width, self.unknowns), np.int64)
        np.fill_diagonal(firsts[:, :: self._width], 1)
        columns = np.array([column for seed in firsts for column in self._columns(self._residual(seed, self._dark))])
        return BitMatrix.of(columns.T) if self._grid.states == 2 else columns.T.tolist()

    def target(self, board: Entries) -> list[int]:
        """-c, so that the seeds of the solutions are those with R seed = -c."""
        residual = self._residual(np.zeros(self.unknowns, np.int64), board)
        return [-entry % self._grid.states for entry in residual.tolist()]

    def presses(self, seed: Entries, board: Entries | None = None) -> Entries:
        """The presses that follow from a seed, on the board or else on a dark one."""
        return self._flat(self._chased(seed, self._dark if board is None else board)[1:-1])

    def witness(self, weights: Entries) -> Entries:
        """Weights for the lights whose sum no press changes, from a y with yR = 0.

        Chase a dark board from the bottom up. Summing by parts shows that the rows w_i so made have
        sum of w_i s_i = -yc, when they start from w_(m-1) = y; on a torus, from w_m = -y_1 and w_(m-1) = y_2.
        """
        seed = weights.copy()
        seed[: -self._width] *= -1
        return self._flat(self._chased(seed % self._grid.states, self._dark)[-2:0:-1])

    def _chased(self, seed: Entries, board: Entries) -> Entries:
        """The rows x_(-1) to x_m."""
        lights = board.reshape(self._grid.rows, self._grid.columns)
        rows = np.zeros((self._height + 2, self._width), np.int64)
        rows[:2].ravel()[-len(seed) :] = seed
        for i, lit in enumerate(lights.T if self._turned else lights, 1):
            rows[i + 1] = -(lit + rows[i - 1] + rows[i] + self._beside(rows[i])) % self._grid.states
        return rows

    def _residual(self, seed: Entries, board: Entries) -> Entries:
        rows = self._chased(seed, board)
        return (rows[-2:] - rows[:2]).ravel() % self._grid.states if self._grid.torus else rows[-1]

    def _columns(self, first: Entries) -> list[Entries]:
        """The residuals of the unit seeds e_j in one row, from that of e_0.

        On a torus they are its rotations. On a rectangle e_(j+1) = (B - I) e_j - e_(j-1), and R commutes with B.
        """
        if self._grid.torus:
            return [np.roll(first.reshape(2, -1), shift, axis=1).ravel() for shift in range(self._width)]
        columns = [np.zeros_like(first), first]
        while len(columns) <= self._width:
            columns.append((self._beside(columns[-1]) - columns[-2]) % self._grid.states)
        return columns[1:]

    def _beside(self, row: Entries) -> Entries:
        """(B - I) row: the sum of each entry's two neighbours."""
        left, right = (row[-1:], row[:1]) if self._grid.torus else ([0], [0])
        padded = np.concatenate((left, row, right))
        return np.add(padded[:-2], padded[2:], dtype=np.int64)

    def _flat(self, rows: Entries) -> Entries:
        return (rows.T if self._turned else rows).ravel()
