import random

import pytest

from algebra.games.sevens import reference
from algebra.games.sevens.advice import deal_text, line_text, ranking
from algebra.games.sevens.positions import Turn, random_position, read_position, suits_text


def worst_rank(position, found, deal):
    """X follows the advice, from what it has seen, and the opponents try everything."""
    players = len(position.hands) + 1
    table = {choice[:3]: choice.suit for choice in found.choices}

    def play(deal, seat, passed):
        if rank := reference.final_rank(deal, players):
            return rank
        moves = reference.moves(deal, seat)
        if seat == 0 and len(moves) > 1:
            hands = tuple(sum(suit.count(p) for suit in deal) for p in range(1, players))
            holders = tuple(
                tuple(p for p in range(1, players) if suit[:1] > (0,) and hands[p - 1] and p not in seats)
                for suit, seats in zip(deal, passed, strict=True)
            )
            seen = suits_text(tuple(p == 0 for p in suit) for suit in deal), hands, holders
            k = next(k for k in found.order if k in moves) if found.order else table[seen]
            moves = {k: moves[k]}
        return max(
            play(
                rest,
                (seat + 1) % players,
                [() if i == k else (*s, *[seat] * (k is None)) for i, s in enumerate(passed)],
            )
            for k, rest in moves.items()
        )

    return play(deal, position.first, [()] * len(deal))


@pytest.mark.parametrize("with_orders", [True, False])
def test_the_strategy_keeps_its_rank_in_every_deal_and_the_line_allows_no_better(with_orders, monkeypatch):
    draw, tables = random.Random(7), 0
    if not with_orders:
        monkeypatch.setattr("algebra.games.sevens.advice._MOST_ORDERS", 0)
    for _ in range(150):
        position = random_position(draw, draw.randint(2, 4), draw.randint(1, 3), draw.randint(5, 9))
        found = ranking(position)
        assert found.rank == reference.rank(position) and found.complete
        assert found.wins if found.deal is None else reference.replay(position, found.deal, found.line) == found.rank
        if found.never_last:
            assert max(worst_rank(position, found, deal) for deal in reference.deals(position)) == found.rank
        tables += bool(found.choices)
    assert with_orders or tables > 10


def test_a_deal_that_is_shown():
    position = read_position("X. .X", "1,1")
    found = ranking(position, shown=True)
    assert (found.rank, deal_text(found.deal), line_text(found.line)) == (3, "X1 2X", "X:A1 1:A2 2:B1 X:B2")


@pytest.mark.parametrize(
    ("deal", "line", "complaint"),
    [
        (((0, 1), (1, 0)), [], "does not fit"),
        (((0, 1), (2, 0)), [Turn(0, None)], "breaks the rules"),
        (((0, 1), (2, 0)), [Turn(2, 1)], "breaks the rules"),
        (((0, 1), (2, 0)), [Turn(0, 0)], "before X is out"),
    ],
)
def test_replay_refuses_what_the_rules_do(deal, line, complaint):
    with pytest.raises(ValueError, match=complaint):
        reference.replay(read_position("X. .X", "1,1"), deal, line)
