"""A board to play on, for a game for points: its small positions, what each move is worth, and what can come of it."""

import itertools
from fractions import Fraction
from typing import Any

from algebra.errors import TooHard
from algebra.limits import Deadline, deep_stack
from algebra.rules.graph import Position, move_text
from algebra.rules.positions import Positions
from algebra.rules.valuations.score import Score, ValuedWay
from algebra.terms.domains import points
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import REAL
from algebra.terms.text import value_text
from proofs.methods.context import Context
from proofs.pages.boards import MOST_SCANNED, closure, described
from proofs.playing.scored import exactly
from proofs.playing.starts import with_reals
from proofs.subjects.game.game import Game

_SHOWN = {1: 16, 2: 28}  # positions, by the number of coordinates that are not real; each is a row of the table
_SHOWN_OTHERWISE = 40
_STEPS = 2_000_000  # of the evaluator, for one position


def scoreboard(game: Game, timeout: float) -> dict[str, Any]:
    """Real parameters get plain values. Raises as `boards.board` does."""
    score, rules, size = game.valuation, game.rules, len(game.board.position)
    assert isinstance(score, Score)
    context = Context(deadline := Deadline(timeout), Evaluator(deadline))
    with deep_stack(), deadline.watched():
        positions = Positions(game.valued(context), context.evaluator, _STEPS, shown=size)
        shown = _smallest(positions)
        ways = {position: score.valued_ways(positions, position) for position in closure(shown, positions.options)}
    number = {position: count for count, position in enumerate(ways)}

    def offered(way: ValuedWay) -> dict[str, Any]:
        sequels = [
            {
                "to": number[sequel.position],
                "next": sequel.next,
                "chance": exactly(sequel.chance),
                "odds": float(sequel.chance),
                "score": list(map(str, Fraction(sequel.score).as_integer_ratio())),
            }
            for sequel in way.sequels
        ]
        return {"name": _name(way), "worth": exactly(way.worth), "sequels": sequels}

    def row(position: Position) -> dict[str, Any]:
        best = _best(ways[position])
        totals = best[0].points if best else [0] * score.players
        values = [score.aim(totals), *totals] if score.lead else totals
        moves = " or ".join(map(_name, best)) or "none"
        return {"at": number[position], "cells": [*map(value_text, position), *map(exactly, values), moves]}

    names = [variable.data for variable in rules.coordinates]
    toy = {
        "names": names,
        "moving": size,
        "players": score.players,
        "positions": [list(map(value_text, position)) for position in ways],
        "ways": [list(map(offered, each)) for each in ways.values()],
        "best": [list(map(each.index, _best(each))) for each in ways.values()],
        "start": number[max(reversed(shown), key=lambda position: min(len(ways[position]), 2))],
    }
    seats = [f"points({seat})" for seat in range(score.players)]
    heads = [*names, *([score.lead.name, *seats] if score.lead else seats), "best move"]
    return {"toy": toy, "score": score, "rules": described(game), "heads": heads, "rows": list(map(row, sorted(shown)))}


def _name(way: ValuedWay) -> str:
    return move_text(way.way.move, way.way.choices, noun="")


def _best(ways: list[ValuedWay]) -> list[ValuedWay]:
    most = max((way.worth for way in ways), default=0)
    return [way for way in ways if way.worth == most]


def _smallest(positions: Positions) -> list[Position]:
    rules = positions.rules
    domains = [domain for domain in rules.domains.values() if domain.sort != REAL]
    small = (
        with_reals(rules, others, positions.is_legal) for others in itertools.islice(points(domains), MOST_SCANNED)
    )
    wanted = _SHOWN_OTHERWISE if rules.has_lists else _SHOWN.get(len(domains), _SHOWN_OTHERWISE)
    found = list(itertools.islice(filter(positions.is_legal, small), wanted))
    if not found:
        raise TooHard("no small position is legal")
    return found
