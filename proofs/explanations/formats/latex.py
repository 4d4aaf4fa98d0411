"""A document as LaTeX that pdflatex compiles with its base packages."""

from collections.abc import Sequence

from algebra.terms.latex import escaped, latex, relation
from proofs.explanations.document import Block, Chain, Code, Inline, Items, Line, Math, Paragraph, Section, Table
from proofs.explanations.formats.plain import flat
from proofs.render.plain import one_line

_PREAMBLE = r"""\documentclass[11pt]{article}
\usepackage{amsmath}
\usepackage{array}
\usepackage{longtable}
\addtolength{\textwidth}{3cm}\addtolength{\hoffset}{-1.5cm}
\addtolength{\textheight}{3cm}\addtolength{\voffset}{-2cm}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.6em}
\renewcommand{\arraystretch}{1.3}
\raggedright
\begin{document}
"""
_HEADINGS = ("section", "subsection", "subsubsection")
_CHARACTERS_IN_A_LINE = 75


def render(documents: Sequence[Section]) -> str:
    return f"{_PREAMBLE}\n{_blocks(documents, 0)}\n\n\\end{{document}}\n"


def _inline(part: Inline) -> str:
    if isinstance(part, Math):
        return "$" + latex(part.term, part.names).replace("\\allowbreak ", "\\allowbreak\n") + "$"
    if isinstance(part, str):
        return escaped(one_line(part))
    return f"\\text{'tt' if isinstance(part, Code) else 'bf'}{{{escaped(one_line(part.text))}}}"


def _line(line: Line) -> str:
    return "".join(map(_inline, line))


def _blocks(blocks: Sequence[Block], depth: int) -> str:
    return "\n\n".join(_block(block, depth) for block in blocks)


def _block(block: Block, depth: int) -> str:
    match block:
        case Paragraph():
            return f"\\begin{{quote}}\n{_line(block.line)}\n\\end{{quote}}" if block.displayed else _line(block.line)
        case Items():
            items = "\n".join(f"\\item[$\\bullet$] {_blocks(item, depth)}" for item in block.items)
            return f"\\begin{{itemize}}\n{items}\n\\end{{itemize}}"
        case Table():
            header, *rows = [" & ".join(map(_line, row)) + r" \\" for row in [block.header, *block.rows]]
            return _table([block.header, *block.rows], [header + r" \hline\endhead", *rows])
        case Chain():
            cells: list[list[Line]] = [[[], [link.side], [link.reason]] for link in block.links]
            rows = [f"${relation(k.relation)}$ & {_inline(k.side)} & ({_inline(k.reason)}) \\\\" for k in block.links]
            return _table([[[], [block.start], []], *cells], [f" & {_inline(block.start)} & \\\\*", *rows])
        case Section():
            return f"\\{_HEADINGS[min(depth, 2)]}*{{{_inline(block.title)}}}\n\n{_blocks(block.blocks, depth + 1)}"


def _table(cells: Sequence[Sequence[Line]], rows: Sequence[str]) -> str:
    """Columns keep their own widths if they fit in a line, and else share it."""
    widths = [max(len(flat(cell)) for cell in column) + 3 for column in zip(*cells, strict=True)]
    shares = [min(width, _CHARACTERS_IN_A_LINE // 2) for width in widths]
    wrapped = [rf">{{\raggedright\arraybackslash}}p{{\dimexpr{s / sum(shares):.3f}\linewidth-1.2em}}" for s in shares]
    columns = "l" * len(widths) if sum(widths) <= _CHARACTERS_IN_A_LINE else "".join(wrapped)
    return "\n".join([f"\\begin{{longtable}}{{{columns}}}", *rows, "\\end{longtable}"])
