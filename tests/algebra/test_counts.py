from fractions import Fraction

import numpy as np
import pytest

from algebra.counts import require_between
from algebra.errors import InputError


def test_one_of_numpys_integers_becomes_pythons():
    found = require_between("players", np.uint8(9), 2, 9)
    assert (type(found), found) == (int, 9)


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (1, "`1`"),
        (10, "`10`"),
        (2.0, "`2.0`"),
        (True, "`True`"),
        ("2", "`2`, which is text"),
        (-(10**5000), "a number so long"),
        (Fraction(1, 10**5000), "a number so long"),
    ],
    ids=range(7),
)
def test_what_is_not_a_count(value, shown):
    with pytest.raises(InputError) as caught:
        require_between("players", value, 2, 9)
    assert str(caught.value) == f"players: a whole number from 2 to 9 is needed, not {shown}"
    assert caught.value.places == ("players",)
