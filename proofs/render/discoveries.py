"""A discovery as text: the verdicts, and then a claim to paste into the game's file."""

import json
from typing import TYPE_CHECKING

from proofs.claims import describing as plain

if TYPE_CHECKING:
    from proofs.discovery.formulas import Discovery


def stating(outcome: str, formula: str) -> dict[str, str]:
    """The key of a claim that gives the formula, and its text. A call, such as `points(0)`, is no key."""
    return {outcome: formula} if outcome.isidentifier() else {"holds": f"{outcome} == ({formula})"}


def claim_text(found: "Discovery") -> str | None:
    """In TOML. A conjecture expects only to be `checked`."""
    if found.formula is None:
        return None
    ((key, text),) = stating(found.outcome, found.formula).items()
    name = found.outcome.replace("(", "-").removesuffix(")")
    lines = ["[[claims]]", f'name = "discovered-{name}"', f"{key} = {json.dumps(text, ensure_ascii=False)}"]
    if not found.proved:
        bound = plain.one_line(found.results[-1].bound or "the table")
        lines = [f"# A conjecture: it is not proved, and has no counterexample for {bound}.", *lines]
        lines.append('expect = "checked"')
    return "\n".join([found.automaton.to_toml(), "", *lines] if found.automaton else lines)


def describe(found: "Discovery") -> str:
    verdicts = "\n".join(map(plain.describe, [*found.refuted, *found.results]))
    return "\n\n".join(filter(None, [verdicts, claim_text(found)]))
