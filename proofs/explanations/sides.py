"""The small positions of a game of Left and Right, and one position worked out for each side."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction

from algebra.errors import TooHard
from algebra.rules.canonical import CanonicalForms
from algebra.rules.forms import Cold, Form
from algebra.rules.graph import LEFT, SIDES, Position
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.comparisons import AT_LEAST, AT_MOST, AsGood
from algebra.rules.valuations.sides import EQUALS, SideWins
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import literal
from algebra.terms.evaluate import Point
from algebra.terms.primitives import Value
from algebra.terms.sorts import REAL
from algebra.terms.tree import ZERO, Term, const, subterms
from proofs.explanations.document import Block, Code, Inline, Line, Table, cells, paragraph
from proofs.explanations.positions import OUT_OF_REACH, SHORT_FORMULA, TURNS, Play
from proofs.explanations.study import Study

_MOST_MOVES = 200_000  # that are tried in the search for canonical forms
_MOST_ASKED = 3  # questions that are worked out
_LONGEST_VALUE = 60  # characters
_NOTATION: Line = [
    *("Values are written in their simplest form. ", Code("*2"), " is the nimber 2, ", Code("*"), " the nimber 1, "),
    *("and ", Code("3*2"), " is 3 plus the nimber 2. In ", Code("{1|0}"), " Left can move to 1, and Right to 0. "),
    *(Code("^"), " is ", Code("{0|*}"), " and ", Code("v"), " is ", Code("{*|0}"), "."),
]
_NEVER_AS_GOOD = "No move leads to a game that is as good for the mover as the one in which it is made."


class SidesPlay(Play):
    """It speaks of values if the claim does, and otherwise of who wins."""

    def __init__(self, study: Study, game: ValuedGame) -> None:
        super().__init__(study, game)
        mentioned = game.mentioned(study.statement.body)
        self._sides = [each.side for each in mentioned if isinstance(each, SideWins)]
        self._quantities = {function: quantity for quantity, function in game.functions.items()}
        self._claimed = game.values_claimed(study.statement.body)
        self._compared = game.compared if EQUALS in mentioned else None
        self._forms = CanonicalForms(game.rules, study.context.deadline, _MOST_MOVES)
        self._has_notation = False  # whether a value that is no number was shown

    def _formulas(self) -> list[Term]:
        if self._claimed:
            number, nimber = self._claimed[0].args[: len(EQUALS.index)]
            return [term for term in (number, nimber) if term is not ZERO]
        plain = self._plain_sides()
        short = [term for term in plain if self._study.words.size(term) < SHORT_FORMULA]
        return short[-len(self._sides) :] or plain[-1:]

    def _titles(self) -> list[str]:
        moves = [f"{side.title()} can move to" for side in SIDES]
        return [*moves, *(["value"] if self._compared else [f"{side.title()}, moving first" for side in SIDES])]

    def _found(self, own: Position) -> list[Line]:
        both = [self._positions.alone(own, side) for side in SIDES]
        options = cells(self._reached(self._positions.options(position)) for position in both)
        if self._compared:
            return [*options, [self._value(both[0])]]
        return [*options, *cells(self._outlook(position, lambda standing: standing.verb) for position in both)]

    def small_positions(self, points: Sequence[Point] | None = None) -> list[Block]:
        return [*super().small_positions(points), *self._notation()]

    def _notation(self) -> list[Block]:
        return [paragraph(*_NOTATION)] if self._has_notation else []

    def _value(self, position: Position) -> Inline:
        with suppress(TooHard):
            if form := self._forms.of_sum(self._positions.parts(position)):
                return self._written(form)
        return "(too long to compute)"

    def _written(self, form: Form) -> Inline:
        if form.cold and not form.cold.nimber:
            return self._study.shown(form.cold.number, REAL)
        if form.text is None or len(form.text) > _LONGEST_VALUE:
            return "(too long to show)"
        self._has_notation = True
        return Code(form.text)

    def played_out(self, point: Point) -> list[Block]:
        """At the positions that the claim asks about, which need not be the claim's own."""
        blocks, valued = list[Block](), set[Position]()
        with suppress(*OUT_OF_REACH):
            for quantity, arguments in self._asked(point)[:_MOST_ASKED]:
                index, own = arguments[: len(quantity.index)], arguments[len(quantity.index) :]
                if isinstance(quantity, SideWins):
                    blocks += self._played_out(self._positions.alone(own, quantity.side))
                    continue
                if own not in valued:
                    valued.add(own)
                    blocks += self._valued(own)
                blocks += self._against(own, *index)
        return [*blocks, *self._notation()]

    def _asked(self, point: Point) -> list[tuple[Quantity, tuple[Value, ...]]]:
        """The claim's questions about legal positions, with the values of their arguments."""
        study, positions, asked = self._study, self._positions, []
        for call in subterms(study.statement.holds, study.statement.assume):
            if call.op == "call" and call.data in self._quantities and call.free <= point.keys():
                quantity, values = self._quantities[call.data], tuple(study.value(arg, point) for arg in call.args)
                if None not in values and positions.is_legal(positions.alone(values[len(quantity.index) :])):
                    asked.append((quantity, values))
        return list(dict.fromkeys(asked))

    def _valued(self, own: Position) -> list[Block]:
        positions, rows, left_out = self._positions, list[list[Line]](), 0
        for position in (positions.alone(own, side) for side in SIDES):
            options = positions.options(position)
            left_out += len(options[TURNS:])
            for option in options[:TURNS]:
                rows.append([self._how(position, option), [positions.board(option)], [self._value(option)]])
        here, value = positions.board(position), self._value(position)
        if not rows:
            return [paragraph(f"Neither player has a move from {here}, so its value is 0.")]
        more = f"There are {left_out:,} more moves. " if left_out else ""
        return [
            paragraph(f"These are the moves from {here}. The values were computed, and are no part of the verdict."),
            Table([["move"], ["leads to"], ["its value"]], rows),
            paragraph(f"{more}From those, the value of {here} is ", value, "."),
        ]

    def _against(self, own: Position, number: object, nimber: object) -> list[Block]:
        """Why the position is not the claim's value, if it is not."""
        if not isinstance(number, int | Fraction) or not isinstance(nimber, int) or nimber < 0:
            return []
        claimed = Cold(Fraction(number), nimber)
        if claimed.number.denominator.bit_count() != 1:
            line: Line = ["The claim's number is ", self._study.shown(number, REAL)]
            return [paragraph(*line, ". No position has a value whose denominator is not a power of 2.")]
        reason = next(self._differences(own, claimed), None)
        if reason is None:
            return []
        lead: Line = ["The claim's value is ", self._written(Form(claimed)), ". "]
        return [paragraph(*lead, *reason, f" {_NEVER_AS_GOOD} So the two differ.")]

    def _differences(self, own: Position, claimed: Cold) -> Iterator[Line]:
        """Moves that win the position less the claimed value. If the two differ, there is one."""
        positions, value = self._positions, self._written(Form(claimed))
        for order in (AT_LEAST, AT_MOST):
            position, who = positions.alone(own, order.side), order.side.title()
            for option in positions.options(position):
                if self._is_as_good(order, option, claimed):
                    how: Line = [*self._how(position, option), f" leads to {positions.board(option)}"]
                    yield ["But ", *how, f", which is at least as good for {who} as ", value, "."]
        for order in (AT_LEAST, AT_MOST):
            position, who = positions.alone(own, order.side), order.side.title()
            for option in _options(claimed, order.side):
                if self._is_as_good(order.opposite, position, option):
                    there: Line = [f"In that game {who} can move to ", self._written(Form(option))]
                    yield [
                        *there,
                        f", which is at least as good for {who} as the position {positions.board(position)}.",
                    ]

    def _is_as_good(self, order: AsGood, position: Position, than: Cold) -> bool:
        assert self._compared
        index = literal(than.number, REAL), const(than.nimber)
        term = self._compared.functions[order](*index, *self._compared.rules.coordinates)
        return bool(self._positions.evaluate(term, position))


def _options(value: Cold, side: str) -> Iterator[Cold]:
    """In its canonical form."""
    number, sign = value.number, 1 if side == LEFT else -1
    yield from (Cold(number, lower) for lower in range(value.nimber))
    if not value.nimber and (number.denominator > 1 or sign * number > 0):
        yield Cold(number - Fraction(sign, number.denominator), 0)
