"""What an undecided result says is open. The provers are switched off where a claim would otherwise be proved."""

from proofs import Claim, Game, Move, Puzzle, Sequence
from proofs.checking import deciding
from proofs.methods import induction, recursion
from proofs.methods.moves import good_moves
from proofs.subjects.endings import measuring
from proofs.subjects.puzzle.setting import ExaminedPuzzle
from tests.counted import check_briefly

TAKE = Move(name="take", choose="k", when="1 <= k <= min(m, n)", to="n - k")
REST = Move(name="rest", when="n % (m + 1) == 1", to="n - 1")


def bachet():
    return Game(position="n", parameters="m", where="m >= 1", moves=[TAKE, REST])


def test_a_missing_move_is_told_with_positions_that_no_plain_move_serves(monkeypatch):
    monkeypatch.setattr(good_moves.GoodMove, "find", lambda self: None)
    result = check_briefly(Claim(game=bachet(), losing="n % (m + 1) == 0"))
    (condition,) = result.open
    assert condition.startswith("From a hot position, some move leads to a cold one (cold: n % (m + 1) == 0; hot: any")
    assert "at (2, 2) it is take (k = 2)" in condition and "(1, 1)" not in condition
    assert '`strategy = [{ move = "take", k = "..." }]`' in condition
    assert result.to_json()["open"] == [condition] and f"open: {condition}" in str(result)
    assert "the methods are spent" in result.reason and "longer" not in result.reason


def test_only_the_moves_that_are_open_are_named(monkeypatch):
    monkeypatch.setattr(recursion, "prove", lambda context, goal, level: context.glue(goal, []))
    first, *others = check_briefly(Claim(game=bachet(), losing="n % (m + 1) == 0")).open
    assert "It is open for take, as from (2, 1) to (1, 1) with k = 1" in first
    assert [line for line in others if "open for" in line] == []
    assert "The proof stopped before it came to this" in others[-1]


def test_a_claim_with_no_formula_asks_for_one():
    squares = Game(position="n", moves=[Move(choose="k", when="1 <= k <= n and k*k <= n", to="n - k*k")])
    (condition,) = check_briefly(Claim("grundy <= n//2 + 2", game=squares)).open
    assert condition.startswith("A formula for `grundy` at every position")


def test_play_that_is_not_shown_to_end_names_the_move_and_the_measure(monkeypatch):
    monkeypatch.setattr(measuring._Measuring, "_lowers", lambda self, move, measure: None)
    (condition,) = check_briefly(Claim(game=bachet(), losing="n % (m + 1) == 0")).open
    assert condition.startswith("That play ends. It is not shown that take lowers ") and "`decreases" in condition


def test_an_induction_says_that_its_step_is_open(monkeypatch):
    monkeypatch.setattr(induction, "directly", lambda *args, **more: None)
    steps = Sequence("T", index="n", initial={0: 0}, rule="T(n - 1) + T(n - 1) % 3 + 1")
    (condition,) = check_briefly(Claim("T(n) <= 3*n", forall={"n": "nat"}, using=[steps])).open
    assert condition.startswith("The step of an induction on n, from n = 1 on: that T(n) <= 3*n")


def test_an_existence_asks_for_a_witness(monkeypatch):
    monkeypatch.setattr(deciding, "prove_statement", lambda *args: None)
    (condition,) = check_briefly(Claim("k > n", forall={"n": "nat"}, exists={"k": "nat"})).open
    assert 'no formula for k was found. `witness = { k = "..." }`' in condition


def test_a_puzzle_asks_for_an_invariant(monkeypatch):
    monkeypatch.setattr(deciding.Decider, "attempt_proof", lambda *args: None)
    monkeypatch.setattr(ExaminedPuzzle, "hunt", lambda *args: "the first states")
    puzzle = Puzzle(state="n", start="0", moves=[Move(to="n + 2")])
    (condition,) = check_briefly(Claim("n % 2 == 0", game=puzzle)).open
    assert '`invariant = "..."`' in condition


def test_a_decided_claim_has_nothing_open():
    for formula in ("n % (m + 1) == 0", "n % 2 == 0"):
        result = check_briefly(Claim(game=bachet(), losing=formula))
        assert result.verdict in ("proved", "refuted") and not result.open and "open" not in result.to_json()
