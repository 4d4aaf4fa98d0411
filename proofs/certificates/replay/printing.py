"""Claims as text. Two different things never get the same name, and a name never looks like anything else."""

import re
from collections.abc import Sequence
from decimal import Decimal

from .terms import FOLDS, OPERATORS, TRUE, Clock, Function, Term, Unsettled

# From the loosest to the tightest, as in Python.
_LEVELS = [
    {"or": "or"},
    {"and": "and"},
    {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">=", "member": "in", "subset": "<="},
    {"bitor": "|", "union": "|", "xor": "^", "bitand": "&", "meet": "&", "shl": "<<", "shr": ">>", "minus": "-"},
    {"add": "+", "append": "+"},
    {"mul": "*", "div": "/", "floordiv": "//", "mod": "%"},
    {"pow": "**", "ipow": "**"},
]
_INFIX = {op: (level, sign) for level, signs in enumerate(_LEVELS) for op, sign in signs.items()}
_PLACES = {"head": "0", "tail": "1:", "index": "{}", "take": ":{}", "drop": "{}:"}
_WORDS = ("True", "False", "if", "else", "in", "for", "set", "defined", "undefined", "nat", "int", "real", "bool")
_TIGHT = len(_LEVELS)
_LETTERS = "A-Za-z_À-ÖØ-öø-ÿβδεζηθλμξστφψωΔΘΛΞΦΨΩ"  # others may be unseen, pass for these, or turn the line around


def plain(text: str) -> str:
    """Safe on a terminal, and on one line."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)


def number(value: int) -> str:
    return f"{Decimal(value):f}"  # str() refuses long integers


class Printer:
    def __init__(self, strict: bool = False) -> None:
        """`ipow` is `pow` wherever it has a value, so only a claim that lacks one needs to tell them apart."""
        self._strict = strict
        self._names: dict[Term | Function, str] = {}
        self._taken = {*OPERATORS, *FOLDS, *_WORDS}

    def name(self, thing: Term | Function) -> str:
        if isinstance(thing, Function) and thing.about:
            return f"defined[{self.name(thing.about)}]"
        if thing not in self._names:
            given = thing.name if isinstance(thing, Function) else thing.data
            quoted = f"`{ascii(given.replace('`', '?'))[1:-1]}`"
            name = given if re.fullmatch(f"[{_LETTERS}][{_LETTERS}0-9]*'*", given) else quoted
            while name in self._taken:
                name += "'"
            self._taken.add(name)
            self._names[thing] = name
        return self._names[thing]

    def heading(self, function: Function) -> str:
        parameters = ", ".join(f"{self.name(parameter)}: {parameter.sort}" for parameter in function.parameters)
        return f"{self.name(function)}({parameters})"

    def definition(self, function: Function) -> str:
        guard = "" if function.guard is TRUE else f", only where {self.text(function.guard)}"
        return f"{self.heading(function)} = {self.text(function.body)}{guard}"

    def text(self, term: Term, level: int = -1) -> str:
        """In brackets, if it binds more loosely than the level."""
        if term.size > 1_000_000:
            raise Unsettled("a term is too large to print")
        Clock.check()
        own, shown = self._node(term)
        return shown if own >= level else f"({shown})"

    def _each(self, terms: Sequence[Term]) -> str:
        return ", ".join(map(self.text, terms))

    def _node(self, term: Term) -> tuple[int, str]:
        op, args = term.op, term.args
        unlike_pow = op == "ipow" and not (args[1].op == "const" and args[1].data >= 0)
        if op in _INFIX and not (unlike_pow and self._strict):
            level, sign = _INFIX[op]
            shown = self.text(args[0], level + (op not in ("add", "mul", "append")))
            for arg in args[1:]:
                minus = op == "add" and arg.op == "neg"
                shown += f" - {self.text(arg.args[0], 5)}" if minus else f" {sign} {self.text(arg, level + 1)}"
            return level, shown
        if op in FOLDS:
            keep = "" if args[2] is TRUE else f" if {self.text(args[2], 0)}"
            return _TIGHT, f"{op}({self.text(args[3])} for {self.name(args[0])} in {self.text(args[1], 0)}{keep})"
        if op in _PLACES:
            items, place = self.text(args[0], _TIGHT), self._each(args[1:])
            from_the_end = place.lstrip("(").startswith("-")  # so it would be read, but it has no value
            return _TIGHT, f"{op}({items}, {place})" if from_the_end else f"{items}[{_PLACES[op].format(place)}]"
        match op:
            case "const" if term.sort == "real":
                return 5, f"{number(term.data.numerator)}/{number(term.data.denominator)}"
            case "const":
                return 5 if term.data < 0 else _TIGHT, str(term.data) if term.sort == "bool" else number(term.data)
            case "var":
                return _TIGHT, self.name(term)
            case "everything" | "pi" | "undefined":
                return _TIGHT, term.sort[4:-1] if op == "everything" else op
            case "accepts":
                return _TIGHT, f'accepts("{term.data}", {self._each(args)})'
            case "not":
                return 1, f"not {self.text(args[0], 3)}"
            case "neg":
                return 5, f"-{self.text(args[0], _TIGHT)}"
            case "ite":
                return -1, f"{self.text(args[1], 0)} if {self.text(args[0], 0)} else {self.text(args[2])}"
            case "empty" | "cons" | "insert":
                listed = []
                while term.op in ("cons", "insert"):
                    listed.append(self.text(term.args[0]))
                    term = term.args[1]
                inside = ", ".join(listed + ([] if term.op == "empty" else [f"*{self.text(term, _TIGHT)}"]))
                return _TIGHT, f"[{inside}]" if term.sort[0] == "l" else f"{{{inside}}}" if listed else "set()"
        return _TIGHT, f"{self.name(term.data) if op == 'call' else op}({self._each(args)})"
