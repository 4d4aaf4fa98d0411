"""What Python itself computes for an expression, on integers, fractions and surds."""

import ast
import math
import operator
from fractions import Fraction
from functools import reduce

from tests.brute.surds import Beyond, Surd, square_root

UNDEFINED = "undefined"
NO_VALUE = (ZeroDivisionError, ValueError, IndexError)
_LONGEST = 450  # of a range, an exponent, a shift, and so on
_DEEPEST = 450  # calls of a sequence within one another


def _small(n):
    if abs(n) > _LONGEST:
        raise Beyond
    return n


def _whole(x):
    if isinstance(x, Surd) or x.denominator != 1:
        raise ValueError(x)
    return x if isinstance(x, bool) else int(x)


def _natural(x):
    if x < 0:
        raise ValueError(x)
    return _whole(x)


def _power(base, exponent):
    if isinstance(exponent, Surd) or exponent.denominator != 1:
        if base < 0 or (not isinstance(exponent, Surd) and exponent.denominator == 2):
            return _power(square_root(base), exponent.numerator)
        raise Beyond
    if isinstance(base, Surd):
        return base ** (_small(int(exponent) * 5) // 5)
    _small(exponent * (max(abs(base.numerator), base.denominator) - 1).bit_length() // 16)
    return base ** int(exponent) if exponent >= 0 else Fraction(base) ** int(exponent)


def _range(*ends):
    span = range(*map(_whole, ends))
    _small(max(0, span.stop - span.start))
    return span


def _binomial(top, k):
    if (k := _whole(k)) < 0:
        return 0
    if isinstance(top, int) and top >= 0:
        return math.comb(top, _small(k))
    return math.prod((top - i) * Fraction(1, i + 1) for i in range(_small(4 * k) // 4))


def _mex(*values):
    values = {_whole(value) for value in (values if isinstance(values[0], int | Fraction | Surd) else values[0])}
    return min(set(range(len(values) + 1)) - values)


def _cos(angle):
    """Of so many half turns, or of a list that holds one point for each time that its angle is taken."""
    if isinstance(angle, list):
        x, y = 1, 0
        for a, b in angle:
            x, y = x * a - y * b, x * b + y * a
        return x * Fraction(1) / square_root(x * x + y * y)
    if isinstance(angle, Surd) or (12 * angle).denominator != 1:
        raise Beyond
    twelfths = abs((int(12 * angle) + 12) % 24 - 12)
    if twelfths > 6:
        return -_cos(Fraction(12 - twelfths, 12))
    two, three, six = map(square_root, (2, 3, 6))
    return [4, six + two, 2 * three, 2 * two, 2, six - two, 0][twelfths] * Fraction(1, 4)


def _steps(n):
    return 1 if n == 0 else n + _steps(n - 2) if 0 < n <= 20 else _natural(-1)


def _quantifier(stop, source, each):
    """Over a range it is Python's. Elsewhere an element with no value matters only if no other one decides."""
    trouble = None
    for element in source:
        try:
            if each(element) == stop:
                return stop
        except NO_VALUE as error:
            if isinstance(source, range):
                raise
            trouble = error
    if trouble:
        raise trouble
    return not stop


_NAMES = {
    "Fraction": Fraction,
    "whole": _whole,
    "integer": lambda x: x if isinstance(x, set | frozenset) else _whole(x),
    "natural": _natural,
    "quotient": lambda a, b: a * Fraction(1) / b,
    "power": _power,
    "shifted": lambda a, b: _whole(a) << _small(_natural(b)),
    "quantifier": _quantifier,
    "bool": (False, True),
    "range": _range,
    "floor": math.floor,
    "ceil": math.ceil,
    "prod": math.prod,
    "xor": lambda parts: reduce(operator.xor, map(_whole, parts), 0),
    "gcd": lambda a, b: math.gcd(_whole(a), _whole(b)),
    "lcm": lambda *numbers: math.lcm(*map(_whole, numbers)),
    "prime": lambda n: _whole(n) >= 2 and all(n % d for d in _range(2, math.isqrt(_whole(n)) + 1)),
    "sorted": sorted,
    "isqrt": lambda n: math.isqrt(_whole(n)),
    "factorial": lambda n: math.factorial(_small(_natural(n))),
    "popcount": lambda n: bin(_natural(n)).count("1"),
    "bit_length": lambda n: _whole(n).bit_length(),
    "v2": lambda n: bin(_whole(n))[::-1].index("1"),
    "binomial": _binomial,
    "mex": _mex,
    "sqrt": square_root,
    "steps": _steps,
    "share": lambda n: 6 // n + 6 // (n - 1) if n != 2 else _natural(-1),
    "pi": 1,  # the generators write it only as a factor of an angle
    "cos": _cos,
    "sin": lambda angle: _cos(angle - Fraction(1, 2)),
    "atan2": lambda y, x: [(x, y)] if x or y else _natural(-1),
}


def _written(template, *parts):
    class Filled(ast.NodeTransformer):
        def visit_Name(self, node):
            return parts[int(node.id[1:])] if node.id.startswith("_") else node

    return Filled().visit(ast.parse(template.format(*[f"_{i}" for i in range(len(parts))]), mode="eval").body)


class _Exact(ast.NodeTransformer):
    """Only what the language says differently: exact quotients, no index from the end unless it is written out."""

    def visit_Constant(self, node):
        return _written(f"Fraction('{node.value}')") if isinstance(node.value, float) else node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        templates = {ast.Div: "quotient({}, {})", ast.Pow: "power({}, {})", ast.LShift: "shifted({}, {})"}
        if type(node.op) in templates:
            return _written(templates[type(node.op)], node.left, node.right)
        if isinstance(node.op, ast.BitXor | ast.BitAnd | ast.BitOr | ast.RShift):
            node.left, node.right = (_written("integer({})", side) for side in (node.left, node.right))
        return node

    def visit_UnaryOp(self, node):
        self.generic_visit(node)
        return _written("~int(whole({}))", node.operand) if isinstance(node.op, ast.Invert) else node

    def visit_Subscript(self, node):
        def place(bound):
            written = ast.unparse(bound).replace("(", "").replace(")", "")
            from_end = written.lstrip("+-").isdigit() and eval(written) < 0
            if from_end and isinstance(node.slice, ast.Slice):
                return bound
            return _written("natural(len({}) + {})", items, bound) if from_end else _written("natural({})", bound)

        items = self.generic_visit(node).value
        if isinstance(node.slice, ast.Slice):
            node.slice.lower, node.slice.upper = (end and place(end) for end in (node.slice.lower, node.slice.upper))
        else:
            node.slice = place(node.slice)
        return node

    def visit_Call(self, node):
        self.generic_visit(node)
        if node.func.id == "implies":
            return _written("not {} or {}", *node.args)
        if node.func.id not in ("all", "any"):
            return node
        stop, result = node.func.id == "any", node.args[0].elt
        for clause in reversed(node.args[0].generators):
            for condition in clause.ifs:
                result = _written("{} and {}" if stop else "not {} or {}", condition, result)
            result = _written(f"quantifier({stop}, {{}}, lambda {clause.target.id}: {{}})", clause.iter, result)
        return result


def compiled(text, variables, names=None):
    """The text as a function of these variables. It raises one of NO_VALUE where the text is undefined."""
    function = _written(f"lambda {', '.join(variables)}: {{}}", _Exact().visit(ast.parse(text, mode="eval").body))
    code = compile(ast.fix_missing_locations(ast.Expression(function)), text, "eval")
    return eval(code, {**_NAMES, **(names or {})})


def attempt(function, values):
    """Its value at a point, or UNDEFINED."""
    try:
        return function(*[list(value) if isinstance(value, tuple) else value for value in values])
    except NO_VALUE:
        return UNDEFINED
    except (UnboundLocalError, RecursionError):  # the first, if a later `for` takes a name that an earlier clause reads
        raise Beyond from None


def python_value(text, values):
    """The value of a text, if it is rational."""
    result = attempt(compiled(text, values), values.values())
    if any(isinstance(item, Surd) for item in (result if isinstance(result, list) else [result])):
        raise Beyond
    return tuple(result) if isinstance(result, list) else result


def sequence(name, initial, rule):
    """A sequence in `n`, from the texts of its first values and its rule."""
    known, depth = {index: compiled(text, [])() for index, text in initial.items()}, 0

    def term(n):
        nonlocal depth
        _natural((n := _whole(n)) - min(initial))
        if n not in known:
            if depth > _DEEPEST:
                raise Beyond
            depth += 1
            try:
                known[n] = step(n)
            finally:
                depth -= 1
        return known[n]

    step = compiled(rule, ["n"], {name: term})
    return term
