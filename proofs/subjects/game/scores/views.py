"""A recurrence for a view of a game, which the general methods then unfold in place of the game's own definitions.

A view is a definition such as `win(m, seat, q) = ... if m == 0 else points(seat, m, 0, q)`: a game's value at some of
its positions, and a convention where play has ended. Its recurrence follows the play, through tosses and forced
moves, until the view speaks again. It is proved from the definitions, so a wrong one is only not used.
"""

import dataclasses
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from functools import reduce

from algebra.rules import best
from algebra.rules.best import Candidate
from algebra.rules.valuations.score import Score
from algebra.rules.valuations.valuation import by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import Function, inline, reachable
from algebra.terms.logic import conj, equal, implies, total
from algebra.terms.simplify import difference, linear, offset, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO, Term, apply, const, ground, replace, rewrite, substitute, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.admitted import ADMITTED, Recurrence, recurrence_of
from proofs.methods.context import LEVELS, Context, Hints
from proofs.methods.direct import as_identity
from proofs.methods.facts.instances import definition_at
from proofs.methods.portfolio import prove


def find_recurrences(context: Context, game: ValuedGame, term: Term) -> None:
    """For the views that the term uses, once they are admitted."""
    plain = dataclasses.replace(context, hints=Hints(), lemmas=())
    for function in reachable(term):
        admitted = ADMITTED.get(function)
        if admitted and not admitted.recurrence and _is_view(game, function):
            view = _View(plain, game, function)
            if recurrence := view.recurrence():
                ADMITTED.put(function, admitted._replace(recurrence=recurrence, measure=view.measure))


def constant_sums(context: Context, game: ValuedGame, term: Term) -> list[Theorem]:
    """Of two players, that the seats of a view add up to 1. A best move by the lead is then one by the mover's own."""
    plain, theorems = dataclasses.replace(context, hints=Hints(), lemmas=()), list[Theorem]()
    for function in reachable(term) if game.rules.players == 2 else ():
        if recurrence_of(function) and _is_view(game, function):
            value = function.body.args[2]
            if len(value.args) > len(game.rules.coordinates) and (seat := value.args[0]).op == "var":
                here = function(*function.parameters)
                both = total([substitute(here, {seat: number}) for number in (ZERO, ONE)])
                goal = inline(implies(substitute(function.guard, {seat: ZERO}), equal(both, ONE)))
                theorems += filter(None, [prove(plain, goal, LEVELS[0])])
    return theorems


def _is_view(game: ValuedGame, function: Function) -> bool:
    if not function.opaque or function.body.op != "ite" or len(best.written_out(game.rules)) < len(game.rules.moves):
        return False
    value = function.body.args[2]
    if value.op != "call" or value.data not in [game.functions[each] for each in game.valuation.quantities]:
        return False
    return all(arg.op in ("var", "const") for arg in value.args) and value.free == set(function.parameters)


class _View:
    def __init__(self, context: Context, game: ValuedGame, function: Function) -> None:
        assert isinstance(game.valuation, Score)
        self._game, self._rules, self._score, self._function = game, game.rules, game.valuation, function
        self._context = context
        self._ended, self._convention, self._value = function.body.args
        self._size = len(game.rules.coordinates)
        self._place = self._value.args[-self._size :]
        self.measure = tuple(simplify(game.rules.at(part, self._place)) for part in game.rules.measure or ())
        self._ways = [way for ways in best.written_out(game.rules).values() for way in ways]
        self._facts: list[Theorem] = []
        self._written: dict[Term, Term] = {}  # each call that was met, in terms of the view

    def recurrence(self) -> Recurrence | None:
        here, later = self._function(*self._function.parameters), None
        seat = self._value.args[0]
        if len(self._value.args) == self._size or seat.op == "const":
            later = self._in_views(self._value)
        else:
            for number in map(const, reversed(range(self._rules.players))):
                value = self._in_views(substitute(self._value, {seat: number}))
                later = value if later is None else apply("ite", equal(seat, number), value, later)
        assert later is not None
        body = apply("ite", self._ended, self._convention, later)
        goal = inline(implies(self._function.guard, equal(here, body)))
        theorem = self._context.glue(goal, [*definition_at(here), *self._facts])
        return None if theorem is None else Recurrence(body, theorem)

    def _in_views(self, call: Term) -> Term:
        if call not in self._written:
            self._written[call] = call  # in case play comes round to it
            self._facts += definition_at(call)
            self._written[call] = self._rewritten(call)
        return self._written[call]

    def _rewritten(self, call: Term) -> Term:
        place = call.args[-self._size :]
        if self._score.lead and call.data is not self._value.data:
            return difference(*map(self._in_views, self._both(place)))
        if all(arg is own or arg.op == own.op == "const" for arg, own in zip(place, self._place, strict=True)):
            return self._by_best_move(call, place)
        values = {own: arg for own, arg in zip(self._value.args, call.args, strict=True) if own.op == "var"}
        if substitute(self._value, values) is not call:
            return call
        view = substitute(self._function(*self._function.parameters), values)
        self._facts += [
            *definition_at(view),
            *definition_at(self._rules.at(self._game.here(self._score.finest), place)),
        ]
        # Where play has ended the game's value is 0, and the view's is the convention.
        return difference(view, substitute(apply("ite", self._ended, self._convention, ZERO), values))

    def _by_best_move(self, call: Term, place: Sequence[Term]) -> Term:
        """The first way to move that no later one beats. Play has not ended, so the last needs no condition."""
        finest = self._rules.at(self._game.here(self._score.finest), place)
        self._facts += definition_at(finest)
        whens = {way: simplify(inline(self._rules.at(way.when, place))) for way in self._ways}
        *earlier, last = ways = [way for way in self._ways if whens[way] is not FALSE]
        result = self._after(call, last)
        worths = {way: self._after(finest, way) for way in ways} if earlier else {}
        for number, way in reversed(list(enumerate(earlier))):
            beats = [implies(whens[other], apply("ge", worths[way], worths[other])) for other in ways[number + 1 :]]
            result = apply("ite", conj(whens[way], *beats), self._after(call, way), result)
        return result

    def _after(self, call: Term, way: Candidate) -> Term:
        """What the call is, if this move is made."""
        term = self._once(call, way)
        if self._rules.moves[way.number].visits and (mean := _as_mean(term, self._calls(term))):
            identity = equal(self._as_defined(call, way), mean)
            proved = as_identity(self._context, inline(implies(self._function.guard, identity)))
            if proved:
                self._facts.append(proved)
                term = mean
        return _tidied(self._with_values(call, term, self._in_views))

    def _once(self, call: Term, way: Candidate) -> Term:
        """The same, in the game's own functions."""
        rules, value_at = self._rules, by_calling(self._game.functions)
        if len(call.args) == self._size:
            general = way.of(rules, lambda move: self._score.worth(rules, move, value_at))
        else:
            general = way.of(rules, lambda move: self._score.points.by(rules, move, call.args[0], value_at))
        return simplify(inline(rules.at(general, call.args[-self._size :])))

    def _as_defined(self, call: Term, way: Candidate) -> Term:
        """The same again. Of two players, the other's points are defined as the mover's less the lead."""
        if self._score.lead is None or call.args[0] is not ONE:
            return self._once(call, way)
        own, lead = call.data(ZERO, *call.args[1:]), self._game.functions[self._score.lead](*call.args[1:])
        self._facts += definition_at(own)
        ahead = self._with_values(lead, self._once(lead, way), lambda later: difference(*self._both(later.args)))
        return difference(self._once(own, way), ahead)

    def _both(self, place: Sequence[Term]) -> list[Term]:
        return [self._game.functions[self._score.points](seat, *place) for seat in (ZERO, ONE)]

    def _calls(self, term: Term) -> list[Term]:
        return [node for node in ground(term) if node.op == "call" and node.data in self._game.functions.values()]

    def _with_values(self, call: Term, term: Term, value_of: Callable[[Term], Term]) -> Term:
        """The term that the call equals, with equal values for the calls in it. Z3 would miss those in a product."""
        for later in self._calls(term):
            name, value = var("value'", later.sort), value_of(later)
            law = kernel.law("equals", equal(call, replace(term, {later: name})), name, later)
            self._facts.append(kernel.instantiate(law, {name: value}))
            term = replace(term, {later: value})
        return term


def _as_mean(term: Term, calls: list[Term]) -> Term | None:
    """A sum of chances times the calls, as their weighted mean. What all the chances have in common cancels."""
    weights: list[tuple[Term, Counter[Term]]] = []
    for product, multiple in linear(term).items():
        weighted = [factor for factor in _factors(product) if factor in calls]
        if len(weighted) != 1 or multiple <= 0:
            return None
        weights.append((weighted[0], Counter([const(multiple), *_factors(product)]) - Counter(weighted)))
    common = reduce(operator.and_, [factors for _, factors in weights])
    shares = [(call, apply("mul", ONE, ONE, *(factors - common).elements())) for call, factors in weights]
    whole = total([share for _, share in shares])
    return simplify(apply("div", total([apply("mul", share, call) for call, share in shares]), whole))


def _factors(term: Term) -> list[Term]:
    if term.op == "div":
        return [*_factors(term.args[0]), apply("div", ONE, term.args[1])]
    return [factor for arg in term.args for factor in _factors(arg)] if term.op == "mul" else [term]


def _tidied(term: Term) -> Term:
    """Without the tests that make no difference, as where the last move's score makes up for the convention."""

    def normal(node: Term) -> Term:
        if node.op != "lt" or node.args[0].sort != INT or node.args[1].op != "const":
            return node
        varying, shift = offset(node.args[0])
        return apply("lt", varying, const(node.args[1].data - shift))

    term = simplify(rewrite(simplify(term), normal))
    for test in [node.args[0] for node in ground(term) if node.op == "ite" and node.args[0].op == "lt"]:
        if simplify(replace(term, {test: TRUE})) is simplify(replace(term, {test: FALSE})):
            term = simplify(replace(term, {test: FALSE}))
    return term
