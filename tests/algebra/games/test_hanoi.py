"""The rules of the Tower of Hanoi against three stacks of discs, and the direct formulas against the rules."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.games import hanoi
from algebra.games.hanoi_moves import MOST_DISCS
from proofs import Claim, InputError, assert_proved
from proofs.hanoi import kth_move

RULES = [hanoi.after, hanoi.can_move, hanoi.disc, hanoi.move, hanoi.pile, hanoi.position, hanoi.top]


def holds(*conditions):
    assert_proved(Claim(" and ".join(conditions), using=RULES))


@pytest.mark.parametrize("pegs", list(map(list, itertools.product((1, 2, 3), repeat=3))))
def test_the_rules_are_those_of_stacks(pegs):
    stacks = {p: [len(pegs) - i for i, peg in enumerate(pegs) if peg == p] for p in (1, 2, 3)}
    facts = [f"pile({pegs}, {p}) == {stack} and top({pegs}, {p}) == {[0, *stack][-1]}" for p, stack in stacks.items()]
    for a, b in itertools.product(stacks, repeat=2):
        legal = bool(stacks[a]) and (not stacks[b] or stacks[a][-1] < stacks[b][-1])
        facts.append(f"can_move({pegs}, {a}, {b}) == {legal}")
        if legal:
            moved = [b if len(pegs) - i == stacks[a][-1] else peg for i, peg in enumerate(pegs)]
            facts.append(f"after({pegs}, {a}, {b}) == {moved}")
    holds(*facts)


def moves_of(most_discs):
    return st.integers(1, most_discs).flatmap(lambda n: st.tuples(st.just(n), st.integers(1, 2**n - 1)))


@settings(derandomize=True, deadline=None, max_examples=30)
@given(moves_of(8))
def test_a_move_is_the_one_that_the_rules_play(case):
    step = kth_move(*case)
    holds(
        f"disc{case} == {step.disc} and move{case} == [{step.source}, {step.target}]",
        f"position{case} == {list(reversed(step.pegs))}",
        *[f"pile(position{case}, {peg}) == {list(step.pile(peg))}" for peg in (1, 2, 3)],
    )


@settings(derandomize=True, deadline=None)
@given(moves_of(200))
def test_a_far_move_is_legal_and_follows_the_one_before(case):
    discs, k = case
    step = kth_move(discs, k)
    pegs = list(kth_move(discs, k - 1).pegs) if k > 1 else [1] * discs
    assert pegs.index(step.source) == step.disc - 1 and step.target not in pegs[: step.disc]
    pegs[step.disc - 1] = step.target
    assert tuple(pegs) == step.pegs


def test_the_last_move_of_the_tallest_tower():
    assert kth_move(MOST_DISCS, 2**MOST_DISCS - 1).pegs == (3,) * MOST_DISCS


@pytest.mark.parametrize(("discs", "move"), [(3.0, 1), ("3", 1), (True, 1), (3, None), (3, 0), (3, 8), (10**30, 1)])
def test_bad_arguments(discs, move):
    with pytest.raises(InputError):
        kth_move(discs, move)
