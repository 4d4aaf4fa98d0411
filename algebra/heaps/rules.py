"""The rules of a heap game as definitions, with the sparse-space method behind them in standins.py.

`none`, `one` and `two` hold the numbers of stones that a move may take, if it leaves no heap, one heap or two.
"""

from functools import cache

from algebra.heaps.codes import Moves
from algebra.language.declarations import Definition, Opaque
from algebra.language.linking import Linker, visible
from algebra.language.reading import declare
from algebra.language.scope import Scope
from algebra.terms.domains import literal
from algebra.terms.tree import Term

GAME = {"none": "set[int]", "one": "set[int]", "two": "set[int]"}
OTHER = {f"{name}2": domain for name, domain in GAME.items()}

heap_value = Definition(
    "heap_value",
    {**GAME, "n": "int"},
    """mex({0 for k in none if 1 <= k and k == n}
    | {heap_value(none, one, two, n - k) for k in one if 1 <= k < n}
    | {heap_value(none, one, two, a) ^ heap_value(none, one, two, n - k - a)
       for k in two if 0 <= k for a in range(1, n - k)})""",
    decreases="n",
)
repeats = Definition(
    "repeats",
    {**GAME, "s": "int", "p": "int"},
    "all(heap_value(none, one, two, n + p) == heap_value(none, one, two, n) for n in int if n >= s)",
    using=[heap_value],
)

# The finite conditions that a proof evaluates.

agrees = Opaque(
    "agrees",
    {**GAME, "low": "int", "high": "int", "p": "int"},
    "all(heap_value(none, one, two, n + p) == heap_value(none, one, two, n) for n in range(low, high))",
    using=[heap_value],
)
none_shorter = Opaque(
    "none_shorter",
    {**GAME, "s": "int", "p": "int"},
    """all(any(heap_value(none, one, two, n + q) != heap_value(none, one, two, n) for n in range(s, s + p))
    for q in range(1, p))""",
    using=[heap_value],
)
alike = Opaque(
    "alike",
    {**GAME, **OTHER, "high": "int"},
    "all(heap_value(none, one, two, n) == heap_value(none2, one2, two2, n) for n in range(high))",
    using=[heap_value],
)

# What statements about these are written with.

_LINKER = Linker(visible([heap_value, repeats, agrees, none_shorter, alike]))
_DECLARED = declare({**GAME, **OTHER, **dict.fromkeys(["s", "p", "t", "n", "start", "step"], "int")})
VARIABLES = {variable.data: variable for variable in _DECLARED}

G, H = ", ".join(GAME), ", ".join(OTHER)


@cache
def written(text: str) -> Term:
    """A term as it is written, for a statement."""
    return _LINKER.read("a theorem", text, Scope().binding(list(_DECLARED)), None)


def literals(*games: Moves, **numbers: int) -> dict[Term, Term]:
    """The substitution that makes a theorem speak of these games."""
    takes = [takes for game in games for takes in (game.none, game.one, game.two)]
    values = {**dict(zip([*GAME, *OTHER], takes, strict=False)), **numbers}
    return {VARIABLES[name]: literal(value, VARIABLES[name].sort) for name, value in values.items()}
