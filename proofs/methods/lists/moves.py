"""A good move in a game on lists: samples suggest where in a list to play, and what is left is about integers."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import TooHard, Undefined
from algebra.rules.graph import Move, Rules
from algebra.terms.domains import NAT, Domain
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, implies, negate
from algebra.terms.primitives import Value
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, TRUE, ZERO, Term, ground, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Found, Hints, Level, NamedMove, Strategy
from proofs.methods.digits.counts import count_lemmas, two_to
from proofs.methods.direct import directly
from proofs.methods.lists.digits import (
    LOWER,
    POWER,
    VALUE,
    OneHeap,
    automata_for,
    leaf_facts,
    one_heap,
    unreadable_leaves,
)
from proofs.methods.lists.numbers import Numbers
from proofs.methods.lists.places import AT, Place, places
from proofs.methods.lists.samples import drawn, smallest
from proofs.methods.moves.good_moves import GoodMove, good_move
from proofs.methods.synthesis import formulas

_EXAMPLES = 40  # small ones, and as many drawn at random: enough that a wrong place seldom fits them all
_CANDIDATES = 400  # of each kind, among which the examples are sought
_STEPS = 20_000  # of the evaluator, for the moves from one example
_FORMULAS = 300  # tried for a choice
_MOST_PLACES = 3
_MOST_FORMULAS = 4  # at one place


class _Example(NamedTuple):
    point: Point
    good: set[tuple[int, tuple[int, ...]]]  # the number of each good move, with its choices


class _Open(NamedTuple):
    """A move of which one choice may be the place AT. The others are still to be made."""

    number: int
    placed: int | None  # which choice that is

    def fits(self, good: tuple[int, tuple[int, ...]], place: int | None) -> bool:
        return good[0] == self.number and (self.placed is None or good[1][self.placed] == place)

    def choices(self, others: Sequence[Value], place: Value) -> tuple[Value, ...]:
        return tuple(others) if self.placed is None else (*others[: self.placed], place, *others[self.placed :])


_Sample = tuple[_Example, int | None]  # with a value of AT


class ListMove:
    """Proves that wherever `premise` holds, some move brings about its target."""

    def __init__(self, context: Context, rules: Rules, premise: Term, targets: Sequence[Term], level: Level) -> None:
        self._context, self._rules, self._premise, self._level = context, rules, premise, level
        self._targets = [inline(target) for target in targets]
        self._indices = [_indices(move) for move in rules.moves]
        self._unplaced = [_Open(number, None) for number, indices in enumerate(self._indices) if not indices]

    def find(self) -> Found | None:
        context = self._context
        if found := GoodMove(context, self._rules, self._premise, self._targets, self._level).as_given():
            return found
        left, premise = self._examples(), self._premise
        theorems: list[Theorem] = []
        strategy: Strategy = ()
        for _ in range(_MOST_PLACES):
            if all(self._works((example, None), self._unplaced) for example in left):
                break
            for best in self._best_places(left)[: self._level.depth + 1]:
                if found := self._at(best, premise, left):
                    break
            else:
                return None
            theorems.append(found.theorem)
            strategy += found.moves
            premise = conj(premise, negate(best[0].exists))
            left = [example for example in left if not context.value(best[0].exists, example.point)]
        rest = self._some(premise, self._unplaced, [(example, None) for example in left])
        if rest is None:
            return None
        strategy = tuple(dict.fromkeys(strategy + rest.moves))
        theorem = context.glue(self._goal(self._premise, strategy), [*theorems, rest.theorem])
        return None if theorem is None else Found(theorem, strategy)

    def _goal(self, premise: Term, strategy: Strategy) -> Term:
        return implies(premise, disj(*[good_move(self._rules, named, self._targets) for named in strategy]))

    # What the samples suggest.

    def _examples(self) -> list[_Example]:
        rules = self._rules
        domains = {**dict.fromkeys(variables(self._premise), NAT), **rules.domains}
        examples: list[_Example] = []
        for candidates in (smallest(domains), drawn(domains)):
            everywhere = itertools.islice(candidates, _CANDIDATES)
            met = (point for point in everywhere if self._context.value(self._premise, point, _STEPS))
            examples += filter(None, map(self._example, itertools.islice(met, _EXAMPLES)))
        return examples

    def _example(self, point: Point) -> _Example | None:
        context, rules = self._context, self._rules
        context.evaluator.allow(_STEPS)
        try:
            ways = list(rules.ways(rules.position(point), context.evaluator))
        except (TooHard, Undefined):
            return None
        good = set()
        for way in ways:
            number = rules.moves.index(way.move)
            if context.value(self._targets[number], {**point, **dict(zip(way.move.choose, way.choices, strict=True))}):
                good.add((number, way.choices))
        return _Example(point, good)

    def _works(self, sample: _Sample, moves: Sequence[_Open]) -> bool:
        return any(move.fits(good, sample[1]) for move in moves for good in sample[0].good)

    def _samples(self, place: Place, examples: Sequence[_Example]) -> list[_Sample]:
        value = self._context.value
        return [
            (example, index)
            for example in examples
            if value(place.exists, example.point)
            for index in range(len(example.point[place.items]))
            if value(place.says, {**example.point, AT: index})
        ]

    def _best_places(self, examples: Sequence[_Example]) -> list[tuple[Place, list[_Open]]]:
        """Those that never fail, with the moves to play there. Best are those that leave no need for another."""
        ranks = []
        for place, moves in self._offers():
            missed = [example for example in examples if not self._context.value(place.exists, example.point)]
            samples = self._samples(place, examples)
            if samples and all(self._works(sample, [*moves, *self._unplaced]) for sample in samples):
                unsolved = sum(not self._works((example, None), self._unplaced) for example in missed)
                needs_others = not all(self._works(sample, moves) for sample in samples)
                ranks.append(((not place.by_digits, unsolved, needs_others), (place, [*moves, *self._unplaced])))
        return [offer for _, offer in sorted(ranks, key=lambda ranked: ranked[0])]

    def _offers(self) -> Iterator[tuple[Place, list[_Open]]]:
        """A move with several indices has its first at the place, or else its last."""
        rules = self._rules
        ends = (0, -1) if any(len(indices) > 1 for indices in self._indices) else (0,)
        for items, end in itertools.product([c for c in rules.coordinates if c.sort.inner], ends):
            moves = [_Open(number, indices[end]) for number, indices in enumerate(self._indices) if indices]
            allowed = [self._instance(move, rules.moves[move.number].when) for move in moves[:1]]
            yield from ((place, moves) for place in places(items, self._premise, allowed))

    # The proofs.

    def _instance(self, move: _Open, term: Term) -> Term:
        """A term about the move, with AT for its place."""
        if move.placed is None:
            return inline(term)
        return substitute(inline(term), {self._rules.moves[move.number].choose[move.placed]: AT})

    def _others(self, move: _Open) -> tuple[Term, ...]:
        return tuple(k for number, k in enumerate(self._rules.moves[move.number].choose) if number != move.placed)

    def _good(self, move: _Open) -> Term:
        return self._instance(move, conj(self._rules.moves[move.number].when, self._targets[move.number]))

    def _at(self, offer: tuple[Place, list[_Open]], premise: Term, examples: Sequence[_Example]) -> Found | None:
        place, moves = offer
        premise = conj(premise, place.exists)
        found = self._some(conj(premise, place.says), moves, self._samples(place, examples))
        named = found and place.name(self._context)
        if not found or not named:
            return None
        there = {AT: named[0]}
        strategy = tuple(NamedMove(number, tuple(substitute(k, there) for k in ks)) for number, ks in found.moves)
        is_such = directly(self._context, implies(premise, substitute(place.says, there)), self._level, named[1])
        theorem = self._context.glue(self._goal(premise, strategy), [is_such, kernel.instantiate(found.theorem, there)])
        return None if theorem is None else Found(theorem, strategy)

    def _some(self, premise: Term, moves: Sequence[_Open], samples: Sequence[_Sample]) -> Found | None:
        """That one of these moves is good, for some values of its other choices. The samples may need only a few."""
        needed = list(moves)
        for move in reversed(moves):
            fewer = [other for other in needed if other != move]
            if all(self._works(sample, fewer) for sample in samples):
                needed = fewer
        found = self._one_of(premise, needed, samples)
        return found if found or len(needed) == len(moves) else self._one_of(premise, moves, samples)

    def _one_of(self, premise: Term, moves: Sequence[_Open], samples: Sequence[_Sample]) -> Found | None:
        if not any(map(self._others, moves)):
            return self._named(premise, tuple(NamedMove(move.number, move.choices((), AT)) for move in moves))
        if found := self._by_numbers(premise, moves):
            return found
        guess = self._formulas(premise, moves, samples)
        return None if guess is None else self._named(premise, guess)

    def _named(self, premise: Term, strategy: Strategy) -> Found | None:
        theorem = directly(self._context, self._goal(premise, strategy), self._level)
        return None if theorem is None else Found(theorem, strategy)

    def _by_numbers(self, premise: Term, moves: Sequence[_Open]) -> Found | None:
        """As a game on the integers that stand for segments and items, if the choices reach into none of those."""
        context, goods = self._context, [self._good(move) for move in moves]
        numbers = Numbers(context, self._level, premise, goods)
        parts = [conjuncts(numbers.of(good)) for good in goods]
        choices = {k for move in moves for k in self._others(move)}
        if any(not choices.isdisjoint(value.free) for value in numbers.values.values()):
            return None
        easy = numbers.following([part for some in parts for part in some if choices.isdisjoint(part.free)])
        wanted = [conj(*[part for part in some if part not in easy]) for some in parts]
        assumed = numbers.assumptions(set(variables(*wanted)) - choices)
        if assumed is None:
            return None
        if unreadable_leaves(*wanted):
            item = variables(*[v for v, value in numbers.values.items() if value.op in ("index", "head")])
            found = self._in_one_heap(moves, assumed[0], wanted, frozenset([*item, *choices]))
        else:
            found = self._on_integers(moves, assumed[0], wanted)
        if found is None:
            return None
        facts: list[Theorem | None] = [assumed[1]]
        facts += [kernel.instantiate(fact, numbers.values) for fact in (found.theorem, *found.laws)]
        strategy = []
        for number, chosen in found.moves:
            move, values = moves[number], [numbers.back(choice) for choice in chosen]
            enough = numbers.known.close(implies(conj(premise, numbers.back(wanted[number])), goods[number]))
            facts.append(enough and kernel.instantiate(enough, dict(zip(self._others(move), values, strict=True))))
            strategy.append(NamedMove(move.number, move.choices(values, AT)))
        theorem = context.glue(self._goal(premise, tuple(strategy)), facts)
        return None if theorem is None else Found(theorem, tuple(strategy))

    def _on_integers(self, moves: Sequence[_Open], premise: Term, targets: Sequence[Term]) -> Found | None:
        """The result numbers the moves by their order here, and has only their other choices."""
        choices = {k for move in moves for k in self._others(move)}
        domains = {v: Domain(INT) for v in variables(premise, *targets) if v not in choices and v.sort == INT}
        rules = Rules(domains, TRUE, tuple(Move("", self._others(move), TRUE, (tuple(domains),)) for move in moves))
        return GoodMove(replace(self._context, hints=Hints()), rules, premise, targets, self._level).find()

    def _in_one_heap(
        self, moves: Sequence[_Open], premise: Term, targets: Sequence[Term], own: frozenset[Term]
    ) -> Found | None:
        """The same, with the XOR left to automata and the heap's own value to the other engines."""
        context, heap = self._context, one_heap(premise, targets, own)
        found = heap and (self._by_powers(moves, heap) or self._on_integers(moves, heap.premise, heap.targets))
        if not heap or not found:
            return None
        needed = {VALUE: heap.value}
        strategy = tuple(NamedMove(number, tuple(substitute(k, needed) for k in ks)) for number, ks in found.moves)
        facts: list[Theorem | None] = [kernel.instantiate(fact, needed) for fact in (found.theorem, *found.laws)]
        known = leaf_facts(context, premise, TRUE, lambda goal: directly(context, goal, self._level))
        automata, goods = automata_for(self._level), []
        facts.append(context.close(implies(premise, substitute(heap.premise, needed)), known, automata))
        for number, chosen in strategy:
            values = dict(zip(self._others(moves[number]), chosen, strict=True))
            local = substitute(heap.targets[number], needed)
            enough = context.close(implies(conj(premise, local), targets[number]), [], automata)
            facts.append(enough and kernel.instantiate(enough, values))
            goods.append(substitute(targets[number], values))
        theorem = context.glue(implies(premise, disj(*goods)), facts)
        return None if theorem is None else Found(theorem, strategy)

    def _by_powers(self, moves: Sequence[_Open], heap: OneHeap) -> Found | None:
        """As `_on_integers`, where the heap's value counts binary digits."""
        restated, count = heap.in_powers(), heap.present
        found = self._on_integers(moves, *restated) if restated else None
        counting = count_lemmas(self._context, count.op) if found else None
        if not found or not counting:
            return None
        powers = {POWER: two_to(count), LOWER: two_to(VALUE)}
        strategy = tuple(NamedMove(number, tuple(substitute(k, powers) for k in ks)) for number, ks in found.moves)
        facts = [kernel.instantiate(fact, powers) for fact in (found.theorem, *found.laws)]
        facts += counting.about(count.args[0], VALUE)
        goods = []
        for number, chosen in strategy:
            values = dict(zip(self._others(moves[number]), chosen, strict=True))
            facts += counting.about(substitute(heap.afterwards[number].args[0], values), VALUE)
            goods.append(substitute(heap.targets[number], values))
        theorem = self._context.glue(implies(heap.premise, disj(*goods)), facts)
        return None if theorem is None else Found(theorem, strategy)

    def _formulas(self, premise: Term, moves: Sequence[_Open], samples: Sequence[_Sample]) -> Strategy | None:
        """A few formulas for the other choice, of which one makes a good move at each sample."""
        context = self._context
        plain = [move for move in moves if not self._others(move)]
        single = [move for move in moves if len(self._others(move)) == 1]
        samples = [sample for sample in samples if not self._works(sample, plain)]
        at = [{**example.point, AT: place} for example, place in samples]
        atoms = [atom for move in single for atom in _atoms(self._good(move), *self._others(move))]
        atoms += [node for node in ground(premise) if node.op == "xor" and AT in node.free]
        columns = {atom: tuple(context.value(atom, point) for point in at) for atom in atoms}
        covers: dict[NamedMove, set[int]] = {}
        known = {atom: column for atom, column in columns.items() if None not in column}
        for (term, column), move in itertools.product(formulas(known, _FORMULAS, context.deadline), single):
            covers[NamedMove(move.number, move.choices([term], AT))] = {
                number
                for number, (example, place) in enumerate(samples)
                if (move.number, move.choices([column[number]], place)) in example.good
            }
        strategy, left = [NamedMove(move.number, move.choices((), AT)) for move in plain], set(range(len(samples)))
        for _ in range(_MOST_FORMULAS):
            if left and covers:
                strategy.append(max(covers, key=lambda named: len(covers[named] & left)))
                left -= covers[strategy[-1]]
        return None if left else tuple(strategy)


def _indices(move: Move) -> list[int]:
    """Which of its choices say where in a list the move is made."""
    nodes = subterms(*map(inline, move.terms))
    used = variables(*[node.args[1] for node in nodes if node.op in ("index", "take", "drop")])
    return [number for number, choice in enumerate(move.choose) if choice in used]


def _atoms(good: Term, choice: Term) -> list[Term]:
    """The numbers that a formula for the choice is made of. They include what is left if the choice is 0."""
    nodes = ground(simplify(good), simplify(substitute(good, {choice: ZERO})))
    of_lists = [node for node in nodes if node.op == "var" or any(arg.sort.inner for arg in node.args)]
    return [ZERO, ONE, *[node for node in of_lists if node.sort == INT and choice not in node.free]]
