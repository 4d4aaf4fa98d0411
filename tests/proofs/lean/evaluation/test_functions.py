from hypothesis import given
from hypothesis import strategies as st

from algebra.terms.sorts import INT
from proofs import Claim, Definition, Sequence
from proofs.lean.routes.evaluation import functions, tables
from tests.proofs.lean.leaning import accepted, is_refused, needs_lean

FIBONACCI = Sequence("F", index="n", initial={0: "0", 1: "1"}, rule="F(n - 1) + F(n - 2)")
PATHS = Definition("paths", {"a": "nat", "b": "nat"}, "1 if a == 0 or b == 0 else paths(a - 1, b) + paths(a, b - 1)")


@needs_lean
def test_the_kernel_follows_a_recursion_with_a_memory(tmp_path):
    text = accepted(Claim("F(100) % 10 == 6", using=[FIBONACCI]), tmp_path, "evaluation")
    assert "native_decide" not in text
    assert is_refused(text, "% 10 = 6", "% 10 = 5")


@needs_lean
def test_compiled_code_follows_a_large_one(tmp_path):
    text = accepted(Claim("paths(40, 40) == binomial(80, 40)", using=[PATHS]), tmp_path, "evaluation")
    assert "native_decide" in text
    assert is_refused(text, "binomial 80", "binomial 81")


@needs_lean
def test_keys_with_a_list(tmp_path):
    rule = "(1 if t == 0 else 0) if xs == [] else ways(xs[1:], t) + ways(xs[1:], t - xs[0])"
    ways = Definition("ways", {"xs": "list[int]", "t": "int"}, rule)
    text = accepted(Claim(f"ways({list(range(1, 41))}, 30) == 5", using=[ways]), tmp_path, "evaluation")
    assert "progressions" in text


@needs_lean
def test_a_recursion_within_a_sum(tmp_path):
    catalan = Sequence("C", index="n", initial={0: "1"}, rule="sum(C(k)*C(n - 1 - k) for k in range(n))")
    text = accepted(Claim("C(n) <= 2**n", forall={"n": "nat"}, using=[catalan]), tmp_path, "evaluation")
    assert "¬ Claim 5" in text


@needs_lean
def test_sequences_that_call_each_other_and_are_too_long_to_follow(tmp_path, monkeypatch):
    monkeypatch.setattr(functions, "_FOLLOWED_STEPS", 100)
    one = Sequence("A", index="n", initial={0: "1"}, rule="A(n - 1) + B(n - 1)")
    other = Sequence("B", index="n", initial={0: "0"}, rule="A(n - 1) + B(n - 1) + 1")
    assert "range (0)" in accepted(Claim("A(200) == B(200)", using=[one, other]), tmp_path, "evaluation")


@needs_lean
def test_every_point_that_an_assumption_leaves(tmp_path):
    text = accepted(Claim("prime(n*n + n + 41)", forall={"n": "nat"}, assume="n < 40"), tmp_path, "evaluation")
    assert is_refused(text, "n < 40", "n < 41")


@needs_lean
def test_a_counterexample_to_exists(tmp_path):
    coins = Claim("n == 3*a + 5*b", forall={"n": "7.."}, exists={"a": "nat", "b": "nat"})
    assert "¬ Claim 7" in accepted(coins, tmp_path, "arithmetic")


@given(st.lists(st.tuples(st.integers(-2, 2), st.integers(-2, 2))))
def test_progressions_keep_the_keys_in_order(keys):
    lines = tables.keys_text(keys, [INT, INT], None).split('"')[1].strip().splitlines()
    runs = [map(int, line.split()) for line in lines]
    assert [(a + i * da, b + i * db) for size, a, b, da, db in runs for i in range(size)] == keys
