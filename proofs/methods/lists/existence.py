"""That some place in a list, and some numbers, meet a condition: they are sought as a good move is."""

from algebra.rules.bounds import guessed_bounds
from algebra.rules.graph import Move, Rules
from algebra.terms.logic import conj, conjuncts, premise_and_conclusion, within
from algebra.terms.sorts import INT
from algebra.terms.tree import FOLDS, TRUE, Term, subterms
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level
from proofs.methods.derived import instances
from proofs.methods.lists.closing import is_about_lists
from proofs.methods.lists.moves import ListMove
from proofs.statement import Statement


def by_choosing_a_place(context: Context, statement: Statement, level: Level) -> Theorem | None:
    goal = statement.obligation
    if not statement.exists or not is_about_lists(goal):
        return None
    premise, some = premise_and_conclusion(goal)
    choices, demands, inner = [], [], some
    for _ in statement.exists:
        if inner.op != "any" or inner.args[0].sort != INT:
            return None
        choice, source, condition, inner = inner.args
        choices.append(choice)
        demands += [within(choice, source), condition]
    demands = conjuncts(conj(*demands, inner))
    allowed, target = conj(*[d for d in demands if not _has_fold(d)]), conj(*filter(_has_fold, demands))
    if not (bounds := guessed_bounds(allowed, choices)):
        return None
    move = Move("", tuple(choices), allowed, (tuple(statement.forall),), bounds)
    found = ListMove(context, Rules(statement.forall, TRUE, (move,)), premise, [target], level).find()
    if found is None:
        return None
    laws = [law for named in found.moves for law in instances(some, *named.choices)]
    return context.glue(goal, [found.theorem, *laws])


def _has_fold(term: Term) -> bool:
    return any(node.op in FOLDS for node in subterms(term))
