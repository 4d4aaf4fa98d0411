"""An argument about positions that say whose turn it is, taken apart: a reader sees it once for each side."""

from dataclasses import replace
from typing import NamedTuple

from algebra.rules.graph import SIDES, Move, Rules
from algebra.rules.turns import TURN, turn_of
from algebra.terms.functions import inline
from algebra.terms.logic import negate
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FALSE, TRUE, Term, const, rewrite, substitute
from proofs.explanations.evidence import settled

TWICE = (
    "Who wins depends on whose turn it is. So take each position twice: with Left to move, and with Right to move. "
    "After a move of Left's it is Right's turn, and the other way round. Winning and losing are meant for the player "
    "to move."
)


class Turn(NamedTuple):
    """The side is empty if the rules' positions do not say whose turn it is. Nothing is then changed."""

    side: str
    rules: Rules  # with the coordinates that the user gave. The other side's moves are never allowed

    def opening(self, words: str) -> str:
        """Of a sentence about this side."""
        return f"With {self.side.title()} to move, {words}" if self.side else words[0].upper() + words[1:]

    def at(self, term: Term) -> Term:
        return _with_side(term, self.side) if self.side else term


def turns_of(rules: Rules) -> list[Turn]:
    if TURN not in rules.domains:
        return [Turn("", rules)]
    board = replace(rules, domains={x: domain for x, domain in rules.domains.items() if x is not TURN})
    return [Turn(side, replace(board, moves=tuple(_made_by(move, side) for move in rules.moves))) for side in SIDES]


def _made_by(move: Move, side: str) -> Move:
    if not move.is_open_to(side):
        return replace(move, when=FALSE, parts=(move.to[:-1],))
    return replace(move, when=_with_side(move.when, side), parts=(move.to[:-1],), by=side)


def _with_side(term: Term, side: str) -> Term:
    if TURN not in term.free:
        return without_constants(term)
    return without_constants(substitute(inline(term), {TURN: turn_of(side)}))


def without_constants(term: Term, with_ties: bool = False) -> Term:
    """A condition without the parts that are plainly true or false, as those about the other side's moves are.

    `with_ties` also takes out each comparison of a term with itself.
    """

    def step(node: Term) -> Term:
        if node.op in ("any", "all"):
            empty = FALSE if node.op == "any" else TRUE
            return empty if node.args[2] is FALSE or node.args[3] is empty else node
        if node.op == "implies" and node.args[1] is FALSE:
            return negate(node.args[0])
        if node.op == "ite" and node.sort == BOOL and node.args[1] is node.args[2]:
            return node.args[1]
        if with_ties and node.op in COMPARISONS and node.args[0] is node.args[1]:
            return const(node.op in ("eq", "le", "ge"))
        return node

    while (plainer := rewrite(settled(term), step)) is not term:
        term = plainer
    return term
