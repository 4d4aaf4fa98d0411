"""A game's small positions, and a position played out. All of it is computed from the rules."""

from collections.abc import Sequence
from contextlib import suppress

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.rules.graph import Position, Way
from algebra.rules.positions import Positions
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import size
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
        self._text = self._positions.text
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
                (lost if self._positions.worth(self._positions.alone(position)) < 0 else others).append(position)
        lost = lost[:: max(1, len(lost) // 4)][: _POSITIONS // 2 if others else _POSITIONS]
        others = others[:: max(1, len(others) // 5)][: _POSITIONS - len(lost)]
        return [position for position in first if position in lost or position in others]

    def _row(self, own: Position, formulas: Sequence[Term]) -> list[Line]:
        positions, quantity = self._positions, self._quantity
        position, point = positions.alone(own), self._rules.point(own)
        options = positions.options(position)
        if self._by_values:
            theirs = sorted({positions.value(option, quantity) for option in options})
            found = [", ".join(map(str, theirs)) or "none", str(positions.value(position, quantity))]
        else:
            standing = positions.standing(position)
            has_good_move = options and standing.worth > 0
            advice = f": go to {self._text(positions.best(position))}" if has_good_move else ""
            found = [standing.adjective + advice]
        values = [(positions.evaluate(term, position, point), term.sort) for term in formulas]
        said: list[Line] = [[self._study.shown(value, sort)] for value, sort in values]
        return [[self._text(position)], [self._reached(options)], *cells(found), *said]

    def _reached(self, options: Sequence[Position]) -> str:
        most = _OPTIONS if len(self._rules.coordinates) == 1 else _OPTIONS // 2
        shown = ", ".join(map(self._text, sorted(options)[:most]))
        if len(options) > most:
            return f"{shown} and {len(options) - most:,} more"
        return shown or "no move"

    def played_out(self, position: Position) -> list[Block]:
        with suppress(*OUT_OF_REACH):
            return self._played_out(self._positions.alone(position))
        return []

    def _played_out(self, position: Position) -> list[Block]:
        positions, here = self._positions, self._text(position)
        options, standing = positions.options(position), positions.standing(position)
        if not options:
            return [paragraph(f"From {here} there is no move, so it is a {standing.adjective} position.")]
        if self._by_values:
            values: list[Line] = [[self._worked_out(option)] for option in options[:_TURNS]]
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

    def _worked_out(self, position: Position) -> str:
        """Its value, with the XOR that gives it if it has several parts."""
        positions, quantity = self._positions, self._quantity
        value, parts = (
            str(positions.value(position, quantity)),
            positions.sums.apart(position) if positions.sums else [],
        )
        if len(parts) < 2 or quantity is not positions.valuation.adds_by_xor:
            return value
        return f"{' xor '.join(str(positions.value(positions.alone(part), quantity)) for part in parts)} = {value}"

    def _moves(self, position: Position, options: Sequence[Position], title: str, column: list[Line]) -> list[Block]:
        """A table of the first options, one for each cell of its last column."""
        rows: list[list[Line]] = [
            [self._how(position, option), [self._text(option)], cell]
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
                    return self._way(position, way)
        return ["a move"]

    def _way(self, position: Position, way: Way) -> Line:
        """In a sum, the first choice is the place of the part, which the user's rules know nothing of."""
        positions, choices = self._positions, [const(k) for k in way.choices]
        if positions.sums is None:
            return chosen(self._study.words, way.move, choices)
        move, parts = self._rules.moves[positions.rules.moves.index(way.move)], positions.sums.apart(position)
        line = chosen(self._study.words, move, choices[1:])
        return [*line, f" in {self._text(positions.alone(parts[way.choices[0]]))}"] if len(parts) > 1 else line

    def _answer(self, position: Position) -> Line:
        if not self._positions.options(position):
            return [f"has no move, and so {self._positions.standing(position).verb}"]
        with suppress(TooHard):
            best = self._positions.best(position)
            return [*self._how(position, best), f", to {self._text(best)}"]
        return ["(too long to compute)"]

    def _game_from(self, position: Position) -> list[Block]:
        """The loser hurries, which keeps the game short."""
        positions, rows, end = self._positions, list[list[Line]](), "Play goes on in the same way."
        winner = _PLAYERS[positions.worth(position) < 0]
        with suppress(TooHard):
            while len(rows) < _TURNS and (options := positions.options(position)):
                player = _PLAYERS[len(rows) % 2]
                after = positions.best(position) if player == winner else min(options, key=size)
                rows.append([[player], [self._text(position)], self._how(position, after), [self._text(after)]])
                position = after
            if not positions.options(position):
                stuck = _PLAYERS[len(rows) % 2]
                end = f"Now the {stuck} player has no move, and so {positions.standing(position).verb}."
        lead = paragraph(f"Here is one game. The {winner} player always leaves a losing position to the other.")
        return [lead, Table([["player"], ["from"], ["move"], ["to"]], rows), paragraph(end)] if rows else []
