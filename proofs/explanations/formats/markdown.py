"""A document as Markdown, with formulas between dollar signs, as GitHub and Jupyter read them."""

import re
from collections.abc import Sequence

from algebra.typesetting.latex import latex, relation
from proofs.claims.describing import one_line
from proofs.explanations.document import (
    Block,
    Chain,
    Code,
    Inline,
    Items,
    Line,
    Math,
    Paragraph,
    Section,
    Strong,
    Table,
)

_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;", "$": "&#36;", "\\": "&#92;", "[": "&#91;", "]": "&#93;"}
_MARKUP = re.compile(r"[<>&$\\\[\]`*_|#~@]|(?<=\w):(?=\S)|(?<=www)\.")  # the last three would start a link


def render(documents: Sequence[Section]) -> str:
    return _blocks(documents, 1) + "\n"


def _escaped(text: str) -> str:
    return _MARKUP.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), one_line(text))


def _inline(part: Inline) -> str:
    if isinstance(part, Math):
        return f"${latex(part.term, part.names, unicode=True)}$"
    if isinstance(part, Code):
        return f"`{part.text}`" if re.fullmatch(r"\w[\w .-]*", part.text) else f'"{_escaped(part.text)}"'
    if isinstance(part, Strong):
        return f"**{_escaped(part.text)}**"
    return _escaped(part if isinstance(part, str) else part.text)


def _line(line: Line) -> str:
    return re.sub(r"^([0-9]+(?=[.)])|(?=[-+=]))", r"\1\\", "".join(map(_inline, line)).strip())


def _blocks(blocks: Sequence[Block], depth: int) -> str:
    return "\n\n".join(_block(block, depth) for block in blocks)


def _block(block: Block, depth: int) -> str:
    match block:
        case Paragraph():
            return "> " * block.displayed + _line(block.line)
        case Items():
            return "\n".join("- " + re.sub(r"\n(?=.)", "\n  ", _blocks(item, depth)) for item in block.items)
        case Table():
            return _table([list(map(_line, row)) for row in [block.header, *block.rows]])
        case Chain():
            rows = [
                [f"${relation(link.relation)}$", _inline(link.side), "".join(map(_inline, link.reason))]
                for link in block.links
            ]
            return _table([["", _inline(block.start), "why"], *rows])
        case Section():
            return f"{'#' * min(depth, 6)} {_escaped(block.title)}\n\n{_blocks(block.blocks, depth + 1)}"


def _table(rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])
