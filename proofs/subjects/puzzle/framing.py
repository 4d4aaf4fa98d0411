"""What a claim on a puzzle's state means: for any number of steps, it holds after at most that many moves."""

import itertools
from collections.abc import Callable, Sequence

from algebra.rules.graph import Rules
from algebra.rules.reachable import always_function, always_text
from algebra.terms.domains import NAT
from algebra.terms.logic import conj, conjuncts
from algebra.terms.sorts import BOOL, INT, Sort
from algebra.terms.tree import TRUE, Term, apply, fresh
from proofs.claims.subject import Setting
from proofs.statement import Statement
from proofs.subjects.moves import Board


class PuzzleFrame(Setting):
    """Enough to read claims about a puzzle."""

    def __init__(self, board: Board, rules: Rules, start: Sequence[Term]) -> None:
        super().__init__(board.domains, board.where)
        self.board, self.rules, self.start = board, rules, start
        self.legal_start = rules.at(board.where, start)

    def shorthand(self, key: str, read: Callable[[Sort], Term]) -> Term:
        return apply("not", read(BOOL))

    def framed(self, statement: Statement) -> Statement:
        state, parameters = self.board.position, self.board.parameters
        outer = {variable: domain for variable, domain in statement.forall.items() if variable not in state}
        parts = [part for part in conjuncts(statement.assume) if part not in conjuncts(self.legal)]
        # An assumption on the parameters alone is one of the whole claim, which must then be possible to meet.
        general = list(itertools.takewhile(lambda part: part.free <= outer.keys(), parts))
        local = conj(*parts[len(general) :])
        condition = statement.conclusion if local is TRUE else apply("implies", local, statement.conclusion)

        steps = fresh("steps", INT, list(statement.forall))
        extra = [variable for variable in outer if variable not in parameters]
        holds = always_function(self.rules, steps, extra, condition)(steps, *self.start, *extra)
        assume = conj(self.legal_start if parameters else TRUE, *general)
        names = {holds: always_text(holds, len(state))}
        return Statement(holds, {steps: NAT, **outer}, assume, names=names, assumed_within=local)
