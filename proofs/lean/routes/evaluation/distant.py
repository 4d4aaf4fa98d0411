"""A counterexample about a game that is too far out for a small table, by a formula that is proved as far as there."""

from collections.abc import Iterator
from contextlib import suppress

from algebra.errors import OutOfTime, TooHard
from algebra.terms.logic import conj, negate
from algebra.terms.tree import Term, ground, rewrite
from proofs.kernel import Refutation
from proofs.lean.routes.evaluation.points import fresh_context
from proofs.lean.routes.evaluation.tables import KERNEL
from proofs.lean.routes.labels import Values, has_template
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import with_guards
from proofs.lean.stating.kinds import Puzzle, Sides
from proofs.lean.stating.terms import ATOM
from proofs.lean.stating.theorems import Stated
from proofs.methods.context import LEVELS
from proofs.methods.recursion import Argued

_FAR = 20_000  # in some coordinate


def by_a_formula(stated: Stated) -> Iterator[Script]:
    graph, evidence, translator = stated.graph, stated.evidence, stated.translator
    if graph is None or isinstance(graph, Puzzle | Sides) or not isinstance(evidence, Refutation) or stated.groups:
        return
    if not any(isinstance(value, int) and abs(value) > _FAR for value in evidence.point.values()):
        return
    argued = next((each for each in _arguments(stated, evidence) if has_template(each, graph)), None)
    if argued is None:
        return
    script = Script(stated, "template", share=0.4, shows_end=True)
    values = Values(script, graph, argued, 1)
    if not set(graph.functions.values()) <= values.formulas.keys():
        return

    def by_formula(node: Term) -> Term:
        is_ours = node.op == "call" and node.data in values.formulas
        return node.data.at(values.formulas[node.data], node.args) if is_ours else node

    positions = {node.args: None for node in ground(stated.claim) if by_formula(node) is not node}
    covered = [graph.rules.at(conj(with_guards(graph.rules.legal), values.region), args) for args in positions]
    fails = translator.proposition(conj(*covered, negate(rewrite(stated.claim, by_formula))))
    facts = [" ".join([values.name, *[translator.value(arg).at(ATOM) for arg in args]]) for args in positions]
    names = " ".join(map(translator.name, stated.variables))
    script.theorem(
        "denied",
        f"{translator.binders(stated.variables)} (fails : {fails}) : ¬ Claim {names}",
        "\n".join([*[f"have := {fact} (by logic)" for fact in facts], "unfold Claim", "logic"]),
    )
    yield script.conclude(f"apply denied\n{KERNEL}")


def _arguments(stated: Stated, evidence: Refutation) -> Iterator[Argued]:
    """A table of ours may have found the counterexample before any formula was tried. Then one is tried now."""
    if origin := stated.result.origin:
        yield from origin.arguments.values()
        if origin.setting:
            context = fresh_context()
            with suppress(TooHard, OutOfTime):
                origin.setting.hunt(context, evidence.statement, LEVELS[1])
            yield from context.arguments.values()
