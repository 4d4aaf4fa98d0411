"""Names for the values of scoring Nim, which claims can use at any position and any bonus.

The payoff is the mover's points from here on, less the other's. It is the game's lead, but for one convention: a player
who cannot move has just seen the other take the bonus.
"""

from algebra.language.declarations import Definition, Opaque
from algebra.threads import once
from proofs.claims.borrowed import Borrowed
from proofs.subjects import shinoda


@once
def one_heap(take: tuple[int, ...]) -> Definition:
    """`payoff(m, N)` for m stones, where a move takes any of these numbers of them, given in rising order."""
    lead = Borrowed("in_game", shinoda.one_heap(take), "lead")
    return Opaque("payoff", {"m": "nat", "N": "real"}, f"-N if m < {take[0]} else in_game(m, N)", using=[lead])


@once
def several_heaps(count: int) -> Definition:
    """`heaps(x, y, ..., N)`, the payoff where a move takes any number of stones from one heap."""
    names, lead = shinoda.heap_names(count), Borrowed("in_game", shinoda.several_heaps(count), "lead")
    body = f"-N if {' + '.join(names)} == 0 else in_game({', '.join(names)}, N)"
    return Definition("heaps", dict.fromkeys(names, "nat") | {"N": "real"}, body, using=[lead])
