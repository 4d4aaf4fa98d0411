"""The front page's lists. The topics say where to look, and the run says what is found there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from proofs import library
from proofs.catalogue import OpenProblem, topic
from proofs.pages.chapters import Card, Chapter

_HEADLINES = 2  # from each topic
_HEADLINES_OF_A_FILE = 6


class Cited(NamedTuple):
    chapter: Chapter
    card: Card


@dataclass(frozen=True)
class Answered:
    problem: OpenProblem
    answers: list[Cited]

    @property
    def complete(self) -> bool:
        return len(self.answers) == len(self.problem.answers)

    @property
    def state(self) -> str:
        proved = [answer.card.result.verdict == "proved" for answer in self.answers]
        if all(proved) and self.complete and not self.problem.left:
            return "Settled"
        return "Partly settled" if any(proved) else "Not settled in this run"


@dataclass
class Findings:
    holding: list[tuple[Chapter, list[Card]]] = field(default_factory=list)
    failing: list[tuple[Chapter, list[tuple[Card, Card | None]]]] = field(default_factory=list)  # with any repair
    problems: list[Answered] = field(default_factory=list)
    undecided: list[Cited] = field(default_factory=list)
    surprises: list[Cited] = field(default_factory=list)  # proved or refuted, against what is expected


def named(chapter: Chapter, names: Iterable[str]) -> list[Card]:
    """Those of a topic's entries that the chapter has."""
    cards = {card.result.id: card for card in chapter.cards if card.result.source}
    return [cards[f"{chapter.topic}.{name}"] for name in names if f"{chapter.topic}.{name}" in cards]


def main_cards(chapter: Chapter) -> list[Card]:
    """The claims that a chapter shows unfolded."""
    asked = [card for card in chapter.cards if card.asked]
    if chapter.topic is None:
        return asked
    return [card for card in named(chapter, topic(chapter.topic).main) if card.asked] or asked[:_HEADLINES]


def findings(chapters: Sequence[Chapter]) -> Findings:
    found = Findings()
    for chapter in chapters:
        asked = [card for card in chapter.cards if card.asked]
        most = _HEADLINES if chapter.topic else _HEADLINES_OF_A_FILE
        if holding := _with("proved", main_cards(chapter))[:most] or _with("proved", asked)[:most]:
            found.holding.append((chapter, holding))
        if failing := _failing(chapter):
            found.failing.append((chapter, failing))
        for problem in topic(chapter.topic).problems if chapter.topic else ():
            if answers := named(chapter, problem.answers):
                found.problems.append(Answered(problem, [Cited(chapter, card) for card in answers]))
        for card in asked:
            if card.result.verdict not in ("proved", "refuted"):
                found.undecided.append(Cited(chapter, card))
            elif card.result.status and chapter.topic:
                found.surprises.append(Cited(chapter, card))
    found.problems.sort(key=lambda answered: answered.state != "Settled")
    return found


def _with(verdict: str, cards: Iterable[Card]) -> list[Card]:
    return [card for card in cards if card.result.verdict == verdict]


def _failing(chapter: Chapter) -> list[tuple[Card, Card | None]]:
    if chapter.topic is None:
        return [(card, None) for card in _with("refuted", chapter.cards) if card.asked]
    proved = {card.result.id: card for card in _with("proved", chapter.cards)}
    refuted = _with("refuted", named(chapter, topic(chapter.topic).doubted))
    return [(card, proved.get(library.find(card.result.id).corrected or "")) for card in refuted]
