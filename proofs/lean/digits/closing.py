"""The tactics that hand a leaf to the checker, with its certificate."""

import textwrap

from algebra.errors import TooLarge
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, subterms
from proofs.lean.digits.circuits import Node
from proofs.lean.digits.reading import GATES, HOLE, read
from proofs.lean.digits.search import DigitProof, search
from proofs.lean.stating.terms import Translator


def by_bits(term: Term, translator: Translator) -> str | None:
    """The closer for leaves with a bit operator, `v2` or `popcount`."""
    has_bits = any(part.op in (*GATES, "v2", "popcount") for part in subterms(term))
    return by_digits(term, translator) if has_bits and term.free else None


def by_digits(term: Term, translator: Translator) -> str | None:
    """For any leaf, linear ones with `any` too. None if it is false as the checker reads it, or too large."""
    (shown, formula), given, sought = read(term)
    try:
        proof = search(formula, len(given), sought)
    except TooLarge:
        return None
    if proof is None:
        return None
    values = ", ".join(_value(each, translator) for each in given)
    return "\n".join(
        [
            f"refine by_digits [{values}] {len(given)} rfl",
            _filled(f"(fun _ => {shown}) (by"),
            _written(proof, sought) + ")",
            "  (by decide +kernel)",
        ]
    )


def _value(given: Term, translator: Translator) -> str:
    """Lean fills a hole when it first meets the part."""
    is_hole = given.sort == BOOL or any(variable.data.startswith(HOLE) for variable in given.free)
    return "_" if is_hole else translator.value(given).text


def _filled(text: str) -> str:
    return textwrap.fill(
        text, 116, initial_indent="  ", subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )


def _written(proof: DigitProof, sought: int) -> str:
    """Each circuit and formula is written once, so that the kernel too works on it once.

    These are tactics, since in a term the time for `let` grows with the square of their number.
    """
    names: dict[Node, str] = {}
    lines = []

    def name(node: Node) -> str:
        if node not in names:
            parts = [name(part) for part in node.parts]
            number = str(node.number) if node.number >= 0 else f"({node.number})"
            if node.kind == "gate":
                gate = f".{node.gate}" if isinstance(node.gate, str) else "(.linear ({}) ({}))".format(*node.gate)
                parts = [gate, *parts, number]
            is_circuit = node.kind in ("var", "const", "gate")
            names[node] = f"t_{len(names)}"
            built = " ".join(
                [f"{'Circuit' if is_circuit else 'Formula'}.{node.kind}", *(parts or [number] * is_circuit)]
            )
            lines.append(f"  let {names[node]} := {built}")
        return names[node]

    formulas = ", ".join(map(name, proof.formulas))
    return "\n".join([*lines, _filled(f"exact ⟨{sought}, [{formulas}], {', '.join(map(str, proof[1:]))}⟩")])
