"""Recursion over the options: what obeys a definition's rule at each position, given its options, holds throughout.

An `Argument` names conditions on the moves, none of which mentions the defined function, and engines prove them.
The rest is the same for every argument: follow the moves that matter, assume the conclusion where they lead, and let
the kernel check the induction on the measure. This module knows no kind of game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from algebra.rules.arguments import Argument, Condition, EveryMove, Everywhere, Indexed, Scan, SomeMove, Stressed
from algebra.rules.graph import Rules
from algebra.terms.functions import callees, inline
from algebra.terms.logic import conj, implies
from algebra.terms.tree import TRUE, Term, ground, substitute
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods import derived
from proofs.methods.context import Context, Level, NamedMove, Strategy, Written
from proofs.methods.direct import directly
from proofs.methods.facts.instances import unfolding
from proofs.methods.gaps import OnMoves
from proofs.methods.lists.closing import is_about_lists
from proofs.methods.lists.moves import ListMove
from proofs.methods.moves.good_moves import GoodMove
from proofs.methods.moves.symmetry import for_every_move, is_large
from proofs.methods.portfolio import prove

CLOSED = "closed"  # the condition that no move leaves a region


@dataclass(frozen=True)
class Facts:
    """Theorems that an argument may draw on."""

    by_move: Sequence[Sequence[Theorem]]  # each for all values of that move's choices
    general: Sequence[Theorem] = ()

    @staticmethod
    def none(rules: Rules) -> "Facts":
        return Facts([[] for _ in rules.moves])

    def __add__(self, other: "Facts") -> "Facts":
        by_move = [[*own, *more] for own, more in zip(self.by_move, other.by_move, strict=True)]
        return Facts(by_move, [*self.general, *other.general])


@dataclass(frozen=True)
class Shown:
    """A condition with its proof."""

    condition: Condition
    theorems: Sequence[Theorem]  # of an EveryMove, one for each move; of any other, one
    moves: Strategy = ()  # of a SomeMove: one of these always does it
    laws: Sequence[Theorem] = ()  # what is known of those whose choices have no formula
    written: Written | None = None  # formulas for those, if the proof went through some


class Plan(NamedTuple):
    """An argument, and the lemmas that it needs."""

    argument: Argument
    facts: Facts
    sequel: Theorem | None = None  # if the argument is for another formula: that the two are equal
    shown: tuple[Shown, ...] = ()  # those of its conditions that are proved already
    is_shortcut: bool = False  # it may fail where the textbook's argument does not


@dataclass(frozen=True)
class Argued:
    """A theorem, with the argument that gave it."""

    theorem: Theorem
    argument: Argument
    rules: Rules
    region: Term  # the theorem is about the legal positions that meet this
    closed: Shown  # that no move leaves the region
    shown: Mapping[str, Shown] = field(default_factory=dict)  # by the conditions' names
    of_a_part: Mapping[str, Shown] = field(
        default_factory=dict
    )  # for sums: the same of a part, from which those follow


class Recursion:
    """Proves arguments about the legal positions of a region that no move leaves. The rules need their measure."""

    def __init__(self, context: Context, rules: Rules, facts: Facts, level: Level, region: Term = TRUE) -> None:
        self._context, self._rules, self._facts, self._level = context, rules, facts, level
        self._region = inline(region)
        self._given = conj(inline(rules.legal), self._region)
        says = (Stressed("No move leads out of these positions."),)
        self.closed = EveryMove(CLOSED, says, TRUE, rules.after_each(self._region))

    def prove(self, argument: Argument, given: Sequence[Shown] = ()) -> Argued | None:
        """Those of its conditions that are `given` are not proved again."""
        shown = {each.condition.name: each for each in given}
        closed = shown.pop(self.closed.name, None) or self.show(self.closed)
        if closed is None:
            return None
        for condition in argument.conditions:
            if condition.name in shown:
                continue
            gap = self._gap(condition)
            gap.labels = argument.labels
            gap.later = tuple(each for each in argument.conditions if each.name not in (*shown, condition.name))
            if (proof := self.show(condition)) is None:
                return None
            shown[condition.name] = proof
        theorem = self._induct(argument, [closed, *shown.values()])
        if theorem is None:
            return None
        argued = Argued(theorem, argument, self._rules, self._region, closed, shown)
        self._context.arguments[theorem] = argued
        return argued

    def show(self, condition: Condition, laws: Sequence[Theorem] = ()) -> Shown | None:
        """With `laws`, a condition that is not about some move is proved from them, and with no induction."""
        shown = self._shown(condition, laws, self._gap(condition))
        if shown:
            self._context.gaps.pop((condition, self._given), None)
        return shown

    def _gap(self, condition: Condition) -> OnMoves:
        """It is entered before the attempt, which the clock may end."""
        gap = self._context.gaps.setdefault((condition, self._given), OnMoves(condition, self._rules, self._given))
        assert isinstance(gap, OnMoves)
        return gap

    def _shown(self, condition: Condition, laws: Sequence[Theorem], gap: OnMoves) -> Shown | None:
        premise = conj(self._given, condition.premise)
        if isinstance(condition, SomeMove):
            finder = ListMove if self._rules.has_lists else GoodMove
            found = finder(self._context, self._rules, inline(premise), condition.targets, self._level).find()
            return None if found is None else Shown(condition, [found.theorem], found.moves, found.laws, found.written)

        def alone(goal: Term) -> Theorem | None:
            if laws or is_about_lists(goal):  # induction on a list seldom follows a move
                return directly(self._context, goal, self._level, laws)
            return prove(self._context, goal, self._level)

        if isinstance(condition, Everywhere):
            theorem = alone(inline(implies(premise, condition.conclusion)))
            return None if theorem is None else Shown(condition, [theorem])
        assert isinstance(condition, EveryMove)
        pairs = zip(self._rules.moves, condition.conclusions, strict=True)
        goals = [inline(implies(conj(premise, move.when), conclusion)) for move, conclusion in pairs]
        theorems = {}
        for number, proved in for_every_move(self._context, self._rules, goals, self._level, alone):
            theorems[number] = proved
            gap.shown.add(number)
        return Shown(condition, [theorems[i] for i in range(len(goals))]) if len(theorems) == len(goals) else None

    def _induct(self, argument: Argument, conditions: Sequence[Shown]) -> Theorem | None:
        values = {variable: inline(value) for variable, value in argument.values.items()}
        known = self._facts
        good: list[NamedMove] = []
        for shown in conditions:
            known += self._as_facts(shown, values)
            good += [NamedMove(number, tuple(substitute(k, values) for k in ks)) for number, ks in shown.moves]
        followed, laws = self._follow(argument, good)

        facts = [fact for call in argument.unfolded for fact in unfolding(call)]
        indexed = argument.indexed or Indexed(self._rules.measure or (), {})
        facts += [*known.general, *laws, *[kernel.law(*law) for law in indexed.laws]]
        smaller: list[Substitution] = [{x: inline(value) for x, value in each.items()} for each in indexed.nearby]
        for number, choices in followed:
            move = self._rules.moves[number]
            chosen = move.chosen(choices)
            for part in move.parts:
                option = [substitute(inline(term), chosen) for term in part]
                smaller.append({**indexed.onward, **dict(zip(self._rules.coordinates, option, strict=True))})
            facts += [kernel.instantiate(fact, chosen) for fact in known.by_move[number]]

        goal, measure = implies(self._given, argument.conclusion), indexed.measure
        wanted = derived.induction_step(goal, measure, smaller)
        long = [inline(label.term) for label in argument.labels if self._burdens_the_step(inline(label.term))]
        formulas = [substitute(formula, point) for formula in long for point in ({}, *smaller)]
        step = derived.in_outline(self._context, wanted, facts, formulas) if long else None
        step = step or self._context.glue(wanted, facts) or self._in_outline(wanted, facts)
        step = step or directly(self._context, wanted, self._level, facts)
        return None if step is None else kernel.induct(goal, measure, smaller, step)

    def _burdens_the_step(self, formula: Term) -> bool:
        """Z3 is lost in a long formula, and in remainders of the positions that several choices lead to."""
        several = any(len(move.choose) > 1 for move in self._rules.moves) and not self._rules.has_lists
        return is_large(self._rules, formula) or (several and not _has_no_remainder(formula))

    def _in_outline(self, goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
        """Z3 is lost in the remainder of a sum over a board's cells, though the step does not depend on its value."""
        if not self._rules.has_lists or _has_no_remainder(self._region):
            return None
        outline = derived.by_logic(self._context, goal, facts, _has_no_remainder)
        return self._context.glue(goal, [*facts, outline])

    def _as_facts(self, shown: Shown, values: Substitution) -> Facts:
        theorems = [
            theorem if theorem.term.free.isdisjoint(values) else kernel.instantiate(theorem, values)
            for theorem in (*shown.theorems, *shown.laws)
        ]
        if isinstance(shown.condition, EveryMove):
            return Facts([[theorem] for theorem in theorems])
        return Facts([[] for _ in self._rules.moves], theorems)

    def _follow(self, argument: Argument, good: Sequence[NamedMove]) -> tuple[list[NamedMove], list[Theorem]]:
        """The moves that matter, and the laws that tie each scan to each of them.

        They are the good moves, and for each scan those which would contradict the argument, if any did.
        """
        recursive = {call.data for call in argument.unfolded}
        deciding: list[list[NamedMove]] = []
        laws: list[Theorem] = []
        for scan in argument.scans:
            recurses = not recursive.isdisjoint(callees(*filter(None, scan.parts)))
            deciding.append(self._deciding(scan, laws) if recurses else [])
        named = [NamedMove(*move) for move in argument.followed]
        followed = list(dict.fromkeys([*good, *named, *[move for moves in deciding for move in moves]]))
        for scan, own in zip(argument.scans, deciding, strict=True):
            for number, choices in followed:
                part = scan.parts[number]
                if part is None or ((number, choices) in own and (number, choices) not in good):
                    continue
                part = inline(part)
                if scan.taken is None:
                    laws += derived.instances(part, *choices)
                else:
                    laws += derived.arrival(inline(scan.taken), part, *choices)
        return followed, laws

    def _deciding(self, scan: Scan, laws: list[Theorem]) -> list[NamedMove]:
        """For each move, the choices that decide a quantifier, or that put the claimed number into a set."""
        moves = []
        laws += [kernel.law(*law) for law in scan.laws]
        for number, (move, part) in enumerate(zip(self._rules.moves, scan.parts, strict=True)):
            if part is None:
                continue
            if scan.claimed is None:
                named = derived.witnesses(inline(part), len(move.choose))
            else:
                named = derived.origin(scan.claimed, inline(part), len(move.choose))
            moves.append(NamedMove(number, named.elements))
            laws += named.laws
        return moves


def _has_no_remainder(term: Term) -> bool:
    return all(node.op != "mod" for node in ground(term))
