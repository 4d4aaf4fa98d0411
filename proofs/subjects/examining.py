"""The rules are checked before any claim: positions exist, moves stay legal, the choices are bounded, play ends."""

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from algebra.errors import IllPosed, TooHard, Undefined
from algebra.rules.bounds import linear_bounds, rough_limits
from algebra.rules.graph import Move, Position, Rules, position_text
from algebra.rules.measures import Step, find_cycle, fit_measure
from algebra.source import quoted
from algebra.terms.definedness import defined
from algebra.terms.domains import Domain, points
from algebra.terms.evaluate import Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, falls, implies, negate, plus, total
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.text import point_text
from algebra.terms.tree import Term, apply, const, subterms
from proofs import kernel
from proofs.checking.counterexamples import Refuted
from proofs.checking.deciding import Decider
from proofs.claims.subject import Setting
from proofs.kernel import Proof, Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.definitions import admit
from proofs.methods.direct import directly
from proofs.methods.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.moves import Board

_SAMPLE_POSITIONS = 60
_MOST_MEASURES = 12
_CYCLE_POSITIONS = 3_000


class Examiner:
    """Each method raises IllPosed where the rules are at fault, and TooHard where that cannot be settled."""

    def __init__(self, context: Context, rules: Rules, board: Board) -> None:
        self.context, self.rules, self.where, self._domains = context, rules, board.where, board.domains
        terms = [board.where, *[term for move in rules.moves for term in (move.when, *move.to)]]
        if failed := admit(context, *terms)[1]:
            raise TooHard(f"the recursion of {failed[0].name} is not shown to end")
        constants = [node.data for node in subterms(*[simplify(inline(term)) for term in terms]) if node.op == "const"]
        self._largest = int(max(map(abs, constants), default=0))

    def moves(self) -> list[list[Theorem]]:
        """For each move, that it stays legal and keeps within the bounds which this puts into `self.rules`."""
        self._require_positions()
        legal = [self._stays_legal(move) for move in self.rules.moves]
        bounded = [self._bounded(move) for move in self.rules.moves]
        self.rules = replace(self.rules, moves=tuple(move for move, _ in bounded))
        return [[stays, *complete] for stays, (_, complete) in zip(legal, bounded, strict=True)]

    def _statement(self, move: Move | None, holds: Term) -> Statement:
        """That this holds at every legal position, for every way to make the move."""
        choices = dict.fromkeys(move.choose if move else (), Domain(INT))
        holds = apply("implies", move.when, holds) if move else holds
        return Statement(apply("implies", self.where, holds), {**self._domains, **choices})

    def _settle(self, statement: Statement) -> Theorem | Point | None:
        if theorem := directly(self.context, statement.obligation, LEVELS[0]):
            return theorem
        outcome = Decider(statement, Setting(), replace(self.context, tried={})).decide()
        if isinstance(outcome, Refuted):
            return outcome.refutation.point
        return outcome.theorem if isinstance(outcome, Proof) else None

    def _require_positions(self) -> None:
        if isinstance(point := self._settle(Statement(defined(self.where), self._domains)), dict):
            raise IllPosed(f"`where` is undefined at {point_text(point)}", point)
        empty = Statement(negate(self.where), self._domains)
        if next(self._small_positions(), None) is None and isinstance(self._settle(empty), Theorem):
            raise IllPosed("there is no position: nothing meets `where`")

    def _stays_legal(self, move: Move) -> Theorem:
        outcome = self._settle(
            self._statement(move, conj(*map(defined, move.to), self.rules.after(move, self.rules.legal)))
        )
        if outcome is None:
            raise TooHard(f"move {quoted(move.name)} is not shown to be defined and to lead to legal positions")
        if isinstance(outcome, Theorem):
            return outcome
        choices = point_text({variable: outcome[variable] for variable in move.choose}, " with ")
        start = position_text(self._position(outcome))
        self.context.evaluator.allow(1_000_000)
        try:
            self.context.evaluator.value(move.when, outcome)
            end = position_text(tuple(self.context.evaluator.value(part, outcome) for part in move.to))
            fault = f"leads from {start} to {end}, which is not a legal position"
        except Undefined as error:
            fault = f"is undefined at {start}: {error}"
        raise IllPosed(f"move {quoted(move.name)}{choices} {fault}", outcome)

    def _bounded(self, move: Move) -> tuple[Move, list[Theorem]]:
        """The move with bounds on its choices, and the proofs that they leave out no way to make it."""
        bounds, theorems = [], []
        for i, variable in enumerate(move.choose):
            ends = []
            for sign, guess in zip(
                (-1, 1), linear_bounds(inline(move.when), variable, move.choose[i + 1 :]), strict=True
            ):
                end, theorem = self._bound(move, variable, sign, guess)
                ends.append(simplify(plus(end, max(sign, 0))))
                theorems.append(theorem)
            bounds.append((ends[0], ends[1]))
        return replace(move, bounds=tuple(bounds)), theorems

    def _bound(self, move: Move, variable: Term, sign: int, guess: Term | None) -> tuple[Term, Theorem]:
        sizes = [apply("abs", v) if domain.low is None else v for v, domain in self._domains.items()]
        size = simplify(plus(total(sizes), self._largest))
        rough = [simplify(apply("mul", const(sign), limit)) for limit in rough_limits(size)]
        legal, given = inline(self.rules.legal), [kernel.law("bit_length.power", size, variable)]
        for level, end in itertools.product(LEVELS[:2], filter(None, [guess, *rough])):
            inside = apply("le" if sign > 0 else "ge", variable, end)
            goal = implies(legal, conj(defined(end), implies(inline(move.when), inside)))
            if theorem := directly(self.context, goal, level, given * (end is rough[1])):
                return end, theorem
        raise TooHard(
            f"no {'upper' if sign > 0 else 'lower'} bound was found for `{variable.data}` in move {quoted(move.name)}, "
            "so a position may have infinitely many moves; put a bound in `when`"
        )

    def measure(self, hint: Sequence[Term]) -> tuple[tuple[Term, ...], list[Theorem]] | None:
        """What every move lowers, with the proof for each move. The moves need their bounds."""
        steps: list[Step] = []
        guesses = [tuple(map(inline, hint))] * bool(hint) + [(total(self.rules.coordinates),)]
        for attempt in range(_MOST_MEASURES):
            measure = guesses.pop(0) if guesses else fit_measure(self.rules.coordinates, steps, self._largest + 1)
            if measure is None:
                break
            outcomes = [self._lowers(move, measure) for move in self.rules.moves]
            if all(isinstance(outcome, Theorem) for outcome in outcomes):
                return measure, [outcome for outcome in outcomes if isinstance(outcome, Theorem)]
            if not attempt:
                starts = list(itertools.islice(self._small_positions(), _SAMPLE_POSITIONS))
                self._require_no_cycle(starts, _CYCLE_POSITIONS // 10)
                steps += [(p, q) for p in starts for q in self._options(p)[:40]]
            steps += [outcome for outcome in outcomes if isinstance(outcome, tuple)]
        for _, end in steps[:-6:-1]:
            self._require_no_cycle([end], _CYCLE_POSITIONS)
        self._require_an_end(steps)
        return None

    def _lowers(self, move: Move, measure: Sequence[Term]) -> Theorem | Step | None:
        lower = falls([self.rules.after(move, part) for part in measure], measure)
        goal = inline(implies(conj(self.rules.legal, move.when), lower))
        if theorem := directly(self.context, goal, LEVELS[0]):
            return theorem
        hunt = Hunt(self.context, self._statement(move, lower))
        if not isinstance(point := hunt.ask(LEVELS[0]), dict):
            return directly(self.context, goal, LEVELS[1])
        *_, point = point, *hunt.shrink(point)
        return self._position(point), tuple(self.context.value(part, point) for part in move.to)

    def _require_no_cycle(self, starts: Sequence[Position], most: int) -> None:
        if cycle := find_cycle(starts, self._options, most):
            shown = [*map(position_text, cycle)]
            path = " to ".join(shown if len(shown) <= 12 else [*shown[:6], "...", *shown[-3:]])
            point = dict(zip(self.rules.coordinates, cycle[0], strict=True))
            raise IllPosed(f"play need not end: it can go from {path}, and so on for ever", point)

    def _require_an_end(self, steps: Sequence[Step]) -> None:
        """Play is endless if, from some size on, there is always a move that keeps it that large."""
        size = total(self.rules.coordinates)
        starts = sorted({start for start, end in steps if sum(end) >= sum(start)}, key=lambda p: (sum(p), p))
        for start in dict.fromkeys(starts[:2] + starts[-1:]):
            large = apply("ge", size, const(sum(start)))
            onward = disj(*[move.over("any", self.rules.after(move, large)) for move in self.rules.moves])
            goal = inline(implies(conj(self.rules.legal, large), onward))
            if any(directly(self.context, goal, level) for level in LEVELS[:2]):
                point = dict(zip(self.rules.coordinates, start, strict=True))
                raise IllPosed(f"play need not end: from {position_text(start)} there is always another move", point)

    def _small_positions(self) -> Iterator[Position]:
        for position in itertools.islice(points(list(self._domains.values())), 2_000):
            if self.context.value(self.where, dict(zip(self._domains, position, strict=True))):
                yield position

    def _options(self, position: Position) -> list[Position]:
        self.context.evaluator.allow(5_000)
        with suppress(TooHard):
            return self.rules.options(position, self.context.evaluator)
        return []

    def _position(self, point: Point) -> Position:
        return tuple(point[variable] for variable in self.rules.coordinates)
