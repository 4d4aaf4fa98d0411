"""The phrases of a written proof that have no sign in the language: `6 divides x`, `n!`, `a, b >= 0`, `n is cold`."""

import re
from collections.abc import Collection

from algebra.errors import InputError
from algebra.language.operations import FUNCTIONS

KEYWORDS = frozenset(
    {"and", "or", "not", "is", "in", "if", "else", "mod", "modulo", "xor", "pi", "true", "false"}
    | {"divides", "does", "divide", "multiple", "of", "divisible", "by", "even", "odd", "positive", "negative"}
    | {"are", "both"}
)
_RELATION = r"[<>=≡≢]"
_DIVIDES = r" (does not divide|divides) | is (not )?(?:a multiple of|divisible by) (?![0-9]+(?:$|[,)]| and| or))|(∤|∣)"


def clause_start(text: str, end: int) -> int:
    """Where the comparison begins that runs up to `end`."""
    depth = 0
    for i in range(end - 1, -1, -1):
        depth += (text[i] in ")]}") - (text[i] in "([{")
        parted = text[i] == "," or re.search(r"\b(and|or|not|if|else) $", text[: i + 1])
        if depth < 0 or (not depth and parted and not text.startswith("in ", i + 1)):
            return i + 1
    return 0


def _clause_end(text: str, start: int) -> int:
    depth = 0
    for i in range(start, len(text)):
        depth += (text[i] in "([{") - (text[i] in ")]}")
        if depth < 0 or (not depth and re.match(r",| (?:and|or|if|else) ", text[i:])):
            return i
    return len(text)


def flattened(text: str) -> str:
    """With `x` for whatever stands in brackets."""
    while (shorter := re.sub(r"\([^()]*\)", "x", text)) != text:
        text = shorter
    return text


def spelled_out(text: str, functions: Collection[str]) -> str:
    """`factorial` is among the functions if the claim has one. Then `k!=` is a factorial and an equals sign."""
    text = re.sub(r"√ ?([\w.]+)", r" sqrt(\1)", text).replace("√", " sqrt")
    text = _plurals(text)
    text = re.sub(r" is (not )?(positive|negative)\b", _signed, text)
    text = re.sub(r"\b(\w+(?: ?, ?[^\W\d]\w*)+) ?([<>]=? ?-?\w+)(?=$|,| and )", _each, text)
    if "factorial" in functions:
        text = re.sub(r"(?<=[\w)])!=", "! =", text)
    if text.count("|") == 1:
        text = text.replace("|", "∣")
    return _commas(_predicates(_divisibility(_factorials(text, functions)), functions))


def _plurals(text: str) -> str:
    """`a and b are both odd`, where these begin the statement."""
    found = re.fullmatch(r"(?:both )?([^<>=]+?) are (?:both )?((?:not )?\w+)", text)
    if found is None or " is " in found[1] or "," in "".join(re.findall(r"\([^()]*\)", found[1])):
        return text
    return " and ".join(f"{subject} is {found[2]}" for subject in re.split(r",? and |, ?", found[1]))


def _signed(found: re.Match[str]) -> str:
    signs = (" > 0", " < 0") if found[1] is None else (" <= 0", " >= 0")
    return signs[found[2] == "negative"]


def _each(found: re.Match[str]) -> str:
    """`a, b >= 0`, where nothing stands before the first name."""
    if found.start() > clause_start(found.string, found.start()) + 1 or found[1][0].isdigit():
        return found[0]
    return " and ".join(f"{name.strip()} {found[2]}" for name in found[1].split(","))


def _commas(text: str) -> str:
    """A comma between two comparisons means `and`."""
    for found in reversed(list(re.finditer(", ?(?:and )?", text))):
        before, after = text[: found.start()], text[found.end() : _clause_end(text, found.end())]
        is_outside = sum(map(before.count, "([{")) == sum(map(before.count, ")]}"))
        if is_outside and re.search(f"{_RELATION}| is ", after):
            text = f"{before} and {text[found.end() :]}"
    return text


def _factorials(text: str, functions: Collection[str]) -> str:
    while found := re.search(r"(?<=[\w)])!(?!=)", text):
        start = end = found.start()
        if text[end - 1] != ")":
            operand = re.search(r"[^\W\d]\w*$|[0-9]+$", text[:end])
            start = operand.start() if operand else end
        else:
            depth = 0
            while start and (start == end or depth):
                start -= 1
                depth += (text[start] == ")") - (text[start] == "(")
            called = re.search(r"[^\W\d]\w*$", text[:start])
            start = called.start() if called and called[0] in (*functions, *FUNCTIONS) else start
        argument = text[start:end] if text[start] == "(" else f"({text[start:end]})"
        gap = " " if text[start - 1 : start].isalnum() else ""
        text = f"{text[:start]}{gap}factorial{argument}{text[end + 1 :]}"
    return text


def _divisibility(text: str) -> str:
    while found := re.search(_DIVIDES, text):
        start, end = clause_start(text, found.start()), _clause_end(text, found.end())
        divisor, multiple = text[start : found.start()].strip(), text[found.end() : end].strip()
        if found[0].startswith(" is "):
            divisor, multiple = multiple, divisor
        if re.search(_RELATION, flattened(divisor + multiple)):
            raise InputError("what divides what needs a sentence of its own, apart from any chain")
        denied = found[1] == "does not divide" or found[2] or found[3] == "∤"
        text = f"{text[:start]}({multiple}) % ({divisor}) {'!=' if denied else '=='} 0{text[end:]}"
    return text


def _predicates(text: str, functions: Collection[str]) -> str:
    """`n - k is cold`, and `(a, b) is not cold`."""
    for found in reversed(list(re.finditer(r" is (not )?(\w+)\b(?! ?\()", text))):
        if found[2] in functions or found[2] == "prime":
            start = clause_start(text, found.start())
            subject = text[start : found.start()].strip()
            subject = subject if flattened(subject) == "x" and subject[0] == "(" else f"({subject})"
            text = f"{text[:start]}{found[1] or ''}{found[2]}{subject}{text[found.end() :]}"
    return text
