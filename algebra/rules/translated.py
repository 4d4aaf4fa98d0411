"""Rules that are translated into Python, and by them the tables of games on lists. No verdict rests on them.

The source is written from terms: it has these templates, integers and numbered variables, and none of a user's text.
The rules were examined, so every move from a legal position has a value and is legal, and nothing is checked again.
"""

import operator
from collections.abc import Callable, Iterable
from functools import reduce
from typing import Any

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.graph import SIDES, Move, Position, Rules
from algebra.rules.valuations.valuation import OfOptions
from algebra.terms.functions import inline
from algebra.terms.logic import conjuncts, plus
from algebra.terms.simplify import simplify
from algebra.terms.tree import TRUE, ZERO, Term, apply
from algebra.terms.written import items_of

LONGEST_RANGE = 256  # the deadline is looked at between positions only, so their loops must be short
_LONGEST_WATCHED = 1 << 20  # of a range, if the deadline is looked at before each long one
_MOST_REMEMBERED = 2_000_000  # positions, which take some 300 MB
_LONGEST_LIST = 64  # likewise; a move may double a list
LARGEST_TERM = 2_000  # nodes
_QUICK_TERM = 3  # nodes; working it out twice costs less than calling `min`

_INFIX = {"add": "+", "append": "+", "floordiv": "//", "mod": "%", "xor": "^", "bitand": "&", "bitor": "|"}
_INFIX |= {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "member": "in", "mul": "*"}
_INFIX |= {"and": "and", "or": "or"}
_TEMPLATES = {
    "neg": "(-{0})",
    "not": "(not {0})",
    "implies": "(not {0} or {1})",
    "ite": "({1} if {0} else {2})",
    "index": "{0}[{1}]",
    "head": "{0}[0]",
    "tail": "{0}[1:]",
    "take": "{0}[:{1}]",
    "drop": "{0}[{1}:]",
    "len": "len({0})",
    "abs": "abs({0})",
    "min": "min({0}, {1})",
    "max": "max({0}, {1})",
    "least": "min({0})",
    "greatest": "max({0})",
    "sorted": "tuple(sorted({0}))",
    "range": "short_range({0}, {1})",
}
_FOLDS = {"all": "all({})", "any": "any({})", "sum": "sum({})", "xored": "xored({})", "joined": "sum(({}), ())"}


def listed_values(rules: Rules, quantity: OfOptions, positions: Iterable[Position], deadline: Deadline) -> list[int]:
    """With -1 where a position is not legal. Raises TooHard for what only the evaluator can do."""
    if rules.measure is None:
        raise TooHard("play is not shown to end")
    known: dict[Position, int] = {}
    from_options = quantity.from_options

    def value(position: Position) -> int:
        deadline.check()
        if len(known) > _MOST_REMEMBERED:
            raise TooHard("there are too many positions")
        found = known[position] = int(from_options(values_after(*position)))
        return found

    try:
        is_legal, values_after = _functions(rules, {"known": known, "value": value})
        return [(known[p] if p in known else value(p)) if is_legal(*p) else -1 for p in positions]
    except (ArithmeticError, IndexError, ValueError, RecursionError, SyntaxError):  # the last, if nested too deeply
        raise TooHard("the translated rules give no value") from None


def sides_translated(rules: Rules, deadline: Deadline) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """Of the coordinates: whether they are legal, and where Left's moves lead and where Right's, as two lists.

    If moves split, each leads to a tuple of parts.
    """

    def watched_range(low: int, high: int) -> range:
        if high - low > LONGEST_RANGE:
            deadline.check()
            if high - low > _LONGEST_WATCHED:
                raise TooHard("a range is too long")
        return range(low, high)

    writer = Writer()
    writer.names["short_range"] = watched_range
    lines = [*_opening(writer, rules, "moves"), " left = []; right = []"]
    for move in rules.moves:
        parts = [f"({''.join(f'{writer.whole(term)}, ' for term in part)})" for part in move.parts]
        option = f"({''.join(f'{part}, ' for part in parts)})" if rules.splits else parts[0]
        lines += writer.loops(move, "; ".join(f"{side}.append({option})" for side in SIDES if move.is_open_to(side)))
    try:
        names = writer.run([*lines, " return left, right"])
    except (RecursionError, SyntaxError):
        raise TooHard("the rules are nested too deeply to translate") from None
    return names["is_legal"], names["moves"]


def _short_range(low: int, high: int) -> range:
    if high - low > LONGEST_RANGE:
        raise TooHard("a range is too long")
    return range(low, high)


def _xored(numbers: Iterable[int]) -> int:
    return reduce(operator.xor, numbers, 0)


def _functions(rules: Rules, names: dict[str, Any]) -> tuple[Callable[..., Any], Callable[..., Any]]:
    """Of the coordinates: whether they are legal, and the values of the options."""
    writer = Writer()
    writer.names |= names
    lines = [*_opening(writer, rules, "values_after"), " found = set()"]
    for move in rules.moves:
        option = "".join(f"{writer.whole(term)}, " for term in move.to)
        add = f"option = {option}; seen = known.get(option); found.add(value(option) if seen is None else seen)"
        lines += writer.loops(move, add)
    names = writer.run([*lines, " return found"])
    return names["is_legal"], names["values_after"]


def _opening(writer: "Writer", rules: Rules, name: str) -> list[str]:
    """The function `is_legal`, and the first lines of another one of the coordinates."""
    coordinates = ", ".join(map(writer.text, rules.coordinates))
    lines = [f"def is_legal({coordinates}): return {writer.whole(rules.legal)}", f"def {name}({coordinates}):"]
    for each in rules.coordinates:
        if each.sort.inner:
            lines.append(f" if len({writer.text(each)}) > {_LONGEST_LIST}: raise TooHard('a list is too long')")
    return lines


def _is_natural(condition: Term, variable: Term) -> bool:
    return condition.op == "le" and condition.args == (ZERO, variable)


def _upper_limits(high: Term) -> list[Term]:
    """Terms that whatever is below `high` does not exceed."""
    last = simplify(plus(high, -1))
    return list(last.args) if last.op == "min" else [last]


class Writer:
    """Raises TooHard for a term that it has no template for."""

    def __init__(self) -> None:
        self._numbers: dict[Term, int] = {}
        self.names: dict[str, Any] = {"short_range": _short_range, "xored": _xored, "TooHard": TooHard}

    def run(self, lines: Iterable[str]) -> dict[str, Any]:
        """The names, with those that the lines define."""
        exec("\n".join(lines), self.names)
        return self.names

    def loops(self, move: Move, action: str) -> list[str]:
        """Lines that do the action for each way to make the move."""
        lines, settled = [], set()
        for k, (low, high) in zip(move.choose, move.bounds, strict=True):
            limits = _upper_limits(inline(high))
            is_short = low.op == "const" and any(n.op == "const" and n.data - low.data < LONGEST_RANGE for n in limits)
            span = f"{'range' if is_short else 'short_range'}({self.whole(low)}, {self.whole(high)})"
            lines.append(f"for {self.text(k)} in {span}:")
            settled |= {apply("le", inline(low), k), apply("lt", k, inline(high))}
            settled |= {apply("le", k, limit) for limit in limits}
        if conditions := [each for each in conjuncts(inline(move.when)) if each not in settled]:
            lines.append(f"if {' and '.join(map(self.whole, conditions))}:")
        lines.append(action)
        return [" " * depth + line for depth, line in enumerate(lines, 1)]

    def whole(self, term: Term) -> str:
        if (term := inline(term)).size > LARGEST_TERM:
            raise TooHard("the rules are too long to translate")
        return self.text(term)

    def text(self, term: Term) -> str:
        if term.sort.mentions("real") or term.sort.mentions("set"):
            raise TooHard("only integers and lists are translated")
        return self.by_template(term)

    def may_multiply(self, term: Term) -> bool:
        return any(factor.op == "const" for factor in term.args)

    def by_template(self, term: Term) -> str:
        op = term.op
        if op == "var":
            return f"v{self._numbers.setdefault(term, len(self._numbers))}"
        if op == "const":
            return f"({int(term.data)})"
        if op in ("cons", "empty"):
            items, rest = items_of(term)
            written = f"({''.join(f'{self.text(item)}, ' for item in items)})"
            return written if rest.op == "empty" else f"({written} + {self.text(rest)})"
        if op in _FOLDS:
            variable, source, condition, body = term.args
            if op == "all" and source.op == "var" and condition is TRUE and _is_natural(body, variable):
                return f"(not {self.text(source)} or min({self.text(source)}) >= 0)"  # asked of every row
            among = self._source(source) + ("" if condition is TRUE else f" if {self.text(condition)}")
            return _FOLDS[op].format(f"{self.text(body)} for {self.text(variable)} in {among}")
        if op == "range":
            return f"tuple({self._source(term)})"
        if op == "mul" and not self.may_multiply(term):
            raise TooHard("products could grow past any budget")
        if op in ("min", "max") and all(arg.size <= _QUICK_TERM for arg in term.args):
            a, b = map(self.text, term.args)
            return f"({a} if {a} {'<' if op == 'min' else '>'} {b} else {b})"
        if op in _INFIX:
            return f"({f' {_INFIX[op]} '.join(map(self.text, term.args))})"
        if op in _TEMPLATES:
            return _TEMPLATES[op].format(*map(self.text, term.args))
        raise TooHard(f"`{op}` is not translated")

    def _source(self, term: Term) -> str:
        return _TEMPLATES["range"].format(*map(self.text, term.args)) if term.op == "range" else self.text(term)
