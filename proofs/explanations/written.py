"""A written proof on the page: one that was composed, or the claim's own with its marks."""

import re
from collections.abc import Sequence
from dataclasses import replace

from algebra.language.paper_text import SIGNS
from algebra.rules.arguments import Stressed
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, subterms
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
    return [_on_paper(part) for word in words for part in _said(word)]


def _said(word: str | Term) -> Line:
    if isinstance(word, str):
        return [Strong(str(word)) if isinstance(word, Stressed) else word]
    is_about_multiples = word.sort == BOOL and any(node.op in ("mod", "member", "not") for node in subterms(word))
    return _WORDS.say(word) if is_about_multiples else [Math(word)]


def _on_paper(part: Inline) -> Inline:
    return replace(part, on_paper=True) if isinstance(part, Math) else part


def _blocks(lines: Sequence[script.Line], is_inner: bool) -> list[Block]:
    """Sentences run on in one paragraph. Cases and moves within a part are a list."""
    blocks: list[Block] = []
    runs_on = False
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
            blocks[-1] = Paragraph([*last.line, " ", *_sentence(line)])
        else:
            blocks.append(Paragraph(_sentence(line)))
        runs_on = not isinstance(line, script.Part) and (is_inner or not isinstance(line, script.Note))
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
