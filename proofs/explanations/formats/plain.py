"""A document as text for a terminal. Formulas are in the language that users type."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import starmap

from algebra.language.paper_text import SIGNS, paper_text
from algebra.terms.functions import Function
from algebra.terms.text import text
from algebra.terms.tree import Term, rebuild, rewrite, var
from proofs.claims.describing import one_line
from proofs.explanations.document import Block, Chain, Code, Inline, Items, Math, Paragraph, Section, Table
from proofs.render.columns import columns

WIDTH = 100
_GLUE = "\0"  # stands for a space inside a short formula, where no line should end
_SHORT = 30
_BITWISE = ("xor", "bitand", "bitor", "shl", "shr")


def render(documents: Sequence[Section]) -> str:
    return "\n".join(_blocks(documents, WIDTH, 0)) + "\n"


def _bracketed(node: Term) -> Term:
    """Python reads `n & n + 1` as `n & (n + 1)`, and `-n % 3` as `(-n) % 3`, which few readers would.

    A nameless function prints the brackets.
    """

    def around(place: int, arg: Term) -> Term:
        loose = node.op in _BITWISE and arg.op in ("add", "floordiv", "mod", *_BITWISE) and arg.op != node.op
        negative = arg.op == "neg" or (arg.op == "const" and arg.data < 0)
        signed = negative and (node.op in ("mod", "floordiv") or (node.op == "mul" and place > 0))
        return Function("", [var("x", arg.sort)], arg.sort)(arg) if loose or signed else arg

    return rebuild(node, starmap(around, enumerate(node.args)))


def _inline(part: Inline) -> str:
    if isinstance(part, Math):
        shown = one_line(paper_text(part.term) if part.on_paper else text(rewrite(part.term, _bracketed), part.names))
        return shown.replace(" ", _GLUE) if len(shown) <= _SHORT else shown
    return one_line(part if isinstance(part, str) else f"`{part.text}`" if isinstance(part, Code) else part.text)


def flat(line: Sequence[Inline]) -> str:
    return "".join(map(_inline, line)).replace(_GLUE, " ")


def _blocks(blocks: Sequence[Block], width: int, depth: int, tight: bool = False) -> Iterator[str]:
    for number, block in enumerate(blocks):
        yield from [""] * (number > 0 and not isinstance(block, Items) and not tight)
        yield from _block(block, width, depth)


def _block(block: Block, width: int, depth: int) -> Iterator[str]:
    match block:
        case Paragraph():
            indent = "    " * block.displayed
            wrapper = textwrap.TextWrapper(width, indent, indent, break_long_words=False, break_on_hyphens=False)
            yield from (line.replace(_GLUE, " ") for line in wrapper.wrap("".join(map(_inline, block.line))))
        case Items():
            for item in block.items:
                lines = enumerate(_blocks(item, max(width - 4, 40), depth, tight=True))
                yield from ((("    " if number else "  - ") + line).rstrip() for number, line in lines)
        case Table():
            header, *rows = columns([list(map(flat, row)) for row in [block.header, *block.rows]])
            yield from (f"    {line}" for line in [header, "-" * max(map(len, [header, *rows])), *rows])
        case Chain():
            yield from _chain(block, width)
        case Section():
            title = one_line(block.title)
            yield from [title, "=-"[depth] * min(len(title), width)] if depth < 2 else [f"{title}."]
            yield ""
            yield from _blocks(block.blocks, width, depth + 1)


def _chain(chain: Chain, width: int) -> Iterator[str]:
    """The reasons stand beside their lines, or under them where there is no room."""
    rows = [("", flat([chain.start]), "")]
    for link in chain.links:
        rows.append((SIGNS[link.relation], flat([link.side]), f"({flat(link.reason)})"))
    if max(map(len, beside := list(columns(rows)))) + 4 <= width:
        yield from (f"    {line}" for line in beside)
        return
    for sign, side, reason in rows:
        yield from textwrap.wrap(side, width, initial_indent=f"    {sign:4}", subsequent_indent=" " * 10)
        yield from [f"{'':16}{reason}"] * bool(reason)
