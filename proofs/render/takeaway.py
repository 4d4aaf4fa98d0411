"""Solutions of scoring Nim and of coin-toss Nim, as text."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase

from algebra.counts import either
from algebra.games.coin import solver as coin
from algebra.games.scoring import solver as scoring
from algebra.terms.text import value_text
from proofs.render.columns import columns

PLAYERS = ascii_uppercase
_LONGEST_RUN = 4  # consecutive sizes of move that are each written out
_LONGEST_FRACTION = 80  # bits of its denominator; a longer one is shown only as a percentage


def rules_text(take: Iterable[int] | None) -> str:
    """A long run of sizes is written as a range: take 1, 3 or 5..9."""
    if take is None:
        return "take any number"
    words: list[str] = []
    for _, pairs in itertools.groupby(enumerate(take), key=lambda pair: pair[1] - pair[0]):
        run = [str(size) for _, size in pairs]
        words += run if len(run) <= _LONGEST_RUN else [f"{run[0]}..{run[-1]}"]
    return f"take {either(words)}"


def stones_text(heaps: Sequence[int]) -> str:
    return f"heaps {', '.join(map(str, heaps))}" if len(heaps) > 1 else f"{heaps[0]} stone{'s' * (heaps[0] != 1)}"


def moves_text(moves: Sequence[scoring.Move], heaps: Sequence[int]) -> str:
    return "take " + either(str(move.take) + f" from heap {move.heap}" * (len(heaps) > 1) for move in moves)


def coin_title(game: coin.Solved) -> str:
    return f"{game.players} players, rule {'I' * game.rule}, {rules_text(game.take)}, tails {value_text(game.tails)}"


def _tied(best: Sequence[object]) -> str:
    return " (a tie)" * (len(best) > 1)


def payoff_lines(solution: scoring.Solution) -> Iterator[str]:
    yield f"With bonus {value_text(solution.bonus)}, the mover's score less the other's is {solution.payoff}."
    yield f"Best: {moves_text(solution.best, solution.heaps)}{_tied(solution.best)}."
    rows = [(moves_text([move], solution.heaps), str(payoff)) for move, payoff in solution.moves.items()]
    yield from columns([("move", "payoff"), *rows])


def graph_lines(pieces: Sequence[scoring.Piece], heaps: Sequence[int]) -> Iterator[str]:
    def stretch(piece: scoring.Piece) -> str:
        if piece.high is None:
            return "any N" if piece.low is None else f"N >= {piece.low}"
        return f"N <= {piece.high}" if piece.low is None else f"{piece.low} <= N <= {piece.high}"

    def line(piece: scoring.Piece) -> str:
        if piece.slope < 0:
            return f"{piece.constant} - N" if piece.constant else "-N"
        return "N" + f" {'+' if piece.constant > 0 else '-'} {abs(piece.constant)}" * (piece.constant != 0)

    rows = [(stretch(piece), line(piece), moves_text(piece.best, heaps) + _tied(piece.best)) for piece in pieces]
    yield from columns([("bonus", "payoff", "best"), *rows])
    if len(pieces) > 1:
        yield "Where two stretches meet, the moves of both are best."


def percent(chance: Fraction) -> str:
    whole, rest = divmod(round(chance * 10**6), 10**4)
    return f"{whole}.{rest:04}%"


def _chance(chance: Fraction) -> tuple[str, str]:
    return percent(chance).rjust(9), str(chance) if chance.denominator.bit_length() <= _LONGEST_FRACTION else ""


def _takes(solution: coin.Solution) -> str:
    return rules_text(solution.best) + _tied(solution.best)


def chance_lines(solution: coin.Solution, rule: int) -> Iterator[str]:
    yield "Before A tosses, the chances to win are:"
    yield from columns([(f"  {name}", *_chance(x)) for name, x in zip(PLAYERS, solution.chances, strict=False)])
    yield f"{'After heads, A' if rule == 1 else 'A player who has thrown heads'} wins with chance:"
    yield from columns([(f"  take {size}", *_chance(chance)) for size, chance in solution.moves.items()])
    # Under rule I, games of different lengths tie. Under the others such a tie is among the sensitive ones.
    lasts = "If ties go to the largest move, the game lasts" if rule == 1 else "The game lasts"
    yield f"Best: {_takes(solution)}. {lasts} {solution.length} move{'s' * (solution.length != 1)}."
    if not all(_chance(chance)[1] for chance in (*solution.chances, *solution.moves.values())):
        yield "The percentages are rounded; --json gives the long fractions, by which the moves are compared."
    yield from _warning(solution)


def table_lines(rows: Sequence[coin.Solution], take: Sequence[int]) -> Iterator[str]:
    def cells(row: coin.Solution) -> list[str]:
        moves = [_chance(row.moves[size])[0] if size in row.moves else "" for size in take]
        return [str(row.stones).rjust(6), *[_chance(x)[0] for x in row.chances], *moves, _takes(row)]

    heads = [*PLAYERS[: len(rows[0].chances)], *[f"take {size}" for size in take]]
    yield from columns([["stones", *[head.rjust(9) for head in heads], "best"], *map(cells, rows)])
    yield from _warning(rows[-1])


def _warning(solution: coin.Solution) -> Iterator[str]:
    if ties := solution.sensitive_ties:
        shown = either([*map(str, ties[:10]), *["more"] * (len(ties) > 10)])
        yield f"At {shown} stones, tied moves give the others different chances. The largest is taken."
