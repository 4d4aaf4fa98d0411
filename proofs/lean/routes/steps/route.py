"""A proved claim about numbers, sequences and sums, by the kernel's own steps."""

from collections.abc import Iterator

from proofs.kernel import Proof
from proofs.lean.routes.steps.derivation import Derivation
from proofs.lean.scripts import Script
from proofs.lean.stating.theorems import Stated


def step_by_step(stated: Stated) -> Iterator[Script]:
    if not stated.graph and isinstance(stated.evidence, Proof) and stated.evidence.theorem.premises:
        yield _translated(stated, stated.evidence, share=0.8)


def in_one_step(stated: Stated) -> Iterator[Script]:
    """A claim that an engine decided with no facts. It is likelier to be a leaf, so this route comes later."""
    if not stated.graph and isinstance(stated.evidence, Proof) and not stated.evidence.theorem.premises:
        yield _translated(stated, stated.evidence, share=1)


def _translated(stated: Stated, proof: Proof, share: float) -> Script:
    script = Script(stated, "steps", share)
    derivation = Derivation(script)
    fact, lemmas = derivation.from_theorems(stated.claim, [proof.theorem]), derivation.lemmas
    names = "".join(f" {stated.translator.name(variable)}" for variable in stated.variables)
    opening = f"intro{names}\n" * bool(names) + lemmas.any_values([fact], stated.variables)
    return script.conclude(f"{opening}unfold Claim\nexact {lemmas.cite(fact)}")
