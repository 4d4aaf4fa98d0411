"""A counterexample to a claim about a puzzle: the way to a state where it fails."""

from collections.abc import Iterator

from proofs.kernel import Refutation
from proofs.lean.routes.evaluation import tables
from proofs.lean.routes.evaluation.options import list_options
from proofs.lean.routes.evaluation.points import fresh_context
from proofs.lean.routes.evaluation.tables import COMPILED, KERNEL
from proofs.lean.scripts import Script
from proofs.lean.stating.kinds import Puzzle
from proofs.lean.stating.names import Declined
from proofs.lean.stating.theorems import Stated
from proofs.subjects.puzzle.setting import ExaminedPuzzle

_KERNEL_STATES = 300


def by_a_way(stated: Stated) -> Iterator[Script]:
    graph, evidence, origin = stated.graph, stated.evidence, stated.result.origin
    if not isinstance(graph, Puzzle) or not isinstance(evidence, Refutation):
        return
    setting = origin.setting if origin else None
    if not isinstance(setting, ExaminedPuzzle) or not (
        route := setting.route(fresh_context(), evidence.statement, evidence.point)
    ):
        raise Declined("the way to its counterexample is too long to find again")
    sorts = [coordinate.sort for coordinate in graph.rules.coordinates]
    start, *later = [tables.key_text(state, sorts, stated.translator) for state in route.states]
    for decide in (KERNEL, COMPILED) if len(later) <= _KERNEL_STATES else (COMPILED,):
        script = Script(stated, "way", share=0.4 if decide == KERNEL else 1)
        lists = list_options(script, graph)
        way = tables.keys_text(route.states[1:], sorts, stated.translator) if decide == COMPILED else None
        script.parts.append(f"def states : List ({graph.type}) :=\n  {way or tables.list_text(later)}")
        says = f" (start : {graph.type}) (h : start = {start}) : Reachable Move start ({[start, *later][-1]})"
        script.theorem("reached", says, f"exact way_reaches {lists} states (p := start) (by rw [h]; {decide}) .start")
        yield script.conclude(
            "intro claim\nunfold Claim at claim\npeel_off claim\n"
            f"exact absurd (claim _ (reached _ (by {KERNEL}))) (by unfold Holds; {KERNEL})"
        )
