"""`winning` and `losing` follow from the options as they do where play ends, though they are defined by counting moves.

The crux is that a position all of whose options are won is lost within some number of moves: one more than the
greatest that its finitely many options need.
"""

from algebra.language.operations import collection
from algebra.rules.graph import Move
from algebra.rules.valuations.draws import STEPS, Forced
from algebra.rules.valuations.forcing import MORE_STEPS, Forcing
from algebra.rules.valuations.valuation import by_calling
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import conj, equal, implies, negate, plus, total
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import ZERO, Term, apply, empty, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, Context
from proofs.methods.facts.instances import unfolding
from proofs.methods.recursion import Facts, Recursion

_ITEM, _ITEMS = var("item'"), var("items'", list_of(INT))


def in_some_steps(call: Term) -> Term:
    """The definition of `winning` or `losing` at this call."""
    return inline(call.data.at(call.data.body, call.args))


def soonest(call: Term) -> tuple[Term, list[Theorem]]:
    """A number of moves within which the call is true, if it is true at all, and the facts that say so."""
    some = in_some_steps(call)
    return folds.chosen(some), [*unfolding(call), kernel.law("witness", some)]


def by_options(context: Context, forcing: Forcing, facts: Facts) -> Theorem | None:
    """That each quantity is what its options make it, and that no position has both."""
    counted = Recursion(context, forcing.rules, facts, LEVELS[0]).prove(forcing.with_more_steps())
    if counted is None or (greatest := _at_most_greatest(context)) is None:
        return None
    del context.arguments[counted.theorem]
    return _Unfolder(context, forcing, facts, counted.theorem, greatest).theorem()


class _Unfolder:
    def __init__(
        self, context: Context, forcing: Forcing, facts: Facts, with_more_steps: Theorem, greatest: Theorem
    ) -> None:
        self._context, self._forcing, self._facts = context, forcing, facts
        self._with_more_steps, self._greatest = with_more_steps, greatest
        self._rules, self._legal = forcing.rules, inline(forcing.rules.legal)
        self._here = dict(zip(forcing.valuation.forced, (forcing.is_won, forcing.is_lost), strict=True))

    def theorem(self) -> Theorem | None:
        forcing = self._forcing
        halves = [half(each) for each in self._here for half in (self._only_if, self._if)]
        (wins, winning), (loses, losing) = map(soonest, self._here.values())
        apart = kernel.instantiate(self._with_more_steps, {STEPS: wins, MORE_STEPS: loses})
        rules = [equal(call, forcing.by_options(each)) for each, call in self._here.items()]
        goal = implies(self._legal, conj(*rules, negate(conj(*self._here.values()))))
        return self._context.glue(goal, [*halves, apart, *winning, *losing])

    def _only_if(self, quantity: Forced) -> Theorem | None:
        steps, facts = soonest(self._here[quantity])
        facts += unfolding(self._forcing.within(quantity, steps))
        for number, counted, uncounted in self._parts(quantity, steps):
            deciding = counted if quantity is self._forcing.valuation.winning else uncounted
            option, _ = self._follow(quantity, number, deciding, facts, counted, uncounted)
            facts += [*unfolding(option), *derived.instances(in_some_steps(option), plus(steps, -1))]
        goal = implies(conj(self._legal, self._here[quantity]), self._forcing.by_options(quantity))
        return self._context.glue(goal, facts)

    def _if(self, quantity: Forced) -> Theorem | None:
        rules, here = self._rules, self._here[quantity]
        needs = [self._needs(move, self._option(quantity, move)) for move in rules.moves]
        enough = total([apply("max", ZERO, apply("greatest", each) if each.sort.inner else each) for each in needs])
        steps = plus(enough, 1)
        facts = [*unfolding(here), *derived.instances(in_some_steps(here), steps)]
        facts += unfolding(self._forcing.within(quantity, steps))
        for number, counted, uncounted in self._parts(quantity, steps):
            deciding = uncounted if quantity is self._forcing.valuation.winning else counted
            option, choices = self._follow(quantity, number, deciding, facts, counted, uncounted)
            needed, laws = soonest(option)
            there = {**dict(zip(rules.coordinates, option.args, strict=True)), STEPS: needed, MORE_STEPS: enough}
            facts += [*laws, kernel.instantiate(self._with_more_steps, there)]
            if choices:
                facts += derived.arrival(needed, needs[number], *choices)
                facts.append(kernel.instantiate(self._greatest, {_ITEM: needed, _ITEMS: needs[number]}))
        return self._context.glue(implies(conj(self._legal, self._forcing.by_options(quantity)), here), facts)

    def _option(self, quantity: Forced, move: Move) -> Term:
        """The other quantity, where the move leads."""
        (opposite,) = [call for each, call in self._here.items() if each is not quantity]
        return inline(self._rules.after(move, opposite))

    def _needs(self, move: Move, option: Term) -> Term:
        """The steps that the move's option needs; a list of them, if the move has choices."""
        needed = folds.chosen(in_some_steps(option))
        return inline(move.over("joined", collection([needed], list_of(INT)))) if move.choose else needed

    def _parts(self, quantity: Forced, steps: Term) -> list[tuple[int, Term, Term]]:
        """Each move's number, with what it gives within so many steps, and within any number."""
        value_at, moves = by_calling(self._forcing.functions), self._rules.moves
        counted = [substitute(inline(quantity.within.part(move, value_at)), {STEPS: steps}) for move in moves]
        return list(zip(range(len(moves)), counted, self._forcing.parts(quantity), strict=True))

    def _follow(
        self, quantity: Forced, number: int, deciding: Term, facts: list[Theorem], *parts: Term
    ) -> tuple[Term, tuple[Term, ...]]:
        """The option that decides a quantifier, and its choices. What is known of it joins the facts."""
        move = self._rules.moves[number]
        choices, laws = derived.witnesses(deciding, len(move.choose))
        facts += laws
        facts += [law for part in parts for law in derived.instances(part, *choices)]
        facts += [kernel.instantiate(fact, move.chosen(choices)) for fact in self._facts.by_move[number]]
        return substitute(self._option(quantity, move), move.chosen(choices)), choices


def _at_most_greatest(context: Context) -> Theorem | None:
    """That no item of a list is above its greatest."""
    law, is_item = kernel.law("greatest", _ITEMS), apply("member", _ITEM, _ITEMS)
    (each,) = [node for node in subterms(law.term) if node.op == "all"]
    facts = [law, kernel.law("equals", negate(is_item), _ITEMS, empty(_ITEMS.sort)), *derived.instances(each, _ITEM)]
    return context.glue(implies(is_item, apply("le", _ITEM, apply("greatest", _ITEMS))), facts)
