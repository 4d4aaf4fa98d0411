"""The recurrence that a system's members share, against their terms."""

import pytest
from hypothesis import given

from algebra.language.declarations import Sequence
from algebra.language.linking import Linker, visible
from algebra.recurrences.systems import NotLinear, system_of
from algebra.terms.tree import const
from tests.strategies import outcome, randoms, seeded


def first_of(sequences):
    function = Linker(visible(sequences)).meaning(sequences[0])
    return function, function(*function.parameters), function.parameters[0]


@seeded(20)
@given(randoms)
def test_the_weights_give_each_term_from_those_before(random):
    names = "abc"[: random.randint(1, 3)]

    def member(name):
        others = [f"{random.randint(-3, 3)}*{random.choice(names)}(n - {random.randint(1, 2)})/5" for _ in range(3)]
        same_index = [f"{later}(n)" for later in names if later > name and random.random() < 0.3]
        rule = " + ".join([f"{name}(n - 1)", *others, *same_index])
        return Sequence(name, initial={0: random.randint(-5, 5), 1: 1}, rule=rule)

    function, call, n = first_of(list(map(member, names)))
    weights = system_of([call], n, lambda function: function.body).weights()
    earlier = [outcome(weight) * outcome(function(const(12 - i))) for i, weight in enumerate(weights, 1)]
    assert outcome(function(const(12))) == sum(earlier)


@pytest.mark.parametrize("rule", ["a(n - 1)**2", "n*a(n - 1)", "1/a(n - 1)", "a(n // 2)", "max(a(n - 1), 1)", "n"])
def test_what_is_not_such_a_system(rule):
    _, call, n = first_of([Sequence("a", initial={0: 1}, rule=rule)])
    with pytest.raises(NotLinear):
        system_of([call], n, lambda function: function.body)
