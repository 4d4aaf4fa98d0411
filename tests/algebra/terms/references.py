"""Two plain meanings to compare with: Python's own, of a text, and the engines' total one, of a term."""

import ast
import math
from fractions import Fraction

from algebra.errors import TooHard, Undefined
from algebra.terms.primitives import PRIMITIVES
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS
from tests.strategies import UNDEFINED

_NO_VALUE = (ZeroDivisionError, ValueError, IndexError)


def _inexact(*args):
    raise TooHard("the reference has only rationals")


def _whole(x):
    if x.denominator != 1:
        raise ValueError(x)
    return x if isinstance(x, bool) else int(x)


def _natural(x):
    if x < 0:
        raise ValueError(x)
    return _whole(x)


def _sqrt(x):
    root = Fraction(math.isqrt(x.numerator), math.isqrt(x.denominator))
    return root if root * root == x else _inexact()


def _power(base, exponent):
    if exponent.denominator == 1:
        return Fraction(base) ** int(exponent)
    return _sqrt(base) ** exponent.numerator if exponent.denominator == 2 or base < 0 else _inexact()


def _mex(*values):
    values = {_whole(value) for value in (values if isinstance(values[0], int | Fraction) else values[0])}
    return min(set(range(len(values) + 1)) - values)


def _steps(n):
    return 1 if n == 0 else n + _steps(n - 2) if 0 < n <= 20 else _natural(-1)


def _quantifier(stop, source, each):
    """Over a range it is Python's. Elsewhere an element with no value matters only if no other one decides."""
    trouble = None
    for element in source:
        try:
            if each(element) == stop:
                return stop
        except _NO_VALUE as error:
            if isinstance(source, range):
                raise
            trouble = error
    if trouble:
        raise trouble
    return not stop


_NAMES = {
    "Fraction": Fraction,
    "whole": _whole,
    "natural": _natural,
    "power": _power,
    "quantifier": _quantifier,
    "bool": (False, True),
    "range": lambda *ends: range(*map(_whole, ends)),
    "floor": math.floor,
    "ceil": math.ceil,
    "prod": math.prod,
    "gcd": lambda a, b: math.gcd(_whole(a), _whole(b)),
    "isqrt": lambda n: math.isqrt(_whole(n)),
    "factorial": lambda n: math.factorial(_whole(n)),
    "popcount": lambda n: bin(_natural(n)).count("1"),
    "bit_length": lambda n: _whole(n).bit_length(),
    "v2": lambda n: bin(_whole(n))[::-1].index("1"),
    "binomial": lambda a, k: math.prod(Fraction(a - i, i + 1) for i in range(_whole(k))) if k >= 0 else 0,
    "mex": _mex,
    "sqrt": _sqrt,
    "steps": _steps,
    "share": lambda n: 6 // n + 6 // (n - 1) if n != 2 else _natural(-1),
    "pi": 0,
    **dict.fromkeys(("sin", "cos", "atan2"), _inexact),
}


def _written(template, *parts):
    return ast.parse(template.format(*[f"({ast.unparse(part)})" for part in parts]), mode="eval").body


class _Exact(ast.NodeTransformer):
    """Only what the language says differently: exact quotients, no index from the end unless it is written out."""

    def visit_Constant(self, node):
        return _written(f"Fraction('{node.value}')") if isinstance(node.value, float) else node

    def visit_BinOp(self, node):
        self.generic_visit(node)
        templates = {ast.Div: "Fraction({}) / {}", ast.Pow: "power({}, {})"}
        if type(node.op) in templates:
            return _written(templates[type(node.op)], node.left, node.right)
        if isinstance(node.op, ast.BitXor | ast.BitAnd | ast.BitOr | ast.LShift | ast.RShift):
            node.left, node.right = (_written("integer({})", side) for side in (node.left, node.right))
        return node

    def visit_UnaryOp(self, node):
        self.generic_visit(node)
        return _written("~int({})", node.operand) if isinstance(node.op, ast.Invert) else node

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


def python_value(text, values):
    """What Python itself computes for a generated text, with fractions in place of floats."""
    code = ast.unparse(_Exact().visit(ast.parse(text, mode="eval")))
    names = {name: list(value) if isinstance(value, tuple) else value for name, value in values.items()}
    integer = {"integer": lambda x: x if isinstance(x, set | frozenset) else _whole(x)}
    try:
        result = eval(code, {**_NAMES, **integer, **names})
    except _NO_VALUE:
        return UNDEFINED
    except UnboundLocalError:  # a later `for` takes a name that an earlier clause reads
        raise TooHard("Python's scopes differ here") from None
    return tuple(result) if isinstance(result, list) else result


def total_value(term, point, junk=7):
    """The value in a logic where whatever is undefined is `junk`, or something like it of the right sort."""

    def anything(sort):
        if sort.inner:
            return (tuple if sort.name == "list" else frozenset)([anything(sort.inner)])
        return junk % 2 == 1 if sort == BOOL else junk

    def value(node, point):
        op, args = node.op, node.args
        if op in FOLDS:
            return folded(node, point)
        match op:
            case "const":
                return node.data
            case "var":
                return point[node]
            case "empty":
                return () if node.sort.name == "list" else frozenset()
            case "everything":
                return (False, True) if node.sort.element == BOOL else _inexact()
            case "undefined":
                return anything(node.sort)
            case "and" | "or":
                return (all if op == "and" else any)(value(arg, point) for arg in args)
            case "implies":
                return not value(args[0], point) or value(args[1], point)
            case "ite":
                return value(args[1] if value(args[0], point) else args[2], point)
        values = [value(arg, point) for arg in args]
        if op == "call":
            inside = dict(zip(node.data.parameters, values, strict=True))
            return value(node.data.body, inside) if value(node.data.guard, inside) else anything(node.sort)
        if op in ("add", "mul"):
            return sum(values) if op == "add" else math.prod(values)
        try:
            return PRIMITIVES["floor" if op == "whole" else op](*values)
        except Undefined:
            return anything(node.sort)

    def folded(node, point):
        variable, source, condition, body = node.args
        elements = value(source, point)
        if len(list(zip(elements, range(61), strict=False))) > 60:
            raise TooHard("a long fold")
        places = [{**point, variable: element} for element in elements]
        kept = [(place[variable], value(body, place)) for place in places if value(condition, place)]
        if node.op == "choice":
            return max((element for element, holds in kept if holds), default=anything(node.sort))
        gather = {"all": all, "any": any, "sum": sum, "prod": math.prod}
        gather |= {"joined": lambda parts: sum(parts, ()), "united": lambda parts: frozenset().union(*parts)}
        return gather[node.op]([part for _, part in kept])

    return value(term, point)
