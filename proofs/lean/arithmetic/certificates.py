"""A leaf in linear arithmetic, with its proof, as data for the checker in preludes/44-linear.lean.

Lean must find the data to unfold to the leaf, so each term is read just as `Translator` writes it. Whatever is not a
sum is an unknown. A law says what is needed of each `min`, `max`, `abs`, `if` and division by a constant.
"""

from collections.abc import Callable, Sequence
from functools import reduce
from typing import NamedTuple, cast

from algebra.errors import TooHard
from algebra.terms.logic import equal
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import ZERO, Term, apply, const, subterms
from proofs.lean.arithmetic.refuting import AllOf, AtMostZero, Refuter, Step
from proofs.lean.facts import Fact
from proofs.lean.stating.terms import ATOM, Translator

_MOST_UNKNOWNS = 200
_BLOCK, _EDGE = 32, 24  # the items in a block, and the bits that tell where one ends
_TURNED = {"gt": "lt", "ge": "le"}


class Certificate(NamedTuple):
    tactics: str
    conflicts: int  # a measure of how hard the leaf is


class _Sum(NamedTuple):
    text: str
    factors: dict[int, int]  # by the unknown's number; the constant is at -1


class _Core(NamedTuple):
    op: str  # `le`, `not` or `and`
    parts: tuple["_Core", ...] = ()
    gap: tuple[tuple[int, int], ...] = ()  # the factors of a sum that is at most 0


def certificate(term: Term, facts: Sequence[Fact], translator: Translator) -> Certificate | None:
    """None if the leaf does not follow from the facts in linear arithmetic. Raises TooHard."""
    reader = _Reader(translator)
    text, core = reader.form(term)
    reader.facts += facts
    for fact in reader.facts:  # which grows as they are read
        premise, given = reader.form(fact.term)
        text, core = f"(.imp {premise} {text})", _implies(given, core)
    size = len(reader.unknowns)
    if size > _MOST_UNKNOWNS:
        raise TooHard("it has too many unknowns")
    refuter = Refuter(size)
    root = _literal(refuter, core, size)
    if not refuter.prove(root):
        return None

    places = {number: place for place, number in enumerate(refuter.needed())}
    lines = [
        f"refine Linear.packed {_tree([translator.typed(each).at(ATOM) for each in reader.unknowns] or ['0'])}",
        text,
        _blocks(list(map(_entry, refuter.table))),
        _blocks([sum(1 << literal for literal in set(refuter.steps[number].clause)) for number in places]),
        _blocks([_step(refuter.steps[number], places, refuter.table) for number in places]),
        f"{root} {len(places) - 1} (by decide +kernel)",
        *[f"({fact.proof})" for fact in reversed(reader.facts)],
    ]
    spelled = "repeat rewrite [ite_spelled]\n" * reader.has_cases
    return Certificate(spelled + "\n  ".join(lines), refuter.conflicts)


def _not(core: _Core) -> _Core:
    return core.parts[0] if core.op == "not" else _Core("not", (core,))


def _and(first: _Core, second: _Core) -> _Core:
    return _Core("and", (first, second))


def _implies(first: _Core, second: _Core) -> _Core:
    return _not(_and(first, _not(second)))


def _at_most(left: _Sum, right: _Sum) -> _Core:
    return _Core("le", gap=tuple(_combined(left.factors, right.factors, -1).items()))


def _combined(first: dict[int, int], second: dict[int, int], multiple: int) -> dict[int, int]:
    return {key: first.get(key, 0) + multiple * second.get(key, 0) for key in first | second}


def _literal(refuter: Refuter, core: _Core, size: int) -> int:
    if core.op == "le":
        gap = dict(core.gap)
        return refuter.at_most_zero(tuple(gap.get(i, 0) for i in range(size)), gap.get(-1, 0))
    if core.op == "not":
        return _literal(refuter, core.parts[0], size) ^ 1
    parts = []
    while core.op == "and":
        first, core = core.parts
        parts.append(first)
    return refuter.all_of([_literal(refuter, part, size) for part in (*parts, core)])


class _Reader:
    def __init__(self, translator: Translator) -> None:
        self._translator = translator
        self.unknowns: dict[Term, int] = {}
        self.facts: list[Fact] = []
        self.has_cases = False  # whether a condition has `if`

    def form(self, term: Term) -> tuple[str, _Core]:
        """As a `Linear.Form`, and as its `core`."""
        op, args = term.op, term.args
        if op == "const":
            return ".yes" if term.data else ".no", _Core("le", gap=((-1, int(not term.data)),))
        if op == "ne":
            return self.form(apply("not", equal(*args)))
        if op == "not":
            text, core = self.form(args[0])
            return text.removeprefix("(.not ")[:-1] if text.startswith("(.not ") and _is_negated(
                args[0]
            ) else f"(.not {text})", _not(core)
        if op == "ite":
            self.has_cases = True
            return self.form(apply("and", apply("implies", *args[:2]), apply("or", args[0], args[2])))
        if op in ("and", "or", "implies") or (op == "eq" and args[0].sort == BOOL):
            name, joined = _CONNECTIVES[op]
            parts = reversed(list(map(self.form, args)))
            return reduce(lambda rest, part: (f"(.{name} {part[0]} {rest[0]})", joined(part[1], rest[1])), parts)
        if op not in ("eq", "le", "lt", *_TURNED):
            raise TooHard("a condition is not a comparison")
        left, right = map(self._sum, reversed(args) if op in _TURNED else args)
        op, rising, falling = _TURNED.get(op, op), _at_most(left, right), _at_most(right, left)
        return f"(.{op} {left.text} {right.text})", {"le": rising, "lt": _not(falling), "eq": _and(rising, falling)}[op]

    def _sum(self, term: Term) -> _Sum:
        op, args = term.op, term.args
        if term.sort != INT:
            raise TooHard("a number is not an integer")
        if (value := _constant(term)) is not None:
            return _Sum(f"(.num {self._text(term)})", {-1: value})
        if op == "neg":
            inner = self._sum(args[0])
            return _Sum(f"(.neg {inner.text})", _combined({}, inner.factors, -1))
        if op == "add":
            return reduce(self._plus, args[1:], self._sum(args[0]))
        if op == "mul":
            left, right = apply(op, *args[:-1]) if len(args) > 2 else args[0], args[-1]
            if (value := _constant(left)) is not None:
                inner = self._sum(right)
                return _Sum(f"(.mulL {self._text(left)} {inner.text})", _combined({}, inner.factors, value))
            if (value := _constant(right)) is not None:
                inner = self._sum(left)
                return _Sum(f"(.mulR {inner.text} {self._text(right)})", _combined({}, inner.factors, value))
        if term not in self.unknowns:
            self.unknowns[term] = len(self.unknowns)
            self.facts += [law for law in self._laws(term) if law not in self.facts]
        return _Sum(f"(.var {self.unknowns[term]})", {self.unknowns[term]: 1})

    def _plus(self, first: _Sum, term: Term) -> _Sum:
        is_taken = term.op == "neg" or (term.op == "const" and term.data < 0)
        second = self._sum(term if not is_taken else term.args[0] if term.op == "neg" else const(-term.data))
        text = f"(.{'sub' if is_taken else 'add'} {first.text} {second.text})"
        return _Sum(text, _combined(first.factors, second.factors, -1 if is_taken else 1))

    def _text(self, term: Term) -> str:
        return self._translator.value(term).at(ATOM)

    def _laws(self, term: Term) -> list[Fact]:
        op, args = term.op, term.args
        if op == "ite":
            law = apply(
                "and", apply("implies", args[0], equal(term, args[1])), apply("or", args[0], equal(term, args[2]))
            )
            return [
                Fact(
                    law,
                    f"ite_law ({self._translator.proposition(args[0])}) {self._text(args[1])} {self._text(args[2])}",
                )
            ]
        if op in ("min", "max", "abs"):
            rivals = (args[0], apply("neg", args[0])) if op == "abs" else args
            pairs = [(term, rival) if op == "min" else (rival, term) for rival in rivals]
            reached = apply("or", *[apply("le", high, low) for low, high in pairs])
            law = apply("and", *[apply("le", *pair) for pair in pairs], reached)
        elif op in ("mod", "floordiv") and args[1].op == "const" and args[1].data > 0:
            op, rest = "div", apply("mod", *args)
            parts = equal(apply("add", apply("mul", args[1], apply("floordiv", *args)), rest), args[0])
            law = apply("and", parts, apply("le", ZERO, rest), apply("lt", rest, args[1]))
        else:
            return []
        return [Fact(law, " ".join([f"{op}_law", *map(self._text, args)]))]


_CONNECTIVES: dict[str, tuple[str, Callable[[_Core, _Core], _Core]]] = {
    "and": ("and", _and),
    "or": ("or", lambda first, second: _implies(_not(first), second)),
    "implies": ("imp", _implies),
    "eq": ("iff", lambda first, second: _and(_implies(first, second), _implies(second, first))),
}


def _is_negated(condition: Term) -> bool:
    """Whether it is written with `¬` first, which a second `not` takes away."""
    if condition.op == "not":
        return not _is_negated(condition.args[0])
    return condition.op == "ne" and condition.args[0].sort == BOOL


def _constant(term: Term) -> int | None:
    if term.free or any(node.op not in ("const", "add", "neg", "mul") for node in subterms(term)):
        return None
    return int(simplify(term).data)


def _tree(items: Sequence[str], start: int = 0) -> str:
    if len(items) == 1:
        return f"(.leaf {items[0]})"
    half = len(items) // 2
    space = "\n  " if len(items) > 3 else " "
    return f"(.branch {start + half} {_tree(items[:half], start)}{space}{_tree(items[half:], start + half)})"


def _blocks(items: Sequence[int]) -> str:
    """For `Linear.unpacked`."""
    blocks = []
    for start in range(0, len(items), _BLOCK):
        block, end = 0, _EDGE * (_BLOCK + 1)
        for place, item in enumerate([*items[start : start + _BLOCK], 0]):
            block |= end << _EDGE * place | item << end
            end += item.bit_length()
        blocks.append(hex(block))
    return _tree(blocks)


def _item(kind: int, pairs: Sequence[tuple[int, int]]) -> int:
    """For `Linear.pairs`."""
    if any(number >> 32 or code >> 16 for number, code in pairs):
        raise TooHard("its numbers are too large")
    return kind + 4 * sum((number << 16 | code) << 48 * place for place, (number, code) in enumerate(pairs))


def _entry(entry: AtMostZero | AllOf) -> int:
    if isinstance(entry, AllOf):
        return _item(1, [(0, literal) for literal in entry.literals])
    factors = enumerate((entry.constant, *entry.form))
    return _item(0, [(abs(factor), 2 * number + (factor < 0)) for number, factor in factors if factor])


def _step(step: Step, places: dict[int, int], table: Sequence[AtMostZero | AllOf]) -> int:
    if step.rule == "chain":
        return _item(3, [(places[number], literal) for number, literal in step.pairs])
    if step.rule == "sum":
        constants = [cast(AtMostZero, table[literal >> 1]).constant for _, literal in step.pairs]
        total = sum(k * (c if literal & 1 else 1 - c) for (k, literal), c in zip(step.pairs, constants, strict=True))
        return _item(2, [(total - 1, 0), *step.pairs])
    return _item(1, [(0, step.entry)]) if step.rule == "entry" else 0
