"""Proving a claim about a game whose play need not end."""

from algebra.terms.tree import Term
from proofs.methods.context import Context
from proofs.subjects.game.admitting import admit_over_moves
from proofs.subjects.game.proving import GameProver


class DrawsProver(GameProver):
    def admit(self, context: Context, term: Term) -> None:
        admit_over_moves(context, self._game, term, self._game.rules, self._facts)
