"""What the signs in a document mean, for a reader who meets them for the first time."""

from collections.abc import Sequence

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms.sorts import INT, list_of, set_of
from algebra.terms.tree import var
from proofs.explanations.document import Block, Code, Line, Math, bullets, nodes

# For each operator: an example of it, and what that means.
_MEANINGS = {
    "mod": (
        "a % b",
        "is the remainder when a is divided by b. For example, 17 divided by 5 leaves 2. It is 0 or has the sign of b, "
        "so -17 divided by 5 leaves 3.",
    ),
    "floordiv": ("a // b", "is a divided by b and rounded down. For 17 and 5 it is 3, and for -17 and 5 it is -4."),
    "floor": ("floor(a/b)", "is the fraction rounded down to an integer."),
    "ceil": ("ceil(a/b)", "is the fraction rounded up to an integer."),
    "xor": ("a ^ b", "is the XOR, or nim-sum: write both in binary, and add with no carries. For 5 and 3 it is 6."),
    "bitand": ("a & b", "has a binary digit 1 just where both a and b have one. For 5 and 3 it is 1."),
    "bitor": (
        "a | b",
        "has a binary digit 1 just where a or b has one. For 5 and 3 it is 7. The bar does not mean 'divides'.",
    ),
    "shl": ("a << b", "is a doubled b times."),
    "shr": ("a >> b", "is a halved b times, and rounded down."),
    "popcount": ("popcount(a)", "is the number of ones among the binary digits of a."),
    "bit_length": ("bit_length(a)", "is the number of binary digits of a; 0 has none."),
    "v2": ("v2(a)", "is the number of times that 2 divides a. For 12 it is 2."),
    "isqrt": ("isqrt(a)", "is the square root of a, rounded down."),
    "gcd": ("gcd(a, b)", "is the greatest number that divides both a and b."),
    "lcm": ("lcm(a, b)", "is the least positive number that both a and b divide, or 0 if one of them is 0."),
    "prime": ("prime(a)", "says that a is at least 2, and that no smaller number from 2 on divides it."),
    "sorted": ("sorted([a, b])", "is the list of the same items, from the least to the greatest."),
    "factorial": ("factorial(a)", "is the product of the numbers from 1 to a."),
    "binomial": ("binomial(a, b)", "is the number of ways to choose b things out of a."),
    "sum": ("sum(k for k in range(1, a + 1))", "adds up one term for each k: here 1 + 2 + ... + a."),
    "prod": ("prod(k for k in range(1, a + 1))", "multiplies one factor for each k, here from 1 to a."),
    "mex": ("mex(a, b)", "is the least whole number, from 0 on, that is not listed. For 0, 1 and 3 it is 2."),
    "member": ("a in s", "says that a is one of the items of s."),
    "subset": ("s <= t", "says that every item of s is also in t."),
    "insert": ("{a, b}", "is a set: a collection in which order and repeats do not count."),
    "united": ("{2*k for k in s}", "is the set that has 2k for each item k of s."),
    "union": ("s | t", "is the set of all that is in s or in t."),
    "meet": ("s & t", "is the set of all that is in both s and t."),
    "minus": ("s - t", "is the set s without the items of t."),
    "len": ("len(xs)", "is the number of items in xs."),
    "head": ("xs[0]", "is the first item of the list xs."),
    "tail": ("xs[1:]", "is the list xs without its first item."),
    "index": ("xs[a]", "is the item at place a of the list xs. The first place is 0."),
    "take": ("xs[:a]", "is the list of the first a items of xs."),
    "drop": ("xs[a:]", "is the list xs without its first a items."),
    "append": ("xs + ys", "is the list xs followed by the list ys."),
    "joined": ("[2*k for k in xs]", "is the list that has 2k for each item k of xs."),
}
_SORTS = {"a": INT, "b": INT, "s": set_of(INT), "t": set_of(INT), "xs": list_of(INT), "ys": list_of(INT)}


def glossary(blocks: Sequence[Block], earlier: Sequence[Block] = ()) -> list[Block]:
    seen = {node.op for node in nodes(blocks)} - {node.op for node in nodes(earlier)}
    scope = Scope().binding([var(name, sort) for name, sort in _SORTS.items()])
    entries = [entry for op, entry in _MEANINGS.items() if op in seen]
    lines: list[Line] = [[Math(parse(example, scope)), f" {meaning}"] for example, meaning in entries]
    if "accepts" in seen:
        lines.append(
            [Code("accepts"), " says that a fixed machine, which reads the numbers digit by digit, answers yes."]
        )
    return bullets(lines)
