"""The rules of scoring Nim, as definitions.

Two players take stones in turn. Each stone is a point, and whoever moves last gains N more, which may be negative.
So a player who cannot move has just seen the other take the bonus. The payoff is the mover's points from here on,
less the other's.
"""

from collections.abc import Sequence

from algebra.language.declarations import Definition
from algebra.threads import once

_ONE_HEAP = {"m": "nat", "N": "real"}


def _best(options: Sequence[str]) -> str:
    return f"max({', '.join(options)})" if len(options) > 1 else options[0]


@once
def one_heap(take: tuple[int, ...]) -> Definition:
    """`payoff(m, N)` for m stones, where a move takes any of these numbers of them, given in rising order."""
    options = [f"{k} - payoff(m - {k}, N)" for k in take]
    cases = [f"{_best(options[:count]) if count else '-N'} if m < {k}" for count, k in enumerate(take)]
    return Definition("payoff", _ONE_HEAP, " else ".join([*cases, _best(options)]))


@once
def several_heaps(count: int) -> tuple[Definition, Definition]:
    """`heaps(x, y, ..., N)`, the payoff where a move takes any number of stones from one heap, and its helper.

    `taking(x, y, ..., N)` is the best that a move on the first heap gives: take a stone, and then stop or take more.
    """
    x, *others = names = list("xyzuvw"[:count])
    rest = "".join(f"{name}, " for name in others)
    sizes = dict.fromkeys(names, "nat") | {"N": "real"}
    stop, more = f"-heaps({x} - 1, {rest}N)", f"taking({x} - 1, {rest}N)"
    stones = " + ".join(names)
    taking = Definition(
        "taking", sizes | {x: "1.."}, f"1 + ({stop} if {x} == 1 else max({stop}, {more}))", decreases=stones
    )
    on = {name: f"taking({name}, {''.join(f'{other}, ' for other in names if other != name)}N)" for name in names}

    def choice(unseen: Sequence[str], options: list[str]) -> str:
        if not unseen:
            return _best(options) if options else "-N"
        name, *later = unseen
        return f"({choice(later, options)} if {name} == 0 else {choice(later, [*options, on[name]])})"

    heaps = Definition("heaps", sizes, choice(names, []), decreases=stones, using=[taking])
    taking.using = (heaps,)
    return heaps, taking


# One or two stones a move, with each player after his own points alone: `mine` are the mover's, `yours` the other's.
_TWO = "m >= 2 and 2 + yours(m - 2, N) >= 1 + yours(m - 1, N)"
mine = Definition("mine", _ONE_HEAP, f"0 if m == 0 else 2 + yours(m - 2, N) if {_TWO} else 1 + yours(m - 1, N)")
yours = Definition("yours", _ONE_HEAP, f"N if m == 0 else mine(m - 2, N) if {_TWO} else mine(m - 1, N)")

# The same moves without points. Whoever takes the last stone wins, or in misere play loses.
loses = Definition(
    "loses",
    {"m": "nat", "misere": "bool"},
    "not misere if m == 0 else not loses(m - 1, misere) and (m == 1 or not loses(m - 2, misere))",
)
