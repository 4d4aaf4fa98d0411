"""The axioms: all that a step may assume about folds and built-in functions, beyond + * / and comparison."""

import ast
from collections.abc import Sequence
from fractions import Fraction

from .logic import at, both, deny, either, gather, implies, over, plus, share, unit, within
from .terms import FOLDS, TRUE, ZERO, Term, const, element, fresh, leaf, make, rebuild, require, substitute, var

# "name variables": the law. i j k m n are integers and x y z reals; a, s and t have the sort of what is put for them.
# `given(p, q, ...)` says that p implies the rest, and `nil` is the empty s.
_POWER = """given(k == 0, P == 1), given(k == 1, P == B), given(B == 1, P == 1), given(B == 0 < k, P == 0),
    given(B != 0, P != 0), given(B > 0, P > 0), given(B >= 1 <= k, P >= B), given(B >= 2 and k >= 0, P >= k + 1),
    given(0 <= B <= 1 <= k, P <= B), given(abs(B) <= 1 and k >= 0, abs(P) <= 1)"""
_SIGN = "given(k % 2 == 0, P >= 0), given(B == -1, P == 1 - 2*(k % 2))"
_SIEVED = " and ".join(["n >= 2", *[f"(n == {p} or n % {p} != 0)" for p in (2, 3, 5, 7)]])
_ENDS = "given(m == 0, {0}(m, n) == {1}), given(n == 0, {0}(m, n) == {2})"
_LAST = "pow(2, -places({}))"
_FINER = f"min({_LAST.format('x')}, {_LAST.format('y')})"
_LAWS = {
    "ipow n k": f"given(k >= 0, {_POWER})".replace("P", "ipow(n, k)").replace("B", "n"),
    "ipow.parity n k": f"given(k >= 0, {_SIGN})".replace("P", "ipow(n, k)").replace("B", "n"),
    "ipow.step n k": "given(k >= 1, ipow(n, k) == n*ipow(n, k - 1))",
    "ipow.sum n k i": "given(0 <= i <= k, ipow(n, k) == ipow(n, i)*ipow(n, k - i))",
    "ipow.grows n k i": "given(n >= 1 and 0 <= i < k, ipow(n, k) >= n*ipow(n, i))",
    "ipow.real n k": "given(k >= 0, ipow(n, k) == pow(n, k))",
    "pow x k": f"given(x != 0 or k >= 0, {_POWER})".replace("P", "pow(x, k)").replace("B", "x"),
    "pow.parity x k": f"given(x != 0 or k >= 0, {_SIGN})".replace("P", "pow(x, k)").replace("B", "x"),
    "pow.step x k": "given(x != 0 or k >= 1, pow(x, k) == x*pow(x, k - 1))",
    "pow.sum x k i": "given(x != 0 or 0 <= i <= k, pow(x, k) == pow(x, i)*pow(x, k - i))",
    "pow.grows x k i": """given(x > 0 and i < k,
        given(x >= 1, pow(x, k) >= x*pow(x, i)), given(x <= 1, pow(x, k) <= x*pow(x, i)))""",
    "pow.positive x y": "given(x > 0, pow(x, y) > 0), given(x == 0 < y, pow(x, y) == 0)",
    "pow.real_sum x y z": "given(x > 0, pow(x, y) == pow(x, z)*pow(x, y - z))",
    "pow.root x y m n": "given(x > 0 and y*n == m, pow(pow(x, y), n) == pow(x, m))",
    "sqrt x": "given(x >= 0, sqrt(x) >= 0, sqrt(x)*sqrt(x) == x)",
    "isqrt n": "given(n >= 0, isqrt(n) >= 0, isqrt(n)*isqrt(n) <= n < (isqrt(n) + 1)*(isqrt(n) + 1))",
    "factorial n": "given(n >= 0, 1 <= factorial(n) >= n, given(n <= 1, factorial(n) == 1))",
    "factorial.step n": "given(n >= 1, factorial(n) == n*factorial(n - 1))",
    "binomial a k": """given(k < 0, binomial(a, k) == 0), given(k == 0, binomial(a, k) == 1),
        given(k == 1, binomial(a, k) == a)""",
    "binomial.whole n k": """given(n >= 0, given(k > n, binomial(n, k) == 0), given(k == n, binomial(n, k) == 1),
        given(0 <= k <= n, binomial(n, k) >= 1))""",
    "binomial.step a k": "binomial(a, k) == binomial(a - 1, k - 1) + binomial(a - 1, k)",
    "binomial.lower a k": "given(k >= 1, binomial(a, k) == binomial(a, k - 1)*(a - k + 1)/k)",
    "binomial.factorials n k": "given(0 <= k <= n, binomial(n, k) == factorial(n)/(factorial(k)*factorial(n - k)))",
    "gcd m n": """gcd(m, n) == gcd(n, m), given(n == 0, gcd(m, n) == abs(m)), given(m == 0, gcd(m, n) == abs(n)),
        given(m != 0 or n != 0, gcd(m, n) >= 1, m % gcd(m, n) == 0, n % gcd(m, n) == 0),
        given(m != 0, gcd(m, n) <= abs(m)), given(n != 0, gcd(m, n) <= abs(n))""",
    "gcd.step m n": "gcd(n, m - n) == gcd(m, n) == gcd(m, n - m)",
    "gcd.euclid m n": "given(n != 0, gcd(m, n) == gcd(n, m % n))",
    "lcm m n": """lcm(m, n) >= 0, lcm(m, n) == lcm(n, m), lcm(m, n)*gcd(m, n) == abs(m*n),
        (lcm(m, n) == 0) == (m == 0 or n == 0), given(lcm(m, n) != 0, lcm(m, n) % m == 0, lcm(m, n) % n == 0,
        max(abs(m), abs(n)) <= lcm(m, n) <= abs(m*n))""",
    "prime n": f"given(prime(n), {_SIEVED}), given(n < 121 and {_SIEVED}, prime(n))",
    "prime.step n": "prime(n) == (n >= 2 and all(n % j != 0 for j in range(2, n)))",
    "popcount n": "given(n >= 0, 0 <= popcount(n) <= n, (popcount(n) == 0) == (n == 0))",
    "popcount.step n": "given(n >= 0, popcount(n) == n % 2 + popcount(n // 2))",
    "bit_length n": "0 <= bit_length(n) <= abs(n), (bit_length(n) == 0) == (n == 0)",
    "bit_length.step n": """given(n >= 1, bit_length(n) == 1 + bit_length(n // 2)),
        given(n < 0, bit_length(n) == bit_length(-n))""",
    "bit_length.power n k": "given(k >= 0 and ipow(2, k) <= n, k < bit_length(n))",
    "v2 n": "given(n != 0, v2(n) >= 0, (v2(n) == 0) == (n % 2 == 1))",
    "v2.step n": "given(n != 0 == n % 2, v2(n) == 1 + v2(n // 2))",
    "places x": """places(x) >= -1, (places(x) == 0) == (x == floor(x)),
        given(places(x) >= 0, 0 < U <= 1, (places(x) == 0) == (U == 1))""".replace("U", _LAST.format("x")),
    "places.near x": """given(places(x) >= 0, 0 <= places(x - U) <= max(0, places(x) - 1),
        0 <= places(x + U) <= max(0, places(x) - 1))""".replace("U", _LAST.format("x")),
    "places.power x m n k": f"""given(k >= 0 and x == m + n/ipow(2, k),
        places(x) >= 0, {_LAST.format("x")} >= 1/ipow(2, k))""",
    "places.apart x y": f"given(places(x) >= 0 <= places(y) and x < y, x + {_FINER} <= y)",
    "places.sum x y": f"given(places(x) >= 0 <= places(y), places(x + y) >= 0, {_LAST.format('x + y')} >= {_FINER})",
    "xor m n": "given(m >= 0 <= n, abs(m - n) <= xor(m, n) <= m + n), (xor(m, n) == 0) == (m == n), "
    + _ENDS.format("xor", "n", "m"),
    "bitand m n": "given(m >= 0 <= n, 0 <= bitand(m, n) <= min(m, n)), " + _ENDS.format("bitand", 0, 0),
    "bitor m n": "given(m >= 0 <= n, max(m, n) <= bitor(m, n) <= m + n), " + _ENDS.format("bitor", "n", "m"),
    "xor.step m n": "xor(m, n) == 2*xor(m // 2, n // 2) + (m + n) % 2",
    "bitand.step m n": "bitand(m, n) == 2*bitand(m // 2, n // 2) + min(m % 2, n % 2)",
    "bitor.step m n": "bitor(m, n) == 2*bitor(m // 2, n // 2) + max(m % 2, n % 2)",
    "shl n k": "given(k >= 0, shl(n, k) == n*ipow(2, k))",
    "shr n k": "given(k >= 0, shr(n, k) == n // ipow(2, k))",
    "shr.step n k": "given(k >= 1, shr(n, k) == shr(n // 2, k - 1), shr(n, k) == shr(n, k - 1) // 2)",
    "mod.range m n": """given(n != 0, m == n*(m // n) + m % n), given(n < 0, n < m % n <= 0),
        given(n > 0, 0 <= m % n < n, given(0 <= m < n, m % n == m, m // n == 0),
        given(m >= 0, 0 <= m // n <= m >= m % n), given(m == n or n == 1, m % n == 0))""",
    "mod.shift m n k": """given(n > 0, all(given(j*n <= m % n + k - m < (j + 1)*n,
        k % n == m % n + k - m - j*n, k // n == m // n + j) for j in range(-2, 3)))""",
    "mod.divides m n k": "given(n != 0 != k and m % n == 0 == n % k, m % k == 0)",
    "floor.shift x k": "floor(x) == k + floor(x - k)",
    "ceil.shift x k": "ceil(x) == k + ceil(x - k)",
    "pi": "314159265/100000000 < pi() < 314159266/100000000",
    "sin x": "sin(x)*sin(x) + cos(x)*cos(x) == 1, -1 <= sin(x) <= 1",
    "cos x": "sin(x)*sin(x) + cos(x)*cos(x) == 1, -1 <= cos(x) <= 1",
    "angle.sum x y": "cos(x + y) == cos(x)*cos(y) - sin(x)*sin(y), sin(x + y) == sin(x)*cos(y) + cos(x)*sin(y)",
    "angle.negative x": "cos(-x) == cos(x), sin(-x) == -sin(x)",
    "angle.order x y": "given(abs(x) <= pi() >= abs(y), (abs(x) < abs(y)) == (cos(x) > cos(y)))",
    "atan2 y x": """given(x != 0 or y != 0, -pi() < atan2(y, x) <= pi(), (atan2(y, x) < 0) == (y < 0),
        cos(atan2(y, x)) == x/sqrt(x*x + y*y), sin(atan2(y, x)) == y/sqrt(x*x + y*y))""",
    "len s": "len(s) >= 0, (len(s) == 0) == (s == nil)",
    "len.step s": "given(s != nil, len(s) == 1 + len(tail(s)))",
    "len.without s a": "given(a in s, len(s) == 1 + len(minus(s, insert(a, nil))))",
    "len.union s t": "len(union(s, t)) + len(meet(s, t)) == len(s) + len(t), given(subset(s, t), len(s) <= len(t))",
    "member.step a s": "(a in s) == (s != nil and (a == head(s) or a in tail(s)))",
    "index s i": "given(0 <= i < len(s), index(s, i) in s)",
    "index.step s i": "given(0 <= i < len(s), index(s, i) == ite(i == 0, head(s), index(tail(s), i - 1)))",
    "append s t": "len(append(s, t)) == len(s) + len(t)",
    "append.step s t": "append(s, t) == ite(s == nil, t, cons(head(s), append(tail(s), t)))",
    "index.cut s i": "given(0 <= i < len(s), s == append(take(s, i), cons(index(s, i), drop(s, i + 1))))",
    "take s i": "given(i >= 0, len(take(s, i)) == min(i, len(s)))",
    "take.step s i": "given(i >= 0, take(s, i) == ite(i == 0 or s == nil, nil, cons(head(s), take(tail(s), i - 1))))",
    "drop s i": "given(i >= 0, len(drop(s, i)) == max(0, len(s) - i))",
    "drop.step s i": "given(i >= 0, drop(s, i) == ite(i == 0, s, drop(tail(s), i - 1)))",
    "sorted s": "len(sorted(s)) == len(s)",
    "sorted.order s i j": "given(0 <= i <= j < len(s), index(sorted(s), i) <= index(sorted(s), j))",
    "sorted.member s n": "(n in sorted(s)) == (n in s)",
    "mex s": "mex(s) >= 0, not mex(s) in s",
    "mex.below s k": "given(0 <= k < mex(s), k in s)",
    "least s": "given(s != nil, least(s) in s, all(least(s) <= a for a in s))",
    "greatest s": "given(s != nil, greatest(s) in s, all(greatest(s) >= a for a in s))",
    "least.step s": "given(s != nil, least(s) == ite(tail(s) == nil, head(s), min(head(s), least(tail(s)))))",
    "greatest.step s": "given(s != nil, greatest(s) == ite(tail(s) == nil, head(s), max(head(s), greatest(tail(s)))))",
}
TABLE = {head.split()[0]: (head.split()[1:], text) for head, text in _LAWS.items()}
_SYMBOLS = {"Add": "add", "Mult": "mul", "Div": "div", "FloorDiv": "floordiv", "Mod": "mod", "USub": "neg"}
_SYMBOLS |= {"Eq": "eq", "NotEq": "ne", "Lt": "lt", "LtE": "le", "Gt": "gt", "GtE": "ge", "In": "member", "Not": "not"}


def law(name: str, args: Sequence[Term]) -> Term:
    if name == "equals":
        condition, variable, value = args
        return implies(both(make("eq", variable, value), substitute(condition, {variable: value})), condition)
    if name == "congruent":
        return _congruent(*args)
    if name not in TABLE:
        return _of_fold(name, *args)
    letters, text = TABLE[name]
    sorts = ["int" if x in "ijkmn" else "real" if x in "xyz" else a.sort for x, a in zip(letters, args, strict=True)]
    variables = dict(zip(letters, map(var, letters, sorts), strict=True))
    general = _read(ast.parse(f"({text})", mode="eval").body, variables)
    return substitute(general, dict(zip(variables.values(), args, strict=True)))


def _read(node: ast.expr, names: dict[str, Term]) -> Term:
    def each(*nodes: ast.expr) -> list[Term]:
        return [_read(part, names) for part in nodes]

    match node:
        case ast.Constant(int(value)):
            return const(Fraction(value))
        case ast.Name(name):
            return leaf("empty", names["s"].sort) if name == "nil" else names[name]
        case ast.Tuple(parts) | ast.BoolOp(ast.And(), parts):
            return both(*each(*parts))
        case ast.BoolOp(_, parts):
            return either(*each(*parts))
        case ast.UnaryOp(op, part):
            return make(_SYMBOLS[type(op).__name__], *each(part))
        case ast.BinOp(left, ast.Sub(), right):
            return make("add", *each(left), make("neg", *each(right)))
        case ast.BinOp(left, op, right):
            return make(_SYMBOLS[type(op).__name__], *each(left, right))
        case ast.Compare(left, ops, rest):
            sides = each(left, *rest)
            return both(*[make(_SYMBOLS[type(op).__name__], *sides[i : i + 2]) for i, op in enumerate(ops)])
        case ast.Call(ast.Name("all"), [ast.GeneratorExp(body, [ast.comprehension(ast.Name(name), items)])]):
            item = var(name, element((source := _read(items, names)).sort))
            return make("all", item, source, TRUE, _read(body, names | {name: item}))
        case ast.Call(ast.Name("given"), [premise, *parts]):
            return implies(_read(premise, names), both(*each(*parts)))
    assert isinstance(node, ast.Call) and isinstance(node.func, ast.Name)
    return make(node.func.id, *each(*node.args))


def _congruent(remainder: Term, unknown: Term, value: Term) -> Term:
    """In an integer polynomial, congruent values give the same remainder."""
    require(remainder.op == "mod" and remainder.sort == unknown.sort == value.sort == "int", "it needs integers")

    def changed(node: Term) -> Term:
        if node is unknown:
            return value
        if node.op == "ipow" and node.args[1].op == "const" and node.args[1].data >= 0:
            return make("ipow", changed(node.args[0]), node.args[1])
        return rebuild(node, map(changed, node.args)) if node.op in ("add", "neg", "mul") else node

    top, m = remainder.args
    alike = both(make("ne", m, ZERO), make("eq", make("mod", unknown, m), make("mod", value, m)))
    return implies(alike, make("eq", remainder, make("mod", changed(top), m)))


def _of_fold(name: str, fold: Term, item: Term = ZERO) -> Term:
    require(fold.op in FOLDS and fold.op != "choice", "there is no such law about such a term")
    x, source, keep, body = fold.args
    if name in ("instance", "witness") and fold.op in ("all", "any"):
        if name == "witness":
            item = make("choice", x, source, keep, body if fold.op == "any" else deny(body))
        there = (both if fold.op == "any" else implies)(within(item, source), share(fold, item))
        return implies(fold, there) if (name == "instance") == (fold.op == "all") else implies(there, fold)
    if name == "gathered" and fold.op in ("joined", "united"):
        x = fresh(x.data, x.sort, [fold, item])
        keep, body = at(fold, x)
        return make("eq", make("member", item, fold), make("any", x, source, keep, make("member", item, body)))
    if name == "appended" and source.op == "append":
        return make("eq", fold, gather(fold, [over(fold, part) for part in source.args]))
    if name == "reordered" and source.op == "sorted" and fold.op != "joined":
        return make("eq", fold, over(fold, source.args[0]))
    require(name in ("unroll", "take_out"), "there is no such law about such a term")
    if source.op == "range":
        low, high = source.args
        nothing, inside = make("le", high, low), both(make("eq", item, low), make("lt", low, high))
        if name == "unroll":
            parts = [over(fold, make("range", low, plus(high, -1))), share(fold, plus(high, -1))]
        else:
            parts = [share(fold, item), over(fold, make("range", plus(low, 1), high))]
    else:
        nothing = make("eq", source, nil := leaf("empty", source.sort))
        if name == "unroll":
            parts = [share(fold, make("head", source)), over(fold, make("tail", source))]
        else:
            inside = within(item, source)
            parts = [share(fold, item), over(fold, make("minus", source, make("insert", item, nil)))]
    if name == "unroll":
        return make("eq", fold, make("ite", nothing, unit(fold), gather(fold, parts)))
    return both(implies(inside, make("eq", fold, gather(fold, parts))), implies(nothing, make("eq", fold, unit(fold))))
