"""Random well-sorted expressions and points, for comparing each translator with the exact evaluator.

GAMEPROOF_TEST_SCALE=100 runs a hundred times as many examples.
"""

import ast
import os
from fractions import Fraction
from random import Random
from typing import Any, NamedTuple

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st

from algebra.errors import Undefined
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline, deep_stack
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.sorts import BOOL, INT, REAL, Sort, list_of, set_of
from algebra.terms.tree import Term, var
from tests.brute.meaning import UNDEFINED

SCALE = int(os.environ.get("GAMEPROOF_TEST_SCALE", "1"))

INTS, REALS, SET = list_of(INT), list_of(REAL), set_of(INT)
_NAMES = {INT: ["n", "m"], REAL: ["x", "y"], BOOL: ["p", "q"], INTS: ["xs", "ys"], REALS: ["rs"], SET: ["s", "t"]}
VARIABLES = {name: var(name, sort) for sort, names in _NAMES.items() for name in names}


def _functions() -> dict[str, Function]:
    n, plain = VARIABLES["n"], Scope(VARIABLES)
    functions = {
        "steps": Function("steps", [n], INT, parse("0 <= n <= 20", plain)),
        "share": Function("share", [n], INT, parse("n != 2", plain), transparent=True),
    }
    scope = plain.naming(functions)
    functions["steps"].define(parse("1 if n == 0 else n + steps(n - 2)", scope))
    functions["share"].define(parse("sum(6 // (n - k) for k in range(2))", scope))
    return functions


SCOPE = Scope({**VARIABLES, **_functions()})

# A hole is a capital letter: I(nteger), R(eal), B(oolean), L(ist of integers), Q (list of reals) or S(et).
# G stands for `for` clauses, whose variables the other holes may use, and H for those that do not run over a set.
_HOLES = {"I": INT, "R": REAL, "B": BOOL, "L": INTS, "Q": REALS, "S": SET}
_SHAPES = {
    INT: """I + I; I - I; I * I; -I; +I; I // I; I % I; R // R; I ** 2; I ** abs(I); 2 ** max(I, 0); I ^ I; I & I;
        I | I; I & 3; I ^ R; ~I; I << I; I >> I; I << 2; I >> 1; I // 2; I % 3; I // -2; I % -3; abs(I); min(I, I);
        max(I, I, I); floor(R); ceil(R); floor(I / 2 + I / 3); ceil(I / 3); gcd(I, I); isqrt(I); popcount(I);
        lcm(I, I); lcm(I, I, I);
        bit_length(I); v2(I); factorial(I); binomial(I, I); mex(I, I); mex(S); mex(I G); I if B else I; B + I; int(B);
        len(L); len(S); len(Q); L[I]; L[0]; L[1]; L[-1]; min(L); max(L); min(I H); max(I H); sum(I G); sum(B G);
        prod(I G); xor(I G); xor(L); sum(L); sum(S); steps(I); share(I)""",
    REAL: """R + R; R - R; R * R; R * I; -R; R / R; I / I; R / 2; R % R; R % 2; R ** I; I ** I; R ** 2; R ** -1; R ** 0;
        R ** R; R ** 0.5; abs(R); min(R, I); max(R, R); binomial(R, I); R if B else I; sum(R G); prod(R G); Q[I];
        max(Q); sum(Q); sqrt(R); sqrt(R ** 2); sin(I * pi / 2); cos(I * pi / 3); cos(2 * atan2(I, I)); I""",
    BOOL: """I < I; I <= R; R > R; I >= I; I == I; R == I; R != R; I < I <= I; I == I != I; B and B; B or B;
        B and B and B; B or B or B; not B; implies(B, B); B == B; B != B; B & B; B | B; B ^ B; B if B else B; I in L;
        I not in S; R in L; R in Q; R in S; I in (I, I); R in {I, I}; I in range(I, I); R in range(I); L == L; L != L;
        Q == Q; S == S; S <= S; S >= S; all(B G); any(B G); all(B G); any(B G); all(B or z for z in bool);
        any(z == B for z in bool); any(z < R for z in Q); prime(I)""",
    INTS: """[I]; [I, I]; [I] + L; L + L; L[1:]; L[I:]; L[:I]; L[I:I]; L[:-1]; L[2:]; L[:0]; [I H]; L if B else [];
        sorted(L); sorted(I H)""",
    REALS: "[x, R]; [y] + Q; Q + Q; Q[1:]; Q[:I]; [x * R H]; Q if B else Q",
    SET: "{I}; {I, I}; S | S; S & S; S - S; {I G}; set(L); set(I G); S if B else set()",
}
_CONSTANTS = {
    INT: ["0", "1", "2", "3", "-1", "-2", "7"],
    REAL: ["0.5", "-1.5", "0.1", "2/3", "2"],
    BOOL: ["True", "False"],
    INTS: ["[1, 0]", "[2]"],
    REALS: ["[0.5]"],
    SET: ["{0, 1}", "{2}"],
}


class Grammar(NamedTuple):
    """For each sort: the shapes of its terms, its variables and its constants."""

    shapes: dict[Sort, str] = _SHAPES
    names: dict[Sort, list[str]] = _NAMES
    constants: dict[Sort, list[str]] = _CONSTANTS


WHOLE_LANGUAGE = Grammar()


def expression(
    random: Random, sort: Sort, depth: int, bound: tuple[str, ...] = (), grammar: Grammar = WHOLE_LANGUAGE
) -> str:
    """A text of this sort, with only the brackets that it needs."""
    return ast.unparse(ast.parse(_grow(random, grammar, sort, depth, bound)))


def _grow(random: Random, grammar: Grammar, sort: Sort, depth: int, bound: tuple[str, ...]) -> str:
    if depth == 0 or random.random() < 0.1:
        integers = [*bound, *bound] if sort.is_number else []
        return random.choice(random.choice([grammar.names[sort] + integers] * 2 + [grammar.constants[sort]]))
    shape = random.choice(grammar.shapes[sort].split(";")).strip()
    clauses = ""
    if "G" in shape or "H" in shape:
        clauses, bound = _clauses(random, grammar, depth - 1, bound, ordered="H" in shape)
    fillings = {"G": clauses, "H": clauses}
    return "".join(
        f"({_grow(random, grammar, _HOLES[c], depth - 1, bound)})" if c in _HOLES else fillings.get(c, c) for c in shape
    )


def _clauses(
    random: Random, grammar: Grammar, depth: int, bound: tuple[str, ...], ordered: bool
) -> tuple[str, tuple[str, ...]]:
    clauses = []
    for name in random.sample(["k", "j", "n"], random.choice([1, 1, 1, 2])):
        low, high = (_grow(random, grammar, INT, min(depth, 1), bound) for _ in range(2))
        sources = [f"range({low}, {high})", f"range({high})", f"range({low}, ({low}) + 3)", "range(-1, 3)"]
        sources += [f"({_grow(random, grammar, sort, depth, bound)})" for sort in ([INTS] if ordered else [INTS, SET])]
        bound = (*bound, name)
        condition = f" if ({_grow(random, grammar, BOOL, depth, bound)})" if random.random() < 0.3 else ""
        clauses.append(f"for {name} in {random.choice(sources)}{condition}")
    return " ".join(clauses), bound


def value(random: Random, sort: Sort) -> Any:
    """Small, so that zeros, ties and empty collections are common."""
    if sort.inner:
        items = [value(random, sort.inner) for _ in range(random.randrange(4))]
        return tuple(items) if sort.name == "list" else frozenset(items)
    if sort == BOOL:
        return random.random() < 0.5
    whole = random.choice([0, 0, 1, 1, 2, 2, 3, 4, -1, -2, random.randint(-12, 12)])
    return whole if sort == INT else Fraction(whole, random.choice([1, 1, 2, 3]))


class Case(NamedTuple):
    text: str
    values: dict[str, Any]

    @property
    def term(self) -> Term:
        return parse(self.text, SCOPE)

    @property
    def point(self) -> dict[Term, Any]:
        return {VARIABLES[name]: value for name, value in self.values.items()}


def case(random: Random, sort: Sort, depth: int) -> Case:
    return Case(expression(random, sort, depth), {name: value(random, v.sort) for name, v in VARIABLES.items()})


randoms = st.integers(0, 2**48).map(Random)


def cases(*sorts: Sort, deepest: int = 3) -> st.SearchStrategy[Case]:
    sorts = sorts or (INT, INT, INT, BOOL, BOOL, BOOL, REAL, REAL, INTS, REALS, SET)

    @st.composite
    def drawn(draw: st.DrawFn) -> Case:
        random = draw(randoms)
        sample = case(random, random.choice(sorts), random.randint(1, deepest))
        note(str(sample))
        return sample

    return drawn()


def seeded(examples: int) -> settings:
    return settings(
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # a smaller seed is no simpler
        max_examples=examples * SCALE,
        suppress_health_check=list(HealthCheck),
    )


def outcome(term: Term, point: dict[Term, Any] | None = None) -> Any:
    """The evaluator's value, or UNDEFINED. Raises TooHard if that takes long."""
    evaluator = Evaluator(Deadline(60))
    evaluator.allow(20_000)
    try:
        with deep_stack():
            return evaluator.value(term, point)
    except Undefined:
        return UNDEFINED
