"""Showing that a good move exists: by naming it, by projection, or by an engine that decides quantifiers."""

import itertools
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from algebra.automata import numeration_of
from algebra.engines.answer import Answer
from algebra.engines.digits import Automata
from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.rules.bounds import few_ways
from algebra.rules.graph import Rules
from algebra.terms.domains import NAT, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, implies, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, ONE, Term, apply, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Engine, Theorem
from proofs.methods.closing.divisors import by_divisors
from proofs.methods.closing.squares import has_only_squares
from proofs.methods.context import LEVELS, LINEAR, Context, Found, Level, NamedMove, Strategy
from proofs.methods.derived import witnesses
from proofs.methods.digits.proving import by_digits
from proofs.methods.direct import BIT_OPERATORS, directly, for_automata, nonlinear, operators
from proofs.methods.facts.instances import Instances
from proofs.methods.moves.projected_moves import Projection
from proofs.methods.moves.solved_moves import has_divisors, solved_moves
from proofs.methods.portfolio import prove
from proofs.methods.special.logarithms import has_exponents
from proofs.methods.synthesis import atoms_of, formulas

_FORMULAS = {1: 400, 2: 6_000, 3: 0}  # tried as a move's choice, by the level's depth; the last level has no new ones
_EXAMPLES = 48  # enough that a wrong formula seldom fits them all
_IDLE_TRIED = 4  # moves that are each left out alone, since that takes a proof
_ROUNDS = 6  # of guessing a formula, and learning from where it fails
_LINEAR_EFFORT = 12  # Z3 decides linear quantifiers if it is given long enough, so it gets this many times as long


def good_move(rules: Rules, named: NamedMove, targets: Sequence[Term]) -> Term:
    """That the move is allowed, and brings about its target."""
    move = rules.moves[named.number]
    return substitute(inline(conj(move.when, targets[named.number])), move.chosen(named.choices))


class GoodMove:
    """Proves that wherever `premise` holds, some move brings about its target."""

    def __init__(self, context: Context, rules: Rules, premise: Term, targets: Sequence[Term], level: Level) -> None:
        self._context, self._rules, self._premise, self._level = context, rules, premise, level
        self._targets = targets
        self._good = [inline(conj(move.when, target)) for move, target in zip(rules.moves, targets, strict=True)]
        choices = {k for move in rules.moves for k in move.choose}
        self._free = [
            v for v in variables(premise, *targets, *rules.coordinates) if v not in choices or v in premise.free
        ]
        useful = [number for number, target in enumerate(targets) if target is not FALSE]
        self._plain = tuple(NamedMove(number, ()) for number in useful if not rules.moves[number].choose)
        self._has_choices = len(self._plain) < len(useful)

    def as_given(self) -> Found | None:
        """By the moves that leave no choice, and those that the user has named."""
        if not self._has_choices:
            return self._named(self._plain)
        hinted = self._context.hints.strategy
        return self._named(self._plain + hinted) if hinted else None

    def find(self) -> Found | None:
        found = self._search()
        is_named = found and self._has_choices and not found.laws
        return self._without_idle_moves(found) if found and is_named and len(found.moves) > 1 else found

    def _without_idle_moves(self, found: Found) -> Found:
        """A move that is good at no example is left out, if the others are then still shown to be enough."""
        if any(v.sort != INT for v in self._free):
            return found
        context, examples = replace(self._context), self._examples()
        goods = {named: good_move(self._rules, named, self._targets) for named in found.moves}
        idle = [named for named, good in goods.items() if not any(context.value(good, at, 2_000) for at in examples)]
        for dropped in dict.fromkeys([tuple(idle), *[(named,) for named in idle[:_IDLE_TRIED]]]):
            kept = tuple(named for named in found.moves if named not in dropped)
            if 0 < len(kept) < len(found.moves) and (theorem := directly(context, self._goal(kept), LEVELS[0])):
                found = Found(theorem, kept)
        return found

    def _search(self) -> Found | None:
        plain, found = self._plain, self.as_given()
        if found or not self._has_choices:
            return found
        if has_exponents(*self._targets) and (found := self._each_choice(plain)):
            return found
        if has_divisors(*self._good) and (found := self._solved(plain)):
            return found
        if operators(*map(simplify, self._targets)) & BIT_OPERATORS:
            return self._quantified() or self._mined(plain)
        if found := self._as_often_as_fits(plain):
            return found
        if has_only_squares(*self._good) and (found := self._solved(plain)):
            return found
        return self._mined(plain) or self._eliminated()

    def _each_choice(self, plain: Strategy) -> Found | None:
        """Where the choices are among a few constants."""
        moves = [(number, move) for number, move in enumerate(self._rules.moves) if move.choose]
        ways = [NamedMove(number, way) for number, move in moves for way in few_ways(move) or ()]
        return self._named((*plain, *ways)) if ways else None

    def _eliminated(self) -> Found | None:
        """By projection, which gives formulas, or by an engine, which is quicker where there are many remainders."""
        projection = Projection(self._context, self._rules, self._premise, self._good, self._level)
        if not projection.applies():
            return self._quantified()
        is_first = projection.has_few_remainders()
        if not is_first and (found := self._quantified()):
            return found
        if found := projection.find():
            return found
        return self._quantified() if is_first and not projection.is_false else None

    def _as_often_as_fits(self, plain: Strategy) -> Found | None:
        """Where a move takes a multiple of one coordinate from another: the two largest multiples."""
        largest = []
        for number, move in enumerate(self._rules.moves):
            if len(move.choose) != 1 or len(move.parts) != 1:
                continue
            for x, to in zip(self._rules.coordinates, move.to, strict=True):
                taken = difference(x, inline(to))
                if taken.op != "mul" or move.choose[0] not in taken.args:
                    continue
                unit = simplify(substitute(taken, move.chosen([ONE])))
                if unit in self._rules.coordinates:
                    most = apply("floordiv", x, unit)
                    largest += [NamedMove(number, (most,)), NamedMove(number, (plus(most, -1),))]
        return self._named((*plain, *largest)) if largest else None

    def _solved(self, plain: Strategy) -> Found | None:
        solved = solved_moves(self._context, self._rules, self._premise, self._good)
        if solved is None:
            return None
        goal = self._goal(plain + solved)
        instances = Instances(self._context, self._level, goal)
        facts = instances.facts + instances.choices
        theorem = (
            self._context.close(goal, facts, Z3(LINEAR, self._level.effort))
            or by_divisors(self._context, goal, facts, LEVELS[-1])  # many examples agree, so it is worth the effort
            or self._context.close(goal, facts, Z3(Encoding(quantifiers=False), self._level.effort))
        )
        return None if theorem is None else Found(theorem, plain + solved)

    def _goal(self, strategy: Strategy) -> Term:
        return implies(self._premise, disj(*[good_move(self._rules, named, self._targets) for named in strategy]))

    def _named(self, strategy: Strategy) -> Found | None:
        theorem = prove(self._context, self._goal(strategy), self._level)
        return Found(theorem, strategy) if theorem else None

    def _quantified(self) -> Found | None:
        """Leave the choices to an engine. The moves are then named only as those that exist."""
        context, rules = self._context, self._rules
        some = [
            inline(move.unbounded().over("any", target))
            for move, target in zip(rules.moves, self._targets, strict=True)
        ]
        goal = implies(self._premise, disj(*some))
        decidable = for_automata(simplify(goal))
        facts = [] if decidable else Instances(context, self._level, goal).facts
        respelled = by_digits(context, goal, self._level)
        for engine in self._engines(simplify(goal), decidable):
            outcome = respelled or kernel.close(goal, facts, engine, context.deadline)
            if isinstance(outcome, Theorem):
                named = [witnesses(node, len(move.choose)) for node, move in zip(some, rules.moves, strict=True)]
                moves = tuple(NamedMove(number, each.elements) for number, each in enumerate(named))
                return Found(outcome, moves, [law for each in named for law in each.laws])
            if outcome.status == "falsifiable" and decidable:
                break
        return None

    def _engines(self, goal: Term, decidable: bool) -> list[Engine]:
        z3 = Z3(Encoding(), self._level.effort * (1 if nonlinear(goal) else _LINEAR_EFFORT))
        if not decidable:
            return [z3]
        automata, present = Automata(self._level.states, numeration=numeration_of(goal)), operators(goal)
        if present & BIT_OPERATORS:
            return [automata]
        return [automata, z3] if present & {"mod", "floordiv"} else [z3, automata]

    def _mined(self, plain: Strategy) -> Found | None:
        """Guess the moves from examples. Where they fail, that position becomes one more example."""
        context, examples = self._context, self._examples()
        for _ in range(_ROUNDS if _FORMULAS[self._level.depth] else 0):
            if (guess := self._cover(examples)) is None:
                break
            goal = self._goal(plain + guess)
            if theorem := directly(context, goal, self._level):
                return Found(theorem, plain + guess)
            engine = Z3(Encoding(), self._level.effort, tuple(self._free))
            answer = kernel.close(goal, Instances(context, self._level, goal).facts, engine, context.deadline)
            if not isinstance(answer, Answer) or len(answer.values) < len(self._free):
                break
            if context.value(goal, answer.values) is not False:
                break
            examples.append(answer.values)
        return None

    def _examples(self) -> list[Point]:
        def met(candidates: Iterator[Sequence[int]]) -> list[Point]:
            everywhere = (dict(zip(self._free, values, strict=True)) for values in itertools.islice(candidates, 600))
            good = (point for point in everywhere if self._context.value(self._premise, point, 2_000))
            return list(itertools.islice(good, _EXAMPLES // 2))

        constants = [
            abs(node.data) for node in subterms(simplify(self._premise)) if node.op == "const" and node.sort == INT
        ]
        scales, draw = (8, 40, 3 * max([4, *constants])), random.Random(0)
        scattered = ([draw.randrange(draw.choice(scales)) for _ in self._free] for _ in itertools.count())
        return met(points([NAT] * len(self._free))) + met(scattered)

    def _cover(self, examples: Sequence[Point]) -> Strategy | None:
        """A few formulas for the choices, of which one makes a good move at each example."""
        context, moves = self._context, self._rules.moves

        @cache
        def good(number: int, example: int, values: tuple[int, ...]) -> bool:
            point = {**examples[example], **dict(zip(moves[number].choose, values, strict=True))}
            return bool(context.value(self._good[number], point, 2_000))

        left = {
            e for e in range(len(examples)) if not any(not m.choose and good(i, e, ()) for i, m in enumerate(moves))
        }
        single = [i for i, move in enumerate(moves) if len(move.choose) == 1]
        if not single:
            return None
        sources = [simplify(term) for term in (self._premise, *self._good)]
        columns = {
            atom: tuple(context.value(atom, p) for p in examples) for atom in atoms_of(sources, frozenset(self._free))
        }
        atoms = {atom: column for atom, column in columns.items() if None not in column}
        covers: dict[tuple[int, Term], set[int]] = {}
        for term, column in formulas(atoms, _FORMULAS[self._level.depth], context.deadline):
            for i in single:
                covers[i, term] = {e for e in left if good(i, e, (column[e],))}
                if covers[i, term] == left:
                    return (NamedMove(i, (term,)),)
        strategy: list[NamedMove] = []
        while left and len(strategy) < 2 + 2 * len(single):
            i, term = max(covers, key=lambda choice: len(covers[choice] & left))
            strategy.append(NamedMove(i, (term,)))
            left -= covers[i, term]
        return None if left else tuple(strategy)
