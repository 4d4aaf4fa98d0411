import pytest

from algebra.games.mastermind import game, rules
from proofs import Claim, check, export_lean, mastermind
from proofs.lean import prelude, running
from tests.proofs.lean.leaning import PATIENT, accepted, is_refused, needs_lean


def claim(holds, **fields):
    return Claim(holds, using=[*mastermind.RULES, rules.near], **fields)


@needs_lean
def test_a_strategy_is_accepted_and_fails_with_one_guess_fewer(tmp_path):
    text = accepted(claim("finishes(codes(2, 3), [], 5, 2, 3)"), tmp_path, "strategy")
    assert is_refused(text, "[] 5 2 3", "[] 4 2 3")


@needs_lean
def test_a_classic_strategy_fails_against_a_change(tmp_path):
    text = accepted(claim("finishes([], codes(3, 3), 4, 3, 3)"), tmp_path, "strategy")
    assert is_refused(text, "[] (allCodes 3 3)", "(allCodes 3 3) []")


@needs_lean
def test_a_strategy_refutes_a_lower_bound(tmp_path):
    wrong = claim("implies(finishes(codes(2, 2), [], d, 2, 2), d >= 6)", forall={"d": "nat"})
    assert "¬ Claim 5" in accepted(wrong, tmp_path, "strategy")


@needs_lean
def test_the_rules_in_lean_are_ours():
    size = game.Size(3, 3)
    codes = [list(code) for code in size.codes()]
    answers = [game.score(secret, guess) for secret in codes for guess in codes]
    near = [list(other) for code in size.codes() for other in size.neighbours(code)]
    text = f"""theorem main : allCodes 3 3 = {codes} ∧ (allCodes 3 3).flatMap (recoloured 3) = {near} ∧
      ((allCodes 3 3).flatMap fun s => (allCodes 3 3).map (pegs s)) = {answers}
      := by native_decide\n#print axioms main"""
    parts = ["set_option maxRecDepth 100000", *[each.text for each in prelude.needed_by(text)], text]
    assert running.complaint("\n\n".join(parts), PATIENT, may_compile=True) is None


@pytest.mark.parametrize(
    ("holds", "reason"),
    [
        ("not finishes(codes(2, 2), [], 4, 2, 2)", "a lower bound is not exported"),
        ("finishes(codes(2, 2), [], 4, 2, 2)", "a lower bound is not exported"),
        ("mastermind_guesses(2, 2, 1) == 5", "needs a lower bound"),
        ("finishes_announced(codes(2, 2), 4, 2, 2)", "`finishes_announced` is not"),
    ],
)
def test_what_no_strategy_shows_is_declined(holds, reason, tmp_path):
    lean = export_lean(check(claim(holds), timeout=PATIENT), tmp_path).lean
    assert lean.status == "declined"
    assert reason in lean.reason
