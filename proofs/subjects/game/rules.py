"""A game whose rules have been examined: what the methods for games work from."""

from collections.abc import Sequence
from dataclasses import dataclass

from algebra.rules import graph
from algebra.rules.graph import Rules
from algebra.rules.solving import Compiled
from algebra.terms.functions import Function
from algebra.terms.tree import ZERO, Term
from proofs.kernel import Theorem
from proofs.subjects.examining import Examiner


@dataclass(frozen=True)
class WellFormed:
    rules: Rules  # with bounds on the choices
    facts: Sequence[
        Sequence[Theorem]
    ]  # for each move: it stays legal, it keeps within its bounds, it lowers the measure
    measure: tuple[Term, ...] | None  # None if play is not shown to end
    functions: dict[str, Function]  # `losing`, and in normal play `grundy`
    compiled: dict[str, Compiled]


def well_formed(examiner: Examiner, decreases: Sequence[Term]) -> WellFormed:
    """Raises IllPosed if the rules are at fault, and TooHard if `losing` cannot be shown to mean what they say."""
    facts, rules = examiner.moves(), examiner.rules
    measure, lowers = examiner.measure(decreases) or (None, [])
    for known, theorem in zip(facts, lowers, strict=False):
        known.append(theorem)
    compiled = {name: Compiled(rules, grundy=name == "grundy") for name in graph.outcome_names(rules)}
    makers = {"losing": graph.losing_function, "grundy": graph.grundy_function}
    functions = {name: makers[name](rules, compiled[name], measure or (ZERO,)) for name in compiled}
    return WellFormed(rules, facts, measure, functions, compiled)
