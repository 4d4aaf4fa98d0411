"""Advice, beside trials of every subset of the replies and of every guess."""

import itertools
import string
from collections import Counter, defaultdict
from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games.mastermind.advice import advise, position_after, smallest_conflict
from algebra.games.mastermind.game import Size, score, start
from algebra.games.mastermind.greedy import plan
from algebra.limits import Deadline
from proofs import mastermind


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


@cache
def fewest_guesses(secrets, size):
    if len(secrets) == 1:
        return 1
    worst = []
    for guess in size.codes():
        classes = defaultdict(list)
        for secret in secrets:
            if secret != guess:
                classes[score(secret, guess)].append(secret)
        if list(classes.values()) != [list(secrets)]:
            worst.append(max(fewest_guesses(tuple(some), size) for some in classes.values()))
    return 1 + min(worst)


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.data(), st.sampled_from([Size(2, 5), Size(3, 3), Size(2, 6, False), Size(3, 4, False), Size(3, 3, False)]))
def test_the_search_and_the_greedy_plan_agree_with_every_guess(data, size):
    secret, *asked = data.draw(st.lists(st.sampled_from(size.codes()), min_size=1, max_size=3, unique=True))
    replies = [(guess, score(secret, guess)) for guess in asked]
    position = position_after(start(size, 0), replies)
    fewest = fewest_guesses(position.changed, size)
    advice = advise(size, 0, [f"{size.spell(guess)}={h},{b}" for guess, (h, b) in replies], Deadline())
    assert (advice.guesses, advice.best) == (fewest, True)
    assert size.read(advice.guess) in size.codes()

    def largest_class(guess):
        return max(Counter(score(code, guess) for code in position.changed if code != guess).values(), default=0)

    found = plan(position, asked, Deadline())
    assert found.low <= fewest <= found.high
    assert largest_class(found.guess) == min(map(largest_class, size.codes()))


def test_following_the_advice_keeps_its_promise_at_five_pins_and_eight_colours():
    replies, promised = ["11223=0,1", "45567=0,3"], []
    while not (advice := mastermind.advise(replies, 5, 8, timeout=120)).won:
        assert "74358" in advice.secrets
        promised.append(advice.guesses)
        replies.append("{}={},{}".format(advice.guess, *mastermind.score("74358", advice.guess)))
    assert len(promised) <= promised[0] <= 5


def test_bulls_and_cows_is_written_as_its_player_writes_it():
    digits = mastermind.advise(["0123=2,2"], 4, 10, repeats=False, timeout=120)
    letters = mastermind.advise(["JABC=2,2"], 4, 10, repeats=False, timeout=120)
    assert set(digits.secrets) == {"1023", "2103", "3120", "0213", "0321", "0132"}
    assert "AJBC" in letters.secrets and digits.guess.isdigit() and letters.guess.isalpha()
