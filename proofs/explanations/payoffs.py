"""A game for points at particular positions: the small ones, and a counterexample. All of it is computed."""

from contextlib import suppress

from algebra.rules.graph import Position
from algebra.rules.valuations.score import Score, ValuedWay
from algebra.rules.valuations.valuation import Sequel
from algebra.rules.valued import ValuedGame
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.tree import const
from proofs.explanations.claims import sides
from proofs.explanations.document import Block, Items, Line, Table, bullets, cells, listed, paragraph
from proofs.explanations.games import chosen
from proofs.explanations.positions import OUT_OF_REACH, positions_of
from proofs.explanations.study import Study

_POSITIONS = 8  # in the table of small ones
_WAYS = 12
_SHORT_FORMULA = 16  # nodes; a longer one does not fit at the head of a column


class Payoffs:
    """It speaks of the lead, and of each seat's points if the claim does."""

    def __init__(self, study: Study, game: ValuedGame) -> None:
        assert isinstance(game.valuation, Score)
        self._study, self._game, self._score, self._positions = study, game, game.valuation, positions_of(study, game)
        mentioned = game.mentioned(study.statement.body)
        self._is_wanted = any(quantity in mentioned for quantity in self._score.quantities)
        self._seats = range(self._score.players if self._score.points in mentioned else 0)
        self._titles = [f"points({seat})" for seat in self._seats] + (
            [self._score.lead.name] if self._score.lead else []
        )

    def _number(self, value: Value) -> Line:
        return [self._study.shown(value, REAL)]

    def _values(self, way: ValuedWay | None) -> list[Line]:
        points = way.points if way else [0] * self._score.players
        lead = [self._score.aim(points)] if self._score.lead else []
        return [self._number(value) for value in [*points[: len(self._seats)], *lead]]

    def _name(self, way: ValuedWay) -> Line:
        return chosen(self._study.words, way.way.move, [const(k) for k in way.way.choices])

    def small_positions(self) -> list[Block]:
        study, statement, rules = self._study, self._study.statement, self._game.rules
        if not self._is_wanted or statement.forall.keys() != {*rules.coordinates} or statement.exists:
            return []
        formulas = [side for side in sides(study, statement.holds) if self._game.is_plain(side)][-1:]
        step = max(1, len(study.cases) // _POSITIONS) if len(rules.coordinates) > 1 else 1  # the first differ little
        rows: list[list[Line]] = []
        with suppress(*OUT_OF_REACH):
            for position in map(rules.position, study.cases[::step][:_POSITIONS]):
                best = max(self._score.valued_ways(self._positions, position), key=_worth, default=None)
                said: list[Line] = [[study.shown(self._positions.evaluate(f, position), f.sort)] for f in formulas]
                move: Line = self._name(best) if best else ["no move"]
                rows.append([[self._positions.text(position)], move, *self._values(best), *said])
        header: list[Line] = [study.words.position(rules.coordinates), ["best move"], *cells(self._titles)]
        header += [[study.math(f) if study.words.size(f) < _SHORT_FORMULA else "the formula"] for f in formulas]
        lead = paragraph("These were computed from the rules. They illustrate the claim, and do not prove it.")
        return [lead, Table(header, rows)] if rows else []

    def played_out(self, position: Position) -> list[Block]:
        with suppress(*OUT_OF_REACH):
            return self._played_out(position) if self._is_wanted else []
        return []

    def _played_out(self, position: Position) -> list[Block]:
        here, ways = self._positions.text(position), self._score.valued_ways(self._positions, position)
        if not ways:
            return [paragraph(f"From {here} there is no move, so no more points are scored.")]
        best = max(ways, key=_worth)
        shown = ways[:_WAYS] if best in ways[:_WAYS] else [*ways[: _WAYS - 1], best]
        blocks: list[Block] = [
            paragraph(f"From {here}, each move gives these values, if everyone plays perfectly afterwards:"),
            Items([self._way(way) for way in shown]),
        ]
        if len(ways) > len(shown):
            blocks.append(paragraph(f"There are {len(ways) - len(shown):,} more moves, and none is better."))
        which = "The best move"
        if len(ways) == 1:
            which = "The only move"
        elif sum(way.worth == best.worth for way in ways) > 1:
            which = "The first of the best moves"
        return [*blocks, paragraph(f"{which} is ", *self._name(best), f". So at {here}, ", *self._said(best), ".")]

    def _said(self, way: ValuedWay) -> Line:
        return listed([[f"{title} is ", *value] for title, value in zip(self._titles, self._values(way), strict=True)])

    def _way(self, way: ValuedWay) -> list[Block]:
        sequels: list[Line] = [[*self._sequel(sequel), "."] for sequel in way.sequels]
        if len(sequels) == 1:
            return [paragraph(*self._name(way), ": ", *sequels[0], " With this move, ", *self._said(way), ".")]
        return [paragraph(*self._name(way), ": on average, ", *self._said(way), "."), *bullets(sequels)]

    def _sequel(self, sequel: Sequel) -> Line:
        line: Line = [] if sequel.chance == 1 else ["with chance ", *self._number(sequel.chance), ", "]
        if sequel.score:
            line += ["score ", *self._number(sequel.score), " and "]
        line.append(f"go to {self._positions.text(sequel.position)}")
        if not self._positions.options(sequel.position):
            return [*line, ", where play stops"]
        later = self._score.points_at(self._positions, sequel.position)
        who = {0: "the same player", 1: "the next player"}.get(sequel.next, f"the player {sequel.next} seats on")
        if self._seats and self._score.players > 1:
            return [
                *line,
                f", where {who} moves and the points, from that player on, are ",
                *listed(list(map(self._number, later))),
            ]
        expects = "has the lead" if self._score.lead else "can expect"
        return [*line, f", where {who} {expects} ", *self._number(self._score.aim(later))]


def _worth(way: ValuedWay) -> Value:
    return way.worth
