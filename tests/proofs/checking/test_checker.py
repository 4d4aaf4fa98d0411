import pytest
import sympy

from proofs import Claim, Consider, Definition, Formula, Induction, InputError, Instance, Sequence, assert_proved, check
from tests.counted import check_briefly, is_proved_at_first_level
from tests.proofs.statements import DECLARATIONS, FALSE, TRUE, read

NAT = {"n": "nat"}


@pytest.mark.parametrize("line", TRUE.strip().splitlines())
def test_true_statements_are_proved(line):
    assert_proved(read(line)[0], timeout=60)


@pytest.mark.parametrize("line", FALSE.strip().splitlines())
def test_false_statements_are_refuted_where_they_first_fail(line):
    claim, where = read(line)
    result = check(claim, timeout=60)
    assert (result.verdict, list(result.to_json()["counterexample"].values())) == ("refuted", where)
    assert result.smallest or "real" in line


@pytest.mark.parametrize(
    ("holds", "exists", "witness"),
    [
        ("k > n*n", {"k": "nat"}, None),
        ("n == 2*k or n == 2*k + 1", {"k": "nat"}, None),
        ("sum(2*j + 1 for j in range(n)) == k*k", {"k": "nat"}, None),
        ("3*k + 5*j == n + 8", {"k": "nat", "j": "nat"}, None),
        ("n % k == 0", {"k": "0..3"}, None),
        ("k*k == n", {"k": "real"}, {"k": "sqrt(n)"}),
        ("4**n == 3*k + 1", {"k": "nat"}, {"k": "4**n // 3"}),
    ],
)
def test_exists(holds, exists, witness):
    assert_proved(Claim(holds, forall=NAT, exists=exists, witness=witness), timeout=60)


@pytest.mark.parametrize(("holds", "first"), [("2*k == n", 1), ("k < n", 0), ("k*k == n", 2), ("k == 5 - n", 6)])
def test_exists_is_refuted_where_no_witness_can_be(holds, first):
    result = check(Claim(holds, forall=NAT, exists={"k": "nat"}, witness={"k": "n"}))
    assert (result.counterexample, result.smallest) == ({"n": first}, True)


@pytest.mark.parametrize(
    "arguments",
    [
        {"forall": {"m": "nat", "n": "5..1"}},
        {"forall": NAT, "assume": "n < 0"},
        {"forall": NAT, "assume": "2**n == 0"},
        {"assume": "1 > 2"},
    ],
)
def test_a_claim_about_nothing_is_invalid(arguments):
    assert check(Claim("True", **arguments)).verdict == "invalid"


def test_rare_assumptions_are_met_before_a_claim_is_proved():
    assert_proved(Claim("n % 2 == 0", forall=NAT, assume="n == 2*10**30"))


def test_past_the_size_budget_nothing_is_known():
    result = check(Claim("9**9**9**9 > 0"))
    assert result.verdict == "unknown" and "size budget" in result.reason


def test_an_open_problem_is_only_checked():
    prime = Formula("prime(p)", "p > 1 and all(p % d != 0 for d in range(2, isqrt(p) + 1))")
    goldbach = Claim("any(prime(p) and prime(2*n - p) for p in range(n + 1))", forall={"n": "2.."}, using=[prime])
    result = check(goldbach, timeout=2)
    assert result.verdict == "checked" and result.bound.startswith("n < ") and "any(prime(p)" in result.open[0]


def test_more_counterexamples_on_request():
    result = check(Claim("n % 10**9 != 7 or n < 5", forall=NAT), counterexamples=3)
    assert [point["n"] for point in result.counterexamples] == [7, 10**9 + 7, 2 * 10**9 + 7]


def test_a_refutation_shows_both_sides_and_a_misread_power():
    result = check(Claim("n^2 == n*n", forall=NAT))
    assert result.explanation == ("n ^ 2 is 2", "n*n is 0", "`^` is XOR here; a power is written `**`")
    undefined = check(Claim("n + 1/(n - 2) > -9", forall=NAT))
    assert (undefined.cause, undefined.explanation) == ("undefined", ("1/(n - 2) is undefined: division by zero",))


def test_only_proved_lemmas_count():
    false = Claim("n < 10**40", forall=NAT, name="small")
    assert check(Claim("n < 10**41", forall=NAT, uses=[false], hints=[Instance(false, n="n")])).verdict == "refuted"


def test_a_lemma_about_another_sequence_of_the_same_name_does_not_apply():
    late = Sequence("T", initial={0: 0}, rule="2*T(n-1) + 1 + (n == 10**12)")
    claim = Claim("T(n) == 2**n - 1", forall=NAT, using=[late], uses=["hanoi.closed-form"])
    assert not is_proved_at_first_level(claim)
    assert is_proved_at_first_level(claim.but(using=[Sequence("T", initial={0: 0}, rule="2*T(n-1) + 1")]))


def test_lists_sets_and_hints():
    total = Definition(
        "total", {"xs": "list[int]", "so_far": "int"}, "so_far if xs == [] else total(xs[1:], so_far + xs[0])"
    )
    lists = {"xs": "list[int]", "a": "int"}
    assert_proved(Claim("total(xs, a) == a + sum(xs)", forall=lists, using=[total]))
    hint = Induction("len(xs)", at=[{"xs": "xs[1:]"}])
    assert_proved(
        Claim("sum(xs + ys) == sum(xs) + sum(ys)", forall={"xs": "list[int]", "ys": "list[int]"}, hints=[hint])
    )
    assert check(Claim("total(xs, a) >= a", forall=lists, using=[total])).counterexample == {"xs": (-1,), "a": 0}
    sets = {"s": "set[int]", "t": "set[int]"}
    assert_proved(Claim("(s | t) - t <= s", forall=sets))
    assert check(Claim("len(s | t) == len(s) + len(t)", forall=sets)).counterexample == {"s": {0}, "t": {0}}
    assert_proved(Claim("F(n + 2) > 0", forall=NAT, using=DECLARATIONS, hints=[Consider("F(n)")]))


@pytest.mark.parametrize(
    ("declaration", "verdict"),
    [
        (Definition("f", NAT, "1 + f(n)"), "invalid"),
        (Definition("f", NAT, "0 if n < 10**6 else f(n + 1)", decreases="n"), "invalid"),
        (Sequence("f", initial={0: 0}, rule="f(n - n % 2) + 1"), "invalid"),
        (Definition("f", NAT, "0 if n <= 1 else f(n // 2 if n % 2 == 0 else 3*n + 1)"), "checked"),
    ],
)
def test_recursion_must_be_seen_to_end(declaration, verdict):
    assert check_briefly(Claim("f(n) == f(n)", forall=NAT, using=[declaration])).verdict == verdict


def test_sequences_that_call_each_other_at_computed_indices():
    female = Sequence("female", initial={0: 1}, rule="n - male(female(n-1))")
    male = Sequence("male", initial={0: 0}, rule="n - female(male(n-1))")
    assert check(Claim("female(n) >= 0", forall={"n": "0..20"}, using=[female, male])).verdict == "checked"


def test_deep_recursion_needs_no_deep_stack():
    count = Sequence("count", initial={0: 0}, rule="count(n - 1) + 1")
    assert_proved(Claim("count(30000) == 30000", using=[count]))


def test_sympy_expressions():
    k, n = sympy.Symbol("k", integer=True), sympy.Symbol("n", integer=True, nonnegative=True)
    assert_proved(Claim(sympy.Eq(sympy.Sum(k, (k, 1, n)), n * (n + 1) / 2)))
    x = sympy.Symbol("x", positive=True)
    assert_proved(Claim(x + 1 / x >= 2))
    assert check(Claim(sympy.Eq(n**2, n), forall={n: "int"})).counterexample == {"n": -1}


def test_the_assertion_shows_the_counterexample():
    with pytest.raises(AssertionError, match=r"(?s)false at n = 3.*2\*\*n is 8.*n\*\*2 is 9"):
        assert_proved(Claim("2**n >= n**2", forall=NAT))


def test_a_result_is_not_a_truth_value():
    with pytest.raises(TypeError, match="verdict"):
        bool(check(Claim("1 > 2")))


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: Claim("n > 0.5*m", forall=NAT), "`m` is not declared"),
        (lambda: Claim("n > 0", forall={"n": "natural"}), "Did you mean `nat`"),
        (lambda: Claim("n > 0", forall=["n"]), "a table is needed"),
        (lambda: Claim("n > 0", forall=NAT, exists=NAT), "declared twice"),
        (lambda: Claim("n > 0", forall=NAT, expect="prooved"), "Did you mean `proved`"),
        (lambda: Claim("n > 0", forall=NAT, uses=["hanoi.closed-from"]), "Did you mean `hanoi.closed-form`"),
        (lambda: Claim("k > n", forall=NAT, exists={"k": "nat"}, witness={"k": "k + 1"}), "`k` is not declared"),
        (lambda: Claim(lambda n: n > 0), "an expression in quotes is needed"),
        (lambda: Sequence("T", initial={0: 0.1}, rule="1"), "a float"),
        (lambda: Claim("f(1) > 0", using=[Formula("f(n)", "f(n - 1)")]), "calls itself"),
        (lambda: Claim("f(1) > 0", using=[Formula("f(n)", "1"), Formula("f(n)", "2")]), "defined twice"),
        (lambda: check(Claim("True"), timeout=0), "positive number of seconds"),
    ],
)
def test_mistakes_are_named(make, words):
    with pytest.raises(InputError, match=words):
        make()
