"""The smallest conflict, beside a trial of every subset of the replies."""

import itertools
import string

from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games.mastermind.advice import advise, position_after, smallest_conflict
from algebra.games.mastermind.game import Size, score, start
from algebra.limits import Deadline


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.data(), st.sampled_from([Size(1, 3), Size(2, 4), Size(3, 3)]), st.integers(0, 1))
def test_no_conflict_is_smaller(data, size, changes):
    pairs = st.lists(st.sampled_from(size.codes()), min_size=2, max_size=2, unique=True)
    replies = [(guess, score(secret, guess)) for secret, guess in data.draw(st.lists(pairs, min_size=5, max_size=8))]

    def possible(places):
        position = position_after(start(size, changes), [replies[place] for place in sorted(places)])
        return bool(position.kept or position.changed)

    if not possible(range(len(replies))):
        places, smallest = smallest_conflict(size, changes, replies, Deadline())
        assert smallest
        assert not possible(places)
        assert all(map(possible, itertools.combinations(range(len(replies)), len(places) - 1)))


def test_a_conflict_of_many_replies():
    replies = tuple(f"{colour}=0,0" for colour in string.ascii_uppercase)
    advice = advise(Size(1, 26), 0, replies, Deadline())
    assert (advice.conflict, advice.best) == (replies, True)


def test_out_of_time_still_gives_a_conflict():
    replies = ["11=0,0", "11=0,0", "22=0,0", "33=0,0", "12=1,0"]
    late, best = (advise(Size(2, 3), 0, replies, deadline) for deadline in (Deadline(0), Deadline()))
    assert (late.conflict, late.best) == (("11=0,0", "22=0,0", "33=0,0"), False)
    assert (late.candidates, best.best) == (0, True)
