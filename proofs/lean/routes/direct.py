"""A claim that is a leaf itself, and a counterexample that Lean's kernel can evaluate."""

from collections.abc import Iterator

from proofs.kernel import Proof
from proofs.lean.scripts import Script
from proofs.lean.stating.theorems import Stated


def directly(stated: Stated) -> Iterator[Script]:
    if stated.graph:
        return
    if not isinstance(stated.evidence, Proof):
        yield Script(stated, "evaluation").conclude("unfold Claim\ndecide +kernel")
    elif not stated.groups:
        script = Script(stated, "arithmetic")
        names = " ".join(map(stated.translator.name, stated.variables))
        yield script.conclude(f"{f'intro {names}; ' if names else ''}exact {script.leaf(stated.claim)}")
