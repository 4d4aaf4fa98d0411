"""Solutions of coin-toss Nim, as text."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from string import ascii_uppercase

from algebra.counts import counted, either
from algebra.games.coin import solver as coin
from algebra.terms.text import value_text
from proofs.hooks import Summary
from proofs.render.columns import columns
from proofs.topics.shared.words import rules_text, tied

PLAYERS = ascii_uppercase
_LONGEST_FRACTION = 80  # bits of its denominator; a longer one is shown only as a percentage


def coin_title(game: coin.Solved) -> str:
    return f"{game.players} players, rule {'I' * game.rule}, {rules_text(game.take)}, tails {value_text(game.tails)}"


def percent(chance: Fraction) -> str:
    whole, rest = divmod(round(chance * 10**6), 10**4)
    return f"{whole}.{rest:04}%"


def _chance(chance: Fraction) -> tuple[str, str]:
    return percent(chance).rjust(9), str(chance) if chance.denominator.bit_length() <= _LONGEST_FRACTION else ""


def _takes(solution: coin.Solution) -> str:
    return rules_text(solution.best) + tied(solution.best)


def _chances(solution: coin.Solution) -> Iterator[str]:
    yield "Before A tosses, the chances to win are:"
    yield from columns([(f"  {name}", *_chance(x)) for name, x in zip(PLAYERS, solution.chances, strict=False)])


def summary(solution: coin.Solution) -> Summary:
    lines = [*_chances(solution), f"Best, after heads: {_takes(solution)}.", *_warning(solution)]
    return Summary(f"Coin-toss Nim on {counted(solution.stones, 'stone')}", lines)


def chance_lines(solution: coin.Solution, rule: int) -> Iterator[str]:
    yield from _chances(solution)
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
