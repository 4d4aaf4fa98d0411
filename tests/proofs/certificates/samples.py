"""Small claims, one for each kind of evidence."""

from algebra.games.lightsout import rules as lights
from algebra.games.mastermind import rules as mastermind
from proofs import Claim, Game, Move, Puzzle, Sequence

T = Sequence("T", index="n", initial={0: 0}, rule="2*T(n-1) + 1")
TAKE = Game(position="n", moves=[Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k")])
HOPS = Puzzle(state="n", start="0", moves=[Move(to="n + 2")])
NAT = {"n": "nat"}
CODES = [mastermind.finishes, mastermind.codes]

CLAIMS = {
    "counterexample": Claim("T(n) < n*n + 1", forall=NAT, using=[T]),
    "undefined": Claim("(n - 2)/(n - 2) == 1", forall=NAT),
    "exhaustion": Claim("n*n % 8 == 1", forall={"n": "1..9"}, assume="n % 2 == 1"),
    "induction": Claim("T(n) == 2**n - 1", forall=NAT, using=[T]),
    "sum": Claim("sum(k*k for k in range(n + 1)) == n*(n + 1)*(2*n + 1)/6", forall=NAT),
    "automata": Claim("a + b == (a ^ b) + 2*(a & b)", forall={"a": "nat", "b": "nat"}),
    "inequality": Claim("x + 1 > x - y", forall={"x": "real", "y": "real"}, assume="y > 0"),
    "witness": Claim("k > 3*n", forall=NAT, exists={"k": "nat"}),
    "no-witness": Claim("2*k == n", forall=NAT, exists={"k": "int"}),
    "irrational": Claim("x*x != 2", forall={"x": "real"}),
    "game": Claim(game=TAKE, losing="n % 3 == 0"),
    "game-refuted": Claim(game=TAKE, grundy="n % 4"),
    "puzzle": Claim("n % 2 == 0", game=HOPS),
    "rank": Claim("nullity(1, 2) + 3 == 5"),
    "unsolvable": Claim("solvable([1, 0], [[1, 1], [3, 1]], 4)", using=[lights.solvable]),
    "strategy": Claim("finishes(codes(2, 2), [], 5, 2, 2)", using=CODES),
    "strategy-announced": Claim(
        "finishes_announced(codes(2, 2), 6, 2, 2)", using=[*CODES, mastermind.finishes_announced]
    ),
    "strategy-instead": Claim("finishes_instead(codes(2, 2), 7, 2, 2)", using=[*CODES, mastermind.finishes_instead]),
    "strategy-forced": Claim("finishes_forced(codes(2, 3), 2, 6, 2, 3)", using=[*CODES, mastermind.finishes_forced]),
}
