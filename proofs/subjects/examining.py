"""The rules are checked before any claim: positions exist, moves stay legal, the choices are bounded, play ends.

This guesses the bounds and the measure, and finds proofs. What has to be proved is not its to say: that is derived
from the finished rules by algebra/rules/obligations.py, so a mistake here can only leave a claim undecided.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from algebra.errors import IllPosed, TooHard, Undefined
from algebra.rules import obligations
from algebra.rules.best import few_choices
from algebra.rules.bounds import linear_bounds, rough_limits
from algebra.rules.graph import Move, Position, Rules, position_text
from algebra.rules.measures import Step, amounts, find_cycle, fit_measure, room, size_of
from algebra.source import quoted
from algebra.terms.definedness import defined
from algebra.terms.domains import Domain, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, implies, negate, plus, total
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT, REAL
from algebra.terms.text import point_text
from algebra.terms.tree import ZERO, Term, apply, const, substitute, subterms, variables
from proofs import kernel
from proofs.checking import budgets
from proofs.checking.counterexamples import Refuted
from proofs.checking.deciding import Decider
from proofs.claims.subject import Setting
from proofs.kernel import Proof, Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.definitions import admit
from proofs.methods.direct import directly, operators
from proofs.methods.hunt import Hunt
from proofs.methods.recursion import Facts
from proofs.statement import Statement
from proofs.subjects.tosses import Tosses

_SAMPLE_POSITIONS = 60  # whose moves a measure is first fitted to
_SAMPLE_OPTIONS = 40  # of each of them
_MOST_MEASURES = 12
_CYCLE_POSITIONS = 3_000  # searched for a cycle, from each of the last few moves that no measure fitted
_LAST_MISFITS = 5


class Examined(NamedTuple):
    rules: Rules  # with bounds on the choices, and with a measure if one was asked for and found
    facts: Facts  # each move's obligations

    @property
    def theorems(self) -> tuple[Theorem, ...]:
        return tuple(fact for facts in self.facts.by_move for fact in facts)


def examine(context: Context, rules: Rules, decreases: Sequence[Term] | None = None) -> Examined:
    """Raises IllPosed where the rules are at fault, and TooHard where that cannot be settled.

    Play must end if `decreases` is given: a hint at what every move lowers, which may be empty.
    """
    examiner = _Examiner(context, rules)
    facts = examiner.moves()
    if decreases is not None:
        facts += examiner.ending(decreases)
    return Examined(examiner.rules, facts)


class _Examiner:
    def __init__(self, context: Context, rules: Rules) -> None:
        self.context, self.rules = context, rules
        terms = [rules.where, *[term for move in rules.moves for term in move.terms]]
        if failed := admit(context, *terms)[1]:
            raise TooHard(f"the recursion of {failed[0].name} is not shown to end")
        constants = [node.data for node in subterms(*[simplify(inline(term)) for term in terms]) if node.op == "const"]
        self._largest = int(max(map(abs, constants), default=0))
        self._counted = [x for x in rules.coordinates if x.sort != REAL]  # measures are made of these
        self._size = total([amount for coordinate in self._counted for amount in amounts(coordinate)])
        self._tosses = Tosses(context, self._statement, self._settle)

    def moves(self) -> Facts:
        """For each move, that it stays legal and keeps within the bounds which this puts into `self.rules`."""
        self._require_positions()
        fair = Facts([[self._tosses.fair(self.rules, move)] if move.outcomes else [] for move in self.rules.moves])
        self.rules = replace(self.rules, moves=tuple(self._tosses.guessed(self.rules, m) for m in self.rules.moves))
        legal = Facts([[self._stays_legal(move)] for move in self.rules.moves])
        bounded = self._completed(self._bounded)
        return fair + legal + bounded + self._completed(partial(self._tosses.solved, self.rules))

    def _completed(self, complete: Callable[[Move], tuple[Move, list[Theorem]]]) -> Facts:
        completed = list(map(complete, self.rules.moves))
        self.rules = replace(self.rules, moves=tuple(move for move, _ in completed))
        return Facts([theorems for _, theorems in completed])

    def _counts(self, position: Position) -> Position:
        return tuple(value for x, value in self.rules.point(position).items() if x in self._counted)

    def _size_of(self, position: Position) -> int:
        return size_of(self._counts(position))

    def _statement(self, move: Move, holds: Term) -> Statement:
        """That this holds at every legal position, for every way to make the move."""
        others = [variable for variable in variables(holds) if variable not in self.rules.domains]
        choices = dict.fromkeys([*move.choose, *others], Domain(INT))
        return Statement(obligations.whenever(self.rules, move, holds), {**self.rules.domains, **choices})

    def _directly(self, goal: Term, level: Level, given: Sequence[Theorem] = ()) -> Theorem | None:
        return budgets.limited(self.context, 1, partial(directly, self.context, goal, level, given))

    def _settle(self, statement: Statement) -> Theorem | Point | None:
        if theorem := self._directly(statement.obligation, LEVELS[0]):
            return theorem
        outcome = Decider(statement, Setting(), replace(self.context, tried={})).decide()
        if isinstance(outcome, Refuted):
            return outcome.refutation.point
        return outcome.theorem if isinstance(outcome, Proof) else None

    def _require_positions(self) -> None:
        where, domains = self.rules.where, self.rules.domains
        if isinstance(point := self._settle(Statement(defined(where), domains)), dict):
            raise IllPosed(f"`where` is undefined at {point_text(point)}", point)
        empty = Statement(negate(where), domains)
        if next(self._small_positions(), None) is not None:
            return
        if self.rules.has_lists:  # a search would seldom come to a list that is long enough
            is_empty = self._directly(empty.obligation, LEVELS[1]) is not None
        else:
            is_empty = isinstance(self._settle(empty), Theorem)
        if is_empty:
            raise IllPosed("there is no position: nothing meets `where`")

    def _stays_legal(self, move: Move) -> Theorem:
        outcome = self._settle(self._statement(move, obligations.arrives(self.rules, move)))
        if outcome is None:
            raise TooHard(f"move {quoted(move.name)} is not shown to be defined and to lead to legal positions")
        if isinstance(outcome, Theorem):
            return outcome
        raise illegal_move(self.context, self.rules, move, outcome)

    def _bounded(self, move: Move) -> tuple[Move, list[Theorem]]:
        """The move with bounds on its choices, and the proofs that they leave out no way to make it."""
        theorems = []
        constants = _constant_bounds(move) if move.outcomes else None  # definitions then write the move out
        for number, choice in enumerate(move.choose):
            least, greatest = linear_bounds(inline(move.when), choice, move.choose[number + 1 :])
            if constants:
                least, greatest = constants[number]
            low, from_low = self._bound(move, choice, least, upper=False)
            high, below_high = self._bound(move, choice, greatest, upper=True)
            move = replace(move, bounds=(*move.bounds, (low, high)))
            theorems += [from_low, below_high]
        return move, theorems

    def _bound(self, move: Move, choice: Term, extreme: Term | None, upper: bool) -> tuple[Term, Theorem]:
        """One end of the choice's range: from a guess at its extreme value, or else from the size of the position."""
        domains = [(x, self.rules.domains[x]) for x in self._counted]
        sizes = [apply("abs", n) if domain.low is None else n for v, domain in domains for n in amounts(v)]
        size = simplify(plus(total(sizes), self._largest))
        rough = [simplify(limit if upper else apply("neg", limit)) for limit in rough_limits(size)]
        exact = [] if extreme is None else [extreme]
        if extreme is not None and operators(extreme) & {"head", "index", "least", "greatest"}:
            exact.append(apply("ite", defined(extreme), extreme, ZERO))  # the list may be too short for any move
        for level, guess in itertools.product(LEVELS[:2], [*exact, *rough]):
            if upper:
                end = simplify(plus(guess, 1))
                goal = obligations.below_high(self.rules, move, choice, end)
            else:
                end = simplify(guess)
                goal = obligations.from_low(self.rules, move, choice, end)
            given = [kernel.law("bit_length.power", size, choice)] if "bit_length" in operators(guess) else []
            if theorem := self._directly(goal, level, given):
                return end, theorem
        raise TooHard(
            f"no {'upper' if upper else 'lower'} bound was found for `{choice.data}` in move {quoted(move.name)}, "
            "so a position may have infinitely many moves; put a bound in `when`"
        )

    def ending(self, hint: Sequence[Term]) -> Facts:
        """That each move lowers the measure which this puts into `self.rules`; nothing, if none is found."""
        steps: list[Step] = []
        guesses: list[tuple[Term, ...]] = [(self._size,), *self._signed_measures(), *self._filling_measures()]
        if hint:
            guesses.insert(0, tuple(map(inline, hint)))
        for attempt in range(_MOST_MEASURES):
            counted = [(self._counts(start), self._counts(end)) for start, end in steps]
            measure = guesses.pop(0) if guesses else fit_measure(self._counted, counted, self._largest + 1)
            if measure is None:
                break
            outcomes = [self._lowers(move, measure) for move in self.rules.moves]
            theorems = [outcome for outcome in outcomes if isinstance(outcome, Theorem)]
            if len(theorems) == len(outcomes):
                self.rules = replace(self.rules, measure=measure)
                return Facts([[theorem] for theorem in theorems])
            if attempt == 0:
                starts = list(itertools.islice(self._small_positions(), _SAMPLE_POSITIONS))
                self._require_no_cycle(starts, _CYCLE_POSITIONS // 10)
                steps += [(p, q) for p in starts for q in self._options(p)[:_SAMPLE_OPTIONS]]
            steps += [outcome for outcome in outcomes if isinstance(outcome, tuple)]
        for _, end in reversed(steps[-_LAST_MISFITS:]):
            self._require_no_cycle([end], _CYCLE_POSITIONS)
        self._require_an_end(steps)
        return Facts.none(self.rules)

    def _signed_measures(self) -> list[tuple[Term, ...]]:
        """Where a coordinate can be negative: its height above a floor, or its distance from 0."""
        signed = {x: d.low for x, d in self.rules.domains.items() if x.sort == INT and (d.low is None or d.low < 0)}
        if not signed:
            return []
        depth = sum(2 * self._largest + 1 if low is None else -low for low in signed.values())
        return [(plus(self._size, depth),), (substitute(self._size, {x: apply("abs", x) for x in signed}),)]

    def _filling_measures(self) -> list[tuple[Term, ...]]:
        """Where a list's items have a greatest value: the room that is left in it."""
        rooms = [room(x, domain) for x, domain in self.rules.domains.items() if domain.items]
        return [(left,) for left in rooms if left is not None]

    def _lowers(self, move: Move, measure: tuple[Term, ...]) -> Theorem | Step | None:
        """The proof that the move lowers the measure, or the smallest instance of it that does not."""
        goal = obligations.lowers(self.rules, move, measure)
        if theorem := self._directly(goal, LEVELS[0]):
            return theorem
        hunt = Hunt(self.context, self._statement(move, obligations.lower(self.rules, move, measure)))
        if not isinstance(point := hunt.ask(LEVELS[0]), dict):
            return self._directly(goal, LEVELS[1])
        *_, point = point, *hunt.shrink(point)
        reached = [part for condition, part in move.onward if self.context.value(condition, point)]
        parts = [tuple(self.context.value(term, point) for term in part) for part in reached]
        return self.rules.position(point), max(parts, key=lambda part: self._measured(measure, part))

    def _measured(self, measure: tuple[Term, ...], position: Position) -> list[int]:
        return [self.context.value(term, self.rules.point(position)) or 0 for term in measure]

    def _require_no_cycle(self, starts: Sequence[Position], most: int) -> None:
        if cycle := find_cycle(starts, self._options, most):
            shown = [*map(position_text, cycle)]
            path = " to ".join(shown if len(shown) <= 12 else [*shown[:6], "...", *shown[-3:]])
            point = self.rules.point(cycle[0])
            raise IllPosed(f"play need not end: it can go from {path}, and so on for ever", point)

    def _require_an_end(self, steps: Sequence[Step]) -> None:
        """Play is endless if, from some size on, there is always a move that keeps it that large."""
        growing = {start for start, end in steps if self._size_of(end) >= self._size_of(start)}
        starts = sorted(growing, key=lambda position: (self._size_of(position), position))
        for start in dict.fromkeys(starts[:2] + starts[-1:]):
            large = apply("ge", self._size, const(self._size_of(start)))
            onward = disj(*[move.over("any", self._in_some_part(move, large)) for move in self.rules.moves])
            goal = inline(implies(conj(self.rules.legal, large), onward))
            if any(self._directly(goal, level) for level in LEVELS[:2]):
                point = self.rules.point(start)
                raise IllPosed(f"play need not end: from {position_text(start)} there is always another move", point)

    def _in_some_part(self, move: Move, condition: Term) -> Term:
        return disj(*[conj(reached, self.rules.at(condition, part)) for reached, part in move.onward])

    def _small_positions(self) -> Iterator[Position]:
        for position in itertools.islice(points(list(self.rules.domains.values())), 2_000):
            if self.context.value(self.rules.where, self.rules.point(position)):
                yield position

    def _options(self, position: Position) -> list[Position]:
        self.context.evaluator.allow(5_000)
        with suppress(TooHard):
            options = self.rules.options(position, self.context.evaluator)
            return [option for option in options if option != position or not self.rules.players]
        return []


def _constant_bounds(move: Move) -> list[tuple[Term, Term]] | None:
    """Each choice's least and greatest value, if the conditions on the choices alone leave few ways to move."""
    alone = conj(*[part for part in conjuncts(inline(move.when)) if part.free <= set(move.choose)])
    extremes = []
    for choice in move.choose:
        least, greatest = linear_bounds(alone, choice, [k for k in move.choose if k is not choice])
        if least is None or greatest is None:
            return None
        extremes.append((least, greatest))
    bounds = tuple((least, simplify(plus(greatest, 1))) for least, greatest in extremes)
    return None if few_choices(replace(move, bounds=bounds)) is None else extremes


def illegal_move(context: Context, rules: Rules, move: Move, point: Point) -> IllPosed:
    """The complaint about a move that is undefined at this point, or leads to an illegal position."""
    choices = point_text({variable: point[variable] for variable in move.choose}, " with ")
    start = position_text(rules.position(point))
    context.evaluator.allow(1_000_000)
    try:
        context.evaluator.value(move.when, point)
        parts = []
        for outcome, part in itertools.zip_longest(move.outcomes, move.parts):
            if outcome is None or context.evaluator.value(outcome.chance, point):
                parts.append(tuple(context.evaluator.value(term, point) for term in part))
                for term in outcome or ():
                    context.evaluator.value(term, point)
        illegal = next((part for part in parts if context.fails(rules.legal, rules.point(part))), parts[0])
        end = position_text(illegal) if not move.splits else f"parts, among them {position_text(illegal)}"
        fault = f"leads from {start} to {end}, which is not a legal position"
    except Undefined as error:
        fault = f"is undefined at {start}: {error}"
    return IllPosed(f"move {quoted(move.name)}{choices} {fault}", point)
