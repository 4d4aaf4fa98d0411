import random
import re

import pytest

from algebra.limits import Deadline
from proofs import Claim, Game, InputError, Move, Sequence, check, replay, write_certificate
from proofs.checking.checker import Checker
from proofs.written.marker import Marker
from tests.proofs.written.changes import changes
from tests.proofs.written.corpus import RIGHT, F, T, of

PATIENT = 120  # seconds, so that a busy machine marks alike


def mark(claim, proof):
    return Marker(claim, Checker(PATIENT)).mark(proof)


def first_mistake(marking):
    return marking.fault, marking.line, marking.counterexample


def changed(name, old, new):
    claim, proof = RIGHT[name]
    assert old in proof
    return mark(claim, proof.replace(old, new, 1))


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_proof_is_the_kernels_proof_of_the_claim(name):
    claim, proof = RIGHT[name]
    result = check(claim.but(proof=proof), timeout=PATIENT)
    assert (result.verdict, result.method, result.proof.status) == ("proved", "the written proof", "right")
    assert {status for _, status in result.proof.parts} == {"right"}
    assert result.status == 0


@pytest.mark.parametrize("name", ["cassini", "coins", "one-three-four", "jumps"])
def test_its_certificate_replays(name, tmp_path):
    claim, proof = RIGHT[name]
    assert replay(write_certificate(check(claim.but(proof=proof), timeout=PATIENT), tmp_path)).status == "accepted"


TYPED = {
    "no full stops": lambda proof: re.sub(r"(?<!\.)\.(?=\s|$)", "", proof),
    "shouting": lambda proof: re.sub(
        r"(?i)\b(base|step|let|assume|case|take|from \w+|so)\b", lambda w: w[0].upper(), proof
    ),
    "on a phone": lambda proof: proof.replace(">=", "≥").replace("^2", "²").replace("*", "×").replace(" - ", " − "),
    "from Windows": lambda proof: "\ufeff" + proof.replace("\n", " \r\n\r\n\t").replace(" = ", "\u00a0= "),
}


@pytest.mark.parametrize("way", TYPED)
@pytest.mark.parametrize("name", ["cubes", "coins", "named-moves", "chameleons"])
def test_it_reads_the_same_however_it_is_typed(name, way):
    claim, proof = RIGHT[name]
    assert str(mark(claim, TYPED[way](proof))) == "the proof is right"


@pytest.mark.parametrize(
    ("name", "old", "new", "expected"),
    [
        ("hanoi", "2(2^k - 1) + 1", "2(2^k + 1) + 1", ("false", 3, {"k": 0})),
        ("hanoi", "T(0) = 0 = 2^0 - 1", "T(0) = 1", ("false", 1, {"n": 0})),
        ("hanoi", "Assume T(k) = 2^k - 1", "Assume T(k) = 2^k", ("false", 2, {"k": 0})),
        ("hanoi", "Assume T(k) = 2^k - 1", "Assume T(k+1) = 2^(k+1) - 1", ("unjustified", 2, None)),
        ("hanoi", "Assume T(k) = 2^k - 1", "Assume T(k) = 2^k - 1 for all k >= 0", ("unjustified", 2, None)),
        ("hanoi", "Assume T(k) = 2^k - 1", "Assume the claim for all m with m <= k + 1", ("unjustified", 2, None)),
        ("hanoi", "Let k >= 0", "Let k >= 1", ("incomplete", None, {"n": 1})),
        ("hanoi", "T(0) = 0 = 2^0 - 1.", "T(0) = 0   [IH]", ("unjustified", 1, None)),
        ("hanoi", "= 2^(k+1) - 1", ">= 2^(k+1) - 1", ("incomplete", None, None)),
        ("two-step", "Base n = 0, 1", "Base n = 0", ("incomplete", None, {"n": 1})),
        ("bernoulli", "(1+x)(1 + kx)   [", "(1+x)(2 + kx)   [", ("false", 3, {"k": 0, "x": 0})),
        ("reciprocal-squares", "Let k >= 1", "Let k >= 0", ("false", 4, {"k": 0})),
        ("halving", "Assume h(m) < m", "Assume h(m) <= m", ("unjustified", 4, None)),
        ("fibonacci-bound", "0 <= m < n", "3 <= m < n", ("unjustified", 6, None)),
        ("backwards", "Suffices: 2k^2 >= (k+1)^2", "Suffices: 2k^2 >= k^2", ("unjustified", 3, None)),
        ("backwards", "Assume 2^k > k^2", "Assume 2^k >= k^2", ("unjustified", 3, None)),
        ("coins", "Case a >= 1", "Case a >= 2", ("incomplete", None, {"k": 14, "a": 1})),
        ("coins", "k = 4a + 5b", "k = 3a + 5b", ("unjustified", 2, None)),
        ("odd-squares", "m(m+1) = 2j", "m(m+1) = 4j", ("false", 2, {"n": 3, "m": 1})),
        ("cases-with-names", "Case n = 2m + 1: n^2 = 4(m^2 + m) + 1.", "", ("incomplete", None, {"n": 1})),
        ("one-three-four", "is 5 or 6", "is 5", ("incomplete", None, {"n": 6})),
        ("one-three-four", "(n mod 7) - 2", "(n mod 7) - 1", ("false", 7, {"n": 5})),
        ("one-three-four", "is 6, 4 or 3", "is 6, 4, 3 or 2", ("incomplete", None, None)),
        ("one-three-four", "n decreases", "n mod 7 decreases", ("false", 8, {"n": 7, "k": 1})),
        ("one-three-four", "Play ends: n decreases.", "", ("incomplete", None, None)),
        ("misere", "n - k is hot", "n + k is hot", ("incomplete", None, None)),
        ("two-heaps", "a - k < b", "a - k <= b", ("incomplete", None, None)),
        ("named-moves", "Move two: (n - 2) mod 3 = 1.", "", ("incomplete", None, None)),
        ("labels", "(n mod 3) - v", "v", ("false", 3, {"n": 1, "v": 0})),
        ("jumps", "(x + 4j) mod 4", "(x - 4j) mod 4", ("incomplete", None, None)),
        ("draws", "Case n = 6: take rest.\n          Otherwise: take", "Take", ("false", 8, {"n": 6})),
        ("draws", "n decreases", "0 decreases", ("false", 10, {"n": 1, "k": 1})),
        ("draws", "Move remove: n - k >= 4.", "Move remove: n - k >= 3.", ("incomplete", None, None)),
        ("jumps", "Start: 3 mod 4 = 3.", "", ("incomplete", None, None)),
        ("jumps", "End: x is odd.", "", ("incomplete", None, None)),
        ("chameleons", "mod 3 = 2.\n        Start: (4 - 5) mod 3 = 2", "mod 3 = 1.\nStart:", ("false", 2, None)),
    ],
)
def test_the_first_mistake_is_named(name, old, new, expected):
    marking = changed(name, old, new)
    assert (marking.status, *first_mistake(marking)) == ("wrong", *expected), marking.message


@pytest.mark.parametrize(
    ("claim", "hypothesis", "line"),
    [
        (of("T(n) == 2**n - 1", using=[T]), "T(k) = 2^k - 1", "T(k+1) = 2^(k+1) - 1"),
        (of("2**n > n"), "2^k > k", "k + 1 < 2^(k+1)"),
        (of("(5**n - 1) % 4 == 0"), "4 divides 5^k - 1", "Write 5^k - 1 = 4m. So 4 divides 5^(k+1) - 1"),
        (of("(5**n - 1) % 4 == 0"), "4 divides 5^k - 1", "Write 5^(k+1) - 1 = 4m"),
        (of("sum(2*i for i in range(n + 1)) == n*(n + 1)"), "the claim", "sum(i=0..k+1) 2i = k^2 + 3k + 2"),
        (of("sum(2*i for i in range(n + 1)) == n*(n + 1)"), "the claim", "sum(i=0..k) 2i + 2(k+1) = (k+1)(k+2)"),
        (of("factorial(n) >= 1"), "k! >= 1", "F(k) >= 0"),
    ],
)
def test_a_true_line_that_skips_the_work_is_unjustified(claim, hypothesis, line):
    marking = mark(claim.but(using=[T, F]), f"Base n = 0.\nStep. Let k >= 0. Assume {hypothesis}.\n{line}")
    assert first_mistake(marking) == ("unjustified", 3, None)


@pytest.mark.parametrize(
    ("claim", "proof"),
    [
        (of("2**n > n"), "2^n > n"),
        (Claim("a*a + b*b >= 2*a*b", forall={"a": "real", "b": "real"}), "1 = 1, so a^2 + b^2 >= 2ab"),
    ],
)
def test_no_link_may_use_the_truth_of_the_claim(claim, proof):
    assert first_mistake(mark(claim, proof)) == ("unjustified", 1, None)


@pytest.mark.parametrize(
    "link",
    [
        "(n+1)n^n <= (n+1)(n+1)^n",
        "F(n)F(2) + F(n+1)F(3) = F(n) + 2F(n+1)",
        "sum(i=1..2n) F(i) = sum(i=1..n) F(i) + sum(i=n+1..2n) F(i)",
        "(n+1)^2 2^n = 2^n (n^2 + 2n + 1)",
        "2n and 4n + 6 are both even",
    ],
)
def test_a_law_that_any_reader_knows_is_one_step(link):
    assert mark(of("n >= 0", using=[F]), link).status == "right"


@pytest.mark.parametrize(
    ("end", "status"),
    [
        ("3(k+1)(k+2)/2", "right"),
        ("(3k^2 + 9k + 6)/2", "right"),
        ("3(k(k+1) + 2(k+1))/2", "wrong"),
    ],
)
def test_the_last_side_may_be_factored_or_multiplied_out_but_not_half_done(end, status):
    claim, proof = RIGHT["ends-in-another-form"]
    claim = claim.but(holds="sum(3*i for i in range(n + 1)) == 3*n*(n + 1)/2")
    proof = proof.replace("(3k^2 + 3k)/2", "3k(k+1)/2")
    assert mark(claim, proof.replace("3(k+1)(k+2)/2", end)).status == status


@pytest.mark.parametrize(
    ("end", "status"),
    [
        ("If r = 0 and g = 0, then (r - g) mod 3 = 0, a contradiction.", "right"),
        ("r - g = 0.", "right"),
        ("Suppose r = 0 and g = 0. Then r - g = 1.", "wrong"),
        ("Suppose r = 0 and b = 0. Then r = b.", "wrong"),
    ],
)
def test_the_end_may_argue_from_the_state_that_is_not_reached(end, status):
    claim, proof = RIGHT["chameleons"]
    assert mark(claim, f"{proof.partition('End:')[0]}End: {end}").status == status


def test_a_line_is_false_where_a_hypothesis_about_something_else_fails():
    proof = "Base n = 4.\nStep. Let k >= 1. Assume k! > 2^k.\n(k+1)! > (k+1)2^k   [IH]\n> 2^(k+1)"
    assert first_mistake(mark(of("factorial(n) > 2**n", 4), proof)) == ("false", 4, {"k": 1})


def test_bases_alone_leave_a_value_out():
    assert first_mistake(mark(of("2**n > n"), "Base n = 0, 1.")) == ("incomplete", None, {"n": 2})


@pytest.mark.parametrize("line", ["sum(i=1..n) " * 60 + "i < 0", "sum(i=1.." * 40 + "n" + ") i" * 40 + " < 0"])
def test_a_message_quotes_deeply_nested_sums(line):
    assert first_mistake(mark(of("n >= 0"), line)) == ("false", 1, {"n": 0})


def test_marking_goes_on_as_if_the_line_held():
    marking = changed("two-powers", "= 5(8m + 3^k)", "= 5(8m + 3^k) + 5\nSo 5 divides 8^(k+1) - 3^(k+1)\n2 + 2 = 5")
    assert [line.status for line in marking.lines] == ["right", "right", "right", "wrong", "right", "wrong"]
    assert dict(marking.parts) == {"base": "right", "step": "wrong"}


def test_a_wrong_proof_leaves_the_verdict_to_the_methods():
    result = check(of("n*n >= n", proof="n^2 >= n + 1"))
    assert (result.verdict, result.proof.status, result.status) == ("proved", "wrong", 1)
    assert result.to_json()["proof"]["counterexample"] == {"n": "0"}
    assert "the proof is wrong (false) at line 1" in str(result)


def test_a_flawless_step_does_not_prove_a_false_claim():
    claim = of("(3**n) % 2 == 0", proof="Step. Let k >= 0. Assume 3^k = 2m.\n3^(k+1) = 3*3^k = 2(3m)")
    result = check(claim)
    assert (result.verdict, *first_mistake(result.proof)) == ("refuted", "incomplete", None, {"n": 0})


def test_a_slip_is_false_under_a_hypothesis_that_nothing_meets():
    proof = "Step. Let k >= 0. Assume 3^k = 2m.\n3^(k+1) = 3(2m) = 2(3m + 1)"
    assert first_mistake(mark(of("(3**n) % 2 == 0"), proof))[:2] == ("false", 2)


def test_that_a_divisor_is_not_zero_is_shown_for_the_writer():
    x = Sequence("x", index="n", initial={0: 2}, rule="x(n-1) + 1/x(n-1)")
    proof = "Base n = 0.\nStep. Assume x(k)^2 > 2k.\nx(k+1)^2 = x(k)^2 + 2 + 1/x(k)^2 >= x(k)^2 + 2 > 2k + 2"
    assert mark(of("x(n)**2 > 2*n", using=[x]), proof).status == "right"


def test_the_writers_measure_serves_where_none_is_found():
    game = Game(position="n", moves=[Move(name="up", when="n % 1000 != 0", to="n + 1")])
    claim = Claim(game=game, losing="n % 2 == 0")
    assert Checker(PATIENT).decider(claim, Deadline(PATIENT)).setting.doubt
    proof = "From cold: n + 1 is odd.\nFrom hot: take up.\nPlay ends: (-n) mod 1000 decreases."
    assert check(claim.but(proof=proof), timeout=PATIENT).method == "the written proof"
    assert first_mistake(mark(claim, proof.replace("(-n)", "n"))) == ("false", 3, {"n": 1})


def test_the_writers_labels_must_be_the_claims():
    claim, proof = RIGHT["misere"]
    marking = mark(claim.but(losing="n % 4 == 1 and n != 41"), proof)
    assert first_mistake(marking) == ("incomplete", None, {"n": 41})


def test_a_line_that_fails_only_far_out_is_false():
    assert first_mistake(mark(of("n >= 0"), "n^2 < 5000n + 7")) == ("false", 1, {"n": 5001})


@pytest.mark.parametrize(
    ("proof", "line", "words"),
    [
        ("Base n = 0.\nThis is obvious.", 2, "Note:"),
        ("1 + 2 + ... + n = n", 1, "sum(i=1..n)"),
        ("= n", 1, "continues no chain"),
        ("\n\n1/2n <= n", 3, "two ways"),
        ("__import__('os').system('true')", 1, "cannot be read"),
        ("Induction on q.", 1, "not an integer variable"),
        ("Take k = 1", 1, "nothing to choose"),
        ("n = n\n" * 401, None, "limit"),
        ("(" * 1001, 1, "limit"),
        ("Base n = 0..999999999", 1, "limit"),
    ],
)
def test_what_cannot_be_read_goes_to_a_person(proof, line, words):
    marking = mark(of("n >= 0"), proof)
    assert (marking.status, marking.fault, marking.line, marking.exit_status) == ("unreadable", None, line, 2)
    assert words in marking.message


def test_what_cannot_be_decided_goes_to_a_person():
    marking = mark(of("n >= 0"), "popcount(8n) = popcount(n)")
    assert (marking.status, marking.fault, marking.line, marking.exit_status) == ("undecided", None, 1, 3)
    assert changed("factorial-bound", "4! = 24 > 16 = 2^4", "3 > 2").status == "undecided"


def test_a_proof_must_be_text():
    with pytest.raises(InputError, match="proof: text is needed"):
        of("n >= 0", proof=["n >= 0"])


def test_a_lemma_may_be_used_in_one_step():
    proof = "F(n) + 1 >= 0 + 1"
    assert mark(of("F(n) + 1 >= 1", using=[F]), proof).fault == "unjustified"
    assert mark(of("F(n) + 1 >= 1", uses=[of("F(n) >= 0", using=[F])]), proof).status == "right"


# Each of these still gives a valid proof: its lines are true and reach the claim, and a base is evaluated anyway.
STILL_VALID = {
    "Base n = 1: 1*0! = 2! - 1.",
    "a^2 + b^2 - 2ab >= (a - b)^2 >= 0",
    "So 6 divides 3n(n+1) - 12.",
    "Move one: (n - 1) mod 3 >= 2.",
    "Base n = 0: (0+x)^0 = 1 >= 1 + 0*x.",
    "Base n = 0: (1-x)^0 = 1 >= 1 + 0*x.",
    "Move jump: (x + 4j) mod 4 >= x mod 4.",
    "Start: 3 mod 4 >= 3.",
}


@pytest.mark.parametrize("name", RIGHT)
def test_no_change_that_spoils_a_proof_is_marked_right(name):
    claim, proof = RIGHT[name]
    marker, every = Marker(claim, Checker(PATIENT)), sorted(set(changes(proof)))
    for number, text in random.Random(name).sample(every, min(3, len(every))):
        if marker.mark(text).status == "right":
            assert text.splitlines()[number - 1].strip() in STILL_VALID, text
