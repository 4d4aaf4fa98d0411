"""A form as an expression that evaluates to it."""

from collections import defaultdict
from decimal import Decimal

from algebra.reals.polynomials import HALF, UNIT, Atom, Kind, Monomial, Polynomial, constant, single
from algebra.reals.rationals import Rational


def digits_of(n: int) -> str:
    """Like str(n), which refuses long numbers."""
    return f"{Decimal(n):f}"


def text(x: Polynomial) -> str:
    """Positive terms come first, and the constant first among its sign. A shared denominator is written once."""
    denominators = [coefficient.denominator for coefficient in x.terms.values()]
    if len(denominators) > 1 and min(denominators) > 1 and all(max(denominators) % d == 0 for d in denominators):
        return f"({text(x.scaled(max(denominators)))})/{digits_of(max(denominators))}"
    terms = sorted((c < 0, bool(monomial), _term(monomial, max(c, -c))) for monomial, c in x.terms.items())
    written = "".join(f" {'-' if negative else '+'} {term}" for negative, _, term in terms)
    return written[3:] if written.startswith(" +") else f"-{written[3:]}" if written else "0"


def _term(monomial: Monomial, coefficient: Rational) -> str:
    radicands: dict[Rational, int] = defaultdict(lambda: 1)
    for base, exponent in monomial:
        if base.radicand:
            radicands[exponent] *= base.radicand
    above = sorted(_raised(constant(radicand), exponent) for exponent, radicand in radicands.items())
    above += sorted(_factor(base, e) for base, e in monomial if e > 0 and not base.radicand)
    below = sorted(_factor(base, -e) for base, e in monomial if e < 0)
    if coefficient.numerator != 1 or not above:
        above.insert(0, digits_of(coefficient.numerator))
    if coefficient.denominator != 1:
        below.insert(0, digits_of(coefficient.denominator))
    if len(below) > 1:
        below = [f"({'*'.join(below)})"]
    return "/".join(["*".join(above), *below])


def _factor(base: Atom, exponent: Rational) -> str:
    match base.kind, base.arguments:
        case Kind.ROOT | Kind.BRACKET, [x]:
            return _raised(x, exponent)
        case Kind.POWER, [x, y]:
            return f"{_operand(x)}**{_operand(y.scaled(exponent))}"
        case Kind.COS_PI, [x]:
            r = x.terms[UNIT]
            name, r = ("sin", HALF - r) if (HALF - r).denominator < r.denominator else ("cos", r)
            return f"{name}({text(single(Kind.PI).scaled(r))})"
        case Kind.PI, _:
            written = "pi"
        case _:
            name = {Kind.ANGLE: "atan2", Kind.COS: "cos", Kind.SIN: "sin"}[base.kind]
            written = f"{name}({', '.join(map(text, base.arguments))})"
    return f"sqrt({written})" if exponent == HALF else written + _superscript(exponent)


def _raised(x: Polynomial, exponent: Rational) -> str:
    return f"sqrt({text(x)})" if exponent == HALF else _operand(x) + _superscript(exponent)


def _superscript(exponent: Rational) -> str:
    return "" if exponent == 1 else f"**{_operand(constant(exponent))}"


def _operand(x: Polynomial) -> str:
    """The text, in brackets if it has an operator outside all brackets."""
    written, depth = text(x), 0
    for character in written:
        depth += (character == "(") - (character == ")")
        if depth == 0 and character in "+-*/":
            return f"({written})"
    return written
