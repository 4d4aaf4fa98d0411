"""A game's small positions, and a position played out. All of it is computed from the rules."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.rules.graph import SIDES, Position, Way
from algebra.rules.positions import Positions
from algebra.rules.turns import other
from algebra.rules.valuations.valuation import Standing
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import size
from algebra.terms.evaluate import Point
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, const, subterms
from proofs.explanations.claims import sides
from proofs.explanations.document import Block, Line, Table, cells, paragraph
from proofs.explanations.games import chosen
from proofs.explanations.study import Study

OUT_OF_REACH = (OutOfTime, TooHard, Undefined, Endless)  # whatever raises one of these is left untold

_POSITIONS = 10  # in the table of small ones
_OPTIONS = 6  # in one of its cells
_LONGEST_CELL = 50  # characters of those
TURNS = 12
_STEPS = 2_000_000  # of the evaluator, for one position: a second or two
SHORT_FORMULA = 16  # nodes; a longer one does not fit at the head of a column
_PLAYERS = ("first", "second")
_WORKED_BACK = (
    "To see that, list all the positions that play can reach from it, and work back from where play stops: a position "
    "is winning if some move leaves a losing one, and losing if every move leaves a winning one. This one is never "
    "decided in that way."
)


def positions_of(study: Study, game: ValuedGame) -> Positions:
    return Positions(game, study.context.evaluator, _STEPS)


class Play:
    """It speaks of the finest quantity that the claim names, and otherwise of who wins."""

    def __init__(self, study: Study, game: ValuedGame) -> None:
        self._study, self._positions, self._rules = study, positions_of(study, game), game.rules
        self._outcome = self._positions.valuation.outcome
        numbers = [each for each in game.mentioned(study.statement.body) if each.sort != BOOL]
        self._quantity = [self._outcome, *numbers][-1]
        self._text, self._undecided = self._positions.board, set[Position]()
        self._by_values = self._quantity is not self._outcome

    def small_positions(self, points: Sequence[Point] | None = None) -> list[Block]:
        """The first ones that the claim speaks of, or else those at these points."""
        study, statement = self._study, self._study.statement
        if points is None and (statement.forall.keys() != {*self._rules.coordinates} or statement.exists):
            return []
        formulas = self._formulas()
        rows: list[list[Line]] = []
        with suppress(*OUT_OF_REACH):
            shown = points[:_POSITIONS] if points else self._varied(study.cases)
            self._search([self._rules.position(point) for point in shown])
            for point in shown:
                own = self._rules.position(point)
                position = self._positions.alone(own)
                said = [study.shown(self._positions.evaluate(term, position, point), term.sort) for term in formulas]
                rows.append([[self._text(position)], *self._found(own), *[[each] for each in said]])
        header: list[Line] = [study.words.position(self._rules.coordinates), *cells(self._titles())]
        for formula in formulas:
            header.append([study.math(formula) if study.words.size(formula) < SHORT_FORMULA else "the formula"])
        lead = "These were computed from the rules. They illustrate the claim, and do not prove it."
        if points:
            lead = f"These are {'the first of ' * (len(rows) < len(points))}the positions that the claim speaks of."
        return [paragraph(lead), Table(header, rows)] if rows else []

    def _search(self, own: Sequence[Position]) -> None:
        """If play need not end, find which of these positions are out of reach."""
        played = [self._positions.alone(position, side) for position in own for side in SIDES]
        self._undecided = {*played} - {*self._positions.decided(played, self._study.context.deadline)}

    def _plain_sides(self) -> list[Term]:
        study = self._study
        return [side for side in sides(study, study.statement.holds) if {*subterms(side)}.isdisjoint(study.words.names)]

    def _formulas(self) -> list[Term]:
        return self._plain_sides()[-1:]

    def _titles(self) -> list[str]:
        return ["moves lead to", *["their values"] * self._by_values, self._quantity.noun]

    def _varied(self, first: list[Point]) -> list[Point]:
        """With several coordinates, the very first positions are alike, and few of them are lost."""
        if len(self._rules.coordinates) == 1:
            return first[:_POSITIONS]
        positions, lost, others = self._positions, list[Point](), list[Point]()
        played = {positions.alone(self._rules.position(point)): point for point in first}
        with suppress(*OUT_OF_REACH):
            decided = positions.decided(list(played), self._study.context.deadline)
            for position, point in played.items():
                (lost if position in decided and positions.worth(position) < 0 else others).append(point)
        lost = lost[:: max(1, len(lost) // 4)][: _POSITIONS // 2 if others else _POSITIONS]
        others = others[:: max(1, len(others) // 5)][: _POSITIONS - len(lost)]
        return [point for point in first if point in lost or point in others]

    def _found(self, own: Position) -> list[Line]:
        """A cell for each of the titles."""
        positions, quantity = self._positions, self._quantity
        position = positions.alone(own)
        options = positions.options(position)
        if not self._by_values:
            return cells([self._reached(options), self._outlook(position, lambda standing: standing.adjective)])
        theirs = ", ".join(map(str, sorted({positions.value(option, quantity) for option in options})))
        return cells([self._reached(options), theirs or "none", positions.value(position, quantity)])

    def _outlook(self, position: Position, word: Callable[[Standing], str]) -> str:
        positions = self._positions
        if position in self._undecided:
            return "undecided by a search"
        standing = positions.standing(position)
        if standing.worth < 0 or not positions.options(position):
            return word(standing)
        return f"{word(standing)}: go to {self._text(positions.best(position))}"

    def _reached(self, options: Sequence[Position]) -> str:
        most = _OPTIONS if len(self._rules.coordinates) == 1 else _OPTIONS // 2
        texts = [self._text(option) for option in sorted(options)[:most]]
        while len(texts) > 1 and len(", ".join(texts)) > _LONGEST_CELL:
            texts.pop()
        shown = ", ".join(texts)
        if len(options) > len(texts):
            return f"{shown} and {len(options) - len(texts):,} more"
        return shown or "no move"

    def played_out(self, point: Point) -> list[Block]:
        with suppress(*OUT_OF_REACH):
            return self._played_out(self._positions.alone(self._rules.position(point)))
        return []

    def _players(self, position: Position) -> tuple[str, str]:
        """The one who starts there, and the other."""
        side = self._positions.side(position)
        return (side.title(), other(side).title()) if side else _PLAYERS

    def _played_out(self, position: Position) -> list[Block]:
        positions, here, mover = self._positions, self._text(position), self._positions.side(position).title()
        if not positions.decided([position], self._study.context.deadline):
            beyond = "finds no win, and cannot see all that play reaches. So it is not played out"
            return [paragraph(f"A short search from {positions.text(position)} {beyond}.")]
        options, standing = positions.options(position), positions.standing(position)
        lead = f"{here} is a {standing.adjective} position"
        if mover:
            lead = f"With {mover} to move, {lead}{f' for {mover}' if standing.worth else ''}"
        if not options and mover:
            return [paragraph(f"{lead}, who has no move.")]
        if not options:
            return [paragraph(f"From {here} there is no move, so it is a {standing.adjective} position.")]
        if self._by_values:
            values: list[Line] = [[self._worked_out(option)] for option in options[:TURNS]]
            table = self._moves(position, options, self._quantity.noun, values)
            return [paragraph(f"From {here}:"), *table, paragraph(f"So {positions.why(position, self._quantity)[0]}.")]
        if standing.worth > 0:
            return [paragraph(f"{lead}."), *self._game_from(position)]
        if standing.worth == 0:
            return [
                paragraph(f"{lead}: no move wins, and at least one does not lose. {_WORKED_BACK}"),
                *self._moves(position, options, "for the mover", list(map(self._result, options[:TURNS]))),
                *self._game_from(position),
            ]
        first, second = self._players(position) if mover else ("the first player", "the second")
        return [
            paragraph(f"{lead}: whatever {first} does, {second} has an answer."),
            *self._moves(position, options, "the answer", [self._answer(option) for option in options[:TURNS]]),
            *self._game_from(position),
        ]

    def _result(self, option: Position) -> Line:
        """Of a move from a drawn position."""
        if self._positions.worth(option) == 0:
            return ["draws"]
        if not self._positions.options(option):
            return ["loses: the opponent has no move, and so wins"]
        return ["loses: the answer is ", *self._answer(option)]

    def _worked_out(self, position: Position) -> str:
        """Its value, with the XOR that gives it if it has several parts."""
        positions, quantity = self._positions, self._quantity
        value, parts = str(positions.value(position, quantity)), positions.parts(position)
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
        move, parts = self._rules.moves[positions.rules.moves.index(way.move)], positions.parts(position)
        line = chosen(self._study.words, replace(move, by=positions.side(position)), choices[bool(positions.sums) :])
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
        players, worth, seen = self._players(position), positions.worth(position), set[Position]()
        with suppress(TooHard):
            while len(rows) < TURNS and position not in seen and (options := positions.options(position)):
                seen.add(position)
                after = positions.best(position) if positions.worth(position) >= 0 else min(options, key=size)
                player = players[len(rows) % 2]
                rows.append([[player], [self._text(position)], self._how(position, after), [self._text(after)]])
                position = after
            if position in seen:
                end = f"Now {positions.text(position)} has come up before, and play can go round for ever."
            elif not positions.options(position):
                end = f"Now {_named(players[len(rows) % 2])} has no move, and so {positions.standing(position).verb}."
        winner = _named(players[worth < 0])
        how = f"{winner[0].upper()}{winner[1:]} always leaves a losing position to the other."
        lead = paragraph(f"Here is one game. {how if worth else 'Each player always leaves a drawn position.'}")
        return [lead, Table([["player"], ["from"], ["move"], ["to"]], rows), paragraph(end)] if rows else []


def _named(player: str) -> str:
    return f"the {player} player" if player in _PLAYERS else player
