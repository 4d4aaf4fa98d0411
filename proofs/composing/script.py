"""A composed proof, as lines that hold terms. The text that is marked and the typeset page both come from these."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from algebra.language.paper_text import SIGNS, paper_text
from algebra.terms.tree import Term

Words = tuple[str | Term, ...]


class Say(NamedTuple):
    """A sentence of docs/written.md, without its full stop."""

    words: Words
    reason: Words = ()


class Note(NamedTuple):
    """Prose, which the marker does not read. It only says what is to be shown, or what a word means."""

    words: Words


class Link(NamedTuple):
    relation: str  # an operator, such as `eq`
    side: Term
    reason: Words = ()


class Chain(NamedTuple):
    start: Term
    links: Sequence[Link]

    @property
    def is_brief(self) -> bool:
        """With no reasons to give, it fits on a line."""
        return not any(link.reason for link in self.links)


class Part(NamedTuple):
    """A base, a step, a case or a move. Its heading ends with a colon or a full stop."""

    heading: Words
    lines: Sequence["Line"]


Line = Say | Note | Chain | Part


class Draft(NamedTuple):
    idea: Words
    lines: Sequence[Line]


def joined(items: Sequence[Words], last: str = " and ") -> Words:
    """As in `a, b and c`."""
    joints = ["", *[", "] * (len(items) - 2), last]
    return tuple(word for joint, item in zip(joints, items, strict=False) for word in (joint, *item) if word)


def all_of(conditions: Sequence[Term]) -> Words:
    return tuple(word for condition in conditions for word in (" and ", condition))[1:]


def text_of(lines: Sequence[Line]) -> str:
    return "".join(f"{row}\n" for row in _rows(lines))


def _rows(lines: Sequence[Line]) -> Iterator[str]:
    for line in lines:
        match line:
            case Say():
                yield _flat(line.words) + (_because(line.reason) or ".")
            case Note():
                yield f"Note: {_flat(line.words)}"
            case Part():
                yield _flat(line.heading)
                yield from (f"  {row}" for row in _rows(line.lines))
            case Chain():
                links = [f" {SIGNS[k.relation]} {paper_text(k.side, True)}{_because(k.reason)}" for k in line.links]
                yield from (paper_text(line.start, True) + ("" if line.is_brief else "\n ").join(links)).splitlines()


def _flat(words: Words) -> str:
    return "".join(word if isinstance(word, str) else paper_text(word) for word in words)


def _because(reason: Words) -> str:
    return f"   [{_flat(reason).replace('[', '(').replace(']', ')')}]" if reason else ""
