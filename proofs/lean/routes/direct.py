"""A claim that is a leaf itself, and a counterexample to `exists` whose denial is one."""

from collections.abc import Iterator

from algebra.terms.definedness import sure
from algebra.terms.domains import inside, literal
from algebra.terms.logic import implies, negate
from algebra.terms.tree import substitute
from proofs.kernel import Proof
from proofs.lean.scripts import Script
from proofs.lean.stating.theorems import Stated


def directly(stated: Stated) -> Iterator[Script]:
    evidence, name = stated.evidence, stated.translator.name
    if stated.graph or (stated.groups and isinstance(evidence, Proof)):
        return
    script, statement = Script(stated, "arithmetic"), evidence.statement
    if isinstance(evidence, Proof):
        names = " ".join(map(name, stated.variables))
        yield script.conclude(f"{f'intro {names}; ' if names else ''}exact {script.leaf(stated.claim)}")
    elif statement.exists:
        point = {variable: literal(value, variable.sort) for variable, value in evidence.point.items()}
        denial = script.leaf(implies(inside(statement.exists), negate(substitute(sure(statement.holds), point))))
        lines = ["intro claim", "unfold Claim at claim"]
        for variable in statement.exists:
            lines += ["peel_off claim", f"obtain ⟨{name(variable)}, claim⟩ := claim"]
        yield script.conclude("\n".join([*lines, f"have := {denial}", "arithmetic"]))
    elif evidence.theorems:
        yield script.conclude("unfold Claim\narithmetic")
