"""Typeset terms are well formed, and mean what the terms mean to a reader who knows school notation."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import assume, given

from algebra.errors import TooHard
from algebra.language.parser import parse
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import var
from algebra.typesetting.latex import escaped, latex
from algebra.typesetting.mathml import mathml
from tests.strategies import SCOPE, VARIABLES, Grammar, cases, expression, outcome, randoms, seeded, value

SCHOOL = Grammar(
    {
        INT: """I + I; I - I; I * I; 2 * I; -2 * I; -I; I // I; I % I; I % 3; I ** 2; I ^ I; I & I; I | I; I << 2;
            I >> 1; abs(I); floor(R); ceil(R); factorial(abs(I) % 4); max(I, I); I if B else I""",
        REAL: "R + R; R - R; R * R; 0.5 * R; -R; R / R; I / I; R ** 2; R ** -1; R ** I; I",
        BOOL: "I < I; R <= R; I == I; I != I; I < I <= I; B and B; B or B; not B; B == B",
    }
)
_SPELLINGS = {
    r"\bmod": "%", r"\oplus": "^", r"\mathbin{\&}": "&", r"\mid": "|", r"\ll": "<<", r"\gg": ">>", r"\cdot": "*",
    r"\le": "<=", r"\ge": ">=", r"\ne": "!=", "=": "==", r"\Leftrightarrow": "==", r"\mathrm{max}": "max",
    r"\lvert": "abs(", r"\lfloor": "floor(", r"\lceil": "ceil(", r"\rvert": ")", r"\rfloor": ")", r"\rceil": ")",
    r"\text{, else }": "else", r"\text{true}": "True", r"\text{false}": "False",
}  # fmt: skip


def read(written):
    """LaTeX as Python, sign by sign. No bracket is added but around fractions and exponents, so a missing one shows."""
    written = re.sub(r"\\(left|right|allowbreak)\b", " ", written)
    tokens = re.findall(r"\\(?:text|mathrm|mathbin)\{[^}]*\}|\\[a-zA-Z]+|[0-9]+|\}\{|\^\{|\S", written)
    words, open_ = [], []
    for token in tokens:
        if words and (words[-1].isdecimal() or words[-1] == "))") and (token == "(" or token.isalpha()):
            words.append("*")
        if token in ("{", "^{"):
            open_.append("))" if token == "{" else ")")
            words.append("((" if token == "{" else "**(")
        elif token == "!":
            depth, start = 0, len(words)
            while start == len(words) or depth:
                start -= 1
                depth += words[start].count(")") - words[start].count("(")
            words[start:] = ["factorial(", *words[start:], ")"]
        elif token != r"\frac":
            plain = ")/(" if token == "}{" else open_.pop() if token == "}" else _SPELLINGS.get(token, token)
            words.append(re.sub(r"\\text\{(.*)\}", r"\1", plain))
    return " ".join(words)


@seeded(125)
@given(randoms)
def test_latex_reads_back_with_the_same_value(random):
    term = parse(expression(random, random.choice([INT, REAL, BOOL]), 3, grammar=SCHOOL), SCOPE)
    point = {variable: value(random, variable.sort) for variable in VARIABLES.values()}
    try:
        assert outcome(parse(read(latex(term)), SCOPE), point) == outcome(term, point), latex(term)
    except TooHard:
        assume(False)


@seeded(100)
@given(cases())
def test_every_term_is_well_formed_in_both(case):
    written = latex(case.term)
    bare = re.sub(r"\\[{}]", "", written)
    assert written.isascii()
    assert (bare.count("{"), len(re.findall(r"\\left\b", bare))) == (
        bare.count("}"),
        len(re.findall(r"\\right\b", bare)),
    )
    root = ElementTree.fromstring(f"<p>{mathml(case.term).replace('<wbr>', '')}</p>")
    assert {child.tag for child in root} == {"math"}
    assert all(len(node) == 2 for node in root.iter() if node.tag in ("mfrac", "msup", "munder"))


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("n - n % 3", r"n - ( n \bmod 3 )"),
        ("n & n + 1", r"n \mathbin{\&} ( n + 1 )"),
        ("2*3**n", r"2 \cdot 3^{n}"),
        ("sum(k for k in range(1, n + 1))", r"\sum_{k = 1}^{n} k"),
        ("sum(k for k in range(n)) + 1", r"\left( \sum_{k = 0}^{n - 1} k \right) + 1"),
    ],
)
def test_notation(source, expected):
    assert latex(parse(source, SCOPE)) == expected


def test_a_quantifier_names_its_sort():
    assert "real number" in latex(parse("all(t*t >= t for t in real)"))
    assert "list of integers" in latex(parse("any(len(ts) > 1 for ts in list[int] if ts != [])"))


def test_a_long_number_can_go_on_in_the_next_line():
    pieces = [re.sub("<.*?>", "", piece) for piece in mathml(parse("1234567890" * 5)).split("<wbr>")]
    assert ("".join(pieces), len(pieces)) == ("1234567890" * 5, 3)


def test_names_are_text():
    assert latex(var("α")) == r"\alpha"
    assert latex(var("a_b")) == r"\mathit{a\_b}"
    assert "U+77F3" in latex(var("石"))
    assert escaped("é 100%") == r"\'{e} 100\%"
    assert "<b>" not in mathml(var("n"), {var("n"): "<b>"})
