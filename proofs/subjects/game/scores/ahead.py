"""Induction on the claim itself: play on until the claim speaks again, and assume it there.

This serves a claim that gives no formula for every position: a bound, a sum, or a formula for some positions only.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from algebra.engines.smt import Z3
from algebra.errors import TooHard
from algebra.rules import best
from algebra.rules.valuations.score import Score, lowest_choices
from algebra.rules.valuations.valuation import by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import Domain
from algebra.terms.functions import inline
from algebra.terms.logic import conj, falls, implies, plus, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import FOLDS, ONE, TRUE, Term, const, ground, replace, substitute, var
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods.closing.on_reals import in_case, power_laws
from proofs.methods.closing.residues import Case, cases
from proofs.methods.context import LEVELS, LINEAR, Context, Level, PlayedCase
from proofs.methods.direct import directly, nonlinear
from proofs.methods.facts.instances import steps, unfolding
from proofs.methods.recursion import Facts

_MOST_UNFOLDED = 150  # calls, in a case with one position; that is about as many as a linear goal can take
_MOST_UNFOLDED_FAR = 40  # in a case with many, where play need never come back to the claim
_ROUNDS = 3  # of choosing the cases by the facts, and the facts by the cases
_STEPS = 2_000_000  # to evaluate one case
_RECURSIVE = {"call", "sum", "prod", "factorial", "binomial"}

Place = tuple[Term, ...]


@dataclass
class _Reach:
    """What one case needs."""

    facts: list[Theorem] = field(default_factory=list)
    smaller: list[Place] = field(default_factory=list)  # where the claim is assumed
    premise: Term = TRUE


class LookingAhead:
    """The `lemmas` are about the position that the coordinates give, and are used wherever play leads."""

    def __init__(self, context: Context, game: ValuedGame, facts: Facts, lemmas: Sequence[Theorem], goal: Term) -> None:
        assert isinstance(game.valuation, Score)
        self._context, self._game, self._rules, self._score = context, game, game.rules, game.valuation
        self._best, self._lemmas, self._goal = facts, lemmas, goal
        self._measure = game.rules.measure or ()
        self._premise = premise_and_conclusion(goal)[0]
        self._is_written_out = len(best.written_out(game.rules)) == len(game.rules.moves)

    def prove(self, level: Level) -> Theorem | None:
        parts = self._by_strategy() or self._by_cases(level) or self._at_once(level)
        if parts is None:
            return None
        smaller = self._substitutions(list(dict.fromkeys(place for reach, _ in parts for place in reach.smaller)))
        wanted = implies(kernel.hypothesis(self._goal, self._measure, smaller), self._goal)
        step = self._context.glue(wanted, [theorem for _, theorem in parts])
        if step is None:
            return None
        proved = kernel.induct(self._goal, self._measure, smaller, step)
        self._context.along[proved] = tuple(PlayedCase(r.premise, tuple(r.smaller), theorem) for r, theorem in parts)
        return proved

    def _by_strategy(self) -> list[tuple[_Reach, Theorem]] | None:
        """Where hints name the moves, one move ahead is often enough, with no cases on the coordinates."""
        if not self._context.hints.strategy:
            return None
        reach = self._reach(Case(self._context, {}), LEVELS[0], far=1)
        step = self._context.close(self._step(reach), reach.facts, Z3(LINEAR, LEVELS[-1].effort))
        return None if step is None else [(reach, step)]

    def _at_once(self, level: Level) -> list[tuple[_Reach, Theorem]] | None:
        """With no cases, the general methods get the step, in which each of the game's values is an unknown."""
        reach = self._reach(Case(self._context, {}), LEVELS[0])
        facts = [fact for number, choices in self._candidates() for fact in self._of_move(number, choices)]
        facts += reach.facts
        whole = simplify(implies(conj(*[fact.term for fact in facts]), self._step(reach)))
        calls = [node for node in ground(whole) if node.op == "call" and node.data in self._game.functions.values()]
        unknowns = {call: var(f"value{i}'", call.sort) for i, call in enumerate(calls)}
        if level.wide and nonlinear(whole):
            return None
        general = directly(self._context, replace(whole, unknowns), level)
        instance = general and kernel.instantiate(general, {name: call for call, name in unknowns.items()})
        step = self._context.glue(self._step(reach), [instance, *facts])
        return None if step is None else [(reach, step)]

    def _candidates(self) -> Sequence[tuple[int, Place]]:
        return best.followed(self._score.finest.contests(self._rules, by_calling(self._game.functions)))

    def _of_move(self, number: int, choices: Place) -> list[Theorem]:
        chosen = self._rules.moves[number].chosen(choices)
        return [kernel.instantiate(fact, chosen) for fact in self._best.by_move[number]]

    def _by_cases(self, level: Level) -> list[tuple[_Reach, Theorem]] | None:
        terms, reaches = [self._goal], dict[Term, _Reach]()
        for _ in range(_ROUNDS):
            found = cases(self._context, self._premise, list(map(simplify, terms)))
            if found is None:
                return None
            if all(case.premise in reaches for case in found):
                break
            reaches = {case.premise: self._reach(case, level) for case in found if not self._is_one_point(case)}
            far = [reaches[case.premise] for case in found if len(case.samples) > 1]
            terms = [self._goal, *map(self._step, far), *[fact.term for reach in far for fact in reach.facts]]
            reaches |= {case.premise: _Reach(premise=case.premise) for case in found if self._is_one_point(case)}
        parts = []
        for case in sorted(found or (), key=lambda case: -len(case.samples)):  # the likeliest to fail come first
            reach = reaches[case.premise]
            theorem = self._evaluated(case) if self._is_one_point(case) else self._close(case, reach, level)
            if theorem is None:
                return None
            parts.append((reach, theorem))
        return parts

    def _is_one_point(self, case: Case) -> bool:
        return self._goal.free <= case.fixed.keys()

    def _evaluated(self, case: Case) -> Theorem | None:
        self._context.evaluator.allow(_STEPS)
        with suppress(kernel.Fails, TooHard):
            point = {x: Domain(INT, value, value) for x, value in case.fixed.items()}
            return kernel.evaluate(self._goal, point, self._context.evaluator, bare=True)
        return None

    def _substitutions(self, places: Sequence[Place]) -> list[Substitution]:
        return [dict(zip(self._rules.coordinates, place, strict=True)) for place in places]

    def _step(self, reach: _Reach) -> Term:
        return implies(kernel.hypothesis(self._goal, self._measure, self._substitutions(reach.smaller)), self._goal)

    def _close(self, case: Case, reach: _Reach, level: Level) -> Theorem | None:
        step = self._step(reach)
        plain = self._context.close(implies(case.premise, step), reach.facts, Z3(LINEAR, level.effort))
        return plain or in_case(self._context, case, step, reach.facts, level)

    def _reach(self, case: Case, level: Level, far: int = _MOST_UNFOLDED_FAR) -> _Reach:
        """Unfold the calls that the case can come to. Where the claim is assumed, only a higher level goes further."""
        reach, here = _Reach(list(self._context.hints.facts), premise=case.premise), self._rules.coordinates
        most = _MOST_UNFOLDED if len(case.samples) == 1 and case.fixed else far
        pending = deque((call, 0) for call in self._live_calls(case, simplify(self._goal)))
        met, places = set[Term](), set[Place]()
        while pending:
            call, beyond = pending.popleft()
            if call in met:
                continue
            met.add(call)
            place = call.args[-len(here) :]
            assumed = self._is_assumed(case, place)
            if place not in places:
                places.add(place)
                reach.facts += self._at(place, self._general())
                reach.smaller += [place] if assumed is not False else []
            beyond += assumed is not False
            if beyond < level.depth and len(met) <= most:
                equations = self._equations(case, call)
                reach.facts += equations
                pending += [
                    (later, beyond) for fact in equations for later in self._live_calls(case, simplify(fact.term))
                ]
        reach.facts = list({fact.term: fact for fact in reach.facts}.values())
        reach.facts += self._about_numbers(case, reach)
        return reach

    def _general(self) -> list[Theorem]:
        """For two players, the other's points are the mover's less the lead."""
        points = self._game.functions[self._score.points]
        speaks_of_points = self._score.points in self._game.mentioned(self._goal)
        related = unfolding(points(ONE, *self._rules.coordinates)) if self._score.lead and speaks_of_points else []
        return [*self._lemmas, *related]

    def _is_assumed(self, case: Case, place: Place) -> bool | None:
        """Whether the induction grants the claim there, as far as the integers tell."""
        lower = falls([self._rules.at(term, place) for term in self._measure], self._measure)
        return case.truth(simplify(conj(lower, self._rules.at(self._premise, place))), case.far_samples)

    def _at(self, place: Place, theorems: Sequence[Theorem]) -> list[Theorem]:
        (values,) = self._substitutions([place])
        return [kernel.instantiate(theorem, values) for theorem in theorems]

    def _equations(self, case: Case, call: Term) -> list[Theorem]:
        if self._is_written_out:
            return unfolding(call)
        place = call.args[-len(self._rules.coordinates) :]
        facts = list(self._best.general)
        for number, choices in self._followed(case, place):
            facts += self._of_move(number, choices)
        is_best = call is self._rules.at(self._game.here(self._score.finest), place)
        return self._at(place, facts) + ([] if is_best else unfolding(call))

    def _followed(self, case: Case, place: Place) -> Iterator[tuple[int, tuple[Term, ...]]]:
        """The candidates and the hinted moves; and each way at a known position, or else the extreme ones."""
        rules = self._rules
        yield from self._candidates()
        yield from self._context.hints.strategy
        for number, move in enumerate(rules.moves):
            yield number, lowest_choices(move)
            if len(move.choose) == 1:
                yield number, (plus(move.bounds[0][1], -1),)
                low, high = (case.constant(simplify(rules.at(inline(end), place))) for end in move.bounds[0])
                if low is not None and high is not None and high - low <= _MOST_UNFOLDED_FAR:
                    for k in map(const, range(low, high)):
                        when = rules.at(substitute(inline(move.when), move.chosen([k])), place)
                        if case.truth(simplify(when)) is not False:
                            yield number, (k,)

    def _live_calls(self, case: Case, term: Term) -> list[Term]:
        """The game's functions, in the branches that the case may take."""
        calls, seen, stack = [], set(), [term]
        while stack:
            node = stack.pop()
            if node in seen or node.op in FOLDS:
                continue
            seen.add(node)
            if node.op == "call" and node.data in self._game.functions.values():
                calls.append(node)
            elif node.op == "ite" and (truth := case.truth(node.args[0], case.far_samples)) is not None:
                stack.append(node.args[1 if truth else 2])
            elif node.sort != BOOL or case.truth(node, case.far_samples) is None:
                stack += node.args
        return calls

    def _about_numbers(self, case: Case, reach: _Reach) -> list[Theorem]:
        """The laws of the powers, and one step of the sums and sequences that the claim compares the game with."""
        step = simplify(self._step(reach))
        own = self._game.functions.values()
        recursive = [node for node in ground(step) if node.op in _RECURSIVE and node.free and node.data not in own]
        unrolled = [theorem for node in recursive for theorem in steps(node)]
        terms = [step, *[simplify(fact.term) for fact in (*reach.facts, *unrolled)]]
        return [*unrolled, *power_laws(case, terms)]
