"""A document as LaTeX that pdflatex compiles with its base packages. It is set closely, for handing out on paper."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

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
    OnPaper,
    Paragraph,
    Section,
    Table,
    paragraph,
)
from proofs.explanations.formats.latex_paper import paper_line
from proofs.explanations.formats.plain import flat

_PREAMBLE = r"""\documentclass[10pt]{article}
\usepackage{amsmath}
\usepackage{array}
\usepackage[margin=2cm]{geometry}
\setlength{\parindent}{0pt}\setlength{\parskip}{0.2em}\setlength{\lineskip}{2pt}\setlength{\lineskiplimit}{2pt}
\renewcommand{\arraystretch}{1.15}
\makeatletter
\renewcommand{\section}{\@startsection{section}{1}{0pt}{-1.2em}{0.1em}{\large\bfseries}}
\renewcommand{\subsection}{\@startsection{subsection}{2}{0pt}{0.3em}{-0.6em}{\bfseries}}
\renewcommand{\subsubsection}{\@startsection{subsubsection}{3}{0pt}{0.1em}{-0.6em}{\itshape}}
\makeatother
\newenvironment{indented}{\list{}{\topsep0pt\partopsep0pt\itemsep0pt\parsep0.15em\leftmargin1.5em}}{\endlist}
\raggedright
\begin{document}
"""
_HEADINGS = ("section", "subsection", "subsubsection")
_CHARACTERS_IN_A_LINE = 105
_ROWS_TOGETHER = 20  # a table cannot go on over the page
_RUN_IN = 70  # characters, of a formula that stays in the line which leads up to it


def render(documents: Sequence[Section], apart: bool = False) -> str:
    """With `apart`, each document begins a page."""
    shown = documents if apart else _without_repeats(documents)
    body = ("\n\n\\clearpage\n" if apart else "\n\n").join(_block(document, 0) for document in shown)
    return f"{_PREAMBLE}\n{body}\n\n\\end{{document}}\n"


def _without_repeats(documents: Sequence[Section]) -> Iterator[Section]:
    """A section that a screen would fold away is printed once, and then referred to."""
    first_in: dict[str, str] = {}
    for document in documents:
        blocks = list(document.blocks)
        for place, block in enumerate(blocks):
            if isinstance(block, Section) and block.folded:
                if (printed := _block(block, 1)) in first_in:
                    blocks[place] = replace(block, blocks=[paragraph("As for ", Code(first_in[printed]), ".")])
                first_in.setdefault(printed, document.title)
        yield replace(document, blocks=blocks)


def _inline(part: Inline, large: bool = False) -> str:
    if isinstance(part, Math):
        return (
            "$"
            + "\\displaystyle " * large
            + latex(part.term, part.names).replace("\\allowbreak ", "\\allowbreak\n")
            + "$"
        )
    if isinstance(part, OnPaper):
        return paper_line(one_line(part.text))
    if isinstance(part, str | Foreign):
        return escaped(one_line(part if isinstance(part, str) else part.latin))
    return f"\\text{'tt' if isinstance(part, Code) else 'bf'}{{{escaped(one_line(part.text))}}}"


def _line(line: Line, large: bool = False) -> str:
    return "".join(_inline(part, large) for part in line)


def _blocks(blocks: Sequence[Block], depth: int) -> str:
    return "\n\n".join(_block(block, depth) for block in _run_in(blocks))


def _run_in(blocks: Sequence[Block]) -> list[Block]:
    """A short formula joins the words that lead up to it, and a conclusion joins its assumptions."""
    joined: list[Block] = []
    for block in blocks:
        before = joined[-1] if joined else None
        if isinstance(block, Paragraph) and isinstance(before, Paragraph):
            is_short = block.displayed and len(flat(block.line)) <= _RUN_IN
            is_led_up_to = is_short and flat(before.line).endswith((" ", ":"))
            is_conclusion = not block.displayed and flat(block.line).startswith("Then ")
            if (is_led_up_to or is_conclusion) and not before.displayed:
                joined[-1] = Paragraph([*before.line, " ", *block.line])
                continue
        joined.append(block)
    return joined


def _block(block: Block, depth: int) -> str:
    match block:
        case Paragraph():
            return _indented(f"\\item\\relax {_line(block.line, True)}") if block.displayed else _line(block.line)
        case Items():
            return _indented("\n".join(f"\\item[$\\bullet$] {_blocks(item, depth)}" for item in block.items))
        case Table():
            return _values([block.header, *block.rows])
        case Chain():
            return _chain(block)
        case Section():
            stop = "." if depth and block.title[-1:] not in ".?!:" else ""  # such a heading begins its paragraph
            heading = f"\\{_HEADINGS[min(depth, 2)]}*{{{_inline(block.title)}{stop}}}\n"
            if block.folded:
                return f"{{\\footnotesize{heading}{_blocks(_as_prose(block.blocks), depth + 1)}\\par}}"
            opens_with_words = bool(block.blocks) and isinstance(block.blocks[0], Paragraph | Items)
            return (
                heading + ("" if opens_with_words or not depth else "\\mbox{}\n\n") + _blocks(block.blocks, depth + 1)
            )


def _indented(items: str) -> str:
    return f"\\begin{{indented}}\n{items}\n\\end{{indented}}"


def _as_prose(blocks: Sequence[Block]) -> Sequence[Block]:
    """Small print is one paragraph, if it has only sentences and lists of them."""
    line: Line = []
    for block in blocks:
        for item in block.items if isinstance(block, Items) else [[block]]:
            if len(item) != 1 or not isinstance(item[0], Paragraph) or item[0].displayed:
                return blocks
            line += [*item[0].line, " "]
    return [Paragraph(line)]


def _values(rows: Sequence[Sequence[Line]]) -> str:
    """A tall, narrow table lies on its side."""
    turned = list(zip(*rows, strict=True))
    if len(turned) < len(rows) and sum(_widths(turned)) <= _CHARACTERS_IN_A_LINE:
        return _table("l|" + "l" * (len(rows) - 1), [" & ".join(map(_line, row)) + r" \\" for row in turned])
    header, *lines = [" & ".join(map(_line, row)) + r" \\" for row in rows]
    columns, starts = _columns(rows), range(0, len(lines), _ROWS_TOGETHER)
    return "\n\n".join(_table(columns, [header + r" \hline", *lines[i : i + _ROWS_TOGETHER]]) for i in starts)


def _chain(chain: Chain) -> str:
    """The first term stands beside the first link, if there is room."""
    start = _inline(chain.start)
    links = [f"${relation(k.relation)}$ & {_inline(k.side)} & ({_line(k.reason)})" for k in chain.links]
    cells: list[list[Line]] = [[[], [link.side], link.reason] for link in chain.links]
    if links and len(flat([chain.start])) + sum(_widths(cells)) <= _CHARACTERS_IN_A_LINE:
        columns, rows = r"r@{\ }c@{\ }ll", [f"{start} & {links[0]}", *[f" & {link}" for link in links[1:]]]
    else:
        columns, rows = _columns([[[], [chain.start], []], *cells]), [f" & {start} &", *links]
    return _table(columns, [row + r" \\ \noalign{\vskip 2pt}" for row in rows])


def _widths(cells: Sequence[Sequence[Sequence[Inline]]]) -> list[int]:
    return [max(len(flat(cell)) for cell in column) + 4 for column in zip(*cells, strict=True)]


def _columns(cells: Sequence[Sequence[Sequence[Inline]]]) -> str:
    """They keep their own widths if they fit in a line, and else share it."""
    widths = _widths(cells)
    if sum(widths) <= _CHARACTERS_IN_A_LINE:
        return "l" * len(widths)
    shares = [min(width, _CHARACTERS_IN_A_LINE // 2 + 15) for width in widths]
    return "".join(
        rf">{{\raggedright\arraybackslash}}p{{\dimexpr{s / sum(shares):.3f}\linewidth-1.2em}}" for s in shares
    )


def _table(columns: str, rows: Sequence[str]) -> str:
    return "\n".join([f"\\begin{{tabular}}{{{columns}}}", *rows, "\\end{tabular}"])
