"""Binary fractions, and the powers that they let a square root key compute."""

from proofs import Claim, Consider, Definition, Formula, Induction, Instance, Sequence
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

EXERCISE = NISHIMURA.at("section 3.1, the exercise")
CALCULATOR = NISHIMURA.at("section 3.1, the calculator")

# The paper's method: double what is left after the point, and the whole part is the next digit.
left = Sequence("left", index="i", parameters={"x": "real"}, initial={0: "x % 1"}, rule="2*left(i - 1, x) % 1")
digit = Formula("digit(x, i)", "floor(2*left(i - 1, x))", using=[left])


def _repeating(number: str, denominator: int, start: int, cycle: list[int]) -> Claim:
    """What is left after i digits, from digit `start` on, goes round these numerators."""
    cases = " and ".join(
        f"implies(i % {len(cycle)} == {(start + j) % len(cycle)}, left(i, {number}) == {top}/{denominator})"
        for j, top in enumerate(cycle)
    )
    return Claim(cases, forall={"i": f"{start}.."}, using=[left], name=f"the remainders of {number} repeat")


entry(
    "binary.finite-fractions",
    "4.3125 is 100.0101 in binary, and 101.011 in binary is 43/8",
    EXERCISE,
    Claim(
        """floor(4.3125) == 0b100 and [digit(4.3125, i) for i in range(1, 5)] == [0, 1, 0, 1] and left(4, 4.3125) == 0
        and 0b101011/2**3 == 43/8""",
        using=[digit, left],
    ),
    idea="Nothing is left after four doublings. The paper prints neither answer.",
    near_miss={"holds": "left(3, 4.3125) == 0"},
)

entry(
    "binary.one-third",
    "1/3 is 0.010101... in binary",
    EXERCISE,
    Claim(
        "digit(1/3, i) == (i % 2 == 0)",
        forall={"i": "1.."},
        using=[digit],
        hints=[Instance(_repeating("1/3", 3, 0, [1, 2]), i="i - 1")],
    ),
    idea="Doubling leaves 2/3 and 1/3 in turn. In one place our transcription shows the digits as 0.011; the "
    "repeating block is 01.",
    near_miss={"holds": "digit(1/3, i) == (i % 3 != 1)"},
)

entry(
    "binary.five-point-three",
    "5.3 is 101.0 1001 1001... in binary",
    EXERCISE,
    Claim(
        "floor(5.3) == 0b101 and digit(5.3, i) == (i > 1 and i % 4 in (1, 2))",
        forall={"i": "1.."},
        using=[digit],
        hints=[Instance(_repeating("5.3", 5, 1, [3, 1, 2, 4]), i="i - 1"), Consider("left(0, 5.3)")],
    ),
    idea="After the first doubling, what is left goes round 0.6, 0.2, 0.4, 0.8.",
    near_miss={"holds": "digit(5.3, i) == (i % 4 in (1, 2))"},
)

entry(
    "binary.two-fifths",
    "0.0110 0110... in binary is 2/5",
    EXERCISE,
    Claim("sum(0b0110/16**k for k in range(1, n + 1)) == 2/5 - 2/5/16**n", forall={"n": "nat"}),
    idea="Induction on the blocks: n of them fall short of 2/5 by an amount that tends to 0. Our transcription "
    "misplaces the dots that mark the block; the worked answer shows that it is 0110.",
    near_miss={"holds": "sum(0b0011/16**k for k in range(1, n + 1)) == 2/5 - 2/5/16**n"},
)

entry(
    "binary.pi",
    "pi starts 11.0010 0100 0011 1111 in binary",
    EXERCISE,
    Claim("floor(pi*2**16) == 0b11_0010_0100_0011_1111"),
    idea="A rigorous enclosure of pi settles the first sixteen places.",
    near_miss={"holds": "floor(pi*2**16) == 0b11_0010_0100_0100_0000"},
)

entry(
    "binary.quarters",
    "1/4 + 1/16 + 1/64 + ... is 1/3",
    CALCULATOR,
    Claim("sum(1/4**k for k in range(1, n + 1)) == 1/3 - 1/3/4**n", forall={"n": "nat"}),
    idea="Induction on n; the shortfall tends to 0. Where our transcription has the exponent 1/4 + 1/4, the second "
    "term is 1/16.",
    near_miss={"holds": "sum(1/4**k for k in range(1, n + 1)) == 1/3 - 1/3/2**n"},
)

shown = Sequence("shown", index="n", initial={0: 1}, rule="sqrt(sqrt(2*shown(n - 1)))")
closer = Claim(
    "1 <= y and y**3 <= 2 and 2*(2 - y**3) <= 2 - x**3",
    forall={"x": "real", "y": "real"},
    assume="1 <= x and x**3 <= 2 and y >= 0 and y**4 == 2*x",
    name="one round of keys halves the error",
)
entry(
    "binary.cube-root",
    "Repeating the keys 'times 2, root, root' tends to the cube root of 2",
    CALCULATOR,
    Claim(
        "shown(n) >= 1 and 0 <= 2 - shown(n)**3 <= 1/2**n",
        forall={"n": "nat"},
        using=[shown],
        hints=[Induction("n", at=[{"n": "n - 1"}]), Instance(closer, x="shown(n - 1)", y="shown(n)")],
    ),
    idea="These are the paper's nested fourth roots, and each round at least halves the error in the cube. The keys "
    "are garbled in our transcription; this sequence is the one that its formula gives.",
    near_miss={"holds": "0 <= 2 - shown(n)**3 <= 1/4**n"},
)

# 2**(m/2**n), for the last n binary digits of m: from the last digit up, double for a 1, then take the root.
keyed = Definition("keyed", {"m": "nat", "n": "nat"}, "1 if n == 0 else sqrt(keyed(m, n - 1)*(1 + (m >> n - 1) % 2))")
entry(
    "binary.two-to-the-pi",
    "2**pi is 8.82497..., and sixteen square roots give it as 8.8249",
    CALCULATOR,
    Claim(
        "floor(10**5*2**pi) == 882497 and floor(10**4*2**floor(pi)*keyed(floor(pi*2**16), 16)) == 88249",
        using=[keyed],
    ),
    idea="An exercise with no printed answer. The keys follow the digits of binary.pi from the last; both values are "
    "enclosed rigorously.",
    near_miss={"holds": "floor(10**5*2**floor(pi)*keyed(floor(pi*2**16), 16)) == 882497"},
)
