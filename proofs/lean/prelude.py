"""The Lean files in preludes/. An exported file gets just those paragraphs of them that it mentions.

A paragraph is the text between blank lines. It goes by the names that it declares, and by the signs in its notations.
One that declares nothing, such as a heading, is never included. It may use only what stands above it, or in a file
whose name comes earlier. A topic's own files come after all of those.
"""

import re
from collections.abc import Collection
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from proofs.catalogue import topics

_MODIFIERS = r"(?:@\[.*?\] )?(?:(?:private|noncomputable|partial) )*"
_DECLARED = rf"^{_MODIFIERS}(?:def|abbrev|theorem|inductive|structure|instance) ([\w.']+)"
_SIGN = r'^(?:infix[lr]?|prefix|notation|macro|syntax)\S* .*?"\s*(\S+?)\s*"'
_WORD = r"[^\W\d][\w.']*"


class Paragraph(NamedTuple):
    text: str
    names: frozenset[str]
    signs: frozenset[str]


@cache
def _paragraphs() -> tuple[Paragraph, ...]:
    found = []
    folders = [files("proofs.lean") / "preludes"]
    folders += [files("proofs") / "topics" / name for name, topic in topics().items() if topic.lean]
    listed = [file for folder in folders for file in sorted(folder.iterdir(), key=lambda file: file.name)]
    for file in [file for file in listed if file.name.endswith(".lean")]:
        for text in re.split(r"\n{2,}", file.read_text(encoding="utf-8").strip()):
            declared, signs = (frozenset(re.findall(pattern, text, re.MULTILINE)) for pattern in (_DECLARED, _SIGN))
            tactics = {sign for sign in signs if re.fullmatch(_WORD, sign)}  # a user's name may have one within it
            found.append(Paragraph(text, declared | tactics, signs - tactics))
    return tuple(found)


def names() -> set[str]:
    return {name.partition(".")[0] for paragraph in _paragraphs() for name in paragraph.names}


def needed_by(text: str, have: Collection[Paragraph] = ()) -> list[Paragraph]:
    """In their order, with all that they need themselves."""
    found: list[Paragraph] = []
    code, words = _code(text), words_in(text)
    for paragraph in reversed(_paragraphs()):
        if paragraph.names & words or any(sign in code for sign in paragraph.signs):
            found.append(paragraph)
            code, words = code + _code(paragraph.text), words | words_in(paragraph.text)
    return [paragraph for paragraph in reversed(found) if paragraph not in have]


def _code(text: str) -> str:
    return re.sub(r"(?s)--[^\n]*|/-.*?-/", " ", text)


def words_in(text: str) -> set[str]:
    """Outside comments. `Lose.intro` mentions `Lose` too."""
    dotted = [word.split(".") for word in re.findall(_WORD, _code(text))]
    return {".".join(parts[:end]) for parts in dotted for end in range(1, len(parts) + 1)}
