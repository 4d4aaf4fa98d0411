"""A game's small positions, and a position played out. All of it is computed from the rules."""

from collections.abc import Sequence
from contextlib import suppress

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.rules.graph import Position, position_text
from algebra.rules.positions import Positions
from algebra.rules.valued import ValuedGame
from algebra.terms.tree import Term, const, subterms
from proofs.explanations.claims import sides
from proofs.explanations.document import Block, Line, Table, cells, paragraph
from proofs.explanations.games import chosen
from proofs.explanations.study import Study

OUT_OF_REACH = (OutOfTime, TooHard, Undefined, Endless)  # whatever raises one of these is left untold

_POSITIONS = 10  # in the table of small ones
_OPTIONS = 6  # in one of its cells
_TURNS = 12
_STEPS = 2_000_000  # of the evaluator, for one position: a second or two
_SHORT_FORMULA = 16  # nodes; a longer one does not fit at the head of a column
_PLAYERS = ("first", "second")


def positions_of(study: Study, game: ValuedGame) -> Positions:
    return Positions(game, study.context.evaluator, _STEPS)


class Play:
    """It speaks of the finest quantity that the claim names, and otherwise of who wins."""

    def __init__(self, study: Study, game: ValuedGame) -> None:
        self._study, self._positions, self._rules = study, positions_of(study, game), game.rules
        self._quantity = [game.valuation.outcome, *game.mentioned(study.statement.body)][-1]
        self._by_values = self._quantity is not game.valuation.outcome

    def small_positions(self) -> list[Block]:
        study, statement = self._study, self._study.statement
        if statement.forall.keys() != {*self._rules.coordinates} or statement.exists:
            return []
        plain = [side for side in sides(study, statement.holds) if {*subterms(side)}.isdisjoint(study.words.names)]
        formulas = plain[-1:]
        rows = []
        with suppress(*OUT_OF_REACH):
            for position in self._varied([self._rules.position(point) for point in study.cases]):
                rows.append(self._row(position, formulas))
        titles = ["their values", self._quantity.noun] if self._by_values else [self._quantity.noun]
        header: list[Line] = [study.words.position(self._rules.coordinates), ["moves lead to"], *cells(titles)]
        for formula in formulas:
            header.append([study.math(formula) if study.words.size(formula) < _SHORT_FORMULA else "the formula"])
        lead = paragraph("These were computed from the rules. They illustrate the claim, and do not prove it.")
        return [lead, Table(header, rows)] if rows else []

    def _varied(self, first: list[Position]) -> list[Position]:
        """With several coordinates, the very first positions are alike, and few of them are lost."""
        if len(self._rules.coordinates) == 1:
            return first[:_POSITIONS]
        lost, others = list[Position](), list[Position]()
        with suppress(*OUT_OF_REACH):
            for position in first:
                (lost if self._positions.worth(position) < 0 else others).append(position)
        lost = lost[:: max(1, len(lost) // 4)][: _POSITIONS // 2 if others else _POSITIONS]
        others = others[:: max(1, len(others) // 5)][: _POSITIONS - len(lost)]
        return [position for position in first if position in lost or position in others]

    def _row(self, position: Position, formulas: Sequence[Term]) -> list[Line]:
        positions, quantity = self._positions, self._quantity
        options = positions.options(position)
        if self._by_values:
            theirs = sorted({positions.value(option, quantity) for option in options})
            found = [", ".join(map(str, theirs)) or "none", str(positions.value(position, quantity))]
        else:
            standing = positions.standing(position)
            has_good_move = options and standing.worth > 0
            advice = f": go to {position_text(positions.best(position))}" if has_good_move else ""
            found = [standing.adjective + advice]
        said: list[Line] = [[self._study.shown(positions.evaluate(term, position), term.sort)] for term in formulas]
        return [[position_text(position)], [self._reached(options)], *cells(found), *said]

    def _reached(self, options: Sequence[Position]) -> str:
        most = _OPTIONS if len(self._rules.coordinates) == 1 else _OPTIONS // 2
        shown = ", ".join(map(position_text, sorted(options)[:most]))
        if len(options) > most:
            return f"{shown} and {len(options) - most:,} more"
        return shown or "no move"

    def played_out(self, position: Position) -> list[Block]:
        with suppress(*OUT_OF_REACH):
            return self._played_out(position)
        return []

    def _played_out(self, position: Position) -> list[Block]:
        positions, here = self._positions, position_text(position)
        options, standing = positions.options(position), positions.standing(position)
        if not options:
            return [paragraph(f"From {here} there is no move, so it is a {standing.adjective} position.")]
        if self._by_values:
            values: list[Line] = [[str(positions.value(option, self._quantity))] for option in options[:_TURNS]]
            table = self._moves(position, options, self._quantity.noun, values)
            return [paragraph(f"From {here}:"), *table, paragraph(f"So {positions.why(position, self._quantity)[0]}.")]
        lead = f"{here} is a {standing.adjective} position"
        if standing.worth > 0:
            return [paragraph(f"{lead}."), *self._game_from(position)]
        return [
            paragraph(f"{lead}: whatever the first player does, the second has an answer."),
            *self._moves(position, options, "the answer", [self._answer(option) for option in options[:_TURNS]]),
            *self._game_from(position),
        ]

    def _moves(self, position: Position, options: Sequence[Position], title: str, column: list[Line]) -> list[Block]:
        """A table of the first options, one for each cell of its last column."""
        rows: list[list[Line]] = [
            [self._how(position, option), [position_text(option)], cell]
            for option, cell in zip(options, column, strict=False)
        ]
        blocks: list[Block] = [Table([["move"], ["leads to"], [title]], rows)]
        if len(options) > len(rows):
            blocks.append(paragraph(f"There are {len(options) - len(rows):,} more moves."))
        return blocks

    def _how(self, position: Position, option: Position) -> Line:
        with suppress(TooHard):
            for way in self._positions.ways(position):
                if way.option == option:
                    return chosen(self._study.words, way.move, [const(k) for k in way.choices])
        return ["a move"]

    def _answer(self, position: Position) -> Line:
        if not self._positions.options(position):
            return [f"has no move, and so {self._positions.valuation.stuck}"]
        with suppress(TooHard):
            best = self._positions.best(position)
            return [*self._how(position, best), f", to {position_text(best)}"]
        return ["(too long to compute)"]

    def _game_from(self, position: Position) -> list[Block]:
        """The loser hurries, which keeps the game short."""
        positions, rows, end = self._positions, list[list[Line]](), "Play goes on in the same way."
        winner = _PLAYERS[positions.worth(position) < 0]
        with suppress(TooHard):
            while len(rows) < _TURNS and (options := positions.options(position)):
                player = _PLAYERS[len(rows) % 2]
                after = positions.best(position) if player == winner else min(options, key=sum)
                rows.append([[player], [position_text(position)], self._how(position, after), [position_text(after)]])
                position = after
            if not positions.options(position):
                end = f"Now the {_PLAYERS[len(rows) % 2]} player has no move, and so {positions.valuation.stuck}."
        lead = paragraph(f"Here is one game. The {winner} player always leaves a losing position to the other.")
        return [lead, Table([["player"], ["from"], ["move"], ["to"]], rows), paragraph(end)] if rows else []
