"""Damaged and meaningless texts: the parser gives a term or an InputError, and a term can be printed and evaluated."""

import re
from contextlib import suppress
from random import Random

from algebra.errors import InputError, TooHard
from algebra.language.parser import parse
from algebra.limits import deep_stack
from algebra.terms.definedness import sure
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.text import text
from tests.strategies import INTS, REALS, SCALE, SCOPE, SET, case, outcome

_WORDS = """( ) [ ] { } , : ; . ... = := == < > <= != + - * ** / // % @ ^ & | ~ << >> -> \\ $ ? ! ` ' " # if else for in
    is not and or lambda await yield async None True 0 1 -1 00 0x 0b2 1_ 1e 1e999 1e-999 1e1_0_0 .5 5. 1j b'' f'{n}' *xs
    **s n.a x=1 n x p xs rs s k _ pi π nat int real bool list set range len min max sum all any mex prod implies abs gcd
    binomial sqrt steps share () [] {} {:} set() [[]] [{}] {[]} {0.5} [True] {True} (1,) [::] [::2] [1,2] range()
    range(n) list[int] set[real] set[set[int]] list[bool] list[0..3] ² ⁻ ≤ − ∈ ¬ ½ ٣ １ 𝑛 é ℕ ∞
    \u0301 \u202e \ud800 \x00 \x1b"""
_LONG = ["9" * 4000, f"0.{1:04000}", "0x" + "f" * 5000, "1_" * 5000 + "1", "0." + "1_" * 5000 + "1", f"1e{1:050}"]
_PIECES = [*_WORDS.split(), *_LONG, " ", "\n", "\x0c", "for k in", "for k, j in", "if k"]


def damaged(random):
    """A well-formed text with a few pieces put in, changed, dropped, swapped or repeated, and a point for it."""
    sample = case(random, random.choice([INT, BOOL, BOOL, REAL, INTS, REALS, SET]), random.randint(0, 3))
    tokens = re.findall(r"[\w.]+|\*\*|//|[<>=!]=|<<|>>|\S", sample.text)
    for _ in range(random.choice([1, 1, 1, 2, 5])):
        i, j = sorted(random.randrange(len(tokens) + 1) for _ in range(2))
        piece, other = random.choice(_PIECES), f"({case(random, random.choice([BOOL, REAL, REALS, SET]), 1).text})"
        start, end, new = random.choice(
            [(i, i, [piece]), (i, j, [piece]), (i, j, []), (i, j, tokens[i:j][::-1])]
            + [(i, i + 1, [piece]), (i, i + 1, [other])] * 3
            + [(i, j, tokens[i:j] * random.choice([2, 2, 3, 30, 300]))]
        )
        tokens[start:end] = new
    return " ".join(tokens), sample.point


def fuzz(written, point):
    """Whether the text could be read."""
    try:
        term = parse(written, SCOPE)
    except InputError as error:
        assert len(str(error).encode()) < 2_000
        return False
    with suppress(TooHard), deep_stack():
        text(term)
        simplify(sure(term) if term.sort == BOOL else term)
        outcome(term, point)
    return True


def test_only_an_input_error_comes_out():
    random = Random(0)
    read = [fuzz(*damaged(random)) for _ in range(600 * SCALE)]
    assert 0.05 < sum(read) / len(read) < 0.95
