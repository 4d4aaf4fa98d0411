"""Rules that are translated into Python, against the evaluator."""

from itertools import islice, product

import pytest

from algebra.errors import TooHard
from algebra.limits import Deadline, deep_stack
from algebra.rules.positions import Positions
from algebra.rules.translated import listed_values
from algebra.terms.domains import points, read_domain, size
from algebra.terms.evaluate import Evaluator
from proofs import Game, Move, table
from proofs.methods.context import Context

PLACE = "0 <= i < len(xs)"


def valued(when, to, play="normal", domain="list[nat]", where=True):
    game = Game(position={"xs": domain}, moves=Move(choose="i", when=when, to=to), play=play, where=where)
    return game, game.valued(Context(Deadline(), Evaluator()))


@pytest.mark.parametrize("play", ["normal", "misere"])
@pytest.mark.parametrize(
    ("when", "to", "more"),
    [
        (f"{PLACE} and xs[i] == max(xs) > 0", "xs[:i] + [xs[i] // 2 if i % 2 == 1 else xs[i] - 1] + xs[i + 1:]", {}),
        (f"{PLACE} and (xor(xs) != 1 or any(x > 2 for x in xs))", "xs[:i] + xs[i + 1:]", {"where": "len(xs) < 5"}),
        (f"{PLACE} and sum(x % -3 for x in xs if x != 1) in (0, -1, 2*xs[-1])", "xs[i + 1:]", {"domain": "list[int]"}),
    ],
)
def test_it_agrees_with_the_evaluator(when, to, more, play):
    with deep_stack():
        _, game = valued(when, to, play, **more)
        quantity, positions = game.valuation.finest, Positions(game, Evaluator())
        small = list(islice(points(list(game.rules.domains.values())), 150))
        expected = [positions.value(p, quantity) if positions.is_legal(p) else -1 for p in small]
        assert listed_values(game.rules, quantity, small, Deadline()) == expected
    assert len({*expected} - {-1}) > 1


def test_the_evaluator_takes_over_what_is_not_translated():
    with deep_stack():
        game, values = valued("i == 0 and len(xs) > 0 and popcount(len(xs)) == 1", "xs[1:]")
        with pytest.raises(TooHard):
            listed_values(values.rules, values.valuation.finest, [((),)], Deadline())
    assert [row.grundy for row in table(game, 2)] == [0, 1, 1, 0]


@pytest.mark.parametrize("name", ["list[int]", "list[0..1]", "list[2..]", "list[list[nat]]"])
def test_a_table_lists_in_the_order_of_the_search(name):
    (span,) = table(Game(position={"xs": name}, moves=[]), 6).spans
    expected = [point for point in islice(points([read_domain(name)]), 300) if size(point[0]) <= 6]
    assert list(product(span)) == expected
