"""A written proof on the page: one that was composed, or the claim's own with its marks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from algebra.language.paper_text import SIGNS
from algebra.rules.arguments import Stressed
from algebra.terms.tree import ZERO, Term
from proofs.claims.marking import Marking
from proofs.composing import script
from proofs.explanations.document import (
    Block,
    Chain,
    Code,
    Inline,
    Items,
    Line,
    Link,
    Math,
    OnPaper,
    Paragraph,
    Strong,
    Table,
    cells,
    paragraph,
)
from proofs.explanations.wording import Words

MARKED_PROOF = "The written proof"  # the title of its section

_WORDS = Words({})
_MARKED = "This proof was marked right: each line follows in one step, and the kernel has checked them all."


def composed(lines: Sequence[script.Line]) -> list[Block]:
    return [*_blocks(lines, is_inner=False), paragraph(_MARKED)]


def in_words(words: script.Words) -> Line:
    """`We have` suits a formula, but not a clause such as `n is even`."""
    said = [_said(word) for word in words]
    if words[:1] == ("We have ",) and _is_worded(words[1]):
        said[0] = ["Now "]
    if words[:1] == ("Case ",):  # all the cases look alike
        said = [[word if isinstance(word, str) else Math(word)] for word in words]
    return [_on_paper(part) for line in said for part in line]


def _is_worded(word: str | Term) -> bool:
    if isinstance(word, str):
        return False
    is_multiple = word.op in ("eq", "ne") and word.args[0].op == "mod" and word.args[1] is ZERO
    return is_multiple or word.op in ("member", "not") or (word.op in ("and", "or") and any(map(_is_worded, word.args)))


def _said(word: str | Term) -> Line:
    if isinstance(word, str):
        return [Strong(str(word)) if isinstance(word, Stressed) else word]
    return _WORDS.say(word) if _is_worded(word) else [Math(word)]


def _on_paper(part: Inline) -> Inline:
    return replace(part, on_paper=True) if isinstance(part, Math) else part


def _blocks(lines: Sequence[script.Line], is_inner: bool) -> list[Block]:
    """Sentences run on in one paragraph. Cases and moves within a part are a list."""
    blocks: list[Block] = []
    runs_on = False
    is_long = not is_inner or any(isinstance(line, script.Chain) and not line.is_brief for line in lines)
    for line in lines:
        last = blocks[-1] if blocks else None
        if isinstance(line, script.Part):
            part = _headed(line)
            if not is_inner:
                blocks += part
            elif isinstance(last, Items):
                blocks[-1] = Items([*last.items, part])
            else:
                blocks.append(Items([part]))
        elif isinstance(line, script.Chain) and not line.is_brief:
            links = [Link(k.relation, Math(k.side, on_paper=True), in_words(k.reason)) for k in line.links]
            blocks.append(Chain(Math(line.start, on_paper=True), links))
        elif runs_on and isinstance(last, Paragraph):
            blocks[-1] = Paragraph([*last.line, " Then " if isinstance(line, script.Chain) else " ", *_sentence(line)])
        else:
            blocks.append(Paragraph(_sentence(line)))
        runs_on = not isinstance(line, script.Part) and not (is_long and isinstance(line, script.Note))
    return blocks


def _headed(part: script.Part) -> list[Block]:
    heading, (first, *rest) = in_words(part.heading), [*_blocks(part.lines, is_inner=True), None]
    if isinstance(first, Paragraph):
        return [Paragraph([*heading, " ", *first.line]), *filter(None, rest)]
    return [Paragraph(heading), *filter(None, [first, *rest])]


def _sentence(line: script.Say | script.Note | script.Chain) -> Line:
    if isinstance(line, script.Chain):
        links = [word for link in line.links for word in (f" {SIGNS[link.relation]} ", link.side)]
        return in_words((line.start, *links, "."))
    if isinstance(line, script.Note):
        return in_words(line.words)
    return in_words((*line.words, *((" (", *line.reason, ")") if line.reason else ()), "."))


def marked(marking: Marking) -> list[Block]:
    """What is found of the whole proof, and then each line with its mark."""
    head, colon, message = next(marking.findings()).partition(": ")
    rows: list[list[Line]] = []
    for line in marking.lines:
        mark: Line = [Strong(line.status)] if line.status not in ("right", None) else [line.status or ""]
        rows.append([[str(line.number)], [OnPaper(line.text)], mark, coded(line.comment)])
    lines = [Table(cells(["line", "as written", "mark", "why"]), rows)] if rows else []
    return [paragraph(Strong(head.capitalize()), colon, *coded(message)), *lines]


def coded(text: str) -> Line:
    """What a message has in backquotes is code."""
    return [Code(part) if place % 2 else part for place, part in enumerate(re.split("`([^`]+)`", text))]
