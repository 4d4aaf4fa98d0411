"""Exercises of the kinds that textbooks set."""

from proofs import Claim, Sequence

F = Sequence("F", initial={0: 0, 1: 1}, rule="F(n-1) + F(n-2)")
T = Sequence("T", initial={0: 0}, rule="2*T(n-1) + 1")
A = Sequence("A", initial={0: 2, 1: 5}, rule="5*A(n-1) - 6*A(n-2)")
B = Sequence("B", initial={0: 1, 1: 1, 2: 1}, rule="B(n-1) + B(n-2) + B(n-3)")
H = Sequence("H", initial={1: 1}, rule="H(n//2) + 1")
R = Sequence("R", initial={0: 1}, rule="R(n-1)/2 + 1")
D = Sequence("D", initial={0: 1, 1: 3}, rule="D(n-1) + 2*D(n-2)")
L = Sequence("L", initial={0: 1}, rule="L(n-1) + n")


def claim(holds, first=0, assume=None, exists=None, **others):
    forall = {"n": "int" if first is None else f"{first}..", **others}
    return Claim(holds, forall=forall, assume=assume, exists=exists, using=[F, T, A, B, H, R, D, L])


TEN = {
    "squares": claim("sum(i**2 for i in range(1, n + 1)) == n*(n + 1)*(2*n + 1)/6", 1),
    "sevens": claim("(7**n - 1) % 6 == 0"),
    "cubes": claim("(n**3 - n) % 6 == 0"),
    "factorial": claim("factorial(n) > 2**n", 4),
    "power": claim("2**n > n**2", assume="n >= 5"),
    "fibonacci": claim("F(n) < 2**n"),
    "basel": claim("sum(1/k**2 for k in range(1, n + 1)) <= 2 - 1/n", 1),
    "bernoulli": claim("(1 + x)**n >= 1 + n*x", assume="x >= -1", x="real"),
    "stamps": claim("n == 3*a + 5*b", 8, exists={"a": "nat", "b": "nat"}),
    "cassini": claim("F(n - 1)*F(n + 1) - F(n)**2 == (-1)**n", 1),
}
MORE = {
    "odd": claim("sum(2*i - 1 for i in range(1, n + 1)) == n**2"),
    "sum of cubes": claim("sum(i**3 for i in range(1, n + 1)) == (n*(n + 1)/2)**2", 1),
    "exact division": claim("sum(i for i in range(1, n + 1)) == n*(n + 1)//2"),
    "moving start": claim("sum(1/i for i in range(n + 1, 2*n + 1)) >= 1/2", 1),
    "telescope": claim("sum(1/(i*(i + 1)) for i in range(1, n + 1)) == n/(n + 1)", 1),
    "odd telescope": claim("sum(1/((2*i - 1)*(2*i + 1)) for i in range(1, n + 1)) == n/(2*n + 1)", 1),
    "geometric": claim("sum(x**i for i in range(n)) == (x**n - 1)/(x - 1)", assume="x != 1", x="real"),
    "weighted": claim("sum(i*2**i for i in range(1, n + 1)) == (n - 1)*2**(n + 1) + 2", 1),
    "halves": claim("sum(i/2**i for i in range(1, n + 1)) == 2 - (n + 2)/2**n", 1),
    "factorials": claim("sum(i*factorial(i) for i in range(1, n + 1)) == factorial(n + 1) - 1", 1),
    "alternating": claim("sum((-1)**i*i**2 for i in range(1, n + 1)) == (-1)**n*n*(n + 1)/2", 1),
    "product": claim("prod(1 - 1/i**2 for i in range(2, n + 1)) == (n + 1)/(2*n)", 2),
    "sum of F": claim("sum(F(i) for i in range(n + 1)) == F(n + 2) - 1"),
    "squares of F": claim("sum(F(i)**2 for i in range(n + 1)) == F(n)*F(n + 1)"),
    "odd F": claim("sum(F(2*i - 1) for i in range(1, n + 1)) == F(2*n)", 1),
    "hanoi": claim("T(n) == 2**n - 1"),
    "two roots": claim("A(n) == 2**n + 3**n"),
    "regions": claim("L(n) == (n**2 + n + 2)/2"),
    "three back": claim("B(n) <= 2**n"),
    "halving": claim("H(n) <= n", 1),
    "bounded": claim("1 <= R(n) < 2"),
    "always odd": claim("D(n) % 2 == 1"),
    "even F": claim("F(3*n) % 2 == 0"),
    "nine": claim("(4**n + 15*n - 1) % 9 == 0"),
    "133": claim("(11**(n + 2) + 12**(2*n + 1)) % 133 == 0"),
    "eight": claim("(3**(2*n) - 1) % 8 == 0", 1),
    "two bases": claim("(8**n - 3**n) % 5 == 0"),
    "fifth powers": claim("(n**5 - n) % 30 == 0"),
    "three cubes": claim("(n**3 + (n + 1)**3 + (n + 2)**3) % 9 == 0"),
    "linear": claim("2**n > n"),
    "cubic": claim("2**n > n**3", 10),
    "threes": claim("factorial(n) > 3**n", 7),
    "square": claim("factorial(n) > n**2", 4),
    "three halves": claim("F(n) >= (3/2)**(n - 2)", 1),
    "falling": claim("(1 - x)**n >= 1 - n*x", assume="0 <= x <= 1", x="real"),
    "four and seven": claim("n == 4*a + 7*b", 18, exists={"a": "nat", "b": "nat"}),
    "quotient": claim("n**3 + 2*n == 3*q", exists={"q": "nat"}),
    "square remainders": claim("n**2 % 4 in (0, 1)", None),
    "means": claim("(n + x)**2 >= 4*n*x", x="real"),
    "identity": claim("(n + 1)**3 - n**3 == 3*n*(n + 1) + 1"),
}
