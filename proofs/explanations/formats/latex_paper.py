"""A line of a written proof as LaTeX. It is set sign by sign as its writer typed it, and nothing in it is markup."""

import re

from algebra.source import plain
from algebra.typesetting.latex import escaped

_SHORT_WORDS = "an|as|at|be|by|if|ih|in|is|it|no|of|on|or|so|to|we"  # any other two letters are a product
_NOT_PROSE = r"(?:mod|xor)\b|(?:sum|prod) ?\(|\w+\("
_PROSE = re.compile(
    rf"(?i)(\bnotes? ?:.*|(?<![\w^])(?!{_NOT_PROSE})(?:[^\W\d_]{{3,}}|{_SHORT_WORDS})\b|(?<!\.)[.:;](?= |$))"
)
_SERIES = re.compile(r"(?i)(sum|prod) ?(?=\(\w+ ?=)")
_TOKEN = re.compile(r"<=|>=|!=|\.\.|(?i:mod|xor)\b|[A-Za-z]{3,}|[0-9]+|.")
_SIGNS = {
    "<=": r"\le ", ">=": r"\ge ", "!=": r"\ne ", "*": r"\cdot ", "..": r"\ldots ", "mod": r"\bmod ", "%": r"\bmod ",
    "xor": r"\oplus ", "≡": r"\equiv ", "≢": r"\not\equiv ", "{": r"\{", "}": r"\}",
}  # fmt: skip


def paper_line(line: str) -> str:
    r"""For text mode.

    >>> print(paper_line("So 2^(k+1) >= 2k."))
    So $2^{k+1}{}\ge 2k$.
    """
    line = plain(line.replace("⊕", " xor ")).replace("**", "^").replace("==", "=")
    line, *reason = re.split(r" (?=\[[^][]*[^\W\d]{2}[^][]*\]\.?$)", line, maxsplit=1)
    pieces = [escaped(part) if place % 2 else _between(part) for place, part in enumerate(_PROSE.split(line))]
    return "".join(pieces) + "".join(f"\\quad {escaped('[')}{paper_line(each.strip('[].'))}]" for each in reason)


def _between(text: str) -> str:
    """What stands between words: a formula, with any spaces and commas around it."""
    formula = text.strip(" ,")
    if not re.search(r"\w|[<>=]", formula):
        return escaped(text)
    before, _, after = text.partition(formula)
    return f"{before}${_formula(formula)}${after}"


def _formula(text: str) -> str:
    set_out = []
    while text := text.lstrip():
        if series := _SERIES.match(text):
            ends, text = _operand(text[series.end() :])
            low, high, *_ = [*re.split(r"\.\.| to ", ends, maxsplit=1), ""]
            set_out.append(f"\\{series[1].lower()}_{{{_formula(low)}}}^{{{_formula(high)}}}{{}}")
        elif text[0] in "^_":
            sign, (script, text) = text[0], _operand(text[1:].lstrip())
            while sign == "^" and text.startswith("^"):  # a tower
                higher, text = _operand(text[1:].lstrip())
                script += f"^({higher})"
            set_out.append(f"{sign}{{{_formula(script)}}}{{}}")
        elif modulus := re.match(r"\( ?mod ([^()]+)\)", text):
            set_out.append(f"\\pmod{{{_formula(modulus[1])}}}")
            text = text[modulus.end() :]
        else:
            token = _TOKEN.findall(text[:100])[0]
            set_out.append(_token(token))
            text = text[len(token) :]
    return "".join(set_out)


def _token(token: str) -> str:
    if token.lower() in _SIGNS:
        return _SIGNS[token.lower()]
    return token if re.fullmatch(r"[0-9]+|[-+/=<>()\[\],.!|A-Za-z]", token) else f"\\text{{{escaped(token)}}}"


def _operand(text: str) -> tuple[str, str]:
    """The first term, without any brackets around it, and the rest."""
    if not text.startswith(("(", "{")):
        term = re.findall(r"^-?(?:[0-9]+|[^\W\d_]+|.?)", text)[0]
        if not text.startswith("(", len(term)) or not term[-1:].isupper():
            return term, text[len(term) :]
        argument, rest = _operand(text[len(term) :])  # as in 2^F(n)
        return f"{term}({argument})", rest
    depth = 0
    for place, sign in enumerate(text):
        depth += (sign in "({") - (sign in ")}")
        if not depth:
            return text[1:place], text[place + 1 :]
    return text[1:], ""
