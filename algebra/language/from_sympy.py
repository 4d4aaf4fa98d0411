"""A user's SymPy expression as text of the language. Only its tree is read: SymPy is asked to compute nothing.

SymPy rewrites an expression as it is built, so `x/x` arrives as 1. The text says what arrived.
SymPy's own printer would rewrite it again: `y*x**(-m)` as `y/x**m`, which is defined in fewer places.
"""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from algebra.errors import InputError
from algebra.language import operations
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.source import quoted, read_name
from algebra.terms.logic import within
from algebra.terms.simplify import difference
from algebra.terms.sorts import BOOL, INT
from algebra.terms.text import ADD, AND, ATOM, COMPARE, IF, MUL, NOT, OR, POWER, SIGN, XOR, value_text
from algebra.terms.tree import Term, apply, fresh

_Shown = tuple[str, int]  # a text, and how tightly it binds

_CALLS = {"Abs": "abs", "Min": "min", "Max": "max", "ceiling": "ceil"}
_CALLS |= {name: name for name in ("floor", "binomial", "factorial", "sin", "cos", "atan2")}
_RELATIONS = {"Equality": "==", "Unequality": "!=", "LessThan": "<=", "GreaterThan": ">="}
_RELATIONS |= {"StrictLessThan": "<", "StrictGreaterThan": ">"}
_BUILT_IN = {*operations.FUNCTIONS, "sum", "prod", "xor", "all", "any", "set", "range", "pi", "π", "true", "false"}
_FINITE = "the language has only finite numbers; state the claim for every n, and look for a division by zero"
_ADVICE = {
    **dict.fromkeys(("Float", "float"), "a float is not exact; write Rational(1, 10) for 0.1"),
    **dict.fromkeys(("Infinity", "NegativeInfinity", "ComplexInfinity", "NaN"), _FINITE),
    "ImaginaryUnit": "the language has only real numbers; write the real and the imaginary part with cos and sin",
}

# An assumption, as a condition where it is true and where it is false. The stronger come first.
_ASSUMPTIONS = {
    "zero": ("{0} == 0", None),
    "prime": ("{0} >= 2 and all({0} % {1} != 0 for {1} in range(2, {0}))", None),
    "composite": ("any({0} % {1} == 0 for {1} in range(2, {0}))", None),
    "positive": ("{0} > 0", None),
    "negative": ("{0} < 0", None),
    "nonnegative": ("{0} >= 0", "{0} < 0"),
    "nonpositive": ("{0} <= 0", "{0} > 0"),
    "integer": (None, "{0} % 1 != 0"),
    "even": ("{0} % 2 == 0", None),
    "odd": ("{0} % 2 == 1", None),
    "nonzero": ("{0} != 0", None),
}
_DOMAINS = {
    "1..": {"integer": True, "positive": True},
    "nat": {"integer": True, "nonnegative": True},
    "int": {"integer": True},
    "real": {},
}


def expression_text(expr: Any, scope: Scope) -> str:
    """The same expression or condition in the language. Raises InputError for what the language cannot say.

    `scope` should hold the variables and what is known of them: it shows which sums are never reversed.
    """
    try:
        return _Writer().show(expr, scope)
    except RecursionError:
        raise InputError("the SymPy expression is nested too deeply") from None


def domain_of(symbol: Any) -> str:
    """`1..`, `nat`, `int` or `real`, by the symbol's assumptions. A symbol with none is taken to be real."""
    return _read_assumptions(symbol)[0]


def assumption_of(symbol: Any) -> str | None:
    """The rest of the symbol's assumptions, as a condition. Raises InputError if there is none that says them."""
    return " and ".join(_read_assumptions(symbol)[1]) or None


def _read_assumptions(symbol: Any) -> tuple[str, list[str]]:
    import sympy

    if not isinstance(symbol, sympy.Symbol):
        raise InputError(f"{quoted(symbol)} is not a SymPy symbol")
    name, given = read_name(symbol.name), symbol.assumptions0
    refusal = InputError(f"the language cannot state the assumptions of `{name}`; make it an integer or a real symbol")
    if given.get("real") is False or (given.get("complex") and not given.get("real")):
        raise refusal
    wanted = sympy.Dummy(**{**given, "real": True}).assumptions0
    domain = next(text for text, facts in _DOMAINS.items() if facts.items() <= wanted.items())
    said, conditions = {"real": True, **_DOMAINS[domain]}, []
    for fact, (if_true, if_false) in _ASSUMPTIONS.items():
        if fact not in wanted or fact in sympy.Dummy(**said).assumptions0:
            continue
        if condition := if_true if wanted[fact] else if_false:
            said[fact] = wanted[fact]
            conditions.append(condition.format(name, "e" if name == "d" else "d"))
    if not wanted.items() <= sympy.Dummy(**said).assumptions0.items():
        raise refusal
    return domain, conditions


class _Writer:
    def __init__(self) -> None:
        import sympy
        from sympy.core.function import AppliedUndef

        self.sympy = sympy
        self.applied = AppliedUndef
        self.owners: dict[str, object] = {}  # the one symbol or function that each name stands for

    def show(self, expr: Any, scope: Scope, level: int = IF) -> str:
        shown, own = self._node(expr, scope)
        return shown if own >= level else f"({shown})"

    def _node(self, expr: Any, scope: Scope) -> _Shown:
        if isinstance(expr, self.sympy.Rational):
            expr = Fraction(expr.p, expr.q)
        if isinstance(expr, int | Fraction):
            return value_text(expr), MUL if expr.denominator > 1 else SIGN if expr < 0 else ATOM
        if isinstance(expr, self.sympy.Symbol) and expr.is_commutative:
            return self._name(expr, scope), ATOM
        if isinstance(expr, self.applied):
            return f"{self._name(expr.func, scope)}({self._listed(expr.args, scope)})", ATOM
        kind = type(expr).__name__
        if isinstance(expr, self.sympy.Basic) and type(expr).__module__.startswith("sympy."):
            shown = self._number(kind, expr, scope) or self._condition(kind, expr.args, scope)
            if shown:
                return shown
        advice = _ADVICE.get(kind, f"the language has nothing like {kind}; define it as a function or a sequence")
        raise InputError(f"{quoted(expr)} cannot be used: {advice}")

    def _name(self, owner: Any, scope: Scope) -> str:
        name = read_name(owner.name)
        if name in _BUILT_IN and name not in scope.names:
            raise InputError(f"`{name}` is a name of the language; declare it, or give the SymPy object another name")
        if self.owners.setdefault(name, owner) != owner:
            raise InputError(f"two different things are named `{name}`; make each symbol once, and use it throughout")
        return name

    def _built_in(self, name: str, scope: Scope) -> str:
        if name in scope.names:
            raise InputError(f"the expression needs the built-in `{name}`, which your own hides; rename yours")
        return name

    def _listed(self, args: Sequence[Any], scope: Scope) -> str:
        return ", ".join(self.show(arg, scope) for arg in args)

    def _number(self, kind: str, expr: Any, scope: Scope) -> _Shown | None:
        args = expr.args
        if kind in _CALLS:
            return f"{self._built_in(_CALLS[kind], scope)}({self._listed(args, scope)})", ATOM
        match kind:
            case "Pi":
                return self._built_in("pi", scope), ATOM
            case "GoldenRatio":
                return f"(1 + {self._built_in('sqrt', scope)}(5))/2", MUL
            case "atan":  # SymPy turns atan2 into this where it knows the signs
                return f"{self._built_in('atan2', scope)}({self.show(args[0], scope)}, 1)", ATOM
            case "Add":
                return self._added(args, scope), ADD
            case "Mul":
                return self._multiplied(args, scope), MUL
            case "Pow" if args[1].is_Rational:
                if args[1].p < 0:
                    return self._multiplied([expr], scope), MUL
                return self._root(args[0], Fraction(args[1].p, args[1].q), scope), POWER
            case "Pow":
                return f"{self.show(args[0], scope, ATOM)}**{self.show(args[1], scope, ATOM)}", POWER
            case "Mod":
                return f"{self.show(args[0], scope, POWER)} % {self.show(args[1], scope, POWER)}", MUL
            case "Piecewise":
                *cases, (last, otherwise) = [pair.args for pair in args]
                if otherwise is not self.sympy.true:
                    raise InputError("a Piecewise needs a value everywhere: end it with `(value, True)`")
                parts = [f"{self.show(a, scope, OR)} if {self._truth(test, scope, OR)} else " for a, test in cases]
                return "".join(parts) + self.show(last, scope), IF
            case "Sum" | "Product":
                return self._fold("sum" if kind == "Sum" else "prod", args[0], args[1:], scope)
        return None

    def _added(self, args: Sequence[Any], scope: Scope) -> str:
        ordered = sorted(args, key=lambda arg: arg.is_Rational)
        parts = [self.show(arg, scope, MUL) for arg in ordered]
        parts.sort(key=lambda part: part.startswith("-"))
        return parts[0] + "".join(f" - {part[1:]}" if part.startswith("-") else f" + {part}" for part in parts[1:])

    def _multiplied(self, args: Sequence[Any], scope: Scope) -> str:
        scale, above, below = Fraction(1), [], []
        for arg in args:
            if arg.is_Rational:
                scale *= Fraction(arg.p, arg.q)
            elif arg.is_Pow and arg.exp.is_Rational and arg.exp.p < 0:
                below.append(self._root(arg.base, Fraction(-arg.exp.p, arg.exp.q), scope))
            else:
                above.append(self.show(arg, scope, POWER))
        above[:0] = [value_text(abs(scale.numerator))] * (abs(scale.numerator) != 1 or not above)
        below[:0] = [value_text(scale.denominator)] * (scale.denominator != 1)
        divisor = f"/({'*'.join(below)})" if len(below) > 1 else f"/{below[0]}" if below else ""
        return "-" * (scale < 0) + "*".join(above) + divisor

    def _root(self, base: Any, exponent: Fraction, scope: Scope) -> str:
        if exponent == Fraction(1, 2):
            return f"{self._built_in('sqrt', scope)}({self.show(base, scope)})"
        return self.show(base, scope, ATOM) + f"**{self.show(exponent, scope, ATOM)}" * (exponent != 1)

    def _fold(self, op: str, body: Any, limits: Sequence[Any], scope: Scope) -> _Shown:
        """The last limit is the outermost. SymPy's fold over a reversed range is the inverse of that over the gap."""
        if not limits:
            return self._node(body, scope)
        *inner, (index, first, last) = limits
        start, stop = self.show(first, scope), self._successor(last, scope)
        variable = fresh(read_name(index.name), INT, [*scope.terms(), *scope.known])
        inside = scope.naming({read_name(index.name): variable})
        name, call = self._name(index, inside), self._built_in(op, scope)

        def over(low: str, high: str) -> str:
            source = _range(low, high, scope)
            each, _ = self._fold(op, body, inner, inside.assuming(within(variable, source)) if source else inside)
            return f"{call}({each} for {name} in {self._built_in('range', scope)}({low}, {high}))"

        if (source := _range(start, stop, scope)) and scope.never_negative(difference(*reversed(source.args))):
            return over(start, stop), ATOM
        sign, level = (" - ", ADD) if op == "sum" else ("/", MUL)
        return over(start, stop) + sign + over(stop, start), level

    def _successor(self, expr: Any, scope: Scope) -> str:
        parts = expr.args if expr.is_Add else [expr]
        constant = self.sympy.Integer(1 + sum(part.p for part in parts if part.is_Integer))
        others = [part for part in parts if not part.is_Integer]
        return self._added(others + [constant] * (constant.p != 0 or not others), scope)

    def _condition(self, kind: str, args: Sequence[Any], scope: Scope) -> _Shown | None:
        if kind in _RELATIONS:
            return f" {_RELATIONS[kind]} ".join(self.show(arg, scope, COMPARE + 1) for arg in args), COMPARE
        match kind:
            case "BooleanTrue" | "BooleanFalse":
                return kind.removeprefix("Boolean"), ATOM
            case "And" | "Or":
                # SymPy's have no order and ours stop early, so a part that may guard another goes first.
                level = AND if kind == "And" else OR
                parts = [self._truth(arg, scope, level + 1) for arg in sorted(args, key=self._risks)]
                return f" {kind.lower()} ".join(parts), level
            case "Not":
                return f"not {self._truth(args[0], scope, NOT)}", NOT
            case "Implies":
                return f"{self._built_in('implies', scope)}({', '.join(self._truth(a, scope) for a in args)})", ATOM
            case "Equivalent":
                return " == ".join(self._truth(arg, scope, ATOM) for arg in args), COMPARE
            case "Xor":
                return " ^ ".join(self._truth(arg, scope, ATOM) for arg in args), XOR
            case "ITE":  # SymPy makes these of conditions on a Piecewise
                test, then, otherwise = (self._truth(arg, scope, OR) for arg in args)
                return f"{then} if {test} else {otherwise}", IF
        return None

    def _truth(self, expr: Any, scope: Scope, level: int = IF) -> str:
        shown = self.show(expr, scope, level)
        if isinstance(meaning := scope.names.get(shown), Term) and meaning.sort != BOOL:
            raise InputError(f"`{shown}` is used as a condition; compare it with something, as in Ne({shown}, 0)")
        return shown

    def _risks(self, expr: Any) -> int:
        """How many of its parts may be undefined."""
        powers = [power for power in expr.atoms(self.sympy.Pow) if not (power.exp.is_Integer and power.exp.p >= 0)]
        return len(powers) + len(expr.atoms(self.sympy.Function))


def _range(low: str, high: str, scope: Scope) -> Term | None:
    """None if the bounds cannot be read here. Whoever reads the whole text will say why."""
    try:
        return apply("range", parse(low, scope, INT), parse(high, scope, INT))
    except InputError:
        return None
