"""The ways to write a proof. Each gives the scripts that may serve a statement, the likeliest first.

A route gives nothing for a statement that is not of its kind, and raises Declined if it is but cannot be served.
"""

from collections.abc import Callable, Iterator

from proofs.lean.routes.direct import directly
from proofs.lean.routes.evaluation.distant import by_a_formula
from proofs.lean.routes.evaluation.functions import by_evaluation
from proofs.lean.routes.evaluation.games import by_positions
from proofs.lean.routes.evaluation.ways import by_a_way
from proofs.lean.routes.invariants import by_invariant
from proofs.lean.routes.labels import by_labels, by_the_textbook
from proofs.lean.routes.steps.route import in_one_step, step_by_step
from proofs.lean.routes.turns import in_turns
from proofs.lean.scripts import Script
from proofs.lean.stating.theorems import Stated

Route = Callable[[Stated], Iterator[Script]]

# The routes that evaluate come first, since they know beforehand that they will succeed. The last is for a formula
# that was proved in a way which has no route of its own.
ROUTES: tuple[Route, ...] = (
    by_evaluation,
    by_a_formula,
    by_positions,
    step_by_step,
    directly,
    in_one_step,
    by_labels,
    by_invariant,
    lambda stated: in_turns(stated, ROUTES),
    by_a_way,
    by_the_textbook,
)
