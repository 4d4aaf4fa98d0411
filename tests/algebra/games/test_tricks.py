"""The deals of Gergonne's trick against a deck that is dealt one card at a time."""

from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games.tricks import steered
from proofs import Claim, assert_proved


@settings(derandomize=True, deadline=None, max_examples=25)
@given(
    st.permutations(range(12)), st.integers(2, 4), st.booleans(), st.lists(st.integers(0, 3), min_size=1, max_size=3)
)
def test_steering_card_zero(start, b, reverse, places):
    deck, places = start, [place % b for place in places]
    for place in places:
        piles = [[] for _ in range(b)]
        for turn, card in enumerate(deck):
            piles[turn % b].insert(0 if reverse else turn, card)
        while 0 not in piles[place]:
            piles.append(piles.pop(0))
        deck = [card for pile in piles for card in pile]
    assert_proved(Claim(f"steered({start}, {b}, {reverse}, 0, {places}) == {deck}", using=[steered]))
