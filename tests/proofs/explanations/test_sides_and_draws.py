"""What is told of games of Left and Right, and of games with draws."""

import itertools
import re
from fractions import Fraction

import pytest

from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conj
from algebra.terms.tree import var
from proofs import Claim, Game, Move, check, explain
from proofs.explanations.turns import turns_of
from proofs.methods.context import Context


def taking(by, amounts):
    return Move(name="take", by=by, choose="k", when=f"k in {amounts} and k <= n", to="n - k")


UNEVEN = Game(position="n", moves=[taking("left", (1, 2)), taking("right", (1, 3))])
OWN = [Move(by="left", when="a >= 1", to=["a - 1", "b"]), Move(by="right", when="b >= 1", to=["a", "b - 1"])]
MISERE = Game(position=["a", "b"], moves=OWN, play="misere")
SHARED = Game(
    position=["a", "c"],
    moves=[
        Move(name="spend", by="left", when="a >= 1", to=["a - 1", "c"]),
        Move(name="lower", choose="k", when="0 <= k < c", to=["a", "k"]),
    ],
)
STALK = Game(
    position=["blue", "red"],
    moves=[
        Move(by="left", choose="k", when="0 <= k < blue", to=["k", "0"]),
        Move(by="right", choose="k", when="0 <= k < red", to=["blue", "k"]),
    ],
)
STRIPS = Game(
    position="n", where="n >= 1", moves=Move(by="left", choose="k", when="1 <= k < n", into=[["k"], ["n - k"]])
)
TOADS = Game(
    position={"row": "list[0..2]"},
    moves=[
        Move(
            by="left",
            choose="i",
            when="0 <= i < len(row) - 1 and row[i:i + 2] == [1, 0]",
            to="row[:i] + [0, 1] + row[i + 2:]",
        ),
        Move(
            by="right",
            choose="i",
            when="0 <= i < len(row) - 1 and row[i:i + 2] == [0, 2]",
            to="row[:i] + [2, 0] + row[i + 2:]",
        ),
    ],
)
PASSING = [Move(name="take", when="n >= 1", to="n - 1"), Move(name="pass", when="n >= 2", to="n")]
PASSES = Game(position="n", moves=PASSING, draws=True)
MISERE_PASSES = Game(position="n", moves=PASSING, draws=True, play="misere")
WAITING = Game(
    position="n",
    moves=[Move(by="left", when="n >= 1", to="n - 1"), Move(by="right", when="n >= 3", to="n")],
    draws=True,
)
STALLING = Game(position="n", moves=[Move(by="left", when="n == 1", to="0"), PASSING[1]], draws=True)
SQUARE = {"choose": "k", "when": "1 <= k and k*k <= n", "to": "n - k*k"}
SQUARES = Game(
    position="n",
    moves=[Move(by="left", **SQUARE), Move(by="right", choose="k", when="1 <= k <= n and k != 3", to="n - k")],
)
LOOPED = Game(position="n", moves=[Move(**SQUARE), Move(when="n % 7 == 6", to="n")], draws=True)
CLIMB = Game(position="n", moves=[Move(when="n == 1", to="0"), Move(when="n >= 2", to="n + 1")], draws=True)

TOLD = [
    (
        Claim("right_wins == (n in (1, 3))", game=UNEVEN),
        [
            "Left's `take`: choose an integer k such that k is either 1 or 2",
            "Right wins moving first from n exactly when n is either 1 or 3",
            "With Right to move, call a position n cold when n is neither 1 nor 3",
            "Left's `take` is never allowed. - After Right's `take`, n - k",
            "3 1, 2 0, 2 wins: go to 2 wins: go to 0 true",
        ],
    ),
    (
        Claim("right_wins == (n % 2 == 1)", game=UNEVEN),
        [
            "With Right to move, 5 is a losing position for Right",
            "Right's `take` with k = 1 4 Left's `take` with k = 2, to 2",
        ],
    ),
    (Claim("left_wins == (a <= b)", game=MISERE), ["A cold position always has a move", "With Left to move, call"]),
    (Claim("left_wins == (a > b)", game=MISERE), ["(0, 0) is a winning position for Left, who has no move"]),
    (
        Claim(number="a", nimber="c", game=SHARED),
        [
            "`lower`, for either player",
            "(a, c) equals the number a plus the nimber c",
            "After `lower`, the number is a and the nimber is k, where k != c",
            "Play `lower` with k = j",
        ],
    ),
    (
        Claim(number="blue - red", game=STALK),
        ["the value of (1, 1) is 1/2", "The claim's value is 0. But Left's move to (k, 0) with k = 0 leads to (0, 0)"],
    ),
    (
        Claim(number="2*blue", assume="red == 0", game=STALK),
        ["value of (1, 0) is 1", "In that game Left can move to 1"],
    ),
    (Claim("equals(blue, 0, blue, red + 1)", game=STALK), ["the value of (0, 1) is -1", "The claim's value is 0"]),
    (Claim("not left_wins(n + 2)", game=UNEVEN), ["With Left to move, 2 is a winning position for Left"]),
    (
        Claim("right_wins", assume="n >= 4", game=SQUARES),
        ["With Right to move, call a position n cold when there is no k"],
    ),
    (Claim("not losing or winning(n + 1)", game=LOOPED), ["by counting the moves to come"]),
    (Claim("left_wins(n - 1)", game=UNEVEN), ["left_wins(n - 1) is undefined: it is asked outside its domain"]),
    (Claim(number="1/3", game=STALK), ["denominator is not a power of 2"]),
    (Claim(number="n - 1", game=STRIPS), ["a label: the number n - 1", "Several parts have the sum", "Values add."]),
    (Claim("equals(n - 1) and left_wins == (n >= 2)", game=STRIPS), ["A value tells who wins"]),
    (Claim(nimber="1", assume="row == [1, 0, 2]", game=TOADS), ["Worked out", "the value of [1, 0, 2] is `*`"]),
    (
        Claim("left_wins", assume="row in ([1, 0], [1, 0, 0, 0, 2])", game=TOADS),
        ["the positions that the claim speaks of", "[1, 0] [0, 1] no move wins: go to [0, 1] loses"],
    ),
    (
        Claim(drawn="n >= 2", game=PASSES),
        ["A position is drawn if neither", "2 1, 2 drawn: go to 2", "a rank:", "`pass` is never allowed", "safe when"],
    ),
    (
        Claim(losing="n % 2 == 0", game=PASSES),
        ["2 is not a losing position", "`take` 1 loses: the answer is `take`, to 0", "Now 2 has come up before"],
    ),
    (Claim(drawn="n >= 3", game=MISERE_PASSES), ["A blocked position always has a move"]),
    (
        Claim("left_wins == (n >= 1)", game=STALLING),
        ["With Left to move, 2 is a drawn position", "Now 2 with Left to move has come up before"],
    ),
    (Claim("left_wins == (n >= 1)", game=WAITING), ["With Right to move, call", "lowers the rank"]),
    (Claim(drawn="n >= 2", game=CLIMB), ["Proved.", "2 3 undecided by a search true"]),
]


@pytest.mark.parametrize(("claim", "phrases"), TOLD, ids=range(len(TOLD)))
def test_what_is_told(claim, phrases, monkeypatch):
    monkeypatch.setattr("algebra.rules.retrograde._MOST_STEPS", 8_000)
    monkeypatch.setattr("algebra.rules.positions._SHORT_SEARCH", 8_000)
    result = check(claim, timeout=120)
    told = explain(result)
    text = " ".join(told.text().split())
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert ("Play ends." in text) == (
        result.verdict == "proved" and claim.game.valuation.must_end and "Worked out" not in text
    )
    for written in (text, told.markdown(), told.latex(), told.html(), result._repr_html_(), claim.game._repr_html_()):
        assert not re.search(r"(turn|steps|number|nimber|parts?|place|second|more)('|′|&#x27;|&#39;)(?!s)", written)
        assert not re.search(r"in\\?_turns|at\\?_(least|most)|\\?_within", written)
    assert not re.search("True|False", text)


def test_each_side_has_just_its_own_moves_and_conditions():
    evaluator = Evaluator()
    played = SHARED.valued(Context(Deadline(), evaluator)).in_turns.rules
    for number, turn in enumerate(turns_of(played)):
        assert turn.rules.coordinates == (var("a"), var("c"))
        for board in itertools.product(range(3), repeat=2):
            options = [way.option for way in turn.rules.ways(board, evaluator)]
            assert options == [way.option[:-1] for way in played.ways((*board, number), evaluator)]
            stuck = conj(*[move.over("all", played.after(move, played.can_move)) for move in played.moves])
            there = evaluator.value(stuck, played.point((*board, number)))
            assert evaluator.value(turn.at(stuck), turn.rules.point(board)) == there


def stalk(blue, red):
    return Fraction(-red) if blue == 0 else blue - 1 + Fraction(1, 2**red)


@pytest.mark.parametrize(("blue", "red"), [(0, 2), (1, 2), (2, 1)])
@pytest.mark.parametrize("claimed", ["-2", "0", "3/8", "2"])
def test_the_move_that_tells_two_values_apart_does_so(blue, red, claimed):
    result = check(Claim(number=claimed, assume=f"blue == {blue} and red == {red}", game=STALK))
    text, claimed = " ".join(explain(result).text().split()), Fraction(claimed)
    assert f"the value of ({blue}, {red}) is {stalk(blue, red)}." in text
    in_position = re.search(r"leads to \((\d), (\d)\), which is at least as good for (\w+)", text)
    in_value = re.search(r"In that game (\w+) can move to (\S+),", text)
    if claimed == stalk(blue, red):
        assert not in_position and not in_value
    elif in_position:
        assert (stalk(int(in_position[1]), int(in_position[2])) - claimed) * (
            1 if in_position[3] == "Left" else -1
        ) >= 0
    else:
        sign, option = 1 if in_value[1] == "Left" else -1, Fraction(in_value[2])
        assert option == claimed - Fraction(sign, claimed.denominator) and (option - stalk(blue, red)) * sign >= 0


def test_tic_tac_toe_is_played_out_to_a_draw():
    text = " ".join(explain("boards.tic-tac-toe").text().split())
    assert text.count(" draws ") >= 9 and "has come up before, and play can go round for ever" in text
