"""A game in words: its rules, its small positions, and a position played out."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from algebra.errors import Endless, OutOfTime, TooHard, Undefined
from algebra.rules.graph import Move, Position, Rules, position_text
from algebra.terms.domains import NAT, inside
from algebra.terms.evaluate import Point
from algebra.terms.tree import TRUE, Term, const, subterms
from proofs.explanations.claims import sides
from proofs.explanations.document import Block, Code, Line, Math, Strong, Table, bullets, cells, listed, paragraph
from proofs.explanations.study import Study
from proofs.explanations.wording import Words, declared, without
from proofs.subjects.game.game import Game
from proofs.subjects.game.setting import Played
from proofs.subjects.moves import Board

_POSITIONS = 10
_OPTIONS = 6
_TURNS = 12
_CHOICES_TRIED = 2_000


def move_name(move: Move) -> Line:
    return [f"move {move.name}"] if move.name.isdecimal() else [Code(move.name)]


def chosen(words: Words, move: Move, values: Sequence[Term]) -> Line:
    """As in `take with k = 2`."""
    choices: list[Line] = [[Math(k), " = ", words.math(value)] for k, value in zip(move.choose, values, strict=True)]
    return [*move_name(move), *([" with ", *listed(choices)] if choices else [])]


def board_and_moves(board: Board, rules: Rules, noun: str) -> list[Block]:
    words, size = Words({}), len(board.position)
    from_zero = " from 0 on" * all(board.domains[variable] == NAT for variable in board.position)
    what = "whole number" if from_zero else "integer"
    numbers = f"{size} {what}s" if size > 1 else f"a {what}" if from_zero else f"an {what}"
    line: Line = [f"A {noun} is {numbers}{from_zero}, written ", *words.position(board.position), "."]
    if board.parameters:
        line += [
            f" The rules also depend on {'numbers' if board.parameters[1:] else 'a number'} that no move changes: "
        ]
        line += [*declared({p: board.domains[p] for p in board.parameters}), "."]
        if noun == "position":
            line += [" Below, a position is written in full, as ", *words.position(rules.coordinates), "."]
    blocks: list[Block] = [paragraph(*line)]
    if (where := without(rules.legal, inside(board.domains))) is not TRUE:
        blocks += words.laid_out(["It is always required that "], where)
    lines: list[Line] = []
    for move in rules.moves:
        line = [*move_name(move), ": "]
        if move.choose:
            names = listed([[Math(k)] for k in move.choose])
            line += ["choose integers " if len(move.choose) > 1 else "choose an integer ", *names]
            line += [" such that ", *words.say(move.when), ", and "]
        elif move.when is not TRUE:
            line += ["if ", *words.say(move.when), ", "]
        lines.append([*line, "go to ", *words.position(move.to[:size]), "."])
    return [
        *blocks,
        *([paragraph("A move is one of these:" if lines[1:] else "There is one kind of move:")] * bool(lines)),
        *bullets(lines),
    ]


def rules_in_words(game: Game, grundy: bool) -> list[Block]:
    board, rules, programmed = game.board, game.rules, game.given_options is not None
    end = "wins (this is misere play)" if rules.misere else "loses"
    blocks = [
        *board_and_moves(board, rules, "position"),
        *[paragraph("The moves are given by a Python function.")] * programmed,
        paragraph(
            f"Two players take turns, and one who cannot move {end}. A position is ",
            Strong("winning"),
            " if the player whose turn it is can force a win, and ",
            Strong("losing"),
            " if the other player can.",
        ),
    ]
    meaning = (
        " of a position is the least whole number, from 0 on, that is not the Grundy value of a position one move away."
        " So a position with no move has the value 0."
    )
    return blocks + [paragraph("The ", Strong("Grundy value"), meaning)] * grundy


class Play:
    """The positions of a game, with their values from the evaluator. A value that is out of reach is None."""

    def __init__(self, study: Study, game: Played) -> None:
        self._study, self._game, self.rules = study, game, game.rules
        self.counts_values = game.names.get("grundy") in {*subterms(study.statement.body)}

    def at(self, position: Position) -> Point:
        return dict(zip(self.rules.coordinates, position, strict=True))

    def outcome(self, position: Position, name: str = "losing") -> int | None:
        value: int | None = self._study.value(self._game.names[name], self.at(position), 2_000_000)
        return value

    def options(self, position: Position) -> list[Position] | None:
        self._study.context.evaluator.allow(200_000)
        with suppress(OutOfTime, TooHard, Undefined, Endless):
            return self._game.options(position, self._study.context.evaluator)
        return None

    def moves(self, position: Position) -> Iterator[tuple[Move, list[Term], Position]]:
        """The first legal moves, each with its choices and the position that it leads to."""
        value = self._study.value

        def choices(move: Move, point: Point, number: int) -> Iterator[Point]:
            if number == len(move.bounds):
                yield from [point] * (number == len(move.choose))
            elif None not in (ends := [value(end, point) for end in move.bounds[number]]):
                for k in islice(range(*ends), _CHOICES_TRIED):
                    yield from choices(move, {**point, move.choose[number]: k}, number + 1)

        for move in self.rules.moves:
            for point in islice(choices(move, self.at(position), 0), _CHOICES_TRIED):
                if value(move.when, point):
                    yield move, [const(point[k]) for k in move.choose], tuple(value(to, point) for to in move.to)

    def _how(self, position: Position, option: Position) -> Line:
        ways = (chosen(self._study.words, move, ks) for move, ks, to in self.moves(position) if to == option)
        return next(ways, ["a move"])

    def good(self, options: Sequence[Position]) -> Position | None:
        return next((option for option in options if self.outcome(option)), None)

    def _reached(self, options: Sequence[Position]) -> str:
        most = _OPTIONS if len(self.rules.coordinates) == 1 else _OPTIONS // 2
        shown = [position_text(option) for option in sorted(options)[:most]]
        return ", ".join(shown) + f" and {len(options) - most:,} more" * (len(options) > most) or "no move"

    def _varied(self, points: list[Point]) -> list[Point]:
        """With several coordinates, the very first positions are alike, and few of them are losing."""
        if len(self.rules.coordinates) == 1:
            return points[:_POSITIONS]
        lost = [point for point in points if self.outcome(tuple(point.values()))]
        won = [point for point in points if point not in lost]
        lost = lost[:: max(1, len(lost) // 4)][: _POSITIONS // 2 if won else _POSITIONS]
        won = won[:: max(1, len(won) // 5)][: _POSITIONS - len(lost)]
        return [point for point in points if point in lost or point in won]

    def small_positions(self) -> list[Block]:
        study, statement = self._study, self._study.statement
        if statement.forall.keys() != {*self.rules.coordinates} or statement.exists:
            return []
        terms = [side for side in sides(study, statement.holds) if {*subterms(side)}.isdisjoint(study.words.names)][-1:]
        rows: list[list[Line]] = []
        for point in self._varied(study.cases):
            position = tuple(point.values())
            options, lost = self.options(position), self.outcome(position)
            values = [study.value(term, point) for term in terms]
            if options is None or lost is None or None in values:
                break
            if self.counts_values:
                own, *theirs = [self.outcome(each, "grundy") for each in [position, *options]]
                if None in (own, *theirs):
                    break
                found = [", ".join(map(str, sorted({value or 0 for value in theirs}))) or "none", str(own)]
            else:
                good = None if lost else self.good(options)
                found = ["losing" if lost else f"winning: go to {position_text(good)}" if good else "winning"]
            shown: list[Line] = [[study.shown(value, term.sort)] for value, term in zip(values, terms, strict=True)]
            rows.append([[position_text(position)], [self._reached(options)], *cells(found), *shown])
        titles = ["their values", "Grundy value"] if self.counts_values else ["outcome"]
        header: list[Line] = [study.words.position(self.rules.coordinates), ["moves lead to"], *cells(titles)]
        header += [[study.math(term) if study.words.size(term) < 16 else "the formula"] for term in terms]
        lead = paragraph("These were computed from the rules. They illustrate the claim, and do not prove it.")
        return [lead, Table(header, rows)] if rows else []

    def played_out(self, position: Position) -> list[Block]:
        options, lost, here = self.options(position), self.outcome(position), position_text(position)
        if options is None or lost is None:
            return []
        if not options:
            return [paragraph(f"From {here} there is no move, so it is a {'losing' if lost else 'winning'} position.")]
        shown, more = options[:_TURNS], len(options) - _TURNS
        rest = [paragraph(f"There are {more:,} more moves.")] * (more > 0)
        if self.counts_values:
            values = [self.outcome(option, "grundy") for option in [position, *shown]]
            rows: list[list[Line]] = [
                [self._how(position, q), [position_text(q)], [str(v)]] for q, v in zip(shown, values[1:], strict=True)
            ]
            least = f"The least value that no move reaches is {values[0]}, so that is the Grundy value of {here}."
            table = Table([["move"], ["leads to"], ["Grundy value"]], rows)
            return [] if None in values else [paragraph(f"From {here}:"), table, *rest, paragraph(least)]
        if lost:
            answers: list[list[Line]] = [[self._how(position, q), [position_text(q)], self._answer(q)] for q in shown]
            lead = paragraph(f"{here} is a losing position: whatever the first player does, the second has an answer.")
            return [lead, Table([["move"], ["leads to"], ["the answer"]], answers), *rest, *self._game_from(position)]
        return [paragraph(f"{here} is a winning position."), *self._game_from(position)]

    def _answer(self, position: Position) -> Line:
        options = self.options(position)
        if good := self.good(options or []):
            return [*self._how(position, good), f", to {position_text(good)}"]
        return ["has no move, and so wins" if options == [] else "(too long to compute)"]

    def _game_from(self, position: Position) -> list[Block]:
        rows: list[list[Line]] = []
        winner, players = "second" if self.outcome(position) else "first", ("first", "second")
        while len(rows) < _TURNS and (options := self.options(position)):
            player = players[len(rows) % 2]
            if (after := self.good(options) if player == winner else min(options, key=sum)) is None:
                break
            rows.append([[player], [position_text(position)], self._how(position, after), [position_text(after)]])
            position = after
        if self.options(position) == []:
            fate = "wins" if self.rules.misere else "loses"
            end = f"Now the {players[len(rows) % 2]} player has no move, and so {fate}."
        else:
            end = "Play goes on in the same way."
        lead = paragraph(f"Here is one game. The {winner} player always leaves a losing position to the other.")
        return [lead, Table([["player"], ["from"], ["move"], ["to"]], rows), paragraph(end)] if rows else []
