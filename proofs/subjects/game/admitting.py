"""Admitting the functions of a game, from what was proved of the moves when the rules were examined."""

from collections.abc import Sequence
from functools import cache

from algebra.rules import best
from algebra.rules.graph import Rules
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.valuation import by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import reachable
from algebra.terms.logic import conj, conjuncts, implies, premise_and_conclusion
from algebra.terms.tree import ZERO, Term, ground, replace, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.admitted import ADMITTED, totality
from proofs.methods.context import LEVELS, Context
from proofs.methods.definitions import admit, define_by
from proofs.methods.direct import directly, operators
from proofs.methods.facts.instances import unfolding
from proofs.methods.parts import by_elements
from proofs.methods.recursion import Facts


def waits_on_best_moves(game: ValuedGame, term: Term) -> bool:
    """Whether the term's functions that are not yet admitted are all the game's, and one of them picks a best move."""
    waiting = {each for each in reachable(term) if not (each.transparent or each.about or ADMITTED.get(each))}
    own = [quantity for quantity, function in game.functions.items() if function in waiting]
    return len(own) == len(waiting) and any(each.contests(game.rules, by_calling(game.functions)) for each in own)


def admit_by_moves(context: Context, game: ValuedGame, quantity: Quantity, examined: Facts) -> None:
    """Where this fails, the function is left to the general method."""
    rules, function = game.rules, game.functions[quantity]
    contests = quantity.contests(rules, by_calling(game.functions))
    # On lists, the general method would take as long again to show that each move lowers the measure. In misere play,
    # which asks if there is any move, it would try several choices against each other.
    has_several_choices = not rules.splits and any(len(move.choose) > 1 for move in rules.moves)
    is_intricate = rules.has_lists or (has_several_choices and "any" in operators(function.body))
    is_slow = is_intricate and not function.transparent and [*function.group] == [function]
    if not (contests or is_slow) or ADMITTED.get(function) or rules.measure is None:
        return
    for other, called in game.functions.items():
        if called is not function and called in function.calls():
            admit_by_moves(context, game, other, examined)
    admit(context, rules.where, *[term for move in rules.moves for term in move.terms])

    def at(number: int, choices: tuple[Term, ...]) -> list[Theorem]:
        return [kernel.instantiate(fact, rules.moves[number].chosen(choices)) for fact in examined.by_move[number]]

    candidates = [fact for way in best.followed(contests) for fact in at(*way)]

    @cache
    def from_moves(goal: Term, elements: tuple[Term, ...]) -> Theorem | None:
        """The elements are those of the folds around the goal, and so may end in the choices of a move."""
        facts = [*candidates, *have_values(goal)] if "least" in operators(goal) or not elements else []
        for number, move in enumerate(rules.moves):
            if 0 < len(move.choose) <= len(elements):
                facts += at(number, elements[-len(move.choose) :])
        return context.glue(goal, facts) or directly(context, goal, LEVELS[0], facts)

    def prove(goal: Term, elements: list[Term]) -> Theorem | None:
        """What the values of earlier options were seldom matters, and without that many goals are the same."""
        premise, conclusion = premise_and_conclusion(goal)
        chosen = {node for node in subterms(conclusion) if node.op == "least"}
        plain = [
            part for part in conjuncts(premise) if "call" not in operators(replace(part, dict.fromkeys(chosen, ZERO)))
        ]
        return from_moves(implies(conj(*plain), conclusion), tuple(elements)) or from_moves(goal, tuple(elements))

    def established(goal: Term) -> Theorem | None:
        return context.glue(goal, [*candidates, *have_values(goal)]) or by_elements(
            context, goal, prove, lambda fold: fold.args[1].op == "range"
        )

    measures = {function: tuple(function.measure)}
    ends = established(kernel.termination(measures))
    safe = ends and established(kernel.safety(measures))
    if ends and safe:
        define_by(context, measures, ends, safe=safe)


def admit_over_moves(
    context: Context, game: ValuedGame, term: Term, rules: Rules, facts: Facts, with_totality: bool = True
) -> None:
    """The term's recursive functions, whose calls are under quantifiers over the moves. `rules` has the measure."""

    def from_moves(goal: Term, elements: Sequence[Term]) -> Theorem | None:
        known = [*facts.general, *have_values(goal)]
        for move, about in zip(rules.moves, facts.by_move, strict=True):
            if len(elements) <= len(move.choose):
                chosen = dict(zip(move.choose, elements, strict=False))
                known += [kernel.instantiate(fact, chosen) for fact in about]
        return context.glue(goal, known)

    def established(goal: Term) -> Theorem | None:
        return by_elements(context, goal, from_moves, lambda fold: fold.args[1].op == "range")

    used = reachable(term)
    for function in game.functions.values():
        if function in used and function.group and not ADMITTED.get(function):
            measures = {f: each.measure(rules) for each, f in game.functions.items() if f in function.group}
            if ends := established(kernel.termination(measures)):
                safe = established(kernel.safety(measures)) if with_totality else None
                define_by(context, measures, ends, with_totality, safe)


def have_values(goal: Term) -> list[Theorem]:
    """When the functions that are admitted already have a value."""
    calls = [node for node in ground(goal) if node.op == "call" and totality(node.data)]
    return [fact for call in calls for fact in unfolding(call)]
