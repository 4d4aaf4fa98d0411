"""Nim on any number of heaps, in normal play. A position is the list of the heaps' sizes."""

from algebra.language.declarations import Definition
from algebra.language.formulas import Formula

HEAPS = {"heaps": "list[int]"}

stones = Definition("stones", HEAPS, "0 if heaps == [] else max(0, heaps[0]) + stones(heaps[1:])")

# A move lowers the first heap, or leaves it and is a move in the others.
options = Definition(
    "options",
    HEAPS,
    """[] if heaps == [] else
    [[x] + heaps[1:] for x in range(heaps[0])] + [[heaps[0]] + rest for rest in options(heaps[1:])]""",
    returns="list[list[int]]",
)
lost = Definition(
    "lost", HEAPS, "all(not lost(o) for o in options(heaps))", decreases="stones(heaps)", using=[options, stones]
)
value = Definition(
    "value", HEAPS, "mex(value(o) for o in options(heaps))", decreases="stones(heaps)", using=[options, stones]
)

nim_sum = Definition("nim_sum", HEAPS, "0 if heaps == [] else heaps[0] ^ nim_sum(heaps[1:])")

# The third heap that makes (a, b, c) a loss: the first from c on, giving up at a + b.
third = Definition(
    "third",
    {"a": "int", "b": "int", "c": "int"},
    "c if c >= a + b or lost([a, b, c]) else third(a, b, c + 1)",
    decreases="a + b - c",
    using=[lost],
)
f = Formula("f(a, b)", "third(a, b, 0)", using=[third])
