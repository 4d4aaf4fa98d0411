"""A user's own claims about Lights Out."""

import subprocess
import sys

from proofs import Claim, check, lightsout


def claim(holds, **more):
    return check(Claim(holds, using=lightsout.DEFINITIONS, **more))


def test_the_rank_of_any_pattern_rests_on_galois():
    result = claim("rank(effects([[1, 0, 1, 0, 1]], 1, n), 2) == n", forall={"n": "1..9"})
    assert (result.verdict, result.counterexample, "galois" in result.rests_on) == ("refuted", {"n": 3}, True)


def test_solvability():
    path = claim("solvable([a, b, 0], graph_effects(3, [[0, 1], [1, 2]]), 2)", forall={"a": "0..1", "b": "0..1"})
    assert path.verdict == "proved"
    result = claim("solvable([a, b], effects(pattern(186), 1, 2), 3)", forall={"a": "0..2", "b": "0..2"})
    assert result.counterexample == {"a": 0, "b": 1}


def test_nullity_is_always_in_scope():
    result = check(Claim("nullity(n, n) < 4", forall={"n": "nat"}))
    assert (result.counterexample, "the gcd formula for the nullity" in result.rests_on) == ({"n": 4}, True)


def test_the_rules_load_no_numerical_library():
    program = "import sys, algebra.games.lightsout.rules; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
