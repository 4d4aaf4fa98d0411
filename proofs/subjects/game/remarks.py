"""What a result says of the moves that its proof named."""

from algebra.rules.arguments import SomeMove
from algebra.rules.graph import SIDES, Rules
from algebra.rules.turns import TURN, turn_of
from algebra.source import quoted
from algebra.terms.simplify import simplify
from algebra.terms.text import text
from algebra.terms.tree import TRUE, substitute
from proofs.methods.context import NamedMove
from proofs.methods.direct import operators
from proofs.methods.recursion import Argued

_MOST_LISTED = 4  # moves; an explanation has them all


def named_moves(argued: Argued) -> list[str]:
    """A remark on the moves that the proof named, if it has formulas for their choices."""
    remarks = []
    for shown in argued.shown.values():
        moves, ordered = shown.written or (shown.moves, TRUE)
        choices = [choice for move in moves for choice in move.choices]
        has_formulas = bool(choices) and "choice" not in operators(*choices)
        if isinstance(shown.condition, SomeMove) and shown.condition.role and has_formulas:
            texts = [each for move in moves for each in _texts(argued.rules, move)]
            if len(texts) > _MOST_LISTED:
                texts[_MOST_LISTED - 1 :] = [f"one of {len(texts) - _MOST_LISTED + 1} more, which `explain` lists"]
            given = "" if ordered is TRUE else f"by symmetry let {text(ordered)}; then "
            remarks.append(f"{given}{shown.condition.role} is {', or '.join(texts)}")
    return remarks


def _texts(rules: Rules, named: NamedMove) -> list[str]:
    move, texts = rules.moves[named.number], []
    depends_on_side = any(TURN in choice.free for choice in named.choices)
    for side in SIDES if depends_on_side and not move.by else [move.by]:
        values = [simplify(substitute(k, {TURN: turn_of(side)} if side else {})) for k in named.choices]
        choices = ", ".join(f"{k.data} = {text(value)}" for k, value in move.chosen(values).items())
        words = [
            f"{side.title()}'s" if side else "",
            quoted(move.name) if move.is_named else "" if move.does else f"move {move.name}",
            move.does,
            f"with {choices}" if choices else "",
        ]
        texts.append(" ".join(filter(None, words)))
    return texts
