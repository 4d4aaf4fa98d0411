"""From a formula as a learner writes it to the expression language. Each answer is shown again as it was read."""

import re
from collections.abc import Collection

from algebra.errors import InputError
from algebra.language.operations import FUNCTIONS
from algebra.source import plain, quoted

_NUMBERS = r"-?[0-9]+(?: ?(?:,|or) ?-?[0-9]+)+"

# In order. Each is something that the language itself would refuse as an answer.
_SPELLINGS = [
    (r"\bmodulo\b", "mod"),
    (r"\bxor\b", "⊕"),
    (r"&&", " and "),
    (r"\|\|", " or "),
    (r"<>|=/=", "!="),
    (r"=<", "<="),
    (r"(?<![=!<>])=(?!=)", "=="),
    (r"⌊", " floor("),
    (r"⌈", " ceil("),
    (r"[⌋⌉]", ")"),
    (r"(^|[-+*/(,=<>] ?)\|([^|]+)\|", r"\1abs(\2)"),
    (r"^([0-9]+) ?[|∣] ?(\w+)$", r"\2 ≡ 0 (mod \1)"),
    (r"(\^|\*\*) ?\{([^{}]+)\}", r"\1(\2)"),
    (r"\bpow ?\(([^(),]+),([^(),]+)\)", r"((\1)**(\2))"),
    (r"^(?:just |exactly )?(?:when|iff?) ", ""),
    (r" is not (?:a multiple of|divisible by) ([0-9]+)", r" ≢ 0 (mod \1)"),
    (r" is even\b", " ≡ 0 (mod 2)"),
    (r" is odd\b", " ≡ 1 (mod 2)"),
    (r" is (?:a multiple of|divisible by) ([0-9]+)", r" ≡ 0 (mod \1)"),
    (r"\bmod ?\(([^(),]+),([^(),]+)\)", r"((\1) % (\2))"),
    (r"^(\w+) ?\( ?mod (\w+) ?\)", r"\1 mod \2"),
    (r"(?<=[0-9])mod|mod(?=[0-9])", " mod "),
]


def unwrapped(text: str) -> str:
    """One line of ASCII signs, without quotes around it. The sign for XOR stays, since `^` may mean a power."""
    text = "⊕".join(map(plain, text.split("⊕")))
    return re.sub(r"""^["'`“”‘’$](.*)["'`“”‘’$]$""", r"\1", text).strip()


def expression(text: str, names: Collection[str], subjects: Collection[str] = ()) -> str:
    """`names` are the variables. The answer may begin with one of the `subjects` and `=`, but not use them.

    >>> expression("T(N) = 2N(N + 1)", ["n"], ["T"]), expression("n = 0 or 2 (MOD 7).", ["n"])
    ('2*n*(n + 1)', '(n) % 7 in [0, 2]')
    """
    text, known = unwrapped(text).removesuffix("."), {name.lower(): name for name in names}
    lowered = [subject.lower() for subject in subjects]
    if head := re.match(r"(\w+) ?(?:\([\w, ]*\))? ?(?:<=>|⇔|==?|:|iff |if |when |(?<=take ))", text.lower()):
        text = text[head.end() :] if head[1] in lowered else text

    def word(found: re.Match[str]) -> str:
        if (small := found[0].lower()) in lowered:
            allowed = f"use only {', '.join(names)}" if names else "give a number"
            raise InputError(f"{quoted(found[0])} restates the question, so this is not an answer; {allowed}")
        if small == "for":
            raise InputError("`for` only repeats the rule, so this is not an answer; write a formula without it")
        return known.get(small, small)

    text = re.sub(r"[A-Za-z_]\w*", word, text)
    for pattern, meaning in _SPELLINGS:
        text = re.sub(pattern, meaning, text)
    text = re.sub(r"\bn ?== ?([0-9]+) ?\*? ?k(?: ?\+ ?([0-9]+))?(?=$| or )", _multiples, text)
    text = re.sub(rf"(==|≡|!=|≢) ?({_NUMBERS})(?= ?(?:$|\)|\(? ?mod\b|and\b|else\b))", _one_of, text)
    text = _remainders(_congruences(re.sub(r"\s+", " ", text).strip()))
    return _products(text, names).replace("⊕", " ⊕ ").replace("  ", " ")


def _one_of(found: re.Match[str]) -> str:
    return f" {'in' if found[1] in ('==', '≡') else 'not in'} ({', '.join(re.findall('-?[0-9]+', found[2]))})"


def _multiples(found: re.Match[str]) -> str:
    """`n = 3k + 1`. Any other such form depends on where k begins, and is left."""
    return f"n % {found[1]} == {found[2] or 0}" if int(found[2] or 0) < int(found[1]) else found[0]


def _clause_start(text: str, end: int) -> int:
    """Where the comparison begins that runs up to `end`."""
    depth = 0
    for i in range(end - 1, -1, -1):
        depth += (text[i] in ")]}") - (text[i] in "([{")
        parted = text[i] == "," or re.search(r"\b(and|or|not|if|else) $", text[: i + 1])
        if depth < 0 or (not depth and parted and not text.startswith("in ", i + 1)):
            return i + 1
    return 0


def _congruences(text: str) -> str:
    """`a = b (mod 3)` and `n = 0 mod 3` compare remainders. In `0 = n mod 3` and `a mod 3 = b mod 3` they are taken."""
    for found in reversed(
        list(re.finditer(r"(?:\( ?mod (\w+) ?\)|mod (\w+))(?= ?(?:$|[),]|(?:and|or|else)\b))", text))
    ):
        start, modulus = _clause_start(text, found.start()), found[1] or found[2]
        left, *rest = map(str.strip, re.split(r"(==|≡|!=|≢| not in | in )", text[start : found.start()]))
        if not rest or (not found[1] and _taken(left, rest[-1])):
            continue
        if re.search(rf"(?:^|\(|\b(?:and|or) ){re.escape(left)} ?{rest[0]} ?-?\w+ (?:and|or) $", text[:start]):
            raise InputError("it is unclear which comparisons the `mod` covers; give each its own, as in `n mod 3 = 1`")
        clause = _reduced(left, modulus)
        for sign, side in zip(rest[::2], rest[1::2], strict=True):
            if "in" in sign:
                if not (listed := re.fullmatch(r"[({[]([^][(){}]+)[])}]", side)):
                    raise InputError("before `mod`, list the remainders, as in `n in {0, 2} (mod 7)`")
                clause += f" {sign} [{', '.join(_reduced(each.strip(), modulus) for each in listed[1].split(','))}]"
            else:
                clause += f" {'==' if sign in ('==', '≡') else '!='} {_reduced(side, modulus)}"
        return _congruences(text[:start] + clause + text[found.end() :])
    return text


def _taken(left: str, right: str) -> bool:
    """Whether a `mod` after these two sides, with no brackets round it, belongs to the right one alone."""
    return left.isdigit() or bool(re.search(r"%|\bmod\b", left) and re.search(r"[^\W\d]", right))


def _reduced(side: str, modulus: str) -> str:
    if re.fullmatch("-?[0-9]+", side) and re.fullmatch("[1-9][0-9]*", modulus):
        return str(int(side) % int(modulus))
    return f"({side}) % {modulus}"


def _flattened(text: str) -> str:
    """With `x` for whatever stands in brackets."""
    while (shorter := re.sub(r"\([^()]*\)", "x", text)) != text:
        text = shorter
    return text


def _remainders(text: str) -> str:
    """Mathematicians read `a + b mod 3` as (a + b) % 3 and programmers as a + (b % 3), so it is refused. XOR too."""
    for found in re.finditer(r"\bmod\b", text):
        operand = re.split("[=<>]", _flattened(text[_clause_start(text, found.start()) : found.start()]))[-1]
        if re.search(r"\w ?[-+⊕]|[a-z] ?\^ ?[a-z]", operand) and "mod" not in operand:
            raise InputError("a sum before `mod` can be read in two ways; write `(a + b) mod 3` or `a + (b mod 3)`")
    return re.sub(r"\bmod\b", "%", text)


def _products(text: str, names: Collection[str]) -> str:
    """`2n`, `n(n + 1)` and `(a)(b)`. After `/` or `%` the reach of a product is unclear, and so it is in `2^2n`."""
    tokens = list(re.finditer(r"0[bx][0-9a-f]+|[0-9.]+(?:e[-+]?[0-9]+)?|[A-Za-z_]\w*|\*\*|\S", text))
    for i in range(len(tokens) - 1, 0, -1):
        left, right = tokens[i - 1], tokens[i]
        ends = left[0] == ")" or left[0][0].isdigit() or left[0] in names
        begins = right[0] == "(" or right[0] in (*names, *FUNCTIONS) or re.fullmatch("[a-z]", right[0])
        if not (ends and begins):
            continue
        before = _flattened(text[: left.end()])
        if re.search(r"[/%] ?[\w.]+(?: ?(?:\*\*|\^) ?[\w.]+)?$", before):
            raise InputError("a product after `/` or `mod` can be read in two ways; write `a/(b*c)` or `(a/b)*c`")
        if left[0] == ")" or not re.search(r"(?:\*\*|\^) ?[\w.]+$", before):
            text = f"{text[: left.end()]}*{text[right.start() :]}"
    return text
