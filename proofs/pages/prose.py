"""The library's prose as HTML: powers are raised, signs are a printer's, and the ids of claims are links."""

import re
from collections.abc import Callable, Mapping

from markupsafe import Markup, escape

_SIGNS = {
    "&gt;=": "≥",
    "&lt;=": "≤",
    "!=": "≠",
    "==": "=",
    "theta": "θ",
    " ^ ": " ⊕ ",
    "sqrt(3)": "√3",
    "(-": "(−",
    "*": "·",
    " - ": " − ",
    "...": "…",
}
_SIGN = re.compile("|".join(map(re.escape, _SIGNS)))
_POWER = re.compile(r"(?<=[\w)])\*\*(?:\(((?:[^()]|\([^()]*\))*)\)|(-?\w+(?:\([^()]*\))?))")
_ID = re.compile(r"(?<![\w.-])[a-z]+\.[a-z0-9]+(?:-[a-z0-9]+)*")
_FORMULA_OR_TAG = r"<math\b.*?</math>|<[^>]*>"


def _in_text(html: str, change: Callable[[str], str], but: str) -> str:
    """Change the text of some HTML, but not its formulas, nor what is within the tags named in `but`."""
    pieces = re.split(rf"(<(?:{but})\b.*?</(?:{but})>|{_FORMULA_OR_TAG})", html, flags=re.DOTALL)
    return "".join(piece if place % 2 else change(piece) for place, piece in enumerate(pieces))


def _raised(text: str) -> str:
    return _POWER.sub(lambda power: f"<sup>{power[1] or power[2]}</sup>", text)


def with_powers(html: str) -> Markup:
    """For HTML that may hold a user's names, which stay as they are in all else."""
    return Markup(_in_text(html, _raised, but="code"))


def with_signs(html: str) -> Markup:
    html = _in_text(html, lambda text: re.sub(r"`([^`]*)`", r"<code>\1</code>", text), but="code")
    return Markup(_in_text(html, lambda text: _SIGN.sub(lambda sign: _SIGNS[sign[0]], _raised(text)), but="code"))


def typeset(words: str) -> Markup:
    return with_signs(escape(words))


def paragraphs(words: str) -> Markup:
    return Markup("\n").join(Markup("<p>{}</p>").format(typeset(each)) for each in words.strip().split("\n\n"))


def linked(html: str, addresses: Mapping[str, str]) -> Markup:
    """`addresses` has the place of each claim in the book, by its id."""

    def link(found: re.Match[str]) -> str:
        return f'<a href="{addresses[found[0]]}">{found[0]}</a>' if found[0] in addresses else found[0]

    return Markup(_in_text(html, lambda text: _ID.sub(link, text), but="a|summary"))
