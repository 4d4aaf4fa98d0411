"""Terms as mathematicians write them: a tree of boxes, which latex.py and mathml.py spell out.

Readers do not agree on how tightly `mod` and the bit operators bind, so these are bracketed wherever they meet
other arithmetic.
"""

import zlib
from collections.abc import Iterable, Mapping
from itertools import pairwise
from typing import Literal, NamedTuple

from algebra.terms.logic import plus
from algebra.terms.simplify import simplify
from algebra.terms.sorts import Sort
from algebra.terms.text import alternatives, chains, value_text
from algebra.terms.tree import FOLDS, QUANTIFIERS, TRUE, ZERO, Term
from algebra.terms.written import items_of, long_items

Names = Mapping[Term, str]

IF, OR, AND, NOT, COMPARE, LOOSE, ADD, MUL, POWER, ATOM = range(10)  # levels of precedence, loosest first

RELATIONS = {"eq": "=", "ne": "≠", "lt": "<", "le": "≤", "gt": ">", "ge": "≥", "member": "∈", "subset": "⊆"}
_LOOSE = {
    "mod": "mod", "xor": "⊕", "bitand": "&", "bitor": "∣", "shl": "≪", "shr": "≫",
    "union": "∪", "meet": "∩", "minus": "∖", "append": "+",
}  # fmt: skip
_LONGEST_FRACTION = 24  # nodes, above or below the bar
_FENCES = {"abs": "||", "floor": "⌊⌋", "ceil": "⌈⌉"}


class Box(NamedTuple):
    """A `sign` stands between two things, and a `mark` does not. A `fence` has its two brackets as its text."""

    kind: Literal[
        "number", "variable", "function", "words", "sign", "mark",
        "row", "fence", "fraction", "binomial", "power", "subscript", "root", "big",
    ]  # fmt: skip
    text: str = ""
    parts: tuple["Box", ...] = ()

    @property
    def is_tall(self) -> bool:
        return self.kind in ("fraction", "binomial", "big") or any(part.is_tall for part in self.parts)

    @property
    def length(self) -> int:
        return len(self.text) + sum(part.length for part in self.parts)


def layout(term: Term, names: Names | None = None) -> Box:
    """`names` gives short names to subterms, as in text.py."""
    return _Setter(names or {}).box(term)


def _row(*parts: Box) -> Box:
    flat = tuple(inner for part in parts for inner in (part.parts if part.kind == "row" else [part]))
    return flat[0] if len(flat) == 1 else Box("row", parts=flat)


def _between(separator: Box, parts: Iterable[Box]) -> Box:
    return _row(*[box for part in parts for box in (separator, part)][1:])


def _fence(brackets: str, *parts: Box) -> Box:
    return Box("fence", brackets, (_row(*parts),))


def _first(box: Box) -> Box:
    return _first(box.parts[0]) if box.kind in ("row", "power") and box.parts else box


_COMMA, _MINUS = Box("mark", ","), Box("mark", "−")


class _Setter:
    def __init__(self, names: Names) -> None:
        self.names = names

    def box(self, term: Term, level: int = IF) -> Box:
        if term in self.names:
            return Box("variable" if self.names[term].isidentifier() else "words", self.names[term])
        if term.op == "whole":
            return self.box(term.args[0], level)
        box, own = self._fold(term) if term.op in FOLDS else self._logic(term) or self._value(term)
        return box if own >= level else _fence("()", box)

    def _logic(self, term: Term) -> tuple[Box, int] | None:
        op, args, box = term.op, term.args, self.box
        if op == "implies" or (op == "eq" and args[0].sort.name == "bool"):
            return _between(Box("sign", "⇒" if op == "implies" else "⇔"), [box(a, COMPARE + 1) for a in args]), NOT
        if op == "member" and (items := alternatives(args[1], self.names)):
            return _row(box(args[0], LOOSE), Box("sign", "∈"), _fence("{}", _between(_COMMA, map(box, items)))), COMPARE
        if op in RELATIONS:
            return _between(Box("sign", RELATIONS[op]), [box(arg, LOOSE) for arg in args]), COMPARE
        match op:
            case "or":
                return _between(Box("words", " or "), [box(arg, COMPARE) for arg in args]), OR
            case "and":
                return _between(Box("words", " and "), map(self._chain, chains(term))), AND
            case "not":
                return _row(Box("words", "not "), box(args[0], LOOSE)), COMPARE
            case "ite":
                test, then, otherwise = box(args[0], OR), box(args[1], OR), box(args[2])
                return _row(then, Box("words", " if "), test, Box("words", ", else "), otherwise), IF
        return None

    def _chain(self, run: list[Term]) -> Box:
        more = [_row(Box("sign", RELATIONS[part.op]), self.box(part.args[1], LOOSE)) for part in run[1:]]
        return _row(self.box(run[0], COMPARE), *more)

    def _value(self, term: Term) -> tuple[Box, int]:
        op, args, box = term.op, term.args, self.box
        if long_items(term):
            return self._written_out(term)
        if op in _LOOSE:
            chained = op != "mod" and args[0].op == op
            sides = box(args[0], LOOSE if chained else POWER), box(args[1], POWER)
            return _between(Box("sign", _LOOSE[op]), sides), LOOSE
        if op in _FENCES:
            return _fence(_FENCES[op], box(args[0])), ATOM
        match op:
            case "const":
                return self._constant(term)
            case "var" | "pi":
                return Box("variable", term.data or "π"), ATOM
            case "undefined":
                return Box("words", op), ATOM
            case "add":
                return _row(box(args[0], ADD), *map(self._summand, args[1:])), ADD
            case "neg":
                return _row(_MINUS, box(args[0], MUL)), ADD
            case "invert":
                return _row(Box("mark", "∼"), box(args[0], ATOM)), LOOSE
            case "mul":
                return self._product(args)
            case "binomial":
                return Box("binomial", parts=tuple(map(box, args))), POWER
            case "div" | "floordiv":
                quotient, level = self._quotient(*args)
                return (quotient, level) if op == "div" else (_fence("⌊⌋", quotient), ATOM)
            case "pow" | "ipow":
                return Box("power", parts=(box(args[0], ATOM), box(args[1]))), POWER
            case "sqrt":
                return Box("root", parts=(box(args[0]),)), POWER
            case "factorial":
                return _row(box(args[0], ATOM), Box("mark", "!")), POWER
            case "empty" | "cons" | "insert":
                return self._written_out(term)
            case "head" | "tail" | "index" | "take" | "drop":
                place = box(args[1]) if args[1:] else Box("number", "0" if op == "head" else "1")
                colon = Box("mark", ":")
                inside = {"take": [colon, place], "tail": [place, colon], "drop": [place, colon]}.get(op, [place])
                return _row(box(args[0], ATOM), _fence("[]", *inside)), ATOM
        name = term.data.name if op == "call" else {"least": "min", "greatest": "max"}.get(op, op)
        if op == "accepts":  # its table is too long to show, and a digest tells two automata apart
            name += f"_{zlib.crc32(term.data.encode()) % 10_000}"
        if op == "call" and name.startswith("0b"):  # a numeral, kept as it was written
            return Box("subscript", parts=(Box("number", name[2:].replace("_", "")), Box("number", "2"))), ATOM
        if op == "call" and term.data.constant:
            return Box("variable", name), ATOM
        head = Box("variable" if len(name) == 1 else "function", name)
        return _row(head, _fence("()", _between(_COMMA, map(box, args)))), ATOM

    def _constant(self, term: Term) -> tuple[Box, int]:
        if isinstance(term.data, bool):
            return Box("words", str(term.data).lower()), ATOM
        digits = tuple(Box("number", part) for part in value_text(abs(term.data)).split("/"))
        size, level = (digits[0], ATOM) if len(digits) == 1 else (Box("fraction", parts=digits), POWER)
        return (_row(_MINUS, size), ADD) if term.data < 0 else (size, level)

    def _quotient(self, top: Term, bottom: Term) -> tuple[Box, int]:
        """A long one is written on a line, where it can be broken."""
        if max(top.size, bottom.size) <= _LONGEST_FRACTION:
            return Box("fraction", parts=(self.box(top), self.box(bottom))), POWER
        return _row(self.box(top, MUL), Box("sign", "/"), self.box(bottom, ATOM)), MUL

    def _summand(self, term: Term) -> Box:
        shown = self.box(term, MUL if term.op == "add" else ADD)
        negative = shown.kind == "row" and shown.parts[0] is _MINUS
        return _row(Box("sign", "−"), *shown.parts[1:]) if negative else _row(Box("sign", "+"), shown)

    def _product(self, factors: tuple[Term, ...]) -> tuple[Box, int]:
        """A number stands right before a letter or a bracket, as in 2n. All other factors get a dot."""
        signed = factors[0].op in ("const", "neg", "mul")
        parts = [self.box(factors[0], ADD if signed else MUL)]
        for before, factor in pairwise(factors):
            start = _first(shown := self.box(factor, POWER))
            opens = (start.kind == "variable" and len(start.text) == 1) or start[:2] == ("fence", "()")
            after_number = before.op == "const" and parts[-1].kind != "fence"
            parts += [shown] if after_number and opens else [Box("sign", "⋅"), shown]
        return _row(*parts), ADD if _first(parts[0]) is _MINUS else MUL

    def _written_out(self, term: Term) -> tuple[Box, int]:
        items, rest = items_of(term)
        brackets, sign = ("[]", "+") if term.sort.name == "list" else ("{}", "∪")
        front = _fence(brackets, _between(_COMMA, map(self.box, items)))
        return (front, ATOM) if rest.op == "empty" else (_row(front, Box("sign", sign), self.box(rest, POWER)), LOOSE)

    def _fold(self, term: Term) -> tuple[Box, int]:
        variable, source, condition, body = term.args
        inner = _Setter({known: name for known, name in self.names.items() if variable not in known.free})
        name, ends = inner.box(variable), []
        whole_sort = source.op == "everything"
        if source.op == "range":
            ends = [self.box(source.args[0], LOOSE), self.box(last_of(source), LOOSE)]
            scope = _row(ends[0], Box("sign", "≤"), name, Box("sign", "≤"), ends[1])
        elif whole_sort:
            scope = _row(Box("words", f"{noun_for(variable.sort)} "), name)
        elif listed := alternatives(source, self.names):
            scope = _row(name, Box("sign", "="), _between(_COMMA, map(self.box, listed)))
        else:
            scope = _row(name, Box("sign", "∈"), self.box(source, LOOSE))
        if condition is not TRUE:
            scope = _row(scope, Box("words", " with "), inner.box(condition, AND))
        if term.op in ("sum", "prod", "xored"):
            limits = (_row(name, Box("sign", "="), ends[0]), ends[1]) if ends and condition is TRUE else (scope,)
            return _row(
                Box("big", {"sum": "∑", "prod": "∏", "xored": "⨁"}[term.op], limits), inner.box(body, MUL)
            ), LOOSE
        each = Box("words", " for some " if term.op == "any" else " for each ")
        if term.op in QUANTIFIERS:
            return _row(inner.box(body, AND), each, *[name, Box("words", " with ")] * (not whole_sort), scope), IF
        if term.op == "choice":
            return _row(Box("words", "some "), scope, Box("words", " such that "), inner.box(body, AND)), IF
        items, rest = items_of(body)
        single = len(items) == 1 and rest.op == "empty"
        inside = inner.box(items[0], OR) if single else _row(Box("words", "the items of "), inner.box(body, OR))
        return _fence("[]" if term.op == "joined" else "{}", inside, Box("words", " for "), scope), ATOM


def noun_for(sort: Sort, plural: bool = False) -> str:
    """As in `list of integers`."""
    noun = {"int": "integer", "real": "real number", "bool": "truth value"}.get(sort.name, sort.name) + "s" * plural
    return f"{noun} of {noun_for(sort.inner, plural=True)}" if sort.inner else noun


def last_of(span: Term) -> Term:
    """The last number of a range. Only a constant at the end is changed, so the rest stays as it was written."""
    stop = span.args[1]
    if stop.op == "add" and len(stop.args) == 2 and (step := simplify(plus(stop.args[1], -1))).op == "const":
        return stop.args[0] if step is ZERO else plus(stop.args[0], step.data)
    return simplify(plus(stop, -1)) if stop.op == "const" else plus(stop, -1)
