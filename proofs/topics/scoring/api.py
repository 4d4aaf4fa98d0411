"""What `proofs.scoring` offers."""

from algebra.games.scoring.solver import Move, Piece, Solution, graph, solve
from algebra.language.declarations import Definition
from algebra.takeaway import MOST_DEFINED, Take, take_set
from proofs import hooks
from proofs.library.scoring.values import one_heap
from proofs.topics.scoring.plots import payoff_plot as plot
from proofs.topics.scoring.words import payoff_lines

__all__ = ["Move", "Piece", "Solution", "graph", "plot", "rules", "solve"]


def rules(take: Take = (1, 2)) -> Definition:
    """The definition of `payoff(m, N)` for one heap, for a claim's `using`."""
    return one_heap(take_set(take, MOST_DEFINED))


def _summary(solution: Solution) -> hooks.Summary:
    return hooks.Summary(f"Scoring Nim on {', '.join(map(str, solution.heaps))} stones", payoff_lines(solution))


hooks.display_as(Solution, _summary)
