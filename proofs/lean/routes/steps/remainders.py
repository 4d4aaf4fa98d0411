"""A polynomial's remainder by a number, which is settled by the remainders of its variables."""

import math
from collections.abc import Sequence
from itertools import product

from algebra.laws import is_polynomial_step
from algebra.terms.simplify import simplify
from algebra.terms.tree import Term, apply, const, substitute, subterms, variables
from proofs.lean.stating.terms import Translator

_MOST_CASES = 64


def divisions(*terms: Term) -> list[Term]:
    return [node for node in subterms(*terms) if node.op in ("floordiv", "mod")]


def constant(division: Term) -> Term | None:
    """The remainder of this division, if it is always the same."""
    (dividend, modulus), free = division.args, variables(division)
    is_polynomial = all(node.op in ("var", "const") or is_polynomial_step(node) for node in subterms(dividend))
    if not is_polynomial or modulus.data ** len(free) > _MOST_CASES:
        return None
    points = product(map(const, range(modulus.data)), repeat=len(free))
    rests = {
        simplify(substitute(apply("mod", *division.args), dict(zip(free, point, strict=True)))) for point in points
    }
    return rests.pop() if len(rests) == 1 else None


def or_by_cases(tactic: str, terms: Sequence[Term], translator: Translator) -> str:
    """The tactic; and if that fails, the same for each remainder of the variables that are multiplied and divided."""
    nodes = [node for node in divisions(*terms) if any(map(_is_product, subterms(node)))]
    modulus, free = math.lcm(*[node.args[1].data for node in nodes]), variables(*nodes)
    if not nodes or modulus ** len(free) > _MOST_CASES:
        return tactic
    splits = []
    for name in map(translator.name, free):
        cases = " ∨ ".join(f"{name} = {modulus} * whole + {rest}" for rest in range(modulus))
        pattern = " | ".join(["rfl"] * modulus)
        splits.append(f"(obtain ⟨_, {pattern}⟩ : ∃ whole : Int, {cases} := ⟨{name} / {modulus}, by omega⟩)")
    return f"first | {tactic} | ({' <;> '.join([*splits, tactic])})"


def _is_product(node: Term) -> bool:
    return node.op == "ipow" or (node.op == "mul" and sum(bool(arg.free) for arg in node.args) > 1)
