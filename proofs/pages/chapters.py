"""Running the checker for one chapter. What comes back is plain data, which can cross between processes."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

from algebra.errors import Endless, IllPosed, OutOfTime, TooHard, Undefined
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS
from proofs import library
from proofs.catalogue import topic
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.claims.subject import Subject
from proofs.explanations.narrators import narrator_of
from proofs.explanations.textbook import textbook
from proofs.files.problems import Problem
from proofs.library.entries import REGISTERED, entry_of
from proofs.pages import toys
from proofs.pages.passages import Passages, definitions_in, passages


@dataclass(frozen=True)
class Card:
    """One claim on a page."""

    result: Result
    anchor: str
    lemmas: tuple[str, ...]  # their anchors
    text: Passages
    asked: bool  # False for a claim that is here only because another one, or its argument, cites it
    repair: str | None = None  # the anchor of what the library proves in place of a refuted claim


@dataclass(frozen=True)
class Chapter:
    page: str
    title: str
    topic: str | None  # of the library, or else it is a problem file's
    file: str | None
    cards: list[Card]
    toy: str  # the name of the template that opens it; empty if there is nothing to play
    data: toys.Data
    definitions: str = ""  # of a problem file, as HTML

    @property
    def results(self) -> list[Result]:
        return [card.result for card in self.cards if card.asked]


def slug(name: str, taken: set[str], otherwise: str) -> str:
    """A name for an anchor or a file that is not yet taken, and from now on is."""
    base = re.sub(r"[^a-z0-9.]+", "-", name.lower())[:60].strip("-.") or otherwise
    free = next(each for n in range(1, len(taken) + 2) if (each := base + f"-{n}" * (n > 1)) not in taken)
    taken.add(free)
    return free


def of_topic(page: str, name: str, ids: Sequence[str], timeout: float | None) -> Chapter:
    checker = Checker(timeout or LIBRARY_SECONDS)
    entries = [library.find(each) for each in ids]
    results = list(library.results(entries, checker))
    declared = topic(name)
    if declared.toy:
        build = declared.toy.load()
        toy, data = _attempt(lambda: (f"{name}/toy.html", build(LIBRARY_SECONDS)))
    elif declared.opening:
        (first,) = library.results([library.find(f"{name}.{declared.opening}")], checker)
        toy, data = _opening([first, *[result for result in results if result.id != first.id]], checker.timeout)
    else:
        toy, data = _opening(results, checker.timeout)
    return Chapter(page, declared.title, name, None, _cards(results, checker, name), toy, data)


def of_file(page: str, problem: Problem, timeout: float | None) -> Chapter:
    checker, path = Checker(timeout or CLAIM_SECONDS), PurePath(problem.name)
    results = list(problem.results(checker))
    toy, data = _opening(results, checker.timeout, problem.game)
    name = getattr(problem.game, "name", "")
    title = path.stem if name.strip() in ("", "game", "puzzle") else name
    return Chapter(page, title, None, path.name, _cards(results, checker, None), toy, data, definitions_in(results))


def _claim(result: Result) -> Claim | None:
    return result.origin.claim if result.origin else None


def _opening(results: Sequence[Result], timeout: float, subject: Subject | None = None) -> toys.Toy:
    """What there is to play with, given only the claims."""
    if subject is None:
        claims = filter(None, map(_claim, results))
        subject = next((claim.game for claim in claims if claim.game), None)
    build = narrator_of(subject).toy.load()
    return _attempt(lambda: build(subject, results, timeout))


def _attempt(build: Callable[[], toys.Toy]) -> toys.Toy:
    """A toy that is out of reach does not cost the chapter its claims."""
    try:
        return build()
    except (IllPosed, Endless, TooHard, Undefined, OutOfTime) as error:
        return "", {"missing": str(error) or "the time ran out; a longer --timeout may help"}
    except (RecursionError, MemoryError):
        return "", {"missing": "it is too large"}


def _cards(results: Iterable[Result], checker: Checker, topic_name: str | None) -> list[Card]:
    """The results, and then those of the claims that they cite, however indirectly."""
    found = [(_claim(result), result) for result in results]
    asked, taken = len(found), set[str]()
    anchors = [f"claim-{slug(result.id, taken, 'x')}" for _, result in found]
    place = {claim: number for number, (claim, _) in enumerate(found)}
    theorems = {library.claim_named(theorem.entry): theorem for theorem in textbook(topic_name).theorems}
    cards: list[Card] = []
    for claim, result in found:  # which grows
        lemmas, repair = claim.lemmas if claim else [], _repair(claim)
        steps = theorems[claim].steps if claim in theorems else ()
        for cited in filter(
            None, [*lemmas, repair, *[library.claim_named(each) for step in steps for each in step.by]]
        ):
            if cited not in place:
                place[cited] = len(found)
                found.append((cited, _lemma(cited, checker)))
                anchors.append(f"claim-{slug(cited.name, taken, 'x')}")
        shown = replace(result, file=None)  # a teacher's folders are not for the class to see
        correction = found[place[repair]][1] if repair else None
        text = passages(shown, correction, topic_name, theorems[claim].shows if claim in theorems else ())
        cites, number = tuple(anchors[place[lemma]] for lemma in lemmas), len(cards)
        instead = anchors[place[repair]] if repair else None
        cards.append(Card(result, anchors[number], cites, text, asked=number < asked, repair=instead))
    return cards


def _repair(claim: Claim | None) -> Claim | None:
    entry = entry_of(claim) if claim else None
    return library.claim_named(entry.corrected) if entry and entry.corrected else None


def _lemma(lemma: Claim, checker: Checker) -> Result:
    entry = REGISTERED.get(lemma.name)
    return next(library.results([entry], checker)) if entry and entry.claim is lemma else checker.check(lemma)
