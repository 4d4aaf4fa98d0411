"""The operations on automata, against running them on every short word."""

from itertools import product

import numpy as np
import pytest

from algebra.automata import machines
from algebra.automata.budget import Budget
from algebra.automata.machines import Machine, table
from algebra.automata.subsets import Guesser, determinise
from algebra.automata.tracks import AND, OR, XOR

WORDS = [word for length in range(1, 5) for word in product(range(3), repeat=length)]


def run(machine, word):
    state = 0
    for letter in word[:-1]:
        state = machine.step[state, letter]
    return machine.output[state, word[-1]]


def random_acceptor(random, states=5):
    """Its last two states are sinks, one of each kind."""
    step, output = random.integers(states, size=(states, 3)), random.random((states, 3)) < 0.3
    step[-2:], output[-2:] = [[states - 2], [states - 1]], [[False], [True]]
    return Machine(table(step), table(output))


@pytest.mark.parametrize("dense_pairs", [0, 100])
@pytest.mark.parametrize("gate", [AND, OR, XOR])
def test_a_minimised_product_combines_the_outputs(gate, dense_pairs, monkeypatch):
    monkeypatch.setattr(machines, "_DENSE_PAIRS", dense_pairs)
    random = np.random.default_rng(1)
    for _ in range(10):
        left, right = random_acceptor(random), random_acceptor(random)
        both = machines.minimise(machines.product(left, right, gate, Budget()), Budget())
        assert all(run(both, word) == gate[run(left, word), run(right, word)] for word in WORDS)


def counter(states, period):
    return Machine(
        table([[(n + 1) % states] for n in range(states)]), table([[n % period == 0] for n in range(states)])
    )


def test_minimising_leaves_the_fewest_states():
    assert machines.minimise(counter(60, 12), Budget()).states == 12


def test_colliding_digests_merge_nothing(monkeypatch):
    monkeypatch.setattr(machines, "_scramble", lambda values: values & np.uint64(0))
    assert machines.minimise(counter(60, 12), Budget()).states == 60


def test_the_subset_construction_accepts_what_some_guesses_do():
    random = np.random.default_rng(2)
    for states in (3, 6, 6, 6, 12):
        one, other = random_acceptor(random, states), random_acceptor(random, states)
        guesser = Guesser(np.stack([one.step, other.step], axis=2), one.output == 1)
        acceptor = determinise(guesser, Budget())
        for word in WORDS:
            reached = [0]
            for letter in word[:-1]:
                reached = guesser.step[reached, letter].ravel()
            assert run(acceptor, word) == guesser.accepts[reached, word[-1]].any()


def test_the_word_found_is_a_shortest():
    random = np.random.default_rng(3)
    for _ in range(30):
        acceptor = machines.product(random_acceptor(random), random_acceptor(random), AND, Budget())
        word = machines.shortest_word(acceptor, Budget())
        assert word is None or run(acceptor, word)
        assert not any(run(acceptor, other) for other in WORDS if word is None or len(other) < len(word))
