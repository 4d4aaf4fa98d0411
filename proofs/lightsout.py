"""Lights Out: solve any board, classify flip patterns, play the two-player game, and state claims about them.

>>> from proofs import Claim, check, lightsout
>>> lightsout.solve(lightsout.Grid(5, 5), [1] * 25).solutions
4
>>> check(Claim("rank(effects(pattern(186), 5, 5), 2) == 23", using=lightsout.DEFINITIONS)).verdict
'proved'

docs/lights-out.md lists the names that `DEFINITIONS` brings into a claim.
"""

from algebra.games.lightsout import rules
from algebra.games.lightsout.duel import duel
from algebra.games.lightsout.nullity import cross_nullity
from algebra.games.lightsout.patterns import classify
from algebra.games.lightsout.puzzles import Graph, Grid
from algebra.games.lightsout.solver import nullity, quiet_patterns, solve
from algebra.games.lightsout.table import grundy_table
from proofs.files.boards import read_board, read_edges

DEFINITIONS = (
    rules.pattern,
    rules.classes,
    rules.effects,
    rules.torus_effects,
    rules.graph_effects,
    rules.rank,
    rules.solutions,
    rules.solvable,
    rules.numbers,
    rules.grundy,
)

__all__ = [
    "DEFINITIONS",
    "Graph",
    "Grid",
    "classify",
    "cross_nullity",
    "duel",
    "grundy_table",
    "nullity",
    "quiet_patterns",
    "read_board",
    "read_edges",
    "solve",
]
