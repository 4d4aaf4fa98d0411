import textwrap
from random import Random

import pytest

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.tree import apply, subterms, var, variables
from proofs import Claim
from proofs.lean import prelude, running
from proofs.lean.digits.closing import by_digits
from proofs.lean.stating.names import Names
from proofs.lean.stating.terms import Translator
from tests.algebra.automata import random_terms
from tests.proofs.lean.leaning import PATIENT, accepted, is_refused, needs_lean


def leaf(text):
    return parse(text, Scope().binding([var(name) for name in "abc"]))


def closed(term):
    """A lemma, or None if the checker has no proof."""
    translator = Translator(Names())
    statement = f"{translator.binders(variables(term))} : {translator.proposition(term)}"
    tactics = by_digits(term, translator)
    return tactics and f"{statement} := by\n{textwrap.indent(tactics, '  ')}"


def complaint(lemmas):
    text = "\n\n".join(f"theorem lemma_{number}{lemma}" for number, lemma in enumerate(lemmas))
    parts = ["set_option maxRecDepth 100000", *[each.text for each in prelude.needed_by(text)], text]
    return running.complaint("\n\n".join([*parts, "theorem main : True := trivial\n#print axioms main"]), PATIENT)


TRUE_ONES = [
    "a + b == (a ^ b) + 2 * (a & b) and ~(a | b) == ~a & ~b",
    "a <= 0 or (a & -a) % 3 != 0",
    "(a ^ 2**9) & 2**9 != a & 2**9 and (a ^ 3) >> 2 == a >> 2",
    "a == 0 or (v2(2 * a) == v2(a) + 1 and v2(4 * a) % 2 == v2(a) % 2 and 2 ** v2(a) == a & -a)",
    "not 0 <= c < (0 if a <= 0 else v2(a)) or any(v2(k) == c for k in range(1, a))",
    "a < 0 or popcount(2 * a + 1) % 2 != popcount(a) % 2",
    "a ^ b ^ c <= 0 or min(a, b, c) < 0 or any(k ^ b ^ c == 0 for k in range(a)) or max(b - (a ^ c), c - (a ^ b)) > 0",
    "a < 1 or all(k ^ 1 < a for k in range(a)) == (a % 2 == 0)",
    "(a * b) ^ c ^ c == a * b",
    "(a ^ 1) % 4 in [a % 4 - 1, a % 4 + 1]",
    "abs(a ^ -1) == (a + 1 if a >= 0 else 0 if a == -1 else -a - 1)",
]
FALSE_ONES = [
    "a ^ b <= a + b",  # only for negative numbers
    "a < 0 or a ^ 2**64 == a + 2**64",
    "a < 0 or any(k ^ a == 1 for k in range(a + 1))",
    "a == 0 or v2(3 * a) > v2(a)",
    "a < 0 or popcount(3 * a) % 2 == 0",
    "(a * b) ^ c == (a * c) ^ b",
]


@pytest.mark.parametrize("text", FALSE_ONES)
def test_a_false_leaf_gets_no_tactics(text):
    assert closed(leaf(text)) is None


def test_a_leaf_with_too_many_variables_gets_no_tactics():
    def swapped(count):
        names = [f"x{number}" for number in range(count)]
        return parse(f"{' ^ '.join(names)} == {' ^ '.join(names[::-1])}", Scope().binding(list(map(var, names))))

    assert closed(swapped(5))
    assert closed(swapped(40)) is None


def random_conditions(count):
    """With the operators that the checker reads in full."""
    random = Random(21)
    while count:
        term = random_terms.condition(random, random.randint(0, 1))
        parts = list(subterms(term))
        is_left_out = any(part.op in ("mod", "floordiv") and part.args[1].data < 0 for part in parts)
        if term.free and term.size < 16 and not is_left_out and not any(part.op == "everything" for part in parts):
            count -= 1
            yield random, term


def test_it_finds_a_proof_just_when_the_evaluator_agrees():
    for random, term in random_conditions(150):
        if random_terms.FLAG not in term.free:
            claim, failure = random_terms.at_a_point(random, term, [2, 4])
            assert (closed(claim) is None) == (failure is not None), claim


@needs_lean
def test_lean_accepts_the_tactics():
    excluded_middles = [apply("or", term, apply("not", term)) for _, term in random_conditions(10)]
    lemmas = list(map(closed, [*map(leaf, TRUE_ONES), *excluded_middles]))
    assert None not in lemmas
    assert complaint(lemmas) is None


@needs_lean
def test_a_claim_and_a_near_miss(tmp_path):
    text = accepted(Claim("a ^ b <= a + b", forall={"a": "nat", "b": "nat"}), tmp_path, "arithmetic")
    assert "native_decide" not in text
    assert is_refused(text.replace("(shows_le (gives_xor", "(shows_lt (gives_xor"), "a ⊻ b ≤ a + b", "a ⊻ b < a + b")
