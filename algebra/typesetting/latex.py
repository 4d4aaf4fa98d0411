"""Terms and text as LaTeX, in ASCII, for pdflatex with amsmath and its own fonts alone."""

import unicodedata

from algebra.terms.tree import Term
from algebra.typesetting.boxes import RELATIONS, Box, Names, layout

_SIGNS = {
    "≠": r"\ne", "≤": r"\le", "≥": r"\ge", "∈": r"\in", "⊆": r"\subseteq", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow",
    "mod": r"\bmod", "⊕": r"\oplus", "&": r"\mathbin{\&}", "∣": r"\mid", "≪": r"\ll", "≫": r"\gg", "∪": r"\cup",
    "∩": r"\cap", "∖": r"\setminus", "−": "-", "⋅": r"\cdot", "∼": r"{\sim}", ":": "{:}", "∑": r"\sum", "∏": r"\prod",
    "⨁": r"\bigoplus",
    "{": r"\{", "}": r"\}", "⌊": r"\lfloor", "⌋": r"\rfloor", "⌈": r"\lceil", "⌉": r"\rceil", "×": r"\times",
    "→": r"\to",
}  # fmt: skip
_GREEK = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon phi chi psi"
_LETTERS = {
    unicodedata.lookup(f"greek {case} letter {name.replace('lambda', 'lamda')}"): f"\\{spell(name)}"
    for case, spell, names in [
        ("small", str.lower, f"{_GREEK} omega"),
        ("capital", str.title, "gamma delta theta lambda xi pi sigma upsilon phi psi omega"),
    ]
    for name in names.split()
}
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327", "`'^~=u.\"rHvc", strict=True)
)
# The text fonts lack some of ASCII, or have other signs in its place. The typewriter font has all of it.
_TEXT = {
    **{c: f"\\{c}" for c in "#%&"},
    **{c: f"\\texttt{{\\char{ord(c)}}}" for c in '\\{}$^~_"'},
    **{c: f"\\ensuremath{{{c}}}" for c in "<>|"},
    **{c: f"{{{c}}}" for c in "[]*"},  # which a command before them would take as its own
    **{c: f"{c}{{}}" for c in "-!?`"},  # which would join the next character
    **{c: f"\\ensuremath{{{command}}}" for c, command in (_SIGNS | _LETTERS).items() if not c.isascii()},
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "œ": r"\oe{}", "Œ": r"\OE{}", "ø": r"\o{}", "Ø": r"\O{}",
    "…": r"\ldots{}", "–": "--", "—": "---", "‘": "`{}", "’": "'", "“": "``", "”": "''",
}  # fmt: skip
_DIGITS_IN_A_LINE = 40


def latex(term: Term, names: Names | None = None, *, unicode: bool = False) -> str:
    r"""For math mode. With `unicode`, the letters of names are left as they are, which suits a browser.

    >>> from algebra.terms.tree import apply, const, var
    >>> print(latex(apply("le", apply("mod", var("n"), const(3)), apply("div", var("n"), const(2)))))
    n \bmod 3 \le \frac{n}{2}
    """
    return _spelled(layout(term, names), unicode)


def relation(op: str) -> str:
    return _SIGNS.get(RELATIONS[op], RELATIONS[op])


def escaped(text: str) -> str:
    """For text mode. A character that the fonts lack is written by its number, as [U+77F3]."""
    return "".join(map(_character, unicodedata.normalize("NFC", text)))


def _character(character: str) -> str:
    if character in _TEXT or (character.isascii() and character.isprintable()):
        return _TEXT.get(character, character)
    base, *accents = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    return " " if character.isspace() else f"{{[}}U+{ord(character):04X}{{]}}\\allowbreak{{}}"


def _name(box: Box, unicode: bool) -> str:
    name = box.text
    if name in _LETTERS or (len(name) == 1 and name.isascii() and name.isalpha()):
        return _LETTERS.get(name, name)
    font = "it" if box.kind == "variable" else "rm"
    if (name.isascii() or unicode) and name.replace("'", "").isidentifier():
        return f"\\math{font}{{" + name.replace("_", r"\_") + "}"
    return f"\\text{font}{{{escaped(name)}}}"


def _spelled(box: Box, unicode: bool) -> str:
    parts = [_spelled(part, unicode) for part in box.parts]
    match box.kind:
        case "number":
            runs = range(0, len(box.text), _DIGITS_IN_A_LINE)
            return r"\allowbreak ".join(box.text[i : i + _DIGITS_IN_A_LINE] for i in runs)
        case "variable" | "function":
            return _name(box, unicode)
        case "words":
            return f"\\text{{{escaped(box.text)}}}" + r"\allowbreak" * (not unicode)
        case "sign" | "mark":
            return _SIGNS.get(box.text, box.text) + r"\allowbreak" * (box.text == "," and not unicode)
        case "fence":
            left, right = (r"\lvert", r"\rvert") if box.text == "||" else [_SIGNS.get(c, c) for c in box.text]
            # What stands between \left and \right cannot be broken across lines.
            grow = box.is_tall and len(parts[0]) < 150
            return f"\\left{left} {parts[0]} \\right{right}" if grow else f"{left} {parts[0]} {right}"
        case "fraction" | "binomial":
            return ("\\frac" if box.kind == "fraction" else "\\binom") + f"{{{parts[0]}}}{{{parts[1]}}}"
        case "power":
            return f"{parts[0]}^{{{parts[1]}}}"
        case "subscript":
            return f"{parts[0]}_{{{parts[1]}}}"
        case "root":
            return f"\\sqrt{{{parts[0]}}}"
        case "big":
            return _SIGNS[box.text] + "".join(f"{place}{{{part}}}" for place, part in zip("_^", parts, strict=False))
    return " ".join(parts)
