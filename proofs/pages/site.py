"""Chapters as HTML, with the one style sheet and the one script that they share."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from importlib.resources import files as package
from importlib.resources.abc import Traversable
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from rich.cells import cell_len, set_cell_size

from algebra.source import printable
from proofs.catalogue import topic, topics
from proofs.checking.report import short
from proofs.claims.result import Result
from proofs.explanations.textbook import textbook
from proofs.pages import findings, prose
from proofs.pages import graphs as layout
from proofs.pages.chapters import Card, Chapter
from proofs.pages.folder import INDEX

SHARED = (INDEX, "book.css", "book.js")

_SIGNS = {"proved": "✓", "refuted": "✗", "checked": "≈", "unknown": "?", "invalid": "!"}
_LONGEST_LABEL = 26  # characters, in the lemma graph
_CHARACTER, _SIGN = 7.3, 26  # their widths there


def files(chapters: Sequence[Chapter], title: str | None) -> dict[str, str]:
    """The text of each file, by its name."""
    templates = Environment(
        loader=ChoiceLoader([PackageLoader("proofs.pages"), PackageLoader("proofs", "topics")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_shown,
    )
    templates.filters |= {"heading": _heading, "typeset": prose.typeset, "tally": _tally}
    templates.filters |= {"point": _point, "commas": "{:,}".format}
    templates.filters |= {"paragraphs": prose.paragraphs, "linked": prose.linked}
    templates.filters |= {"with_signs": prose.with_signs, "with_powers": prose.with_powers}
    templates.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    templates.globals |= {"signs": _SIGNS, "topic": topic, "chapters": chapters}
    templates.globals["title"] = (title or "").strip() or "Games, proved"
    results = [result for chapter in chapters for result in chapter.results]
    front = {"found": findings.findings(chapters), "results": results, "addresses": _addresses(chapters, None)}
    written = {INDEX: templates.get_template("front.html").render(front)}
    for number, chapter in enumerate(chapters):
        written[chapter.page] = templates.get_template("chapter.html").render(
            chapter=chapter,
            number=number,
            cards={card.anchor: card for card in chapter.cards},
            contents=findings.contents(chapter),
            setting=textbook(chapter.topic).setting,
            addresses=_addresses(chapters, chapter),
            **_lemma_graph(chapter),
            **chapter.data,
        )
    for suffix in (".css", ".js"):
        written[f"book{suffix}"] = "\n".join(file.read_text(encoding="utf-8") for file in _static(suffix))
    return written


def _static(suffix: str) -> list[Traversable]:
    """The book's own files, with the script that the others build on first; and then the topics'."""
    own = [file for file in (package("proofs.pages") / "static").iterdir() if file.name.endswith(suffix)]
    own.sort(key=lambda file: (file.name != "core.js", file.name))
    toys = [package("proofs") / "topics" / name / f"toy{suffix}" for name in topics()]
    return own + [file for file in toys if file.is_file()]


def _shown(value: object) -> object:
    """Control characters in a name are spelled out, as on the terminal."""
    return printable(value) if type(value) is str else value


def _heading(result: Result) -> Markup:
    """A library entry's title, with its powers raised. Any other claim's name, exactly as it was written."""
    return escape(printable(result.id)) if result.title is None else prose.typeset(result.title)


def _addresses(chapters: Sequence[Chapter], here: Chapter | None) -> dict[str, str]:
    """Where each entry of the library is: on this page if it can be, and else in its own chapter."""
    places = [(chapter, card) for chapter in chapters if chapter.topic for card in chapter.cards if card.result.source]
    places.sort(key=lambda place: (place[0] is here, place[1].asked))
    return {card.result.id: f"{'' if chapter is here else chapter.page}#{card.anchor}" for chapter, card in places}


def _point(point: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {short(value)}" for name, value in point.items())


def _tally(results: Iterable[Result]) -> dict[str, int]:
    counts = Counter[str](result.verdict for result in results)
    return {verdict: counts[verdict] for verdict in _SIGNS if counts[verdict]}


def _lemma_graph(chapter: Chapter) -> dict[str, Any]:
    def label(card: Card) -> str:
        if not card.asked and not card.result.source:
            return ""
        name = printable(card.result.id.removeprefix(f"{chapter.topic}.") if chapter.topic else card.result.id)
        return name if cell_len(name) <= _LONGEST_LABEL else set_cell_size(name, _LONGEST_LABEL - 1) + "…"

    labels = {card.anchor: label(card) for card in chapter.cards}
    widths = {anchor: _SIGN + round(_CHARACTER * cell_len(name)) + 7 * bool(name) for anchor, name in labels.items()}
    drawings = layout.drawings({card.anchor: card.lemmas for card in chapter.cards}, widths)
    alone = [card for card in chapter.cards if not any(card.anchor in drawing.nodes for drawing in drawings)]
    return {"drawings": drawings, "labels": labels, "widths": widths, "alone": alone}
