"""A document as LaTeX that pdflatex compiles with its base packages."""

from collections.abc import Sequence

from algebra.typesetting.latex import escaped, latex, relation
from proofs.claims.describing import one_line
from proofs.explanations.document import (
    Block,
    Chain,
    Code,
    Foreign,
    Inline,
    Items,
    Line,
    Math,
    Paragraph,
    Section,
    Table,
)
from proofs.explanations.formats.plain import flat

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage{amsmath}
\usepackage{array}
\addtolength{\textwidth}{3cm}\addtolength{\hoffset}{-1.5cm}
\addtolength{\textheight}{3cm}\addtolength{\voffset}{-2cm}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.6em}
\renewcommand{\arraystretch}{1.3}
\raggedright
\begin{document}
"""
_HEADINGS = ("section", "subsection", "subsubsection")
_CHARACTERS_IN_A_LINE = 85
_ROWS_TOGETHER = 20  # a table cannot go on over the page


def render(documents: Sequence[Section]) -> str:
    return f"{_PREAMBLE}\n{_blocks(documents, 0)}\n\n\\end{{document}}\n"


def _inline(part: Inline, large: bool = False) -> str:
    if isinstance(part, Math):
        return (
            "$"
            + "\\displaystyle " * large
            + latex(part.term, part.names).replace("\\allowbreak ", "\\allowbreak\n")
            + "$"
        )
    if isinstance(part, str | Foreign):
        return escaped(one_line(part if isinstance(part, str) else part.latin))
    return f"\\text{'tt' if isinstance(part, Code) else 'bf'}{{{escaped(one_line(part.text))}}}"


def _line(line: Line, large: bool = False) -> str:
    return "".join(_inline(part, large) for part in line)


def _blocks(blocks: Sequence[Block], depth: int) -> str:
    return "\n\n".join(_block(block, depth) for block in blocks)


def _block(block: Block, depth: int) -> str:
    match block:
        case Paragraph():
            return (
                f"\\begin{{quote}}\n{_line(block.line, True)}\n\\end{{quote}}" if block.displayed else _line(block.line)
            )
        case Items():
            items = "\n".join(f"\\item[$\\bullet$] {_blocks(item, depth)}" for item in block.items)
            return f"\\begin{{itemize}}\n{items}\n\\end{{itemize}}"
        case Table():
            header, *rows = [" & ".join(map(_line, row)) + r" \\" for row in [block.header, *block.rows]]
            columns, starts = _columns([block.header, *block.rows]), range(0, len(rows), _ROWS_TOGETHER)
            return "\n\n".join(_table(columns, [header + r" \hline", *rows[i : i + _ROWS_TOGETHER]]) for i in starts)
        case Chain():
            rows = [f" & {_inline(block.start, True)} &"]
            rows += [f"${relation(k.relation)}$ & {_inline(k.side, True)} & ({_inline(k.reason)})" for k in block.links]
            cells: list[list[Line]] = [[[], [link.side], [link.reason]] for link in block.links]
            columns = _columns([[[], [block.start], []], *cells])
            return _table(columns, [row + r" \\ \noalign{\smallskip}" for row in rows])
        case Section():
            return f"\\{_HEADINGS[min(depth, 2)]}*{{{_inline(block.title)}}}\n\n{_blocks(block.blocks, depth + 1)}"


def _columns(cells: Sequence[Sequence[Sequence[Inline]]]) -> str:
    """They keep their own widths if they fit in a line, and else share it."""
    widths = [max(len(flat(cell)) for cell in column) + 4 for column in zip(*cells, strict=True)]
    if sum(widths) <= _CHARACTERS_IN_A_LINE:
        return "l" * len(widths)
    shares = [min(width, _CHARACTERS_IN_A_LINE // 2 + 15) for width in widths]
    return "".join(
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr{s / sum(shares):.3f}\linewidth-1.2em}}" for s in shares
    )


def _table(columns: str, rows: Sequence[str]) -> str:
    return "\n".join([f"\\begin{{tabular}}{{{columns}}}", *rows, "\\end{tabular}"])
