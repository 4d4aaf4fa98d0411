"""Composing a written proof of a claim that is proved already. Nothing here is trusted: a draft must be marked right.

goals.py, inductions.py, existence.py, games.py, draws.py and puzzles.py each draft one kind of argument, as the lines
of script.py. Their chains come from steps.py and calculations.py, over unfolding.py, signs.py and polynomials.py.
"""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from algebra.errors import Endless, OutOfTime, TooHard
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import inline, reachable
from algebra.terms.tree import FOLDS, Term, subterms
from proofs.checking.checker import Checker
from proofs.claims.marking import Marking
from proofs.claims.result import Origin
from proofs.composing import draws, existence, games, goals, inductions, puzzles
from proofs.composing.script import Draft, text_of
from proofs.kernel import Proof
from proofs.methods.context import Context
from proofs.statement import Statement
from proofs.subjects.game.setting import ExaminedGame
from proofs.subjects.puzzle.setting import ExaminedPuzzle
from proofs.written.marker import Marker

_DRAFTING_SECONDS = 10
_MARKING_SECONDS = 20  # for each draft
_MOST_DRAFTS = 2
_LONGEST = (
    150  # nodes of a statement with its definitions; a longer one is seldom drafted, and takes long to give up on
)


class Composed(NamedTuple):
    draft: Draft
    text: str
    marking: Marking
    proof: Proof


def compose(origin: Origin, witness: Mapping[Term, Term]) -> Composed | None:
    """`witness` has the values that the first proof found for `exists`, if any."""
    marker = None
    for draft in drafts(origin, witness):
        # The lines cite no lemma, so none need be proved again.
        marker = marker or Marker(origin.claim.but(uses=(), hints=(), proof=None), Checker(_MARKING_SECONDS))
        marking, proof, _ = marker.marked(text := text_of(draft.lines))
        if proof:
            return Composed(draft, text, marking, proof)
    return None


def drafts(origin: Origin, witness: Mapping[Term, Term]) -> list[Draft]:
    found: list[Draft] = []
    deadline = Deadline(_DRAFTING_SECONDS)
    try:
        with suppress(OutOfTime, TooHard, Endless), deadline.watched():
            for draft in islice(_drafts(origin, witness, Context(deadline, Evaluator(deadline))), _MOST_DRAFTS):
                found.append(draft)
    except Exception:  # as with a method of proof, a fault here must not cost the reader the other account
        if os.environ.get("GAMEPROOF_DEBUG"):
            raise
    return found


def _is_plain(statement: Statement) -> bool:
    """Whether it is short, and its sequences are defined by arithmetic alone."""
    holds = inline(statement.holds)
    bodies = [function.body for function in reachable(holds)]
    is_short = holds.size + sum(body.size for body in bodies) <= _LONGEST
    return is_short and not any(node.op in FOLDS or node.sort.inner for node in subterms(*bodies))


def _drafts(origin: Origin, witness: Mapping[Term, Term], context: Context) -> Iterator[Draft]:
    statement = origin.statement
    if isinstance(origin.setting, ExaminedGame) and origin.setting.has_plain_draws:
        yield from draws.by_kinds(origin.setting, context)
    elif isinstance(origin.setting, ExaminedGame):
        yield from games.by_labels(statement, origin.setting, context)
    elif isinstance(origin.setting, ExaminedPuzzle):
        yield from puzzles.by_invariant(origin, origin.setting, context)
    elif origin.claim.game is None and statement.forall and _is_plain(statement):
        goal = goals.Goal.of(statement, context)
        if statement.exists:
            yield from existence.by_witness(goal, witness)
            yield from existence.by_strides(goal)
        else:
            yield from goals.directly(goal)
            yield from inductions.by_induction(goal)
            yield from goals.by_remainders(goal)
