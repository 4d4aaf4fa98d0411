"""Terms and values as text. What is printed here reads back, through the parser, with the same meaning.

The exception is `accepts`, which shows the table of a declared automaton.
"""

from collections.abc import Mapping
from decimal import Decimal
from fractions import Fraction

from algebra.limits import tick
from algebra.terms.domains import rank
from algebra.terms.primitives import Value, bits
from algebra.terms.tree import FOLDS, TRUE, Term
from algebra.terms.written import items_of, long_items

# Python's levels of precedence, loosest first.
IF, OR, AND, NOT, COMPARE, BITOR, XOR, BITAND, SHIFT, ADD, MUL, SIGN, POWER, ATOM = range(14)

_SLOW_TO_PRINT = 50_000  # bits; the time grows as their square, to seconds for the longest numbers
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "member": "in", "subset": "<="}
_DIRECTIONS = ({"lt", "le"}, {"gt", "ge"})
_READABLE_FRACTION = 12  # characters
_INFIX = {
    "mul": ("*", MUL),
    "div": ("/", MUL),
    "floordiv": (" // ", MUL),
    "mod": (" % ", MUL),
    "shl": (" << ", SHIFT),
    "shr": (" >> ", SHIFT),
    "bitand": (" & ", BITAND),
    "xor": (" ^ ", XOR),
    "bitor": (" | ", BITOR),
    "or": (" or ", OR),
    "append": (" + ", ADD),
    "minus": (" - ", ADD),
    "meet": (" & ", BITAND),
    "union": (" | ", BITOR),
}


def value_text(value: Value) -> str:
    if isinstance(value, tuple):
        return f"[{', '.join(map(value_text, value))}]"
    if isinstance(value, frozenset):
        return f"{{{', '.join(map(value_text, sorted(value, key=rank)))}}}" if value else "set()"
    if isinstance(value, bool) or not isinstance(value, int | Fraction):
        return str(value)
    if bits(value) > _SLOW_TO_PRINT:
        tick()
    top = f"{Decimal(value.numerator):f}"  # str() refuses long integers
    return top if value.denominator == 1 else f"{top}/{Decimal(value.denominator):f}"


def roughly(value: Value) -> str:
    """A decimal for a fraction that is too long to take in. Any other value needs none."""
    if not isinstance(value, Fraction) or value.denominator == 1 or bits(value) > _SLOW_TO_PRINT:
        return ""
    if len(value_text(value)) <= _READABLE_FRACTION:
        return ""
    return f"{Decimal(value.numerator) / Decimal(value.denominator):.6g}"


def alternatives(term: Term, names: Mapping[Term, str]) -> list[Term]:
    """The items of a list of numbers that is written out. After `in`, its brackets would look like an interval's."""
    if term in names or term.sort.name != "list" or not term.sort.element.is_number:
        return []
    items, rest = items_of(term)
    return items if rest.op == "empty" else []


def point_text(point: Mapping[Term, Value] | Mapping[str, Value], prefix: str = "") -> str:
    """As in `n = 3, x = 1/2`. The prefix is left out if there are no variables."""
    parts = [f"{key if isinstance(key, str) else key.data} = {value_text(value)}" for key, value in point.items()]
    return prefix * bool(parts) + ", ".join(parts)


def chains(term: Term) -> list[list[Term]]:
    """The parts of an `and`, with the comparisons that share a side and a direction gathered, as in `1 <= k <= n`."""
    runs: list[list[Term]] = []
    for part in term.args:
        last = runs[-1][-1] if runs else None
        if last and any({last.op, part.op} <= way for way in _DIRECTIONS) and last.args[1] is part.args[0]:
            runs[-1].append(part)
        else:
            runs.append([part])
    return runs


def text(term: Term, names: Mapping[Term, str] | None = None, level: int = IF) -> str:
    """`names` gives short names to subterms, such as `losing` to `losing(n)`."""
    return Printer(names or {}).show(term, level)


class Printer:
    def __init__(self, names: Mapping[Term, str]) -> None:
        self.names = names

    def show(self, term: Term, level: int = IF) -> str:
        if term in self.names:
            return self.names[term]
        if term.op == "whole":
            return self.show(term.args[0], level)
        shown, own = self._node(term)
        return shown if own >= level else f"({shown})"

    def _node(self, term: Term) -> tuple[str, int]:
        op, args, show = term.op, term.args, self.show
        if long_items(term):
            return self._written_out(term)
        if op in _INFIX:
            sign, level = _INFIX[op]
            return sign.join([show(args[0], level), *[show(arg, level + 1) for arg in args[1:]]]), level
        if op == "member" and (items := alternatives(args[1], self.names)):
            return f"{show(args[0], COMPARE + 1)} in {{{', '.join(map(show, items))}}}", COMPARE
        if op in _RELATIONS:
            return f"{show(args[0], COMPARE + 1)} {_RELATIONS[op]} {show(args[1], COMPARE + 1)}", COMPARE
        if op in FOLDS:
            return self._fold(term), ATOM
        match op:
            case "const":
                return value_text(term.data), MUL if term.data.denominator > 1 else SIGN if term.data < 0 else ATOM
            case "var":
                return term.data, ATOM
            case "pi" | "undefined":
                return op, ATOM
            case "accepts":
                return f'accepts("{term.data}", {", ".join(map(show, args))})', ATOM
            case "everything":
                return str(term.sort.element), ATOM
            case "add":
                return show(args[0], ADD) + "".join(self._summand(arg) for arg in args[1:]), ADD
            case "neg" | "invert":
                return ("-" if op == "neg" else "~") + show(args[0], SIGN), SIGN
            case "pow" | "ipow":
                return f"{show(args[0], ATOM)}**{show(args[1], SIGN)}", POWER
            case "and":
                return " and ".join(map(self._chain, chains(term))), AND
            case "not":
                return f"not {show(args[0], NOT)}", NOT
            case "ite":
                return f"{show(args[1], OR)} if {show(args[0], OR)} else {show(args[2])}", IF
            case "empty" | "cons" | "insert":
                return self._written_out(term)
            case "head" | "tail" | "index" | "take" | "drop":
                shape = {"head": "0", "tail": "1:", "index": "{}", "take": ":{}", "drop": "{}:"}[op]
                return f"{show(args[0], ATOM)}[{shape.format(*map(show, args[1:]))}]", ATOM
        if op == "call" and term.data.constant:  # a name that is written without brackets
            return term.data.name, ATOM
        name = {"least": "min", "greatest": "max"}.get(op, op)
        return f"{term.data or name}({', '.join(map(show, args))})", ATOM

    def _summand(self, term: Term) -> str:
        if term.op == "neg" and term not in self.names:
            return f" - {self.show(term.args[0], MUL)}"
        factor = term.args[0] if term.op == "mul" else term
        shown = self.show(term, MUL)
        return f" - {shown[1:]}" if factor.op == "const" and shown.startswith("-") else f" + {shown}"

    def _chain(self, run: list[Term]) -> str:
        more = [f" {_RELATIONS[part.op]} {self.show(part.args[1], COMPARE + 1)}" for part in run[1:]]
        return self.show(run[0], NOT) + "".join(more)

    def _written_out(self, term: Term) -> tuple[str, int]:
        items, rest = items_of(term)
        inside = ", ".join(map(self.show, items))
        if term.sort.name == "list":
            return (f"[{inside}]", ATOM) if rest.op == "empty" else (f"[{inside}] + {self.show(rest, MUL)}", ADD)
        if rest.op == "empty":
            return f"{{{inside}}}" if items else "set()", ATOM
        return f"{{{inside}}} | {self.show(rest, XOR)}", BITOR

    def _fold(self, term: Term) -> str:
        variable, source, condition, body = term.args
        inner = type(self)({known: name for known, name in self.names.items() if variable not in known.free})
        clause = f"for {variable.data} in {self.show(source, OR)}"
        if condition is not TRUE:
            clause += f" if {inner.show(condition, OR)}"
        if term.op not in ("joined", "united"):
            return f"{'xor' if term.op == 'xored' else term.op}({inner.show(body)} {clause})"
        items, rest = items_of(body)
        if (
            term.op == "united"
            and items == [variable]
            and rest.op == "empty"
            and condition is TRUE
            and source.op != "range"
        ):
            return f"set({self.show(source)})"
        if len(items) == 1 and rest.op == "empty":
            inside = f"{inner.show(items[0])} {clause}"
        else:
            inside = f"each {clause} for each in {inner.show(body, OR)}"
        return f"[{inside}]" if term.op == "joined" else f"{{{inside}}}"
