"""What an explanation says of each kind of result, and that it says nothing unchecked."""

import pickle
from dataclasses import replace

import pytest

from proofs import Claim, Game, InputError, Move, Puzzle, Sequence, check, explain
from proofs.explanations import statement_mathml
from proofs.sevens import Sevens
from tests.counted import check_briefly

NAT = {"n": "nat"}
TAKE = Game(position="n", moves=Move(name="take", choose="k", when="1 <= k <= 2 and k <= n", to="n - k"))
JUMPS = Puzzle(state="n", start="0", moves=[Move(to="n + 4"), Move(to="n + 6")])
T = Sequence("T", initial={0: 0}, rule="T(n-1) + 2")


def told(claim, **options):
    return " ".join(explain(check(claim), **options).text().split())


@pytest.mark.parametrize(
    ("claim", "phrases"),
    [
        (
            Claim("T(n) == 2*n", forall=NAT, using=[T]),
            ["Base n = 0: T(0) = 0", "T(k) + 2 (the definition of T(k+1))", "(the hypothesis)"],
        ),
        (Claim("(9**n - 1) % 8 == 0", forall=NAT), ["9**n - 1 is a multiple of 8", "9(9^k - 1) + 8"]),
        (Claim("abs(n - 3) + 3 >= n", forall=NAT), ["in one step by the solver Z3", "no finer steps"]),
        (Claim("k > n", forall=NAT, exists={"k": "nat"}, witness={"k": "n + 1"}), ["Take k = n + 1"]),
        (Claim("n**n < 4000", forall={"n": "1..5"}), ["only 5 cases"]),
        (Claim("n + 1 > n", forall=NAT, uses=[Claim("n < 0", forall=NAT)]), ["Proved."]),
        (
            Claim(losing="n % 3 == 0", game=TAKE),
            ["exactly when n is a multiple of 3", "k = n mod 3", "0 < k < 3"],
        ),
        (Claim(grundy="n % 3", game=TAKE), ["Every move changes the label", "k = (n mod 3) - value"]),
        (Claim(losing="n % 2 == 0", game=TAKE), ["2 is a winning position", "first 2 `take` with k = 2 0"]),
        (Claim(unreachable="n == 7", game=JUMPS), ["Invariant: n is even"]),
        (Claim(unreachable="n == 10", game=JUMPS), ["moves made n", "1 4 2 10"]),
        (Claim("2**n >= n**2", forall=NAT), ["Take n = 3", "2**n is 8", "n**2 is 9"]),
        (Claim("n/n == 1", forall=NAT), ["has no value", "division by zero"]),
        (Claim("n == 1", forall=NAT, assume="n < 0"), ["Invalid.", "nothing meets the assumptions"]),
        (Claim("all(x*x >= x for x in int)"), ["for every integer x, x*x >= x"]),
        (Claim("-n % 3 == 0", forall=NAT), ["(-n) % 3 == 0", "-17 divided by 5 leaves 3"]),
        (Claim("n in (1, 3, 4) and n < 9", forall=NAT), ["1, 3 and 4, and n < 9"]),
        (Claim("nullity(5, 5) == 2"), ["computed exactly, with a fast program"]),
        (Claim("9**9**9**9 > 1"), ["Unknown.", "may be true or false"]),
        (Claim(losing="n == 0", game=Game(position="n", moves=Move(to="n - 1"))), ["Invalid.", "go to n - 1"]),
    ],
    ids=str,
)
def test_what_is_told(claim, phrases):
    text = told(claim)
    assert [phrase for phrase in phrases if phrase not in text] == []
    assert "defined[" not in text
    assert "choice(" not in text


def test_a_move_that_the_proof_does_not_name_is_found_and_checked():
    moves = [Move(choose="k", when="0 <= k < a", to=["k", "b"]), Move(choose="k", when="0 <= k < b", to=["a", "k"])]
    text = told(Claim(losing="a ^ b == 0", game=Game(position="a, b", moves=moves)))
    assert "the move to (k, b) with k = b, which leads to (b, b). This works if b < a." in text


def test_a_checked_claim_is_not_called_proved():
    game = Game(position="n", options=lambda n: [n - 1] * (n > 0))
    result = check_briefly(Claim(losing="n % 2 == 0", game=game))
    text = explain(result).text()
    assert result.verdict == "checked"
    assert "Python function" in text
    assert "The proof" not in text


def test_a_game_gets_its_corrected_formula():
    text = told(Claim(losing="n % 2 == 0", game=TAKE), correct=True)
    assert "n is a multiple of 3" in text.partition("The corrected statement")[2]
    assert "Its verdict: proved" in text


def test_the_librarys_correction_has_a_verdict_only_once_it_is_checked():
    assert "Its verdict" not in explain("nim.one-heap-misere").text()
    assert "Its verdict: proved" in explain("nim.one-heap-misere", correct=True).text()


def test_sevens_card_by_card():
    class Unaided(Sevens):
        def standing_lemmas(self):
            return ()

    text = told(Claim("never_last", assume="a_w > 0", game=Unaided(suits=2, cards=4)))
    assert "X can be made to come last" in text
    assert "X plays B2 out out out" in text


def test_a_result_from_another_process_is_only_summarised():
    result = pickle.loads(pickle.dumps(check(Claim("n < 2", forall=NAT))))
    assert "Check the claim again" in " ".join(explain(result).text().split())
    assert "n &lt; 2" in statement_mathml(result)


def test_a_result_with_evidence_and_no_claim_is_told_from_the_evidence():
    result = replace(check(Claim("T(n) == 2*n", forall=NAT, using=[T])), _origin=None)
    assert "This is the induction hypothesis" in " ".join(explain(result).text().split())


def test_only_a_result_or_an_id_is_taken():
    with pytest.raises(InputError, match="a Result, or an id"):
        explain(Claim("True"))
