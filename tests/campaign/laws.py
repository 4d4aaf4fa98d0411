"""Patterns of statements. Most are true; the others are what people and engines believe, and fail somewhere.

A pattern is `claim` or `assumption => claim`. A, B and C stand for integer terms, X and Y for real ones, P and Q for
conditions, U and V for lists, S and W for sets, K and M for small positive numbers, and Z for a nonzero one of either
sign. Nothing here says which patterns are true: brute force finds that out.
"""

ARITHMETIC = """
A // Z * Z + A % Z == A; B != 0 => A // B * B + A % B == A; (A + Z*B) % Z == A % Z; (A + Z*B) // Z == A // Z + B
A // K // M == A // (K*M); A // Z // K == A // (Z*K); A // K // Z == A // (K*Z); A % (K*Z) % Z == A % Z
A % K % Z == A % Z; -(A // Z) == -A // Z; -A // -Z == A // Z; A % -Z == -(-A % Z); 0 <= A % Z < abs(Z)
abs(A % Z) < abs(Z); B != 0 => A % B * B >= 0; B != 0 => A % B >= 0; B > 0 => 0 <= A % B < B; A // Z == floor(A / Z)
-(-A // Z) == ceil(A / Z); (A + Z - 1) // Z == ceil(A / Z); (A + K - 1) // K == ceil(A / K); A // 2 + (A + 1) // 2 == A
(A % Z + B % Z) % Z == (A + B) % Z; (K * (A % M)) % M == K*A % M; (2 * (A % 3)) % 5 == 2*A % 3
K*A % (K*Z) == K * (A % Z); A <= B => A // K <= B // K; A <= B => A // Z <= B // Z; A // K + B // K <= (A + B) // K
A // K <= A; A / K == A // K; min(A, B) + max(A, B) == A + B; abs(A - B) == max(A, B) - min(A, B)
abs(A + B) <= abs(A) + abs(B); Z * max(A, B) == max(Z*A, Z*B); max(A, B) // K == max(A // K, B // K)
-min(A, B, C) == max(-A, -B, -C); (A + B) * (A - B) == A**2 - B**2; (A + K)**2 == A*A + 2*K*A + K*K
A * (A + 1) % 2 == 0; A*A % 4 < 2; A*A >= A; (A**3 - A) % 6 == 0; A*A + B*B >= 2*A*B; A * B / B == A
B != 0 => A * B // B == A; A % A == 0; 0 * (K // A) == 0; (A if P else B) + (B if P else A) == A + B; (P) + (not P) == 1
(P and Q) == (not (not P or not Q)); implies(P, Q) == implies(not Q, not P); (P ^ Q) == (P != Q); (P or Q) == (Q or P)
(P & Q) == (P and Q); P or not P; (A in (B, C)) == (A == B or A == C); (A in range(B, C)) == (B <= A < C)
(A < B < C) == (A < B and B < C); A < B => A + 1 <= B; K*A != K*B + 1; mex(A, B) <= 2; mex(A, B) != A; A % K in range(K)
(-1)**A * (-1)**A == 1
"""

DIGITS = """
A + B == (A ^ B) + 2 * (A & B); A | B == (A ^ B) + (A & B); A ^ B ^ A == B; ~A == -A - 1; ~(A & B) == ~A | ~B
A & (B | C) == A & B | A & C; A & (B ^ C) == A & B ^ A & C; A >> K == A // 2**K; A << K == A * 2**K
A & (2**K - 1) == A % 2**K; A >> K << K == A - A % 2**K; A << K >> K == A; (A ^ B) >> K == A >> K ^ B >> K
A ^ B <= A + B; A & B <= A; A | B >= A; (A ^ B < 0) == ((A < 0) != (B < 0)); A - B == (A ^ B) - 2 * (~A & B)
-A >> K == -(A >> K); A >> K <= A; A >> B == A // 2**B; B >= 0 => A << B == A * 2**B; A & -A <= abs(A); A ^ 256 != A
A & 2**64 == 0; A ^ 1 == A + 1 - 2 * (A % 2); 4*A ^ (4*A + 1) ^ (4*A + 2) ^ (4*A + 3) == 0; A ^ 2**31 > A
A >= 0 and B >= 0 => abs(A - B) <= A ^ B <= A + B; (A ^ B) % 2 == (A + B) % 2; (A ^ B) % 3 == (A + B) % 3
A & (A - 1) <= A; (A & B) + (A | B) == A + B; (A + B) >> 1 == (A & B) + ((A ^ B) >> 1); A & 0xffffffff == A
"""

FUNCTIONS = """
gcd(A, B) == gcd(B, A); gcd(A, 0) == A; gcd(A, 0) == abs(A); gcd(A, A + 1) == 1; gcd(A + Z*B, B) == gcd(A, B)
gcd(A, B) > 0; A != 0 => A % gcd(A, B) == 0; gcd(A, Z) <= abs(Z); gcd(A, B) <= A; isqrt(A*A) == A; isqrt(A*A) == abs(A)
A >= 0 => isqrt(A)**2 <= A < (isqrt(A) + 1)**2; isqrt(A) <= A; A >= 0 => popcount(2*A + 1) == popcount(A) + 1
popcount(2*A) == popcount(A); A >= 0 => popcount(A) <= A; abs(A) < 2**bit_length(A); bit_length(-A) == bit_length(A)
bit_length(2*A) == bit_length(A) + 1; A != 0 => bit_length(2*A) == bit_length(A) + 1; v2(2*A + 1) == 0
bit_length(A // 2) == max(bit_length(A) - 1, 0); bit_length(2*A + 1) == bit_length(A) + 1; v2(2*A) == v2(A) + 1
A != 0 => v2(2*A) == v2(A) + 1; A != 0 => A % 2**v2(A) == 0; A >= 0 => factorial(A + 1) == (A + 1) * factorial(A)
factorial(A) == A * factorial(A - 1); factorial(A) >= A; binomial(A, 2) == A * (A - 1) / 2; binomial(A, 1) == A
binomial(A + 1, B + 1) == binomial(A, B) + binomial(A, B + 1); binomial(A, B) == binomial(A, A - B); binomial(A, A) == 1
0 <= B <= A => binomial(A, B) == binomial(A, A - B); B > A => binomial(A, B) == 0; binomial(A, B) >= 0
B * binomial(A, B) == A * binomial(A - 1, B - 1); binomial(2*A, A) == 2 * binomial(2*A - 1, A); 0**A == 0; A**0 == 1
Z**(A + 1) == Z * Z**A; Z**(A + B) == Z**A * Z**B; (K*M)**A == K**A * M**A; 2**A > A; 2**A >= 1; 2**A % 2 == 0; Z**A > 0
A >= 0 => K**A >= 1; A**(B + 1) == A * A**B; A < B => 2**A < 2**B; A >= 0 => ((K + 1)**A - 1) % K == 0
2**A // 2 == 2**(A - 1); (Z**A)**2 == Z**(2*A); (-K)**A == (-1)**A * K**A; A >= 0 => 3**A >= 2*A + 1
2 * 2**(A - 1) != 1; (Z**2)**(A / 2) == Z**A
"""

REALS = """
X*X >= 0; X*X > 0; X*X >= X; X*X + Y*Y >= 2*X*Y; (X + Y)**2 == X*X + 2*X*Y + Y*Y; X / X == 1; X != 0 => X / X == 1
X > 0 => X + 1/X >= 2; X != 0 => X + 1/X >= 2; 1/X - 1/X == 0; 0 < X < Y => 1/Y < 1/X; X < Y and X*Y != 0 => 1/Y < 1/X
(X*X - K*K) / (X - K) == X + K; X != K => (X*X - K*K) / (X - K) == X + K; X*Y != 0 => 1/X + 1/Y == (X + Y) / (X*Y)
floor(X) <= X < floor(X) + 1; ceil(X) == -floor(-X); ceil(X) == floor(X) + 1; floor(X + A) == floor(X) + A
floor(2*X) == floor(X) + floor(X + 1/2); floor(X) + floor(Y) <= floor(X + Y); floor(floor(X) / K) == floor(X / K)
floor(floor(X) / Z) == floor(X / Z); floor(K*X) == K * floor(X); X // Z * Z + X % Z == X; 0 <= X % K < K; X % K <= K - 1
X < Y => X + 1 <= Y; X < A => floor(X) < A; X > A => floor(X) > A; K*X != 1; X*X != K; abs(X*Y) == abs(X) * abs(Y)
sqrt(X*X) == X; sqrt(X*X) == abs(X); sqrt(X)**2 == X; X >= 0 => sqrt(X)**2 == X; sqrt(X*Y) == sqrt(X) * sqrt(Y)
X >= 0 => sqrt(K*K*X) == K * sqrt(X); X >= 0 => sqrt(Z*Z*X) == Z * sqrt(X); X >= 0 => sqrt(X) <= X; X**0.5 >= 0
X >= 0 and Y >= 0 => 2 * sqrt(X*Y) <= X + Y; (X*X)**(1/2) == X; (X + sqrt(K)) * (X - sqrt(K)) == X*X - K
X*X == K => X == sqrt(K); X*X == K => X**4 == K*K; X*X == K => abs(X) == sqrt(K); A * sqrt(K) != B; X**-1 * X == 1
sqrt(K) * sqrt(M) * X == sqrt(K*M) * X; floor(A * sqrt(K)) <= A * sqrt(K); A >= 0 => floor(sqrt(A)) == isqrt(A)
A >= 0 => (1 + sqrt(K))**A * (1 - sqrt(K))**A == (1 - K)**A; sqrt(K)**(2*A) == K**A; X**(A + 1) == X * X**A
cos(A*pi) == (-1)**A; sin(A*pi) == 0; sin(A*pi/2)**2 == A % 2; sin(A*pi/6)**2 + cos(A*pi/6)**2 == 1; cos(A*pi/3) != 0
cos((A + 6)*pi/3) == cos(A*pi/3); sin(-A*pi/4) == sin(A*pi/4); cos(A*pi/2) == 2 * cos(A*pi/4)**2 - 1; sin(A*pi/12) < 1
cos(atan2(A, K)) > 0; cos(atan2(A, B)) * sqrt(A*A + B*B) == B; cos(2 * atan2(A, Z)) * (A*A + Z*Z) == Z*Z - A*A
"""

COLLECTIONS = """
len(U + V) == len(U) + len(V); (U + V)[:len(U)] == U; U[:A] + U[A:] == U; A >= 0 => U[:A] + U[A:] == U; U + V == V + U
len(U[1:]) == len(U) - 1; len(U) > 0 => [U[0]] + U[1:] == U; ([A] + U)[0] == A; (U + [A])[-1] == A; U[0] in U
(A in U + V) == (A in U or A in V); A in U => min(U) <= A <= max(U); sum([A] + U) == A + sum(U); sum(U) >= 0
len([k + A for k in U]) == len(U); len(set(U)) == len(U); len(set(U)) <= len(U); max(U + [A]) >= A; len(U[:K]) == K
(S | W) - W <= S; S & W == W & S; len(S | W) == len(S) + len(W); (A in S - W) == (A in S and A not in W)
len({A, B}) == 2; mex(S) not in S; mex(S) <= len(S); mex(S | {A}) >= mex(S); S <= W => mex(S) <= mex(W)
sum(S | {A}) == sum(S) + A; all(k in S for k in range(mex(S))); any(k == A for k in U) == (A in U)
all(k > A for k in U) != any(k <= A for k in U); all(k < B for k in range(A, B)); any(k >= A for k in range(A, B))
any(k % K == 0 for k in range(A, A + K)); all(P for k in range(A)) == P; any(K // k >= 0 for k in range(A, A + 2))
sum(C for k in range(A, B)) == C * (B - A); sum(C for k in range(A, B)) == C * max(B - A, 0)
max(k for k in range(A, B)) == B - 1; mex(k for k in range(A)) == max(A, 0)
"""

# Sums and products, with N for their variable end.
SUMS = """
sum(binomial(N, k) for k in range(N + 1)) == 2**N; sum((-1)**k * binomial(N, k) for k in range(N + 1)) == 0
sum((-1)**k * binomial(N, k) for k in range(N + 1)) == 0**N
sum(k * binomial(N, k) for k in range(N + 1)) == N * 2**(N - 1)
N >= M => sum((-1)**k * k**2 * binomial(N, k) for k in range(N + 1)) == 0
sum(k * factorial(k) for k in range(N)) == factorial(N) - 1
sum(Z**k * binomial(N, k) for k in range(N + 1)) == (Z + 1)**N
sum(binomial(k, K) for k in range(N)) == binomial(N, K + 1); sum(k for k in range(Z, N)) == (N - Z) * (N + Z - 1) / 2
N >= Z => sum(k for k in range(Z, N)) == (N - Z) * (N + Z - 1) / 2
sum(1 for k in range(N) if k % K == 0) == (N + K - 1) // K; sum(k // 2 for k in range(N + 1)) == N*N // 4
sum(sum(Z for j in range(k)) for k in range(N)) == Z * N * (N - 1) / 2
sum(N - k + Z for k in range(N)) == N * (N + 1) / 2 + Z*N; (Z - 1) * sum(Z**k for k in range(N)) == Z**N - 1
prod(Z for k in range(N)) == Z**N; sum(1 / K**k for k in range(N)) < 2
prod(k + K for k in range(N)) * factorial(K - 1) == factorial(N + K - 1); sum(k % K for k in range(N)) <= M*N
sum((-1)**k for k in range(N)) == N % 2; sum(1 / k**2 for k in range(1, N + 1)) <= 2 - 1/N
prod(k - K for k in range(N)) != 0
"""


def patterns(text):
    return [pattern.strip() for line in text.strip().splitlines() for pattern in line.split(";")]
