import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.rules.boards import board_of
from algebra.terms.evaluate import Evaluator
from proofs import Claim, InputError, Move, Puzzle, check, playing
from tests.counted import is_proved_at_first_level

BITS = {"b": "list[0..1]"}
TURN = Move(name="turn", choose="i", when="0 <= i < 4", to="b[:i] + [1 - b[i], 1 - b[i + 1]] + b[i + 2:]")
COINS = Puzzle(state=BITS, start=[[1, 1, 1, 1, 1]], moves=TURN)
JUMP = Move(
    name="jump",
    choose="i, d",
    when="0 <= i < 5 and d in (1, -1) and 0 <= i + 2*d < 5 and b[i] == 1 and b[i + d] == 1 and b[i + 2*d] == 0",
    to="[0 if c in (i, i + d) else 1 if c == i + 2*d else b[c] for c in range(5)]",
)
PEGS = Puzzle(state=BITS, start=[[1, 1, 0, 1, 0]], moves=JUMP)
CYCLE = Move(choose="i", when="0 <= i < 3", to="b[:i] + [b[i + 1], b[i + 2], b[i]] + b[i + 3:]")
TILES = Puzzle(state={"b": "list[int]"}, start=[[1, 2, 3, 4, 5]], moves=CYCLE)
INSERT = Move(choose="i", when="0 <= i <= len(b)", to="b[:i] + [0, 1] + b[i:]")
SHIFT = Move(when="len(b) >= 2", to=["b[2:] + [b[0]*b[1]]", "n + b[0]"])


@pytest.mark.parametrize(
    ("puzzle", "never", "reached"),
    [
        (COINS, "sum(b) == 0", "sum(b) == 1"),
        (PEGS, "b == [0, 0, 1, 0, 0]", "b == [0, 0, 0, 0, 1]"),
        (TILES, "b == [2, 1, 3, 4, 5]", "b == [2, 1, 4, 3, 5]"),
        (Puzzle(state=BITS, start=[[]], moves=INSERT), "b == [0, 1, 1]", "b == [0, 0, 1, 1]"),
        (Puzzle(state={**BITS, "n": "nat"}, start=[[1, 0, 1, 1], 0], moves=SHIFT), "n == 3", "n == 2"),
    ],
)
def test_the_methods_tell_a_state_that_is_reached_from_one_that_is_not(puzzle, never, reached):
    assert is_proved_at_first_level(Claim(game=puzzle, unreachable=never))
    assert not is_proved_at_first_level(Claim(game=puzzle, unreachable=reached))


def test_a_false_invariant_proves_nothing_and_is_named():
    claim = Claim(game=COINS, unreachable="sum(b) == 1", invariant="sum(b) % 4 == 1 and sum(b) > 1")
    assert not is_proved_at_first_level(claim)
    assert "turn (i = 0) leads from [1, 1, 1, 1, 1], which meets it, to [0, 0, 1, 1, 1]" in check(claim).warnings[0]


def test_a_far_way_is_proved_and_names_its_moves():
    step = Move(name="add", choose="i", when="0 <= i < 3", to="[b[c] + int(c == i) for c in range(3)]")
    puzzle = Puzzle(state={"b": "list[nat]"}, start=[[0, 0, 0]], moves=step)
    result = check(Claim(game=puzzle, unreachable="b == [0, 1, 12]"))
    assert (result.counterexample, result.smallest) == ({"steps": 13}, True)
    assert result.explanation[1].startswith("its moves: add (i = 1), add (i = 2), ")


@pytest.mark.parametrize(
    ("when", "to", "fault"),
    [
        ("0 <= i < 3", "[b[c] + int(c == i) for c in range(3)]", "not a legal"),
        ("0 <= i < 3 and b[i + 1] == 0", "b", "undefined"),
    ],
)
def test_bad_moves(when, to, fault):
    puzzle = Puzzle(state=BITS, start=[[1, 0, 0]], moves=Move(choose="i", when=when, to=to))
    result = check(Claim(game=puzzle, unreachable="sum(b) == 0"))
    assert result.verdict == "invalid" and fault in result.reason


@pytest.mark.parametrize("puzzle", [COINS, PEGS, TILES])
def test_a_boards_options_are_those_of_its_rules(puzzle):
    board = board_of(puzzle.rules, ((0, 0, 0, 0, 0),))

    @settings(derandomize=True, deadline=None, database=None, max_examples=20)
    @given(st.tuples(*[st.integers(0, 1) for _ in range(5)]))
    def agree(cells):
        assert board.options((cells,), Evaluator()) == board.rules.options((cells,), Evaluator())

    agree()


def test_play():
    match = playing.play(PEGS, goal="b == [0, 0, 0, 0, 1]")
    assert match.send("hint")[0] == "From here the goal is 2 moves away."
    assert match.send("jump 3 1")[0].startswith("Try again: `jump 3 1` is not a move")
    assert match.send("[0, 0, 1, 1, 0]")[0] == "1. you: jump 0 1"
    assert "The game is over: the goal cannot be reached." in match.send("jump 3 -1")
    assert match.send("why")[2].startswith("Better was: jump 2 1.")


def test_a_state_is_typed_as_a_games_position_is():
    puzzle = Puzzle(state={**BITS, "n": "nat"}, start=[[1, 0, 1, 1], 0], moves=SHIFT)
    assert playing.play(puzzle, start="n=2 b=[1, 1]").send("([1], 3)")[0] == "1. you: to ([1], 3)"
    with pytest.raises(InputError, match=r"it needs len\(b\) == 5"):
        playing.play(PEGS, start="1 1 0")


def test_the_parity_of_a_small_sliding_puzzle():
    when = "0 <= i < 8 and 0 <= j < 8 and b[i] == 0 and abs(i//4 - j//4) + abs(i % 4 - j % 4) == 1"
    slide = Move(choose="i, j", when=when, to="[b[j] if c == i else 0 if c == j else b[c] for c in range(8)]")
    puzzle = Puzzle(state={"b": "list[nat]"}, start=[[1, 2, 3, 4, 5, 6, 7, 0]], moves=slide)
    assert is_proved_at_first_level(Claim(game=puzzle, unreachable="b == [2, 1, 3, 4, 5, 6, 7, 0]"))
    assert not is_proved_at_first_level(Claim(game=puzzle, unreachable="b == [1, 2, 4, 7, 5, 6, 3, 0]"))


@pytest.mark.parametrize(
    ("moves", "true", "false"),
    [
        ([Move(to="[w[0] + 1] + w[1:]"), Move(to="w + [0]")], "len(w) >= 3", "len(w) == 3"),
        ([Move(to="sorted(w)"), Move(to="[w[2], w[0], w[1]]")], "len(w) == 3", "w[0] == 3"),
        ([Move(when="len(w) > 2", to="w[1:]"), Move(to="[w[1], w[0]]")], "len(w) >= 2", "len(w) >= 3"),
    ],
)
def test_rules_need_make_sense_only_at_the_lengths_that_moves_lead_to(moves, true, false):
    puzzle = Puzzle(state={"w": "list[int]"}, start=[[3, 1, 2]], moves=moves)
    assert check(Claim(true, game=puzzle)).verdict == "proved"
    assert check(Claim(false, game=puzzle)).counterexample == {"steps": 1}


def test_a_board_with_a_parameter_keeps_its_length():
    puzzle = Puzzle(state=BITS, parameters="p", start=["[p, 1, 1, 1, 1]"], moves=TURN)
    assert check(Claim("len(b) == 5", game=puzzle)).verdict == "proved"


def test_a_move_that_needs_a_longer_list_is_told_how_to_say_so():
    moves = [Move(to="[w[0] + 1] + w[1:]"), Move(when="w[0] < 0", to="w[1:]")]
    rules = {"state": {"w": "list[int]"}, "start": ["[0]"], "moves": moves}
    result = check(Claim("len(w) >= 1", game=Puzzle(**rules)))
    assert result.verdict == "invalid" and "give its length in `where`" in result.reason
    assert check(Claim("len(w) >= 1", game=Puzzle(**rules, where="w != [] and w[0] >= 0"))).verdict == "proved"


def test_a_start_must_lie_in_its_domain():
    result = check(Claim(game=Puzzle(state=BITS, start=[[2, 1, 1, 1, 1]], moves=TURN), unreachable="len(b) == 0"))
    assert (result.verdict, result.reason) == ("invalid", "the start is not a legal state")
    climb = Puzzle(state={"x": "0..5"}, parameters="p", start="p", moves=Move(when="x < 5", to="x + 1"))
    assert check(Claim(game=climb, unreachable="x == 7")).verdict == "proved"
    assert check(Claim(game=climb, unreachable="x == 7", assume="p >= 6")).verdict == "invalid"
