"""What a referee reads says no less than the statement, and has nothing else in it."""

import re
from importlib.resources import files

from proofs import Claim, Game, Move, check, export_lean
from proofs.lean import prelude, running
from proofs.lean.exporting import OPTIONS
from proofs.lean.stating.theorems import stated
from tests.proofs.lean.leaning import PATIENT, accepted, needs_lean

TAKE = Game(position="n", moves=[Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k")])

# A position with a move to itself has no Grundy value.
BY_DEFAULT = """
theorem no_value (p : Unit) (g : Int) : ¬ Grundy (fun _ _ : Unit => True) p g := by
  intro h
  induction h with
  | intro _ _ _ _ _ onward => exact onward () trivial
theorem main : {claim} := by simp [grundy, no_value]
#print axioms main
"""


@needs_lean
def test_a_missing_grundy_value_meets_no_bound():
    def complaint(claim):
        text = BY_DEFAULT.format(claim=claim)
        return running.complaint("\n\n".join([OPTIONS, *[p.text for p in prelude.needed_by(text)], text]), PATIENT)

    assert complaint("¬ Grundy (fun _ _ : Unit => True) () 0") is None
    assert "did not accept" in complaint("grundy (fun _ _ : Unit => True) () ≤ 2")


@needs_lean
def test_a_bound_on_grundy_values_is_exported(tmp_path):
    assert "grundy Move n ≤ 2" in accepted(Claim("grundy <= 2", game=TAKE), tmp_path, "template")


def test_a_name_that_is_a_tactics_changes_nothing_else(tmp_path, monkeypatch):
    monkeypatch.setattr(running, "is_installed", lambda: False)
    claim = Claim("native_decide + arithmetic >= 0", forall={"native_decide": "nat", "arithmetic": "nat"})
    lean = export_lean(check(claim, timeout=PATIENT), tmp_path).lean
    assert not lean.trusts_compiler
    with open(lean.file, encoding="utf-8") as file:
        assert "macro" not in file.read().partition("def Theorem")[0]


def test_an_irrational_number_within_a_counterexample_is_declined(tmp_path):
    result = check(Claim("len(xs) != 1 or xs[0]*xs[0] != 2", forall={"xs": "list[real]"}), timeout=PATIENT)
    assert "irrational" in export_lean(result, tmp_path).lean.reason


def test_well_posed_says_that_moves_have_values_stay_legal_and_end():
    moves = [Move(when="n >= 1", to="n - 1"), Move(choose="k", when="1 <= k <= n and n // k == 1", to="n - 1")]
    result = check(Claim(game=Game(position="n", moves=moves), losing="n % 2 == 0"), timeout=PATIENT)
    assert [condition.text for condition in stated(result).conditions] == [
        "∀ (k n : Int), 0 ≤ n → 1 ≤ k ∧ k ≤ n → k ≠ 0",
        "∀ p q, Legal p → Move p q → Legal q",
        "∀ p, Legal p → Ends Move p",
    ]


def test_a_game_given_by_a_program_is_declined_as_such(tmp_path):
    game = Game(position="n", options=lambda n: [n - 1] if n else [])
    result = check(Claim(game=game, losing="n % 3 == 0"), timeout=PATIENT)
    assert "Python function" in export_lean(result, tmp_path).lean.reason


def test_no_prelude_can_change_how_lean_reads_or_checks_the_last_lines():
    """Those are `theorem main : Theorem` and `#print axioms main`."""
    barred = {"namespace", "import", "export", "axiom", "sorry", "unsafe", "implemented_by", "extern", "debug"}
    barred |= {"elab", "elab_rules", "run_cmd", "command", "notation", "Theorem", "main"}
    found = list(files("proofs").glob("**/*.lean"))
    assert found
    for file in found:
        text = file.read_text(encoding="utf-8")
        assert barred.isdisjoint(prelude.words_in(text)), file.name
        assert not re.search(r"(?m)^(#|open (?!.* in$))", text), file.name
