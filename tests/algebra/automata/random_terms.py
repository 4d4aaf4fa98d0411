"""Random conditions in the fragment, and the comparison of `falsify` with the exact evaluator on one of them."""

from itertools import product
from random import Random

from algebra.automata import falsify
from algebra.terms.acceptors import BINARY, DIGITS, Acceptor, Numeration
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conj, equal, implies, plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.tree import TRUE, Term, accepts, apply, const, empty, everything, fold, rewrite, var, variables

# Bound variables take these names too, and `value` is also the name that divisions get.
INTEGERS = (var("x"), var("y"), var("value"))
FLAG = var("p", BOOL)
RADIUS = 5
NUMERATIONS = ("binary", "zeckendorf", "base 3", "base 10", "ostrowski 2", "ostrowski 1 2")
OPERATORS = (
    *("add", "add", "mul", "neg", "invert", "abs", "min", "max", "ite"),
    *("xor", "bitand", "bitor", "floordiv", "mod", "mod", "shl", "shr"),
)


def integer(random: Random, depth: int) -> Term:
    if depth <= 0:
        if random.random() < 0.7:
            return random.choice(INTEGERS)
        return const(random.randint(-9, 9) if random.random() < 0.9 else random.choice([699050, -(2**20), 255]))
    first = integer(random, depth - 1)
    op = random.choice(OPERATORS)
    if op in ("neg", "invert", "abs"):
        return apply(op, first)
    if op in ("shl", "shr"):
        return apply(op, first, const(random.randint(0, 3)))
    if op in ("mul", "floordiv", "mod"):
        return apply(op, first, const(random.choice([1, 2, 2, 3, 3, 4, 5, 6, 8, 12, 17]) * random.choice([1, 1, -1])))
    second = integer(random, random.randrange(depth))
    return apply(op, condition(random, depth - 2), first, second) if op == "ite" else apply(op, first, second)


def condition(random: Random, depth: int) -> Term:
    kinds = ["compare", "compare", "compare", "member", "flag"]
    kind = random.choice(kinds + ["and", "or", "implies", "eq", "ne", "not", "ite", "all", "any", "any"] * (depth > 0))
    if kind == "flag":
        return FLAG
    if kind == "compare":
        return apply(random.choice(COMPARISONS), integer(random, depth + 1), integer(random, random.randint(0, 1)))
    if kind == "member":
        items = empty(list_of(INT))
        for _ in range(random.randint(0, 3)):
            items = apply("cons", integer(random, 0), items)
        return apply("member", integer(random, depth), items)
    if kind in ("all", "any"):
        return quantifier(random, kind, depth)
    return apply(kind, *[condition(random, depth - 1) for _ in range({"not": 1, "ite": 3}.get(kind, 2))])


def quantifier(random: Random, op: str, depth: int) -> Term:
    """Its range is short, so that it can be evaluated, but may lie far from the values of the free variables."""
    start = plus(integer(random, random.randint(0, 1)), random.choice([0, 0, 40, -70]))
    stop = apply("add", start, apply("bitand", integer(random, 0), const(7)), const(random.randint(-1, 2)))
    keep = TRUE if random.random() < 0.6 else condition(random, 0)
    if random.random() < 0.1:
        return fold(op, FLAG, everything(BOOL), keep, condition(random, depth - 1))
    return fold(op, random.choice(INTEGERS), apply("range", start, stop), keep, condition(random, depth - 1))


def acceptor(random: Random, numeration: str, numbers: int) -> Acceptor:
    """It may lack transitions, have some on digits that no number has in a row, and leave its start on zeros."""
    system = Numeration.named(numeration)
    digits = DIGITS[: max(map(system.top, range(system.period))) + 1]
    states, columns = range(random.randint(1, 3)), ["".join(each) for each in product(digits, repeat=numbers)]
    steps = {key: random.choice(states) for key in product(states, columns) if random.random() < 1 - 0.2 / len(digits)}
    accept = frozenset(state for state in states if random.random() < 0.6)
    return Acceptor(numeration, accept, steps or {(0, columns[0]): 0})


def with_automata(random: Random, term: Term, numeration: str) -> Term:
    """Automata replace some comparisons, and on other digits than binary, sums replace the bit operators."""

    def step(node: Term) -> Term:
        if node.op in ("lt", "le", "gt") and random.random() < 0.6:
            args = node.args[: random.randint(1, 2)]
            return accepts(str(acceptor(random, numeration, len(args))), *args)
        if numeration == BINARY or node.op not in ("xor", "bitand", "bitor"):
            return node
        return apply("mod", node.args[0], const(4)) if node.args[1] is const(7) else apply("add", *node.args)

    return rewrite(term, step)


def at_a_point(random: Random, term: Term, bits: list[int]) -> tuple[Term, dict[Term, int] | None]:
    """That the condition holds at one random point; and that point, if it does not."""
    reach = 2 ** random.choice(bits)
    point = {v: random.random() < 0.5 if v is FLAG else random.randint(-reach, 3 * reach) for v in variables(term)}
    there = conj(*[equal(variable, const(value)) for variable, value in point.items()])
    return implies(there, term), None if Evaluator().value(term, point) else point


def size(values: list[int]) -> tuple[int, list[tuple[int, bool]]]:
    return sum(map(abs, values)), [(abs(value), value < 0) for value in values]


def check_smallest(random: Random, term: Term, states: int) -> None:
    """The answer is a counterexample, and none near the origin is smaller in some of the variables."""
    evaluator, free = Evaluator(), variables(term)
    order = random.sample(free, len(free) if random.random() < 0.7 else random.randint(0, len(free)))
    found = falsify(term, order, states)
    assert found is None or not evaluator.value(term, found), (term, found)
    for values in product(*[(False, True) if v is FLAG else range(-RADIUS, RADIUS + 1) for v in free]):
        point = dict(zip(free, values, strict=True))
        if found is None or size([point[v] for v in order]) < size([found[v] for v in order]):
            assert evaluator.value(term, point), (term, order, found, point)


def check_point(random: Random, term: Term, states: int) -> None:
    """The automaton agrees with the evaluator at a point, which may be far out."""
    claim, expected = at_a_point(random, term, [3, 6, 12, 30])
    assert falsify(claim, states=states) == expected, claim
