"""A document as HTML with MathML: a fragment with no style of its own, or a page that needs no other file."""

import re
from collections.abc import Sequence
from html import escape

from algebra.typesetting.boxes import RELATIONS
from algebra.typesetting.mathml import mathml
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

_STYLE = """
:root { color-scheme: light dark; }
body { font: 1.05rem/1.6 system-ui, sans-serif; max-width: 46rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.6rem; line-height: 1.25; }
h2 { font-size: 1.25rem; margin-top: 1.8rem; }
h3 { font-size: 1.05rem; }
h1, p, li { overflow-wrap: anywhere; }
math { font-size: 1.1em; }
blockquote { margin: 0.8rem 0; padding: 0.1rem 1rem; border-left: 3px solid #8888; }
blockquote p, li > p { margin: 0.35rem 0; }
.scrolls, p { overflow: auto hidden; }
.unbroken, th:first-child, td:first-child { white-space: nowrap; }
table { border-collapse: collapse; margin: 0.5rem 0; }
th, td { padding: 0.3rem 0.7rem; text-align: left; }
th { border-bottom: 1px solid #888; }
tbody tr + tr { border-top: 1px solid #8883; }
.calculation tr + tr { border: 0; }
@media (max-width: 34rem) {
  .calculation tr { display: grid; grid-template-columns: 2rem 1fr; }
  .calculation td:last-child { grid-column: 2; padding-top: 0; }
}
summary { cursor: pointer; font-weight: 600; margin: 0.8rem 0; }
article + article { border-top: 1px solid #888; margin-top: 3rem; }
"""
# A browser would end a line between a formula and the bracket or the full stop beside it.
_PUNCTUATED = re.compile(r"(\(*)<math\b.*?</math>([).,;:]*)")


def render(documents: Sequence[Section]) -> str:
    articles = "\n".join(f"<article>\n{fragment([document], 1)}\n</article>" for document in documents)
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{escape(one_line(documents[0].title))}</title>
<style>{_STYLE}</style>
</head>
<body>
<main>
{articles}
</main>
</body>
</html>
"""


def embedded(blocks: Sequence[Block]) -> str:
    """For a notebook, whose MathJax must not take a user's dollar signs and backslashes as its own."""
    return f'<div class="tex2jax_ignore mathjax_ignore">\n{fragment(blocks, 3)}\n</div>'


def fragment(blocks: Sequence[Block], depth: int) -> str:
    """`depth` is the level of the outermost headings."""
    return "\n".join(_block(block, depth) for block in blocks)


def _inline(part: Inline) -> str:
    if isinstance(part, Math):
        return mathml(part.term, part.names)
    if isinstance(part, str | Foreign):
        return escape(one_line(part if isinstance(part, str) else part.text))
    tag = "code" if isinstance(part, Code) else "strong"
    return f"<{tag}>{_inline(part.text)}</{tag}>"


def line(parts: Line) -> str:
    shown = "".join(map(_inline, parts))
    return _PUNCTUATED.sub(lambda m: f'<span class="unbroken">{m[0]}</span>' if m[1] or m[2] else m[0], shown)


def _row(cells: Sequence[str], tag: str = "td") -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def _block(block: Block, depth: int) -> str:
    match block:
        case Paragraph():
            shown = f"<p>{line(block.line)}</p>"
            return f"<blockquote>{shown}</blockquote>" if block.displayed else shown
        case Items():
            return "<ul>" + "".join(f"<li>{fragment(item, depth)}</li>" for item in block.items) + "</ul>"
        case Table():
            header = _row(list(map(line, block.header)), "th")
            rows = "\n".join(_row(list(map(line, row))) for row in block.rows)
            return f'<div class="scrolls"><table><thead>{header}</thead><tbody>{rows}</tbody></table></div>'
        case Chain():
            rows = _row(["", _inline(block.start), ""]) + "".join(
                _row([escape(RELATIONS[link.relation]), _inline(link.side), f"<small>{line(link.reason)}</small>"])
                for link in block.links
            )
            return f'<div class="scrolls"><table class="calculation"><tbody>{rows}</tbody></table></div>'
        case Section():
            title, inside, tag = _inline(block.title), fragment(block.blocks, depth + 1), f"h{min(depth, 6)}"
            if block.folded:
                return f"<details><summary>{title}</summary>\n{inside}\n</details>"
            return f"<section><{tag}>{title}</{tag}>\n{inside}\n</section>"
