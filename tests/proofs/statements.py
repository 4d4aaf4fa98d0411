"""Statements, one to a line: `domains | assumption | claim`, and after `=>` where a false one first fails."""

from proofs import Claim, Formula, Sequence

DECLARATIONS = [
    Sequence("F", initial={0: 0, 1: 1}, rule="F(n-1) + F(n-2)"),
    Sequence("L", initial={0: 2, 1: 1}, rule="L(n-1) + L(n-2)"),
    Sequence("Tri", initial={0: 0, 1: 0, 2: 1}, rule="Tri(n-1) + Tri(n-2) + Tri(n-3)"),
    Sequence("J", initial={1: 1}, rule="2*J(n//2) + (1 if n % 2 == 1 else -1)"),
    Sequence("A", initial={0: 1}, rule="A(n-1) + 2*B(n-1)"),
    Sequence("B", initial={0: 0}, rule="A(n-1) + B(n-1)"),
    Sequence("Even", initial={0: True}, rule="Odd(n-1)"),
    Sequence("Odd", initial={0: False}, rule="not Even(n)"),
    Sequence("G", initial={0: 1}, rule="q*G(n-1, q) + 1", parameters={"q": "real"}),
    Sequence("C", initial={0: 1}, rule="C(n-1)*(4*n - 2)/(n + 1)"),
    Sequence("R", initial={0: 1, 1: "1/2"}, rule="R(n-1) - R(n-2)"),
    Sequence("S", initial={0: 1, 1: 1}, rule="2*S(n-1) - 5*S(n-2)"),
    Sequence("H", initial={1: 1}, rule="H(n-1)/(1 + H(n-1))"),
    Sequence("N", initial={0: 2}, rule="(N(n-1) + 2/N(n-1))/2"),
    Sequence("M", initial={1: 0}, rule="M(n//2) + M(n - n//2) + n - 1"),
    Sequence("P", initial={0: 0}, rule="P(n//2) + n % 2"),
    Sequence("Q", initial={0: 0}, rule="n - Q(Q(n-1))"),
    Sequence("U", initial={0: 1}, rule="sum(U(k) for k in range(n))"),
    Sequence("V", initial={0: 3}, rule="1/(V(n-1) - 2)  + 1"),
    Sequence("X", initial={0: 0}, rule="X(n-1) ^ n"),
    Sequence("W", initial={0: 0}, rule="mex(W(n - k) for k in (1, 2) if k <= n)"),
    Formula("tri(n)", "n*(n + 1)/2"),
]

TRUE = """
n nat | | sum(k**3 for k in range(n + 1)) == tri(n)**2
n nat | | sum(1/(k*(k + 1)) for k in range(1, n + 1)) == n/(n + 1)
n nat | | sum(k*2**k for k in range(n)) == (n - 2)*2**n + 2
n nat | | sum(k*factorial(k) for k in range(n)) == factorial(n) - 1
n nat | | sum((-1)**k * k**2 for k in range(n + 1)) == (-1)**n * tri(n)
n nat | | sum(k for k in range(2*n) if k % 2 == 1) == n*n
n nat | | sum(sum(1 for j in range(k)) for k in range(n)) == n*(n - 1)/2
n nat | | sum(k // 2 for k in range(n + 1)) == n*n // 4
n nat | | sum(n - k for k in range(n)) == tri(n)
a int, b int | a <= b | sum(k for k in range(a, b)) == (b - a)*(a + b - 1)/2
x real, n nat | x != 1 | sum(x**k for k in range(n)) == (x**n - 1)/(x - 1)
n nat | n >= 1 | prod(1 + 1/k for k in range(1, n + 1)) == n + 1
n nat | n >= 2 | prod(1 - 1/k**2 for k in range(2, n + 1)) == (n + 1)/(2*n)
n nat | | prod(k for k in range(1, n + 1)) == factorial(n)
n nat | n >= 1 | sum(1/k**2 for k in range(1, n + 1)) <= 2 - 1/n
n nat | | sum(binomial(n, k) for k in range(n + 1)) == 2**n
n nat | | sum((-1)**k * binomial(n, k) for k in range(n + 1)) == 0**n
n nat, r nat | | sum(binomial(k, r) for k in range(n)) == binomial(n, r + 1)
n nat | | binomial(n, 2) == n*(n - 1)/2
n nat, k nat | k <= n | binomial(n, k) == binomial(n, n - k)
n nat | n >= 4 | factorial(n) > 2**n
n nat | n >= 10 | 2**n > n**3
n nat | | sum(1/2**k for k in range(n)) < 2
n nat | | 2**2**(n + 1) == (2**2**n)**2
n int | | 2**(n/2 + 1) == 2*2**(n/2)
a nat, b nat | b > 0 | gcd(a, b) == gcd(b, a % b)
a nat, b nat | | sum(a for j in range(a + b)) == a*(a + b)
n nat | | 3**n >= 2*n + 1
n nat | | 4**n == 2**(2*n)
n nat | | 6**n == 2**n * 3**n
n int | | 2**(n + 1) == 2*2**n
m nat, n nat | | 2**(m + n) == 2**m * 2**n
m nat, n nat | m < n | 2**m < 2**n
x real, n nat | x >= -1 | (1 + x)**n >= 1 + n*x
n nat | | (7**n - 1) % 6 == 0
n nat | | (4**n + 15*n - 1) % 9 == 0
n nat | | 2**n % 7 != 0
n int | | (n**3 - n) % 6 == 0
n int | | (n**5 - n) % 30 == 0
a int, b int | | (a*a + b*b) % 4 != 3
n int | | n*(n + 1) // 2 == tri(n)
n int | | floor(n/2) + ceil(n/2) == n
x real | | floor(2*x) == floor(x) + floor(x + 1/2)
x real, y real | x >= 0 and y >= 0 | sqrt(x*y) <= (x + y)/2
x real, y real, z real | | x*x + y*y + z*z >= x*y + y*z + z*x
x real | x*x == 2 | x**4 == 4
x real | x**3 + x == 1 | x > 0
x real | x >= 0 | (x**(1/3))**3 == x
x real | | sin(2*x) == 2*sin(x)*cos(x)
n int | | cos(n*pi) == (-1)**n
n nat | | isqrt(n*n) == n
n nat | | gcd(n, n + 1) == 1
n nat | | popcount(2*n + 1) == popcount(n) + 1
n nat | | popcount(2**n - 1) == n
n nat | | v2(2**n) == n
n nat | | n < 2**bit_length(n)
n nat | | 1 << n == 2**n
a int, b int | | a + b == (a ^ b) + 2*(a & b)
n nat | n < 40 | all((n*n + n + 41) % d != 0 for d in range(2, n*n + n + 41))
n 1..300 | | popcount(n) == n - v2(factorial(n))
| | cos(pi/7) - cos(2*pi/7) + cos(3*pi/7) == 1/2
n nat | | sum(F(k) for k in range(n + 1)) == F(n + 2) - 1
n nat | | sum(F(k)**2 for k in range(n + 1)) == F(n)*F(n + 1)
m nat, n nat | | F(m + n + 1) == F(m + 1)*F(n + 1) + F(m)*F(n)
n nat | | F(2*n) == F(n)*L(n)
n nat | | L(n)**2 - 5*F(n)**2 == 4*(-1)**n
n nat | | (F(n) % 2 == 0) == (n % 3 == 0)
n nat | | F(n) < 2**n
n nat | | F(n) <= F(n + 1)
n nat | n >= 13 | F(n) > n*n
n nat | | gcd(F(n), F(n + 1)) == 1
n nat | | Tri(n) <= 2**n
n nat | n >= 1 | J(n) == 2*(n - 2**(bit_length(n) - 1)) + 1
n nat | | J(2**n) == 1
n nat | | M(2**n) == n*2**n - 2**n + 1
n nat | | A(n)**2 - 2*B(n)**2 == (-1)**n
n nat | | A(n) == ((1 + sqrt(2))**n + (1 - sqrt(2))**n)/2
n nat | | Even(n) == (n % 2 == 0)
n nat, q real | q != 1 | G(n, q) == (q**(n + 1) - 1)/(q - 1)
n nat | | C(n) == binomial(2*n, n)/(n + 1)
n nat | | R(n) == cos(n*pi/3)
n nat | | R(n + 6) == R(n)
n nat | | S(n) == sqrt(5)**n * cos(n*atan2(2, 1))
n nat | n >= 1 | H(n) == 1/n
n nat | | N(n) > 0 and N(n)**2 > 2
n nat | | P(n) == popcount(n)
n nat | | 0 <= Q(n) <= n
n nat | n >= 1 | U(n) == 2**(n - 1)
n nat | | X(4*n + 3) == 0
n nat | | W(n) == n % 3
n nat | | (n > 0) in range(2) and [n][-5:] == [n]
"""

FALSE = """
n nat | | n*n < 10**30 => 1000000000000000
a int, b int | | a - b != -1000 => 0 1000
a int, b int | a*b > 0 | 3*a + 5*b != -70001 => -2 -13999
n int | | abs(n) != 123456789 => 123456789
n nat | | 2**n < 10**100 => 333
n nat | n != 10**6 + 1 | sum(1 for k in range(n)) != 0 => 0
n nat | | F(n) != 832040 => 30
n nat | | V(n) > 0 => 2
n nat | | J(n) >= 1 => 0
n nat | | n ^ 2 == n*n => 0
n nat | | n ^ 2**70 > n => 1180591620717411303424
n nat | | sum(binomial(n, k)*factorial(n - k) for k in range(n + 1)) == factorial(n) => 1
n nat | | binomial(2*n, n) == 2*binomial(2*n - 1, n) => 0
n nat | | factorial(n) == n*factorial(n - 1) => 0
a int, b int | b != 0 | a % b >= 0 => 1 -2
x real | | 0*(1/x) == 0 => 0
x real | | x*x != 2 => sqrt(2)
x real | | 1000*x != 1 => 1/1000
x real | 1/x > 5 | x > 0 => 0
| | floor(cos(1/10**100)) == 1 =>
| | any(k < 0 for k in 𝑛𝑎𝑡) =>
pi real | | π > 3 => 0
| | 0.1 + 0.2 != 0.3 =>
"""


def read(line):
    """The claim, and the values of its counterexample."""
    line, _, where = line.partition("=>")
    domains, assume, holds = (part.strip() for part in line.split("|", 2))
    forall = dict(part.split() for part in domains.split(",") if part)
    return Claim(holds, forall=forall, assume=assume or None, using=DECLARATIONS), where.split()
