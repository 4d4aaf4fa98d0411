"""Python's integer operators on words. Each gives the exact result, or leaves the function with a status."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import reduce

from algebra.rules.native.code import Code, Operand
from algebra.rules.native.layout import WORDS

# Nothing can pause inside an expression, so its loops may overdraw the fuel by this many steps and no more.
OVERDRAFT = 1 << 18


class Arithmetic:
    """`fuel` points to the steps left. `undefined` and `beyond` are the statuses for no value and for no room."""

    def __init__(self, code: Code, fuel: str, undefined: int, beyond: int) -> None:
        self.code = code
        self.fuel = fuel
        self.undefined = undefined
        self.beyond = beyond

    @contextmanager
    def count(self, low: Operand, high: Operand) -> Iterator[tuple[str, str]]:
        """Loop over range(low, high). The body is given the element, and the label that ends the loop."""
        code = self.code
        counter = code.variable(low)
        with code.loop() as done:
            element = code.load(counter)
            code.goto_if(code.test("sge", element, high), done)
            code.exit_if(code.test("slt", code.increase(self.fuel, -1), -OVERDRAFT), self.beyond)
            code.increase(counter)
            yield element, done

    def _checked(self, name: str, a: Operand, b: Operand) -> Operand:
        pair = self.code.intrinsic(f"s{name}.with.overflow", a, b, result="{i64, i1}")
        self.code.exit_if(self.code.compute(f"extractvalue {{i64, i1}} {pair}, 1"), self.beyond)
        return self.code.compute(f"extractvalue {{i64, i1}} {pair}, 0")

    def _require_natural(self, a: Operand) -> None:
        self.code.exit_if(self.code.test("slt", a, 0), self.undefined)

    def add(self, a: Operand, b: Operand) -> Operand:
        return self._checked("add", a, b)

    def subtract(self, a: Operand, b: Operand) -> Operand:
        return self._checked("sub", a, b)

    def multiply(self, a: Operand, b: Operand) -> Operand:
        return self._checked("mul", a, b)

    def absolute(self, a: Operand) -> Operand:
        return self.code.intrinsic("smax", a, self.subtract(0, a))

    def _magnitude(self, a: Operand) -> Operand:
        """The absolute value as an unsigned word, which always fits."""
        return self.code.intrinsic("abs", a, flag=True)

    def divide(self, a: Operand, b: Operand) -> tuple[Operand, Operand]:
        """The floor of the quotient, and the remainder with the divisor's sign."""
        code = self.code
        code.exit_if(code.test("eq", b, 0), self.undefined)
        code.exit_if(code.both(code.test("eq", a, WORDS[0]), code.test("eq", b, -1)), self.beyond)
        quotient, rest = code.op("sdiv", a, b), code.op("srem", a, b)
        rounded_up = code.both(code.test("ne", rest, 0), code.test("slt", code.op("xor", rest, b), 0))
        floor = code.op("sub", quotient, code.number(rounded_up))
        return floor, code.op("add", rest, code.select(rounded_up, b, 0))

    def shift_right(self, a: Operand, places: Operand) -> Operand:
        self._require_natural(places)
        return self.code.op("ashr", a, self.code.intrinsic("smin", places, 63))

    def shift_left(self, a: Operand, places: Operand) -> Operand:
        code = self.code
        self._require_natural(places)
        code.exit_if(code.test("sgt", places, 63), self.beyond)
        result = code.op("shl", a, places)
        code.exit_if(code.test("ne", code.op("ashr", result, places), a), self.beyond)
        return result

    def power(self, base: Operand, exponent: Operand) -> Operand:
        code = self.code
        self._require_natural(exponent)
        result, square, bits = code.variable(1), code.variable(base), code.variable(exponent)
        with code.loop() as done:
            with code.when(code.test("ne", code.op("and", code.load(bits), 1), 0)):
                code.store(result, self.multiply(code.load(result), code.load(square)))
            code.store(bits, code.op("lshr", code.load(bits), 1))
            code.goto_if(code.test("eq", code.load(bits), 0), done)
            code.store(square, self.multiply(code.load(square), code.load(square)))
        return code.load(result)

    def gcd(self, a: Operand, b: Operand) -> Operand:
        code = self.code
        larger, smaller = code.variable(self._magnitude(a)), code.variable(self._magnitude(b))
        with code.loop() as done:
            divisor = code.load(smaller)
            code.goto_if(code.test("eq", divisor, 0), done)
            code.store(smaller, code.op("urem", code.load(larger), divisor))
            code.store(larger, divisor)
        code.exit_if(code.test("slt", code.load(larger), 0), self.beyond)
        return code.load(larger)

    def isqrt(self, a: Operand) -> Operand:
        """The floating-point root is within 1 of the answer; squares, which fit an unsigned word, settle it."""
        code = self.code
        self._require_natural(a)
        code.declarations["declare double @llvm.sqrt.f64(double)"] = None
        real = code.compute(f"sitofp i64 {a} to double")
        real_root = code.compute(f"call double @llvm.sqrt.f64(double {real})")
        root = code.op("add", code.compute(f"fptosi double {real_root} to i64"), 1)
        for _ in range(2):
            root = code.op("sub", root, code.number(code.test("ugt", code.op("mul", root, root), a)))
        return root

    def popcount(self, a: Operand) -> Operand:
        self._require_natural(a)
        return self.code.intrinsic("ctpop", a)

    def bit_length(self, a: Operand) -> Operand:
        return self.code.op("sub", 64, self.code.intrinsic("ctlz", self._magnitude(a), flag=True))

    def v2(self, a: Operand) -> Operand:
        self.code.exit_if(self.code.test("eq", a, 0), self.undefined)
        return self.code.intrinsic("cttz", a, flag=True)

    def factorial(self, a: Operand) -> Operand:
        code = self.code
        self._require_natural(a)
        result = code.variable(1)
        with self.count(0, a) as (i, _):
            code.store(result, self.multiply(code.load(result), code.op("add", i, 1)))
        return code.load(result)

    def binomial(self, n: Operand, k: Operand) -> Operand:
        code = self.code
        mirrored = code.both(code.test("sge", n, 0), code.test("sge", k, 0))
        factors = code.select(mirrored, code.intrinsic("smin", k, code.op("sub", n, k)), k)
        result = code.variable(code.number(code.test("sge", factors, 0)))
        with self.count(0, factors) as (i, _):
            product = self.multiply(code.load(result), self.subtract(n, i))
            code.store(result, code.op("sdiv", product, code.op("add", i, 1)))
        return code.load(result)

    def member(self, a: Operand, *items: Operand) -> Operand:
        found: Operand = 0
        for item in items:
            found = self.code.select(self.code.test("eq", a, item), 1, found)
        return found

    def mex(self, *items: Operand) -> Operand:
        code = self.code
        result = code.variable(0)
        with self.count(0, len(items)) as (candidate, done):
            code.goto_if(code.test("eq", self.member(candidate, *items), 0), done)
            code.increase(result)
        return code.load(result)


def _instruction(name: str) -> Callable[..., Operand]:
    return lambda on, a, b: on.code.op(name, a, b)


def _comparison(relation: str) -> Callable[..., Operand]:
    return lambda on, a, b: on.code.number(on.code.test(relation, a, b))


# The operators that evaluate all their arguments. Each takes an Arithmetic first; a condition is 0 or 1.
STRICT: dict[str, Callable[..., Operand]] = {
    "mul": lambda on, *factors: reduce(on.multiply, factors),
    "neg": lambda on, a: on.subtract(0, a),
    "abs": Arithmetic.absolute,
    "floordiv": lambda on, a, b: on.divide(a, b)[0],
    "mod": lambda on, a, b: on.divide(a, b)[1],
    "min": lambda on, a, b: on.code.intrinsic("smin", a, b),
    "max": lambda on, a, b: on.code.intrinsic("smax", a, b),
    "xor": _instruction("xor"),
    "bitand": _instruction("and"),
    "bitor": _instruction("or"),
    "invert": lambda on, a: on.code.op("xor", a, -1),
    "shl": Arithmetic.shift_left,
    "shr": Arithmetic.shift_right,
    "ipow": Arithmetic.power,
    "gcd": Arithmetic.gcd,
    "isqrt": Arithmetic.isqrt,
    "popcount": Arithmetic.popcount,
    "bit_length": Arithmetic.bit_length,
    "v2": Arithmetic.v2,
    "factorial": Arithmetic.factorial,
    "binomial": Arithmetic.binomial,
    **dict.fromkeys(("floor", "ceil", "whole"), lambda on, a: a),
    **{name: _comparison(name) for name in ("eq", "ne")},
    **{name: _comparison(f"s{name}") for name in ("lt", "le", "gt", "ge")},
}
