"""Proofs from the lemmas in preludes/57-readings.lean, each with the formula or circuit that it is about.

Lean works that out from the proof, so it is built here just as the lemma builds it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from proofs.lean.digits.circuits import YES, Node, gate


class Shown(NamedTuple):
    proof: str
    formula: Node


class Given(NamedTuple):
    proof: str
    guard: Node
    circuit: Node


def shown_by(lemma: str, shown: Shown) -> Shown:
    return Shown(f"({lemma} {shown.proof})", shown.formula)


def given_by(lemma: str, given: Given) -> Given:
    return given._replace(proof=f"({lemma} {given.proof})")


def provided(lemma: str, condition: Shown, given: Given) -> Given:
    return Given(f"({lemma} {condition.proof} {given.proof})", _guarded(given.guard, condition.formula), given.circuit)


def chain(lemma: str, kind: str, parts: Sequence[Shown]) -> Shown:
    if len(parts) == 1:
        return parts[0]
    rest = chain(lemma, kind, parts[1:])
    return Shown(f"({lemma} {parts[0].proof} {rest.proof})", Node(kind, (parts[0].formula, rest.formula)))


def both(*parts: Shown) -> Shown:
    return chain("shows_both", "and", parts)


def _guarded(guard: Node, formula: Node) -> Node:
    return formula if guard == YES else Node("and", (guard, formula))


def indexed(index: int) -> Given:
    return Given(f"(gives_var {index})", YES, Node("var", number=index))


def constant(value: int) -> Given:
    return Given("gives_const", YES, Node("const", number=value))


def combined(lemma: str, kind: str | tuple[int, int], left: Given, right: Given) -> Given:
    guard = _guarded(left.guard, right.guard)
    return Given(f"({lemma} {left.proof} {right.proof})", guard, gate(kind, left.circuit, right.circuit))


def multiple(lemma: str, factor: int, of: Given) -> Given:
    return Given(f"({lemma} {of.proof})", of.guard, gate((factor, 0), of.circuit, constant(0).circuit))


def compared(op: str, left: Given, right: Given) -> Shown:
    """`op` is lt, le, eq or ne."""
    difference = gate((1, -1), left.circuit, right.circuit, -1 if op == "le" else 0)
    test = Node({"eq": "zero", "ne": "nonzero"}.get(op, "negative"), (difference,))
    return Shown(f"(shows_{op} {left.proof} {right.proof})", _guarded(_guarded(left.guard, right.guard), test))


def divided(dividend: Given, divisor: int, indexes: tuple[int, int], is_remainder: bool) -> Given:
    """The indexes are those of two sought variables."""
    quotient, remainder = map(indexed, indexes)
    mask = -1 << (divisor - 1).bit_length()
    whole = combined("gives_add", (1, 1), remainder, multiple("gives_multiple", divisor, quotient))
    conditions = both(
        compared("eq", whole, dividend),
        compared("le", constant(0), remainder),
        compared("lt", remainder, constant(divisor)),
        compared("eq", combined("gives_and", "and", remainder, constant(mask)), constant(0)),
    )
    named = f"{indexes[0]} {indexes[1]}"
    proof = f"(shows_division (mask := {mask}) {named} {conditions.proof})"
    lemma, result = ("gives_mod", remainder) if is_remainder else ("gives_div", quotient)
    return Given(f"({lemma} {named} {proof})", conditions.formula, result.circuit)
