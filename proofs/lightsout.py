"""Lights Out: solve any board, classify flip patterns, play the two-player game, and state claims about them.

>>> from proofs import Claim, check, lightsout
>>> lightsout.solve(lightsout.Grid(5, 5), [1] * 25).solutions
4
>>> check(Claim("rank(effects(pattern(186), 5, 5), 2) == 23", using=lightsout.DEFINITIONS)).verdict
'proved'

docs/lights-out.md lists the names that `DEFINITIONS` brings into a claim.
"""

from proofs.topics.lightsout.api import (
    DEFINITIONS,
    Graph,
    Grid,
    classify,
    cross_nullity,
    duel,
    grundy_table,
    nullity,
    quiet_patterns,
    read_board,
    read_edges,
    solve,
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
