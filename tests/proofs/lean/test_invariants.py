"""Puzzles."""

from proofs import Claim, Move, Puzzle
from tests.proofs.lean.leaning import accepted, is_refused, needs_lean

pytestmark = needs_lean

POUR = Move(choose="k", when="1 <= k <= x", to=["x - k", "y + k"])
JUGS = Puzzle(state=["x", "y"], parameters=["a"], start=["a", "a"], moves=[POUR, Move(to=["x + 2", "y"])])


def test_an_invariant_with_a_parameter(tmp_path):
    text = accepted(Claim("(x + y) % 2 == 0", game=JUGS), tmp_path, "invariant")
    assert "∀ state, Reachable Move (a, a, a) state → Holds state" in text
    assert is_refused(text, "x + 2", "x + 3")


def test_a_variable_of_the_claim_may_have_the_name_of_a_choice(tmp_path):
    accepted(Claim("y != k", game=JUGS, forall={"k": "nat"}, assume="k < a"), tmp_path, "invariant")


def test_the_claim_has_a_value_in_each_state(tmp_path):
    hops = Puzzle(state="n", start="1", moves=[Move(to="n + 2")])
    text = accepted(Claim("n % 2 == 1 or 1 // n == 0", game=hops), tmp_path, "invariant")
    assert "n ≠ 0" in text.partition("def Claim")[0]


def test_the_count_of_a_letter(tmp_path):
    swap = Move(choose="i", when="0 <= i <= len(w) - 2 and w[i:i + 2] == [1, 1]", to=["w[:i] + [0] + w[i + 2:]"])
    words = Puzzle(state={"w": "list[0..1]"}, start=[[1]], moves=[swap, Move(to=["w + [1, 1]"])])
    text = accepted(Claim(game=words, unreachable="w == [0]", invariant="sum(w) % 2 == 1"), tmp_path, "invariant")
    assert is_refused(text, "[1, 1]", "[1, 0]")
