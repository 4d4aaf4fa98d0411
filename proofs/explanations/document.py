"""The one model of a document, which each format renders. A plain string in it is always text, never markup."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from algebra.terms.tree import Term, subterms
from algebra.typesetting.boxes import Names


@dataclass(frozen=True)
class Math:
    term: Term
    names: Names = field(default_factory=dict)
    on_paper: bool = False  # as plain text it is in the notation of written proofs


@dataclass(frozen=True)
class Code:
    """A name or a command, as it is typed."""

    text: str


class OnPaper(Code):
    """A line in the notation of written proofs. A format may typeset it."""


@dataclass(frozen=True)
class Strong:
    text: str


@dataclass(frozen=True)
class Foreign:
    """Text with a version in Latin letters, for a format whose fonts have no others."""

    text: str
    latin: str


Inline = str | Math | Code | Strong | Foreign
Line = list[Inline]


@dataclass(frozen=True)
class Paragraph:
    line: Line
    displayed: bool = False  # set apart, as a formula is


@dataclass(frozen=True)
class Items:
    items: Sequence[Sequence["Block"]]  # each starts with a paragraph


@dataclass(frozen=True)
class Table:
    header: Sequence[Line]
    rows: Sequence[Sequence[Line]]


@dataclass(frozen=True)
class Link:
    relation: str  # an operator, such as `eq`
    side: Math
    reason: Line


@dataclass(frozen=True)
class Chain:
    """A calculation: a first term, and a line for each term that it is related to next."""

    start: Math
    links: Sequence[Link]


@dataclass(frozen=True)
class Section:
    title: str
    blocks: Sequence["Block"]
    folded: bool = False  # where the format can fold
    written_proof: str | None = None  # the text of the one that it shows


Block = Paragraph | Items | Table | Chain | Section


def paragraph(*parts: Inline) -> Paragraph:
    return Paragraph(list(parts))


def displayed(*parts: Inline) -> Paragraph:
    return Paragraph(list(parts), displayed=True)


def cells(texts: Iterable[object]) -> list[Line]:
    return [[str(text)] for text in texts]


def bullets(lines: Iterable[Line]) -> list[Block]:
    items = [[Paragraph(line)] for line in lines]
    return [Items(items)] if items else []


def section(title: str, blocks: Iterable[Block], folded: bool = False) -> list[Block]:
    """Nothing, if there is nothing to put in it."""
    return [Section(title, content, folded)] if (content := list(blocks)) else []


def listed(lines: Sequence[Line], last: str = " and ", between: str = ", ") -> Line:
    """As in `a, b and c`."""
    joints = ["", *[between] * (len(lines) - 2), last]
    return [part for joint, line in zip(joints, lines, strict=False) for part in [joint, *line] if part]


def nodes(blocks: Iterable[Block]) -> Iterator[Term]:
    """Every subterm that a reader of these blocks sees."""
    for block in blocks:
        parts: Sequence[Inline] = ()
        match block:
            case Paragraph():
                parts = block.line
            case Table():
                parts = [part for row in [block.header, *block.rows] for cell in row for part in cell]
            case Chain():
                parts = [block.start, *[part for link in block.links for part in (link.side, *link.reason)]]
            case Items():
                yield from nodes(inner for item in block.items for inner in item)
            case Section():
                yield from nodes(block.blocks)
        for math in (part for part in parts if isinstance(part, Math)):
            yield from _unnamed(math)


def _unnamed(math: Math) -> Iterator[Term]:
    if math.names.keys().isdisjoint(subterms(math.term)):
        yield from subterms(math.term)
        return
    yield math.term
    for arg in () if math.term in math.names else math.term.args:
        yield from _unnamed(Math(arg, math.names))
