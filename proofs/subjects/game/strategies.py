"""Showing that a good move exists: by naming it, or by an engine that decides quantifiers."""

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
from algebra.rules.graph import Rules
from algebra.terms import folds
from algebra.terms.domains import NAT, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import at, conj, disj, implies, plus
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term, apply, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Engine, Theorem
from proofs.methods.context import Context, Level, Strategy
from proofs.methods.direct import BIT_OPERATORS, directly, for_automata, nonlinear, operators
from proofs.methods.instances import Instances
from proofs.methods.portfolio import prove
from proofs.methods.synthesis import atoms_of, formulas

# By the level's depth:
_FORMULAS = {1: 400, 2: 6_000, 3: 0}
_EXAMPLES = 48
_ROUNDS = 6


def choices(node: Term, count: int) -> tuple[tuple[Term, ...], list[Theorem]]:
    """The elements that decide `count` nested quantifiers, and the laws that say so."""
    elements, laws = [], []
    for _ in range(count):
        elements.append(folds.chosen(node))
        laws.append(kernel.law("witness", node))
        node = at(node, elements[-1])[1]
    return tuple(elements), laws


def instances(node: Term, elements: Sequence[Term]) -> list[Theorem]:
    """The laws that apply nested quantifiers to these elements."""
    laws = []
    for element in elements:
        laws.append(kernel.law("instance", node, element))
        node = at(node, element)[1]
    return laws


class GoodMove:
    """Proves that wherever `premise` holds, some move leads to a position where `target` does."""

    def __init__(self, context: Context, rules: Rules, premise: Term, target: Term, level: Level) -> None:
        self._context, self._rules, self._premise, self._level = context, rules, premise, level
        self._target = target
        self._good = [inline(conj(move.when, rules.after(move, target))) for move in rules.moves]
        self._free = variables(premise, target, *rules.coordinates)

    def find(self) -> tuple[list[Theorem], Strategy] | None:
        """Facts from which that follows by logic alone, and the moves that they name."""
        plain = tuple((i, ()) for i, move in enumerate(self._rules.moves) if not move.choose)
        if len(plain) == len(self._rules.moves):
            return self._named(plain)
        hinted = self._context.hints.strategy
        if hinted and (found := self._named(plain + hinted)):
            return found
        if operators(simplify(self._target)) & BIT_OPERATORS:
            return self._quantified() or self._mined(plain)
        return self._as_often_as_fits(plain) or self._mined(plain) or self._quantified()

    def _as_often_as_fits(self, plain: Strategy) -> tuple[list[Theorem], Strategy] | None:
        """Where a move takes a multiple of one coordinate from another: the largest multiples."""
        strategy = list(plain)
        for number, move in enumerate(self._rules.moves):
            for x, to in zip(self._rules.coordinates, move.to, strict=True) if len(move.choose) == 1 else ():
                taken = difference(x, inline(to))
                if taken.op == "mul" and move.choose[0] in taken.args:
                    unit = simplify(substitute(taken, {move.choose[0]: ONE}))
                    most = apply("floordiv", x, unit)
                    strategy += [(number, (plus(most, -less),)) for less in (0, 1) if unit in self._rules.coordinates]
        return self._named(tuple(strategy)) if len(strategy) > len(plain) else None

    def _goal(self, strategy: Strategy) -> Term:
        moves = self._rules.moves
        return implies(
            self._premise,
            disj(*[substitute(self._good[i], dict(zip(moves[i].choose, ks, strict=True))) for i, ks in strategy]),
        )

    def _named(self, strategy: Strategy) -> tuple[list[Theorem], Strategy] | None:
        theorem = prove(self._context, self._goal(strategy), self._level)
        return ([theorem], strategy) if theorem else None

    def _quantified(self) -> tuple[list[Theorem], Strategy] | None:
        context, rules = self._context, self._rules
        nodes = [inline(replace(move, bounds=()).over("any", rules.after(move, self._target))) for move in rules.moves]
        goal = implies(self._premise, disj(*nodes))
        simple = simplify(goal)
        by_digits: list[Engine] = (
            [Automata(self._level.states, numeration=numeration_of(simple))] if for_automata(simple) else []
        )
        by_z3: list[Engine] = [Z3(Encoding(), self._level.effort * (1 if nonlinear(simple) else 12))] * (
            not operators(simple) & BIT_OPERATORS or not by_digits
        )
        facts = [] if by_digits else Instances(context, self._level, goal).facts
        for engine in [*by_digits, *by_z3] if operators(simple) & {"mod", "floordiv"} else [*by_z3, *by_digits]:
            outcome = kernel.close(goal, facts, engine, context.deadline)
            if isinstance(outcome, Theorem):
                named = [choices(node, len(move.choose)) for node, move in zip(nodes, rules.moves, strict=True)]
                return [outcome, *[law for _, laws in named for law in laws]], tuple(enumerate(ks for ks, _ in named))
            if outcome.status == "falsifiable" and by_digits:
                break
        return None

    def _mined(self, plain: Strategy) -> tuple[list[Theorem], Strategy] | None:
        """Guess the moves from examples. Where they fail, that position becomes one more example."""
        context, examples = self._context, self._examples()
        for _ in range(_ROUNDS if _FORMULAS[self._level.depth] else 0):
            if (guess := self._cover(examples)) is None:
                break
            goal = self._goal(plain + guess)
            if theorem := directly(context, goal, self._level):
                return [theorem], plain + guess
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
        sources = [simplify(term) for term in (self._target, self._premise, *self._good)]
        columns = {
            atom: tuple(context.value(atom, p) for p in examples) for atom in atoms_of(sources, frozenset(self._free))
        }
        atoms = {atom: column for atom, column in columns.items() if None not in column}
        covers: dict[tuple[int, Term], set[int]] = {}
        for term, column in formulas(atoms, _FORMULAS[self._level.depth], context.deadline):
            for i in single:
                covers[i, term] = {e for e in left if good(i, e, (column[e],))}
                if covers[i, term] == left:
                    return ((i, (term,)),)
        strategy: list[tuple[int, tuple[Term, ...]]] = []
        while left and len(strategy) < 2 + 2 * len(single):
            i, term = max(covers, key=lambda choice: len(covers[choice] & left))
            strategy.append((i, (term,)))
            left -= covers[i, term]
        return None if left else tuple(strategy)
