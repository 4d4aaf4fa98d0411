from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from proofs import Claim, check, check_file, export_lean
from proofs.lean import prelude, running
from proofs.lean.routes.steps.facts import fewest
from proofs.library import verify
from tests.proofs.lean.leaning import PATIENT, accepted, is_refused, needs_lean


@needs_lean
def test_a_closed_form_is_accepted_and_another_is_refused(tmp_path):
    (result,) = verify("hanoi.closed-form")
    text = accepted(result, tmp_path, "steps")
    assert "native_decide" not in text
    assert is_refused(text, "2 ** n - 1", "2 ** n + 1")


@needs_lean
@pytest.mark.parametrize(
    ("holds", "domain"),
    [
        ("sum(1/k**3 for k in range(1, n + 1)) <= 2 - 1/n", "1.."),  # rationals, and divisors to clear
        ("sum(k*(k + 1) for k in range(n + 1)) == n*(n + 1)*(n + 2)//3", "nat"),
        ("(n**5 - n) % 5 == 0", "int"),
    ],
)
def test_each_kind_of_step_is_accepted(holds, domain, tmp_path):
    accepted(Claim(holds, forall={"n": domain}), tmp_path, "steps")


@needs_lean
def test_a_written_proof_with_witnesses_is_accepted(tmp_path):
    proof = """Strong induction on n.
    Base n = 2: take p = 1, q = 0.
    Base n = 3: take p = 0, q = 1.
    Step. Let n >= 4. Assume the claim for all m with 2 <= m < n.
    Write n - 2 = 2a + 3b with a, b >= 0.   [IH]
    Take p = a + 1, q = b: 2(a+1) + 3b = (n - 2) + 2 = n."""
    path = tmp_path / "coins.toml"
    claim = 'name = "coins"\nforall = { n = "2.." }\nexists = { p = "nat", q = "nat" }\nholds = "n == 2*p + 3*q"'
    path.write_text(f'[[claims]]\n{claim}\nproof = """\n{proof}\n"""\n')
    (result,) = check_file(path, timeout=PATIENT)
    assert "chosen" in accepted(result, tmp_path, "steps")


def test_a_law_with_no_lemma_is_declined_by_its_name(tmp_path, monkeypatch):
    known = prelude.names() - {"law_factorial_step"}
    monkeypatch.setattr(prelude, "names", lambda: known)
    result = check(Claim("factorial(n + 2) == (n + 2)*(n + 1)*factorial(n)", forall={"n": "nat"}), timeout=PATIENT)
    monkeypatch.setattr(running, "is_installed", lambda: True)
    monkeypatch.setattr(running, "complaint", lambda *_: "Lean did not accept the proof")
    assert "`factorial.step`" in export_lean(result, tmp_path, timeout=PATIENT).lean.reason


@given(st.lists(st.fractions(0, 5), max_size=9), st.fractions(0, 1))
def test_the_fewest_suffice_with_none_to_spare(weights, share):
    def suffice(places):
        return sum((weights[place] for place in places), Fraction(0)) >= share * sum(weights)

    kept = fewest(range(len(weights)), suffice)
    assert suffice(kept)
    assert not any(suffice([other for other in kept if other != place]) for place in kept)
