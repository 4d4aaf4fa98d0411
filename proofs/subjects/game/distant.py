"""Counterexamples too far out for any table.

Take the first position where the claimed formula disagrees with its own values at the options. If no move leads
to a later position, the formula is right before it and wrong there. That is not assumed: the corrected formula is
proved on the positions up to that one, and the refutation rests on the proof.
"""

from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, negate
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, fold, fresh, rewrite, subterms
from proofs import kernel
from proofs.claims.subject import Lead
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly
from proofs.methods.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.game.argument import Argument
from proofs.subjects.game.rules import WellFormed

_NO_UNFOLDING = Level(0, 5, False)


def distant_counterexample(context: Context, game: WellFormed, statement: Statement) -> Lead | None:
    rules, holds = game.rules, statement.holds
    if holds.op != "eq" or tuple(statement.forall) != rules.coordinates or statement.exists:
        return None
    outcome, formula = holds.args[0], inline(holds.args[1])
    function = outcome.data if outcome.op == "call" else None
    if (
        function not in game.functions.values()
        or formula.sort != outcome.sort
        or "call" in {n.op for n in subterms(formula)}
    ):
        return None
    assert function
    failures = []
    for condition in recurrence(game, function.name, formula):
        hunt = Hunt(context, Statement(condition, statement.forall, rules.legal))
        if isinstance(point := hunt.ask(_NO_UNFOLDING), dict):
            failures += [point, *hunt.shrink(point, _NO_UNFOLDING)]
    if not failures:
        return None
    point = min(failures, key=lambda point: (sum(point.values()), *point.values()))
    from_options = rewrite(function.body, lambda n: function.at(formula, n.args) if n.data is function else n)
    if (value := context.value(from_options, point, 2_000_000)) is None or not context.value(statement.assume, point):
        return None
    values = {variable: const(point[variable]) for variable in rules.coordinates}
    here = conj(*[equal(variable, value) for variable, value in values.items()])
    argument = Argument(context, game, LEVELS[1], disj(hunt.before(point), here))
    if not (corrected := argument.prove(function.name, apply("ite", here, const(value), formula))):
        return None
    denial = context.glue(kernel.denial(statement, point), [kernel.instantiate(corrected, values)])
    if denial is None:
        return None
    earlier = directly(context, implies(hunt.before(point), statement.obligation), _NO_UNFOLDING, [corrected])
    return Lead(
        point, earlier is not None, [denial], f"{function.name} is {value}, by a proof for the positions up to this one"
    )


def recurrence(game: WellFormed, name: str, formula: Term) -> list[Term]:
    """That the formula follows the rule of `losing` or of `grundy` at this position."""
    rules = game.rules
    if name == "losing":
        no_escape = [move.over("all", negate(rules.after(move, formula))) for move in rules.moves]
        return [equal(formula, conj(rules.can_move if rules.misere else TRUE, *no_escape))]
    value = fresh("value", INT, [*rules.coordinates, *[k for move in rules.moves for k in move.choose]])

    def reached(target: Term) -> Term:
        return disj(*[move.over("any", equal(rules.after(move, formula), target)) for move in rules.moves])

    smaller = fold("all", value, apply("range", ZERO, formula), TRUE, reached(value))
    return [apply("ge", formula, ZERO), negate(reached(formula)), smaller]
