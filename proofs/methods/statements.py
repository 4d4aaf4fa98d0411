"""Proving a whole statement: the methods that first find a witness or a lemma, and then call on the portfolio."""

from functools import partial

from algebra.terms.tree import Term
from proofs.kernel import Theorem
from proofs.methods import witnesses
from proofs.methods.arithmetic import by_arithmetic
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.invariants import sequence_facts
from proofs.methods.lists.existence import by_choosing_a_place
from proofs.methods.portfolio import prove
from proofs.methods.strengthening import by_closed_forms, by_strengthening
from proofs.methods.sums.telescoping import by_telescoping
from proofs.statement import Statement


def prove_statement(context: Context, statement: Statement, level: Level) -> Theorem | None:
    goal, prover = statement.obligation, partial(prove, context, level=level)
    if context.hints.witness and (theorem := witnesses.by_witness(context, statement, context.hints.witness, prover)):
        return theorem
    if statement.exists:
        guessed = (witnesses.by_witness(context, statement, w, prover) for w in witnesses.guesses(context, statement))

        def prove_existence(goal: Term) -> Theorem | None:
            theorem = directly(context, goal, level) or by_choosing_a_place(context, statement, level)
            return theorem or next(filter(None, guessed), None) or prover(goal)

        return by_arithmetic(context, goal, prove_existence) if level is LEVELS[0] else prove_existence(goal)
    if level is LEVELS[0]:
        plainly = partial(by_arithmetic, context, others=prover)
        return plainly(goal) if context.hints.given else by_strengthening(context, goal, plainly)
    if level is not LEVELS[1]:
        return prover(goal)
    if theorem := (not context.hints.given and by_telescoping(context, goal, level)) or prover(goal):
        return theorem
    facts = sequence_facts(context, statement.body)
    context.lemmas = [*context.lemmas, *facts]
    return (prover(goal) if facts else None) or by_closed_forms(context, goal)
