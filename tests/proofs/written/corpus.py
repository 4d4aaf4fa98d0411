"""Proofs that are right, of every kind that the notation has."""

from proofs import Claim, Game, Move, Puzzle, Sequence

F = Sequence("F", index="n", initial={0: 0, 1: 1}, rule="F(n-1) + F(n-2)")
T = Sequence("T", index="n", initial={0: 0}, rule="2*T(n-1) + 1")
A = Sequence("a", index="n", initial={0: 0, 1: 1}, rule="5*a(n-1) - 6*a(n-2)")
H = Sequence("h", index="n", initial={1: 0}, rule="h(n // 2) + 1")
P = Sequence("p", index="n", initial={0: 1}, rule="n*p(n-1)")


def of(holds, low=0, **more):
    return Claim(holds, forall={"n": f"{low}..", **more.pop("forall", {})}, **more)


def taking(when, **more):
    return Game(position="n", moves=[Move(name="remove", choose="k", when=when, to="n - k")], **more)


TWO_HEAPS = Game(
    position=["a", "b"],
    moves=[
        Move(name="first", choose="k", when="1 <= k <= a", to=["a - k", "b"]),
        Move(name="second", choose="k", when="1 <= k <= b", to=["a", "b - k"]),
    ],
)
THREE_HEAPS = Game(
    position=["a", "b", "c"],
    moves=[
        Move(name="first", choose="k", when="0 <= k < a", to=["k", "b", "c"]),
        Move(name="second", choose="k", when="0 <= k < b", to=["a", "k", "c"]),
        Move(name="third", choose="k", when="0 <= k < c", to=["a", "b", "k"]),
    ],
)
NAMED = Game(
    position="n", moves=[Move(name="one", when="n >= 1", to="n - 1"), Move(name="two", when="n >= 2", to="n - 2")]
)
RESTING = Game(
    position="n",
    moves=[
        Move(name="remove", choose="k", when="1 <= k <= min(2, n)", to="n - k"),
        Move(name="rest", when="n == 6", to="n"),
    ],
    draws=True,
)
CHAMELEONS = Puzzle(
    state=["r", "g", "b"],
    start=["4", "5", "9"],
    moves=[
        Move(name="blue", when="r >= 1 and g >= 1", to=["r - 1", "g - 1", "b + 2"]),
        Move(name="green", when="r >= 1 and b >= 1", to=["r - 1", "g + 2", "b - 1"]),
        Move(name="red", when="g >= 1 and b >= 1", to=["r + 2", "g - 1", "b - 1"]),
    ],
)
JUMPS = Puzzle(state=["x"], start=["3"], moves=[Move(name="jump", choose="j", when="1 <= j <= 5", to=["x + 4*j"])])

Y = Sequence("y", index="n", initial={0: 1}, rule="y(n-1)/(1 + 2*y(n-1))")

RIGHT = {
    "ends-in-another-form": (
        of("sum(3*i for i in range(n + 1)) == (3*n*n + 3*n)/2"),
        """Base n = 0.
        Step. Let k >= 0. Assume the claim for k.
        sum(i=0..k+1) 3i = (3k^2 + 3k)/2 + 3(k+1)   [IH]
          = 3(k+1)(k+2)/2""",
    ),
    "binomials": (
        of("sum(binomial(i, 3) for i in range(3, n + 1)) == binomial(n + 1, 4)", 3),
        """Base n = 3.
        Step. Let k >= 3. Assume sum(i=3..k) C(i, 3) = C(k+1, 4).
        sum(i=3..k+1) C(i, 3) = C(k+1, 4) + C(k+1, 3)   [IH]
          = C(k+2, 4)""",
    ),
    "both-ends-move": (
        of("sum(1/i for i in range(n + 1, 2*n + 1)) >= 1/2", 1),
        """Base n = 1.
        Step. Let k >= 1. Assume sum(i=k+1..2k) 1/i >= 1/2.
        sum(i=k+2..2k+2) 1/i = sum(i=k+1..2k) 1/i - 1/(k+1) + 1/(2k+1) + 1/(2k+2)
          > sum(i=k+1..2k) 1/i
          >= 1/2   [IH]""",
    ),
    "divides-by-a-term": (
        of("y(n) == 1/(2*n + 1)", using=[Y]),
        """Base n = 0.
        Step. Let k >= 0. Assume y(k) = 1/(2k+1).
        y(k+1) = y(k)/(1 + 2y(k)) = (1/(2k+1))/(1 + 2/(2k+1)) = 1/(2k+3)""",
    ),
    "odd-part": (
        of("n == 2**a*(2*b + 1)", 1, exists={"a": "nat", "b": "nat"}),
        """Step. Let n >= 1. Assume the claim for all m with 1 <= m < n.
        If n is odd, write n = 2j + 1. Take a = 0, b = j.
        If n is even, write n = 2j. Write j = 2^c (2d + 1) with c, d >= 0.
          Take a = c + 1, b = d: 2^(c+1)(2d+1) = 2j = n.""",
    ),
    "triangular": (
        of("sum(i for i in range(1, n + 1)) == n*(n + 1)/2", 1),
        """Induction on n.
        Base n = 1: 1 = 1*2/2.
        Step. Let k >= 1. Assume sum(j=1..k) j = k(k+1)/2.
        sum(j=1..k+1) j = sum(j=1..k) j + (k+1)
          = k(k+1)/2 + (k+1)   [by the hypothesis]
          = (k+1)(k+2)/2
        So the claim holds for all n. QED""",
    ),
    "cubes": (
        of("sum(i*i*i for i in range(1, n + 1)) == (n*(n + 1)/2)**2", 1),
        """Base case: n = 1
        Inductive step: assume the claim for n = k, where k >= 1.
        sum(i=1..k+1) i^3 = k^2(k+1)^2/4 + (k+1)^3   [IH]
          = (k+1)^2 [k^2 + 4(k+1)]/4
          = (k+1)^2(k+2)^2/4""",
    ),
    "geometric": (
        of("sum(3**i for i in range(n + 1)) == (3**(n + 1) - 1)/2"),
        """Base n = 0: 1 = (3 - 1)/2.
        Step. Let n >= 1. Assume sum(i=0..n-1) 3^i = (3^n - 1)/2.
        sum(i=0..n) 3^i = (3^n - 1)/2 + 3^n   [IH]
          = (3*3^n - 1)/2 = (3^(n+1) - 1)/2""",
    ),
    "telescoping": (
        of("sum(1/(i*(i + 1)) for i in range(1, n + 1)) == n/(n + 1)", 1),
        """Base n = 1: 1/(1*2) = 1/2.
        Step. Let k >= 1. Assume sum(i=1..k) 1/(i(i+1)) = k/(k+1).
        sum(i=1..k+1) 1/(i(i+1)) = k/(k+1) + 1/((k+1)(k+2))   [IH]
          = (k^2 + 2k + 1)/((k+1)(k+2))
          = (k+1)/(k+2)""",
    ),
    "factorial-sum": (
        of("sum(i*factorial(i) for i in range(1, n + 1)) == factorial(n + 1) - 1", 1),
        """Base n = 1: 1*1! = 2! - 1.
        Step. Let k >= 1. Assume sum(i=1..k) i*i! = (k+1)! - 1.
        sum(i=1..k+1) i*i! = (k+1)! - 1 + (k+1)(k+1)!   [IH]
          = (k+2)(k+1)! - 1
          = (k+2)! - 1""",
    ),
    "product": (
        of("prod(1 - 1/i**2 for i in range(2, n + 1)) == (n + 1)/(2*n)", 2),
        """Base n = 2: 1 - 1/4 = 3/4.
        Step. Let k >= 2. Assume prod(i=2..k) (1 - 1/i^2) = (k+1)/(2k).
        prod(i=2..k+1) (1 - 1/i^2) = ((k+1)/(2k)) * (1 - 1/(k+1)^2)   [IH]
          = (k+2)/(2(k+1))""",
    ),
    "hanoi": (
        of("T(n) == 2**n - 1", using=[T]),
        """Base n = 0: T(0) = 0 = 2^0 - 1.
        Step. Let k >= 0. Assume T(k) = 2^k - 1.
        T(k+1) = 2T(k) + 1 = 2(2^k - 1) + 1   [IH]
          = 2^(k+1) - 1""",
    ),
    "factorial-recurrence": (
        of("p(n) == factorial(n)", using=[P]),
        """Base n = 0.
        Step. Let k >= 0. Assume p(k) = k!.
        p(k+1) = (k+1)k!   [IH]
          = (k+1)!""",
    ),
    "two-step": (
        of("a(n) == 3**n - 2**n", using=[A]),
        """Base n = 0, 1.
        Step. Let k >= 1. Assume a(k) = 3^k - 2^k and a(k-1) = 3^(k-1) - 2^(k-1).
        a(k+1) = 5a(k) - 6a(k-1)
          = 5(3^k - 2^k) - 6(3^(k-1) - 2^(k-1))   [IH]
          = 3*3^k - 2*2^k
          = 3^(k+1) - 2^(k+1)""",
    ),
    "fibonacci-bound": (
        of("F(n) < 2**n", using=[F]),
        """Strong induction on n.
        Base n = 0: F(0) = 0 < 1.
        Base n = 1: F(1) = 1 < 2.
        Step. Let n >= 2. Assume the claim for all m with 0 <= m < n.
        F(n) = F(n-1) + F(n-2)
          < 2^(n-1) + 2^(n-2)   [IH]
          < 2^n""",
    ),
    "cassini": (
        of("F(n + 1)*F(n - 1) - F(n)**2 == (-1)**n", 1, using=[F]),
        """Base n = 1: F(2)F(0) - F(1)^2 = -1.
        Step. Let k >= 1. Assume F_{k+1}F_{k-1} - F_k^2 = (-1)^k.
        F(k+2)F(k) - F(k+1)^2 = (F(k+1) + F(k))F(k) - F(k+1)^2
          = F(k)^2 - F(k+1)(F(k+1) - F(k))
          = F(k)^2 - F(k+1)F(k-1)
          = -(-1)^k   [IH]
          = (-1)^(k+1)""",
    ),
    "fibonacci-sum": (
        of("sum(F(i) for i in range(n + 1)) == F(n + 2) - 1", using=[F]),
        """Base n = 0.
        Step. Let k >= 0. Assume sum(i=0..k) F(i) = F(k+2) - 1.
        sum(i=0..k+1) F(i) = F(k+2) - 1 + F(k+1)   [IH]
          = F(k+3) - 1""",
    ),
    "halving": (
        of("h(n) < n", 1, using=[H]),
        """Base n = 1.
        Step. Let n >= 2. Assume h(m) < m for all m with 1 <= m < n.
        h(n) = h(n // 2) + 1
          < n // 2 + 1   [IH]
          <= n""",
    ),
    "factorial-bound": (
        of("factorial(n) > 2**n", 4),
        """Base n = 4: 4! = 24 > 16 = 2^4.
        Step. Let k >= 4. Assume k! > 2^k.
        (k+1)! = (k+1)k!
          > (k+1)2^k   [IH]
          > 2*2^k = 2^(k+1)""",
    ),
    "bernoulli": (
        of("(1 + x)**n >= 1 + n*x", forall={"x": "real"}, assume="x >= -1"),
        """Base n = 0: (1+x)^0 = 1 >= 1 + 0*x.
        Step. Let k >= 0. Assume (1+x)^k >= 1 + kx.
        (1+x)^(k+1) >= (1+x)(1 + kx)   [IH, since 1 + x >= 0]
          = 1 + (k+1)x + kx^2
          >= 1 + (k+1)x""",
    ),
    "reciprocal-squares": (
        of("sum(1/i**2 for i in range(1, n + 1)) <= 2 - 1/n", 1),
        """Base n = 1.
        Step. Let k >= 1. Assume the claim for k.
        sum(i=1..k+1) 1/i^2 <= 2 - 1/k + 1/(k+1)^2   [IH]
          <= 2 - 1/k + 1/(k(k+1))
          = 2 - 1/(k+1)""",
    ),
    "stronger": (
        of("sum(1/2**i for i in range(1, n + 1)) < 1", 1),
        """Base n = 1.
        Step. Let k >= 1. Assume sum(i=1..k) 1/2^i = 1 - 1/2^k.
        sum(i=1..k+1) 1/2^i = 1 - 1/2^k + 1/2^(k+1)   [IH]
          = 1 - 1/2^(k+1)""",
    ),
    "backwards": (
        of("2**n > n**2", 5),
        """Base n = 5: 2^5 = 32 > 25.
        Step. Let k >= 5. Assume 2^k > k^2.
        Suffices: 2k^2 >= (k+1)^2.
        2k^2 - (k+1)^2 = k(k-2) - 1 >= 0""",
    ),
    "cube-less-itself": (
        of("(n**3 - n) % 6 == 0"),
        """Base n = 0.
        Step. Let k >= 0. Assume k^3 - k = 6m for some integer m.
        Write k(k+1) = 2j.
        (k+1)^3 - (k+1) = (k^3 - k) + 3k(k+1) = 6m + 6j
        So 6 | (k+1)^3 - (k+1).""",
    ),
    "congruence": (
        of("(3**(2*n) - 1) % 8 == 0"),
        """Base n = 0.
        Step. Let k >= 0. Assume 3^(2k) ≡ 1 (mod 8).
        3^(2k+2) = 9*3^(2k) ≡ 9 ≡ 1 (mod 8)   [IH]""",
    ),
    "two-powers": (
        of("(8**n - 3**n) % 5 == 0"),
        """Base n = 0: 8^0 - 3^0 = 0.
        Step. Let k >= 0. Assume 8^k - 3^k is divisible by 5.
        Write 8^k - 3^k = 5m.
        8^(k+1) - 3^(k+1) = 8(8^k - 3^k) + 5*3^k = 5(8m + 3^k)""",
    ),
    "symbolic-divisor": (
        of("(x**n - 1) % (x - 1) == 0", forall={"x": "2.."}),
        """Induction on n.
        Base n = 0.
        Step. Let k >= 0. Assume x - 1 divides x^k - 1.
        Write x^k - 1 = (x-1)m.
        x^(k+1) - 1 = x(x^k - 1) + (x - 1) = x(x-1)m + (x-1) = (x-1)(xm + 1)
        So x - 1 divides x^(k+1) - 1.""",
    ),
    "coins": (
        of("n == 4*p + 5*q", 12, exists={"p": "nat", "q": "nat"}),
        """Base n = 12: take p = 3, q = 0.
        Step. Let k >= 12. Assume k = 4a + 5b with a, b >= 0.
        Case a >= 1: take p = a - 1, q = b + 1.
        Case a = 0: b >= 3, so take p = 4, q = b - 3.""",
    ),
    "coins-by-threes": (
        of("n == 3*p + 7*q", 12, exists={"p": "nat", "q": "nat"}),
        """Base n = 12: take p = 4, q = 0.
        Base n = 13: take p = 2, q = 1.
        Base n = 14: take p = 0, q = 2.
        Step. Let k >= 12. Assume the claim for k. Show the claim for k + 3.
        Write k = 3a + 7b with a, b >= 0.
        Take p = a + 1, q = b: 3(a+1) + 7b = k + 3.""",
    ),
    "two-squares": (
        Claim("a**2 + b**2 >= 2*a*b", forall={"a": "real", "b": "real"}),
        "a^2 + b^2 - 2ab = (a - b)^2 >= 0",
    ),
    "reciprocal": (
        Claim("x + 1/x >= 2", forall={"x": "real"}, assume="x > 0"),
        """Let x > 0.
        (x - 1)^2 >= 0
        So x^2 + 1 >= 2x.
        So x + 1/x >= 2.""",
    ),
    "odd-squares": (
        Claim("n**2 % 8 == 1", forall={"n": "int"}, assume="n % 2 == 1"),
        """Write n = 2m + 1.
        Write m(m+1) = 2j.
        n^2 = 4m(m+1) + 1 = 8j + 1""",
    ),
    "cases-then-more": (
        of("(3*n*(n + 1) + 12) % 6 == 0"),
        """Case n is even: 2 divides n(n+1).
        Case n is odd: 2 divides n + 1, so 2 divides n(n+1).
        So 6 divides 3n(n+1) + 12.""",
    ),
    "cases-with-names": (
        Claim("n**2 % 4 in (0, 1)", forall={"n": "int"}),
        """Case n = 2m: n^2 = 4m^2.
        Case n = 2m + 1: n^2 = 4(m^2 + m) + 1.""",
    ),
    "one-three-four": (
        Claim(game=taking("k in (1, 3, 4) and k <= n"), losing="n % 7 in (0, 2)"),
        """Call n cold if n mod 7 is 0 or 2.
        From cold:
          Case n mod 7 = 0: (n - k) mod 7 is 6, 4 or 3.
          Otherwise: (n - k) mod 7 is 1, 6 or 5.
        From hot:
          Case n mod 7 is 1, 3 or 4: take k = n mod 7.
          Case n mod 7 is 5 or 6: take k = (n mod 7) - 2.
        Play ends: n decreases.""",
    ),
    "misere": (
        Claim(game=taking("1 <= k <= min(3, n)", play="misere"), losing="n % 4 == 1"),
        """Call n cold if n mod 4 = 1.
        From cold: n - k is hot.
        From hot: take k = (n - 1) mod 4.
        Play ends: n decreases.""",
    ),
    "any-limit": (
        Claim(game=taking("1 <= k <= min(m, n)", parameters="m"), assume="m >= 1", losing="n % (m + 1) == 0"),
        """Call n cold if m + 1 divides n.
        From cold: (n - k) mod (m+1) = m + 1 - k > 0.
        From hot: take k = n mod (m+1).
        Play ends: n decreases.""",
    ),
    "named-moves": (
        Claim(game=NAMED, losing="n % 3 == 0"),
        """Call n cold if n is a multiple of 3.
        From cold:
          Move one: (n - 1) mod 3 = 2.
          Move two: (n - 2) mod 3 = 1.
        From hot:
          Case n mod 3 = 1: take one.
          Case n mod 3 = 2: move to n - 2.
        Play ends: n decreases.""",
    ),
    "two-heaps": (
        Claim(game=TWO_HEAPS, losing="a == b"),
        """Call (a, b) cold if a = b.
        From cold:
          Move first: a - k < b.
          Move second: a > b - k.
        From hot:
          Case a > b: take first with k = a - b.
          Case a < b: move to (a, a).
        Play ends: a + b decreases.""",
    ),
    "bouton": (
        Claim(game=THREE_HEAPS, losing="a ^ b ^ c == 0"),
        """Call (a, b, c) cold if a xor b xor c = 0.
        From cold:
          Move first: k xor b xor c != 0.
          Move second: a xor k xor c != 0.
          Move third: a xor b xor k != 0.
        From hot:
          Write s = a xor b xor c.
          Case a xor s < a: Move first: take k = a xor s.
          Case b xor s < b: Move second: take k = b xor s.
          Case c xor s < c: Move third: take k = c xor s.
        Play ends: a + b + c decreases.""",
    ),
    "labels": (
        Claim(game=taking("1 <= k <= min(2, n)"), grundy="n % 3"),
        """Label n with n mod 3.
        Changes: (n - k) mod 3 != n mod 3.
        Reaches v: take k = (n mod 3) - v.
        Play ends: n decreases.""",
    ),
    "some-positions": (
        Claim(game=taking("1 <= k <= min(2, n)"), assume="n % 6 == 3", holds="losing"),
        """Call n cold if n mod 3 = 0.
        From cold: (n - k) mod 3 is 2 or 1.
        From hot: take n mod 3.
        Play ends: n decreases.""",
    ),
    "draws": (
        Claim(game=RESTING, drawn="n >= 6"),
        """Call n cold if n is 0 or 3. Call n drawn if n >= 6.
        From cold: Move remove: n - k is hot.
        From hot: take remove with k = n mod 3.
        From drawn:
          Move remove: n - k >= 4.
          Move rest: n is drawn.
        Stay drawn:
          Case n = 6: take rest.
          Otherwise: take remove with k = 1.
        Play ends: n decreases.""",
    ),
    "chameleons": (
        Claim(game=CHAMELEONS, unreachable="r == 0 and g == 0"),
        """Invariant: (r - g) mod 3 = 2.
        Start: (4 - 5) mod 3 = 2.
        Move blue: (r - 1) - (g - 1) = r - g.
        Move green: (r - 1) - (g + 2) = r - g - 3.
        Move red: (r + 2) - (g - 1) ≡ r - g (mod 3).
        End: (0 - 0) mod 3 = 0.""",
    ),
    "jumps": (
        Claim(game=JUMPS, holds="x % 2 == 1"),
        """Invariant: x mod 4 = 3.
        Start: 3 mod 4 = 3.
        Move jump: (x + 4j) mod 4 = x mod 4.
        End: x is odd.""",
    ),
}
