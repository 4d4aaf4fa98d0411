"""Discovery for games whose position is a list."""

import pytest

from proofs import Game, Move, discover


def heaps(when, **rules):
    take = Move(
        choose=["i", "k"],
        when=f"0 <= i < len(row) and 1 <= k <= row[i] and {when}",
        to="row[:i] + [row[i] - k] + row[i + 1:]",
    )
    return Game(position={"row": "list[nat]"}, moves=take, **rules)


@pytest.mark.parametrize(
    ("game", "grundy", "formula"),
    [
        (heaps("k <= 3"), True, "xor(x % 4 for x in row)"),
        (heaps("True"), False, "xor(x for x in row) == 0"),
        (heaps("k == 1", play="misere"), False, "sum(x for x in row) % 2 == 1"),
    ],
)
def test_a_fold_is_found_and_proved(game, grundy, formula):
    found = discover(game, grundy=grundy)
    assert (found.formula, found.proved) == (formula, True)


def test_it_says_where_it_does_not_look():
    (result,) = discover(heaps("k <= m", parameters="m")).results
    assert result.verdict == "unknown" and "a list and more" in result.reason
    (result,) = discover(heaps("True"), automaton=True).results
    assert result.verdict == "unknown" and "not lists" in result.reason
