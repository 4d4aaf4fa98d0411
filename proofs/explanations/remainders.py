"""Where one remainder decides who wins, a row for each remainder: guessed from examples, and checked by the kernel."""

from contextlib import suppress
from itertools import islice

from algebra.rules.arguments import SomeMove
from algebra.rules.graph import Position, position_text
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, equal, negate
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, ZERO, Term, const, ground, replace
from proofs.explanations.document import Block, Line, Table, listed, paragraph
from proofs.explanations.games import chosen
from proofs.explanations.positions import OUT_OF_REACH, positions_of
from proofs.explanations.study import Study
from proofs.methods.context import NamedMove
from proofs.methods.moves.good_moves import good_move
from proofs.methods.recursion import Argued

_MOST_REMAINDERS = 12
_SAMPLES = 80  # positions, which is several for each remainder
_MOVES_TRIED = 3  # of those that work at a remainder's first position, for one that works at all of them


def by_remainders(study: Study, argued: Argued) -> list[Block]:
    """For an argument that sorts all the positions into two kinds, with a move from the second kind to the first."""
    labels = argued.argument.labels
    if argued.rules.splits or argued.rules.is_partizan:
        return []
    if len(labels) != 2 or labels[0].term.sort != BOOL or labels[1].term is not negate(labels[0].term):
        return []
    kind = labels[0].term
    remainders = [n for n in ground(kind) if n.op == "mod" and n.args[1].data in range(2, _MOST_REMAINDERS + 1)]
    if len(remainders) != 1 or replace(kind, {remainders[0]: ZERO}).free:
        return []
    with suppress(*OUT_OF_REACH):
        return _Remainders(study, argued, remainders[0]).table()
    return []


class _Remainders:
    def __init__(self, study: Study, argued: Argued, remainder: Term) -> None:
        assert study.game is not None
        self._study, self._rules, self._remainder = study, argued.rules, remainder
        self._positions = positions_of(study, study.game)
        self._first, self._second = argued.argument.labels
        self._region = conj(inline(argued.rules.legal), argued.region)
        conditions = argued.argument.conditions
        back = next(
            each
            for each in conditions
            if isinstance(each, SomeMove) and each.targets == argued.rules.after_each(self._first.term)
        )
        # What else a position of the second kind must meet to have a move back: in misere play, that it can move.
        self._proviso = conj(*[part for part in conjuncts(back.premise) if part not in conjuncts(self._second.term)])

    def table(self) -> list[Block]:
        study, remainder = self._study, self._remainder
        examples = islice(study.examples(self._rules.domains, conj(self._region, self._proviso)), _SAMPLES)
        samples = [self._rules.position(point) for point in examples]
        rows: list[list[Line]] = []
        for r in range(remainder.args[1].data):
            premise = conj(self._region, equal(remainder, const(r)))
            positions = [position for position in samples if self._at(position) == r]
            if study.value(replace(self._first.term, {remainder: const(r)})):
                label, happens = self._first, self._every_move(premise, positions)
            else:
                label, happens = self._second, self._some_move(conj(premise, self._proviso), positions)
            if happens is None:
                return []
            rows.append([[str(r)], [label.word], happens])
        which = "Here" if self._proviso is TRUE else "For the positions that have a move, here"
        lead = paragraph(f"{which} are the cases, by ", *study.words.noun(remainder), ". The kernel checked each row.")
        return [lead, Table([["remainder"], ["kind"], ["what happens"]], rows)]

    def _at(self, position: Position) -> int:
        return int(self._positions.evaluate(self._remainder, position))

    def _every_move(self, premise: Term, positions: list[Position]) -> Line | None:
        reached = sorted({self._at(option) for position in positions for option in self._positions.options(position)})
        among = disj(*[equal(self._remainder, const(r)) for r in reached])
        for move in self._rules.moves:
            if not self._study.check(conj(premise, move.when), self._rules.after(move, among)):
                return None
        if not reached:
            return ["there is no move"]
        return ["every move leaves remainder ", *listed([[str(r)] for r in reached], last=" or ")]

    def _some_move(self, premise: Term, positions: list[Position]) -> Line | None:
        if not positions:
            return None
        ways = self._positions.ways(positions[0])
        good = (way for way in ways if self._positions.evaluate(self._first.term, way.option))
        for way in islice(good, _MOVES_TRIED):
            r, choices = self._at(way.option), tuple(map(const, way.choices))
            named = NamedMove(self._rules.moves.index(way.move), choices)
            if self._study.check(
                premise, good_move(self._rules, named, self._rules.after_each(equal(self._remainder, const(r))))
            ):
                example = f"as from {position_text(positions[0])} to {position_text(way.option)}"
                return [*chosen(self._study.words, way.move, choices), f" leaves remainder {r}, {example}"]
        return None
