"""Goals about divisors: the lemmas that tie a remainder to a gcd, to a power, and to the factors 2 of a number.

`direct.py` tries this on any goal, a game's conditions included, when Z3 alone fails. A whole statement that needs a
quotient to be named, or Bezout's or Euclid's lemma, goes to `numbers/`.

Each lemma is proved by induction, and `products.py` does the arithmetic, there and in the goal.
"""

import itertools
from collections.abc import Iterator, Sequence
from functools import cache, partial

from algebra.engines.digits import Automata
from algebra.engines.smt import Z3
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term, apply, const, ground, rewrite, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.closing.products import DIVISIONS, SAME_FACTOR, by_multiples, divisions
from proofs.methods.closing.squares import by_squares
from proofs.methods.context import LEVELS, LINEAR, Context, Level
from proofs.methods.general import Lemma

Use = tuple[Lemma | str, str]  # a lemma or a law, and its arguments
Instance = tuple[Lemma, *tuple[Term, ...]]

_MOST_OF_A_KIND = 4  # moduli, powers or counts of factors; each pair of them brings a lemma
_LARGEST_CYCLE = 64  # the largest modulus by which the remainders of a constant's powers are listed
_TWO = const(2)


def _read(text: str, names: Sequence[Term]) -> list[Term]:
    """Integer terms with commas between them. A lemma says nothing of a power whose exponent is negative."""

    def on_integers(node: Term) -> Term:
        return apply("ipow", *node.args) if node.op == "pow" else node

    return [simplify(rewrite(parse(each, Scope().binding(names)), on_integers)) for each in text.split(", ")]


def _proved(
    uses: Sequence[Use], measure: str, steps: Sequence[str], context: Context, goal: Term, *names: Term
) -> Theorem | None:
    """From the `uses`, and from the lemma itself at the `steps`, where the measure is lower."""
    falling = _read(measure, names)
    smaller = [dict(zip(names, _read(step, names), strict=True)) for step in steps]
    wanted = derived.induction_step(goal, falling, smaller)
    facts: list[Theorem] = []
    for used, arguments in uses:
        terms = _read(arguments, names)
        facts += [kernel.law(used, *terms)] if isinstance(used, str) else used(context, *terms)
    step = _closed(context, wanted, facts, LEVELS[-1])
    return step and kernel.induct(goal, falling, smaller, step)


def _lemma(names: str, text: str, *uses: Use, measure: str = "0", steps: Sequence[str] = ()) -> Lemma:
    return Lemma(names, text, partial(_proved, uses, measure, steps))


def _closed(context: Context, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    """The lemmas among the facts are often enough, with nothing said of products."""
    found = divisions(simplify(goal), *[simplify(fact.term) for fact in facts])
    facts = [*facts, *[kernel.law("mod.range", *pair) for pair in dict.fromkeys(node.args for node in found)]]
    return context.close(goal, facts, Z3(LINEAR, level.effort)) or by_multiples(context, goal, facts, level)


_MULTIPLE = _lemma("d u v w", "implies(d > 0 and u % d == 0, (v + u*w) % d == v % d)")
_COMMON = _lemma(
    "d m n",
    "implies(d > 0 and m >= 0 and n >= 0 and m % d == 0 and n % d == 0, gcd(m, n) % d == 0)",
    ("gcd", "m, n"),
    ("gcd.euclid", "m, n"),
    (_MULTIPLE, "d, n, m, -(m // n)"),
    measure="n",
    steps=["d, n, m % n"],
)


def _of_powers(residue: int, power: str) -> Lemma:
    return _lemma(
        "d b e",
        f"implies(e >= 0 and d > 0 and (b - {residue}) % d == 0, (b**e - ({power})) % d == 0)",
        ("ipow", "b, e"),
        ("ipow.step", "b, e"),
        (_MULTIPLE, f"d, b - {residue}, {residue}*b**(e - 1) - ({power}), b**(e - 1)"),
        measure="e",
        steps=["d, b, e - 1"],
    )


_POWERS = {
    0: _of_powers(0, "1 if e == 0 else 0"),
    1: _of_powers(1, "1"),
    -1: _of_powers(-1, "1 if e % 2 == 0 else -1"),
}


@cache
def _cycle(base: int, modulus: int) -> Lemma:
    """The remainders of a constant's powers repeat."""
    residues = [1 % modulus]
    while (following := residues[-1] * base % modulus) not in residues:
        residues.append(following)
    start = residues.index(following)
    period = len(residues) - start
    places = [
        f"e == {e}" if e < start else f"e >= {start} and e % {period} == {e % period}" for e in range(len(residues))
    ]
    cases = [f"implies({place}, {base}**e % {modulus} == {r})" for place, r in zip(places, residues, strict=True)]
    text = f"implies(e >= 0, {' and '.join(cases)})"
    return _lemma("e", text, ("ipow", f"{base}, e"), ("ipow.step", f"{base}, e"), measure="e", steps=["e - 1"])


def _halving(*numbers: str) -> list[Use]:
    return [(law, number) for number in numbers for law in ("v2", "v2.step")]


_TWOS_OF_PRODUCT = _lemma(
    "u v",
    "implies(u > 0 and v > 0, v2(u*v) == v2(u) + v2(v))",
    *_halving("u", "v", "u*v"),
    measure="u + v",
    steps=["u // 2, v", "u, v // 2"],
)
_TWOS_OF_DIVISOR = _lemma(
    "n d",
    "implies(n > 0 and d > 0 and n % d == 0, n // d > 0 and v2(n) == v2(d) + v2(n // d))",
    (_TWOS_OF_PRODUCT, "d, n // d"),
)
_TWOS_OF_NEGATIVE = _lemma(
    "u", "implies(u != 0, v2(-u) == v2(u))", *_halving("u", "-u"), measure="abs(u)", steps=["u // 2"]
)
_TWOS_OF_DIFFERENCE = _lemma(
    "u v",
    """implies(u != 0 and v != 0 and u != v, v2(u - v) == v2(v - u)
    and (v2(u - v) > v2(u) if v2(u) == v2(v) else v2(u - v) == min(v2(u), v2(v))))""",
    *_halving("u", "v", "u - v"),
    (_TWOS_OF_NEGATIVE, "u - v"),
    measure="abs(u - v)",
    steps=["u // 2, v // 2"],
)
_TWOS_OF_POWER = _lemma(
    "e",
    "implies(e >= 0, 2**e > 0 and v2(2**e) == e)",
    ("ipow", "2, e"),
    ("ipow.step", "2, e"),
    *_halving("2**e"),
    measure="e",
    steps=["e - 1"],
)
_POWER_DIVIDES = _lemma(
    "n e",
    "implies(n > 0 and e >= 0 and e <= v2(n), 2**e > 0 and n % 2**e == 0)",
    ("ipow", "2, e"),
    ("ipow.step", "2, e"),
    *_halving("n"),
    (SAME_FACTOR, "n // 2 // 2**(e - 1), 2**e, 2*2**(e - 1)"),
    measure="e",
    steps=["n // 2, e - 1"],
)


def _by_digits(context: Context, goal: Term, *_: Term) -> Theorem | None:
    return context.close(goal, [], Automata(LEVELS[0].states))


_ONE_DIGIT_HALVED = Lemma(
    "n", "implies(n > 0, (n & (n - 1) == 0) == (n == 1 or (n % 2 == 0 and n // 2 & (n // 2 - 1) == 0)))", _by_digits
)
_ONE_DIGIT = _lemma(
    "n",
    "implies(n > 0, v2(n) >= 0 and (n & (n - 1) == 0) == (n == 2**v2(n)))",
    (_ONE_DIGIT_HALVED, "n"),
    ("ipow", "2, v2(n)"),
    ("ipow.step", "2, v2(n)"),
    *_halving("n"),
    measure="n",
    steps=["n // 2"],
)
_ONE_DIGIT_PRODUCT = _lemma(
    "u v",
    "implies(u > 0 and v > 0 and u*v & (u*v - 1) == 0, u & (u - 1) == 0)",
    (_ONE_DIGIT_HALVED, "u"),
    (_ONE_DIGIT_HALVED, "u*v"),
    measure="u + v",
    steps=["u // 2, v", "u, v // 2"],
)
_ONE_DIGIT_DIVISOR = _lemma(
    "n d",
    "implies(n > 0 and d > 0 and n % d == 0 and n & (n - 1) == 0, d & (d - 1) == 0)",
    (_ONE_DIGIT_PRODUCT, "d, n // d"),
)


def by_divisors(context: Context, goal: Term, facts: Sequence[Theorem], level: Level) -> Theorem | None:
    """For a goal on integers that divides by an unknown, compares squares, or has terms that the lemmas are about."""
    simple = simplify(goal)
    nodes = list(ground(simple))
    if any(node.op == "call" or (node.sort.inner and node.op not in ("range", "everything")) for node in nodes):
        return None
    wanted = list(dict.fromkeys([*_about_remainders(context, nodes), *_about_twos(nodes)]))
    if not wanted:
        return (by_multiples if divisions(simple) else by_squares)(context, goal, facts, level)
    if not level.wide and len(simple.free) == 1 and not divisions(simple) and "v2" not in {n.op for n in nodes}:
        return None  # a power with a constant modulus: an induction on the claim itself is the plainer proof
    lemmas = [theorem for lemma, *terms in wanted for theorem in lemma(context, *terms)]
    named = ground(*[simplify(theorem.term) for theorem in lemmas])
    lemmas += [kernel.law(node.op, *node.args) for node in named if node.op in ("v2", "ipow")]
    return _closed(context, goal, [*facts, *lemmas], level)


def _few(terms: Iterator[Term]) -> list[Term]:
    return list(dict.fromkeys(terms))[:_MOST_OF_A_KIND]


def _powers(nodes: Sequence[Term]) -> list[Term]:
    powers = (apply("ipow", _TWO, node.args[1]) if node.op == "shl" else node for node in nodes)
    return _few(power for power in powers if power.op == "ipow" and power.args[1].op != "const")


def _about_remainders(context: Context, nodes: Sequence[Term]) -> Iterator[Instance]:
    moduli = _few(node.args[1] for node in nodes if node.op == "mod" and node.sort == INT)
    for common, modulus in itertools.product(_few(node for node in nodes if node.op == "gcd"), moduli):
        yield _COMMON, modulus, common.args[0], common.args[1]
    for power, modulus in itertools.product(_powers(nodes), moduli):
        base, exponent = power.args
        if base.op == modulus.op == "const":
            if base.data > 1 and 1 < modulus.data <= _LARGEST_CYCLE:
                yield _cycle(base.data, modulus.data), exponent
            continue
        point = {x: 1_000 + 37 * place for place, x in enumerate(variables(base, modulus)) if x.sort == INT}
        for residue, lemma in _POWERS.items():
            if modulus.op == "const":
                fits = -modulus.data < 2 * residue <= modulus.data
            else:
                gap = apply("mod", difference(base, const(residue)), modulus)
                fits = gap.free <= point.keys() and context.value(gap, point) == 0
            if fits:
                yield lemma, modulus, base, exponent


def _about_twos(nodes: Sequence[Term]) -> Iterator[Instance]:
    pairs = (pair for node in nodes if node.op == "bitand" for pair in itertools.permutations(node.args))
    tested = _few(x for x, y in pairs if difference(x, y) is ONE)  # for being a power of two
    counted = _few(itertools.chain((node.args[0] for node in nodes if node.op == "v2"), tested))
    divided = [node.args for node in nodes if node.op in DIVISIONS and node.sort == INT and node.args[1].op != "const"]
    exponents = [power.args[1] for power in _powers(nodes) if power.args[0] is _TWO]
    if not counted or not (divided or exponents or len(counted) > 1):
        return
    for x, y in itertools.combinations(sorted(counted, key=lambda term: term.size), 2):
        yield _TWOS_OF_DIFFERENCE, x, y
    for exponent in exponents:
        yield _TWOS_OF_POWER, exponent
    for dividend, divisor in list(dict.fromkeys(divided))[:_MOST_OF_A_KIND]:
        yield _TWOS_OF_DIVISOR, dividend, divisor
        if divisor.op == "ipow" and divisor.args[0] is _TWO:
            yield _POWER_DIVIDES, dividend, divisor.args[1]
        if tested and divisor.op == "var":
            yield _ONE_DIGIT, divisor
            for x in tested:
                yield _ONE_DIGIT_DIVISOR, x, divisor
    for x in tested:
        yield _ONE_DIGIT, x
