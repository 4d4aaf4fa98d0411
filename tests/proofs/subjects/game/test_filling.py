"""Games on lists whose size does not fall at each move."""

from proofs import Claim, Game, Move, check, table


def test_a_game_that_fills_cells_ends_without_a_hint():
    place = Move(choose="i", when="0 <= i < len(s) - 1 and s[i] == s[i + 1] == 0", to="s[:i] + [1, 1] + s[i + 2:]")
    game = Game(position={"s": "list[0..1]"}, moves=place)
    assert check(Claim("not losing", game=game, assume="s == [0, 0, 0]")).verdict == "proved"
    assert [table(game, 6)[[0] * n].grundy for n in range(7)] == [0, 0, 1, 1, 2, 0, 3]


def test_a_list_of_lists_is_measured_by_its_rows():
    rows = {"g": "list[list[nat]]"}
    shorten = Game(position=rows, moves=Move(when="g != [] and g[0] != []", to="[g[0][1:]] + g[1:]"))
    assert [table(shorten, 4)[[[0] * n]].losing for n in range(4)] == [True, False, True, False]
    rotate = Game(position=rows, moves=Move(when="g != []", to="g[1:] + [g[0]]"))
    assert check(Claim(game=rotate, losing="g == []")).reason.startswith("play need not end")


def test_a_move_may_filter_a_list_by_one_of_its_own_items():
    keep_smaller = Move(choose="i", when="0 <= i < len(h)", to="[x for x in h if x < h[i]]")
    game = Game(position={"h": "list[int]"}, moves=keep_smaller)
    result = check(Claim(game=game, losing="len(h) % 2 == 0"))
    assert (result.verdict, result.counterexample) == ("refuted", {"h": (0, 0)})
