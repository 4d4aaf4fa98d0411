"""What `proofs.lightsout` offers."""

from algebra.games.lightsout import rules
from algebra.games.lightsout.duel import duel
from algebra.games.lightsout.nullity import cross_nullity
from algebra.games.lightsout.patterns import classify
from algebra.games.lightsout.puzzles import Graph, Grid
from algebra.games.lightsout.solver import Answer, nullity, quiet_patterns, solve
from algebra.games.lightsout.table import grundy_table
from proofs import hooks
from proofs.topics.lightsout.boards import read_board, read_edges
from proofs.topics.lightsout.words import summary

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

hooks.display_as(Answer, summary)
