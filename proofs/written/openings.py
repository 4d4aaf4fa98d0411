"""Reading the opening of an induction's step: its variable, its range, and what it assumes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from algebra.source import plain, quoted
from algebra.terms.logic import conj, conjuncts
from algebra.terms.simplify import difference
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, fresh, var
from proofs.written.reader import Reader
from proofs.written.sentences import THE_CLAIM, Sentence, Unreadable, range_in, without_kinds

_CLAIM = rf"(?i:(?:{THE_CLAIM}|(?:it is )?true)(?: holds| is true)?(?: (?:for|at|when) |$))|(?=P ?\([^<>=]*$)"
_EVERY = r"(?i),? ?\bfor (?:all|every|each) "
_NO_NAMES = r"(?i)\b(?:for|with|where|such|that|P|holds|true|are|smaller|values?|numbers?|up|to|from)\b"


class ForAll(NamedTuple):
    """As in `for all m with 8 <= m < n`."""

    variable: Term
    range: Term
    said: Term | None  # the claim at that variable, if the writer spelt it out
    line: int


@dataclass
class Opening:
    """All is in terms of `variable`, which may be the claim's own."""

    variable: Term
    reader: Reader
    range: Term = TRUE
    offsets: list[int] = field(default_factory=list)  # the claim is assumed at the variable plus each of these
    statements: list[tuple[Term, int]] = field(default_factory=list)  # assumed in the writer's words, with the line
    naming: list[Sentence] = field(default_factory=list)  # assumptions that bring in a name, as `Write` does
    every: list[ForAll] = field(default_factory=list)
    target: int | None = None  # if the writer says where the claim is to be shown
    assumes_all: bool = False  # as in `Assume the claim for all n`
    body: Sequence[Sentence] = ()


def opening_of(sentences: Sequence[Sentence], reader: Reader, n: Term) -> Opening:
    """`reader` does not have the claim's variable n in scope."""
    count = next((i for i, sentence in enumerate(sentences) if not _opens(sentence, i, sentences)), len(sentences))
    written = [sentence for sentence in sentences[:count] if not _is_only_a_title(sentence)]
    head = [_for_one_value(sentence, reader) for sentence in written]
    name = _variable_name(head or sentences[count : count + 1], reader, n.data)
    opening = Opening(var(name), reader.binding([var(name)]), body=sentences[count:])
    opening.assumes_all = head != written
    for sentence in head:
        if sentence.kind == "assume":
            _assume(opening, sentence, n)
        elif sentence.kind == "show":
            indices = _indices(opening, re.sub(_CLAIM, "", sentence.text, count=1), sentence.line, n)
            opening.target = max(indices, default=None)
        else:
            _narrow(opening, range_in(sentence.text), sentence.line)
    return opening


def _is_only_a_title(sentence: Sentence) -> bool:
    """`Step`, or `Step from k to k + 1`."""
    return sentence.kind == "step" and (not sentence.text or bool(re.search("->|→| to ", sentence.text)))


def _for_one_value(sentence: Sentence, reader: Reader) -> Sentence:
    """An assumption `for all k >= 1` is circular. Marking goes on as if it were for some such k."""
    said, *every = re.split(_EVERY, sentence.text, maxsplit=1)
    if sentence.kind != "assume" or not every:
        return sentence
    values = without_kinds(every[0]).strip()
    unbounded = re.fullmatch(r"([^\W\d]\w?)(?: ?>=? ?-?[0-9]+)?", plain(values))
    return sentence._replace(text=f"{said} for {values}") if unbounded and reader.new_names(values) else sentence


def _opens(sentence: Sentence, place: int, sentences: Sequence[Sentence]) -> bool:
    if sentence.kind == "let":
        return not any(each.kind == "assume" for each in sentences[:place]) or not re.match(r"\w+ ?=", sentence.text)
    return sentence.kind in ("step", "assume") or (sentence.kind == "show" and bool(re.match(_CLAIM, sentence.text)))


def _variable_name(head: Sequence[Sentence], reader: Reader, own: str) -> str:
    for sentence in sorted(head, key=lambda each: each.kind != "let"):
        text = sentence.text
        if sentence.kind == "let":
            text = range_in(text) or text.split(" ")[0]
        renamed = re.search(rf"\b{own} ?= ?([^\W\d]\w*)", text)  # as in `for n = k`
        if renamed and " for " in text:
            return renamed[1]
        text, *every = re.split(_EVERY, text)
        text = text[claim.end() :] if (claim := re.match(_CLAIM, text)) else text
        bound = re.findall(r"[^\W\d]\w*", without_kinds(every[0]))[:1] if every else []
        words = re.sub(_NO_NAMES, " ", without_kinds(" ".join([text, *every])))
        names = [name for name in reader.new_names(words) if name not in bound]
        if names:
            return next((name for name in ("k", own) if name in names), names[0])
    return own


def _narrow(opening: Opening, text: str, line: int) -> None:
    if text:
        condition = opening.reader.read(text, line)
        opening.range, opening.reader = conj(opening.range, condition), opening.reader.assuming(condition)


def _assume(opening: Opening, sentence: Sentence, n: Term) -> None:
    line = sentence.line
    said, *every = re.split(_EVERY, sentence.text, maxsplit=1)
    claim = re.match(_CLAIM, said)
    if every:
        _assume_for_all(opening, None if claim else said, every[0], line)
    elif claim:
        opening.offsets += _indices(opening, said[claim.end() :], line, n) or [0]
    else:
        said, *tails = re.split(r"(?i),? (?:holds |is true )?(?:for|where|with) ", said)
        own = []  # the tails that are about a new name, as in `for some m >= 0`
        for tail in tails:
            if opening.reader.naming({n.data: n}).new_names(without_kinds(range_in(tail) or tail)):
                own.append(tail)
            else:
                _indices(opening, tail, line, n)
        reader = opening.reader.naming({n.data: opening.variable})
        if reader.new_names(said):
            opening.naming.append(sentence._replace(text=" with ".join([said, *own])))
        else:
            opening.statements.append((reader.read(said, line), line))


def _indices(opening: Opening, text: str, line: int, n: Term) -> list[int]:
    """In `n = k and n = k - 1, where k >= 2`. The conditions among them narrow the range."""
    offsets = []
    for piece in filter(None, map(str.strip, re.split(r"(?i),|\b(?:and|where|with)\b", without_kinds(text)))):
        piece = re.sub(rf"^{n.data} ?= ?|^P ?(?=\()| (?:holds|is true|are true)$", "", piece)
        if re.search("[<>]", plain(piece)):
            _narrow(opening, piece, line)
            continue
        offset = difference(opening.reader.read(piece, line, INT), opening.variable)
        if offset.op != "const":
            raise Unreadable(
                line, f"{quoted(piece)} is not {opening.variable.data} plus a number; use strong induction"
            )
        offsets.append(int(offset.data))
    return offsets


def _assume_for_all(opening: Opening, said: str | None, text: str, line: int) -> None:
    k = opening.variable.data
    text = without_kinds(text).strip()
    text = f"m__ < {k}" if text.lower().startswith("smaller") else re.sub(r"(?i) up to ", " <= ", text)
    names = opening.reader.new_names(range_in(text)) or re.findall(r"[^\W\d]\w*", text)
    if not names or names[0] == k:
        raise Unreadable(line, f"say which values, as in `for all m with 1 <= m < {k}`")
    m = fresh(names[0], INT, opening.reader.scope.terms())
    reader = opening.reader.naming({names[0]: m})
    parts = conjuncts(reader.read(range_in(text), line))
    outer = conj(*[part for part in parts if m not in part.free])
    opening.range, opening.reader = conj(opening.range, outer), opening.reader.assuming(outer)
    condition = conj(*[part for part in parts if m in part.free])
    opening.every.append(ForAll(m, condition, reader.assuming(condition).read(said, line) if said else None, line))
