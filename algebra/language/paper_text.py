"""Terms in the notation of paper. `paper.statement` reads what is printed here back, with the same value."""

import re
from collections.abc import Mapping

from algebra.terms.logic import plus
from algebra.terms.simplify import simplify
from algebra.terms.text import ADD, AND, ATOM, BITAND, COMPARE, IF, MUL, NOT, OR, POWER, Printer
from algebra.terms.tree import FOLDS, ONE, TRUE, ZERO, Term, apply, subterms
from algebra.terms.written import items_of

SIGNS = {"eq": "=", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}

# Readers do not agree on how tightly these bind, so they are bracketed wherever they meet other arithmetic.
_LOOSE = {"mod": "mod", "xor": "xor", "bitand": "&", "floordiv": "//", "shl": "<<", "shr": ">>"}


def paper_text(term: Term, bracketed: bool = False) -> str:
    """With `bracketed`, it can stand beside any relation.

    >>> from algebra.terms.tree import const, var
    >>> k = var("k")
    >>> paper_text(apply("div", apply("mul", k, plus(k, 1)), const(2))), paper_text(apply("ipow", const(2), plus(k, 1)))
    ('k(k+1)/2', '2^(k+1)')
    """
    return _Paper({}).show(term, ADD if bracketed else IF)


class _Paper(Printer):
    def __init__(self, names: Mapping[Term, str]) -> None:
        super().__init__(names)
        self._shown: dict[tuple[Term, int], str] = {}  # a part is looked at more than once, at every level of nesting

    def show(self, term: Term, level: int = IF) -> str:
        if (term, level) not in self._shown:
            is_bracketed_sum = term.op == "add" and level > ADD
            self._shown[term, level] = f"({self._tight(term)})" if is_bracketed_sum else super().show(term, level)
        return self._shown[term, level]

    def _tight(self, term: Term) -> str:
        """A short sum within brackets, as in `F(2k+1)`."""
        shown = self.show(term)
        return shown.replace(" ", "") if re.fullmatch(r"[0-9]*[a-z]? [-+] [0-9]*[a-z]?", shown) else shown

    def _node(self, term: Term) -> tuple[str, int]:
        op, args, show = term.op, term.args, self.show
        if op in _LOOSE:
            left = MUL if op in ("mod", "floordiv") and args[0].op == "mul" else POWER
            left = BITAND if op == args[0].op == "xor" else left
            return f"{show(args[0], left)} {_LOOSE[op]} {show(args[1], POWER)}", ADD if op == "floordiv" else BITAND
        if op in SIGNS:
            return self._comparison(term), COMPARE
        if _is_series(term):
            index, span, _, body = args
            ends = f"{self._tight(span.args[0])}..{self._tight(_last(span.args[1]))}"
            return f"{op}({index.data}={ends}) {show(body, POWER if show(body).startswith('-') else MUL)}", ADD
        if op in FOLDS:  # its variable is not known to the reader, who would not see a product beside it
            return _Starred({})._fold(term), ATOM
        match op:
            case "mul":
                return self._product(args), MUL
            case "pow" | "ipow":
                return f"{show(args[0], ATOM)}^{show(args[1], ATOM)}", POWER
            case "factorial":
                return f"{show(args[0], ATOM)}!", POWER
            case "bitor":  # a bar means `divides`
                return self._node(apply("xor", apply("xor", *args), apply("bitand", *args)))
            case "implies":
                return f"not {show(args[0], ATOM)} or {self._alternative(args[1])}", OR
            case "or":
                return " or ".join([show(args[0], AND), *map(self._alternative, args[1:])]), OR
            case "ite":
                return (
                    f"{show(args[1], MUL if _has_fold(args[1]) else ADD)} if {show(args[0], OR)} else {show(args[2])}",
                    IF,
                )
            case "member" if numbers := _numbers(args[1]):
                return f"{show(args[0], BITAND)} is {', '.join(numbers[:-1])} or {numbers[-1]}", COMPARE
            case "call" if not term.data.constant:
                return f"{term.data.name}({', '.join(map(self._tight, args))})", ATOM
        return super()._node(term)

    def _summand(self, term: Term) -> str:
        negative = term.op == "neg"
        series = term.args[0] if negative else term
        return f" {'-' if negative else '+'} {self.show(series)}" if _is_series(series) else super()._summand(term)

    def _alternative(self, term: Term) -> str:
        """After `x = 1 or`, a number would be read as another value of x."""
        shown = self.show(term, AND)
        return f"({shown})" if re.match(r"-?[0-9]+ (?:mod|and|or)\b", shown) else shown

    def _comparison(self, term: Term) -> str:
        left, right = term.args
        if term.op in ("eq", "ne") and left.op == "mod" and right is ZERO:
            verb = "divides" if term.op == "eq" else "does not divide"
            return f"{self.show(left.args[1], MUL)} {verb} {self.show(left.args[0], ADD)}"
        # `x = n mod 3` would be read as a congruence.
        is_plain = term.op not in ("eq", "ne") or right.op != "mod" or (left.op == "mod" and right.args[0].op == "var")
        return f"{self.show(left, BITAND)} {SIGNS[term.op]} {self.show(right, BITAND if is_plain else ADD)}"

    def _chain(self, run: list[Term]) -> str:
        more = [f" {SIGNS[part.op]} {self.show(part.args[1], BITAND)}" for part in run[1:]]
        return self.show(run[0], NOT) + "".join(more)

    def _product(self, factors: tuple[Term, ...]) -> str:
        """Factors stand side by side where that can be read in only one way."""
        first = factors[0]
        is_signed = first.op in ("neg", "mul") or (first.op == "const" and first.data.denominator == 1)
        text = self.show(first, MUL if is_signed else POWER)
        for factor in factors[1:]:
            shown = self.show(factor, POWER)
            ends_plainly = re.search(r"(?:^|\*)-?(?:[1-9][0-9]*|[a-z])$|\)$", text)
            opens = shown[0] == "(" or (not text[-1].isalpha() and re.match(r"[a-df-zA-DF-Z](?!\w)", shown))
            text += shown if ends_plainly and opens and "^" not in text.rpartition("*")[2] else f"*{shown}"
        return text


class _Starred(_Paper):
    def _product(self, factors: tuple[Term, ...]) -> str:
        return "*".join(self.show(factor, POWER) for factor in factors)


def _is_series(term: Term) -> bool:
    if term.op not in ("sum", "prod"):
        return False
    return term.args[1].op == "range" and term.args[2] is TRUE and not _has_fold(term.args[1])


def _has_fold(term: Term) -> bool:
    return any(node.op in FOLDS for node in subterms(term))


def _last(stop: Term) -> Term:
    if stop.op == "add" and stop.args[1:] == (ONE,):
        return stop.args[0]
    return simplify(plus(stop, -1))


def _numbers(collection: Term) -> list[str]:
    """Its items, if they are two or more integers that are written out."""
    items, rest = items_of(collection)
    is_plain = rest.op == "empty" and all(item.op == "const" and type(item.data) is int for item in items)
    return [str(item.data) for item in items] if is_plain and len(items) > 1 else []
