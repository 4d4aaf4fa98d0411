"""Counterexamples too far out for any table.

Take the first position where the claimed formula disagrees with its own values at the options. If no move leads
to a later position, the formula is right before it and wrong there. That is not assumed: the corrected formula is
proved on the positions up to that one, and the refutation rests on the proof.
"""

import dataclasses

from algebra.reals import Irrational
from algebra.rules.graph import Position, Rules
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.valuation import by_formula
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import literal
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies
from algebra.terms.sorts import INT, fits
from algebra.terms.tree import Term, apply, const, replace, subterms
from proofs import kernel
from proofs.claims.subject import Candidate
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.direct import directly, operators
from proofs.methods.searching.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.game.formulas import Guess, holds_at_first
from proofs.subjects.game.proving import GameProver, spelled_out, with_values

_NO_UNFOLDING = Level(0, 5, False)  # the goals here are about the formula alone
_STEPS = 2_000_000  # for the value at one position, from the formula's at its options


def distant_counterexample(
    context: Context, game: ValuedGame, prover: GameProver, statement: Statement
) -> Candidate | None:
    """For a claim in the coordinates alone, that a quantity equals a formula."""
    rules, holds = game.rules, statement.holds
    if holds.op != "eq" or statement.exists or any(x.sort != INT for x in rules.coordinates):
        return None
    quantity = next((each for each in game.functions if game.here(each) is holds.args[0]), None)
    formula = inline(holds.args[1])
    if (
        quantity is None
        or quantity.is_abbreviation
        or not fits(formula.sort, quantity.sort)
        or "call" in operators(formula)
    ):
        return None
    if rules.splits and quantity is not game.valuation.adds_by_xor:
        return None  # who wins each part does not tell who wins them all
    if quantity.argument(rules, game.functions, formula) is None:
        return None
    if statement.assume is not rules.where and not holds_at_first(context, rules, holds):
        return None  # the first disagreement is at a position that the claim leaves out
    point = _first_disagreement(context, rules, quantity, formula)
    if point is None or not context.value(statement.assume, point):
        return None
    value = context.value(quantity.rule(rules, by_formula(rules, formula)), point, _STEPS)
    if value is None:
        return None

    values = {variable: const(point[variable]) for variable in rules.coordinates}
    here = conj(*[equal(variable, number) for variable, number in values.items()])
    before = Hunt(context, statement).before(point)
    guess = Guess(apply("ite", here, const(value), formula), region=disj(before, here))
    corrected = prover.argue(context, quantity, guess, LEVELS[1])
    if corrected is None:
        return None
    denial = context.glue(kernel.denial(statement, point), [kernel.instantiate(corrected.theorem, values)])
    if denial is None:
        return None
    earlier = directly(context, implies(before, statement.obligation), _NO_UNFOLDING, [corrected.theorem])
    explanation = f"{quantity.name} is {value}, by a proof for the positions up to this one"
    return Candidate(point, smallest=earlier is not None, theorems=[denial], explanation=explanation)


def by_proved_formulas(
    context: Context, game: ValuedGame, prover: GameProver, statement: Statement
) -> Candidate | None:
    """Where the claim's values have proved formulas, it is the claim about those that has to fail."""
    if prover.everywhere is None or statement.exists:
        return None
    formulas, theorem = prover.everywhere
    played = game.in_turns or game
    spelled = spelled_out(statement, game, played) if game.in_turns else statement
    calls, positions = _at_each_position(game.rules, formulas, spelled.body)
    plain = dataclasses.replace(spelled, holds=replace(spelled.holds, calls), assume=replace(spelled.assume, calls))
    hunt = Hunt(context, plain)
    if (
        played.mentioned(plain.body)
        or game.mentioned(plain.body)
        or not isinstance(point := hunt.ask(_NO_UNFOLDING), dict)
    ):
        return None
    *_, point = point, *hunt.shrink(point, _NO_UNFOLDING)
    if any(isinstance(value, Irrational) for value in point.values()):
        return None
    facts = [kernel.instantiate(theorem, game.rules.point(position)) for position in positions]
    facts += with_values(played, statement.obligation)[1]
    values = {variable: literal(value, variable.sort) for variable, value in point.items()}
    denial = directly(
        context, kernel.denial(statement, point), _NO_UNFOLDING, [kernel.instantiate(f, values) for f in facts]
    )
    if denial is None:
        return None
    is_smallest = hunt.ordered and (
        directly(context, implies(hunt.before(point), statement.obligation), _NO_UNFOLDING, facts) is not None
    )
    explanation = "the game's values there are those of formulas that are proved for every position"
    return Candidate(point, is_smallest, [denial], explanation)


def _at_each_position(rules: Rules, formulas: dict[Term, Term], term: Term) -> tuple[dict[Term, Term], list[Position]]:
    """What the term's calls are, by formulas for the same calls at the coordinates; and where those calls are made."""
    values, positions = {}, []
    for call in [node for node in subterms(term) if node.op == "call" and node.free <= term.free]:
        for here, formula in formulas.items():
            if call.data is here.data:
                given = list(zip(here.args, call.args, strict=True))
                if all(own is arg for own, arg in given if own not in rules.domains):  # the same seat, or turn
                    positions.append(tuple(arg for own, arg in given if own in rules.domains))
                    values[call] = rules.at(formula, positions[-1])
    return values, list(dict.fromkeys(positions))


def _first_disagreement(context: Context, rules: Rules, quantity: Quantity, formula: Term) -> Point | None:
    failures: list[Point] = []
    for condition in quantity.obeyed(rules, formula):
        hunt = Hunt(context, Statement(condition, rules.domains, rules.legal))
        if isinstance(point := hunt.ask(_NO_UNFOLDING), dict):
            failures += [point, *hunt.shrink(point, _NO_UNFOLDING)]
    return min(failures, key=lambda point: (sum(point.values()), *point.values()), default=None)
