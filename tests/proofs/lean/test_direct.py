from proofs import Claim
from tests.proofs.lean.leaning import accepted, is_refused, needs_lean

pytestmark = needs_lean


def test_a_linear_claim(tmp_path):
    text = accepted(Claim("(n + 5) % 5 == n % 5", forall={"n": "int"}), tmp_path, "arithmetic")
    assert is_refused(text, "n + 5", "n + 4")


def test_a_counterexample(tmp_path):
    text = accepted(Claim("2**n >= n**2", forall={"n": "nat"}), tmp_path, "evaluation")
    assert "¬ Claim 3" in text
    assert is_refused(text, "≥ n ^ 2", "≥ n ^ 1")
