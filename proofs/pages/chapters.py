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
from proofs.explanations import explain, statement_mathml
from proofs.explanations.narrators import narrator_of
from proofs.files.problems import Problem
from proofs.library.entries import REGISTERED
from proofs.pages import toys


@dataclass(frozen=True)
class Card:
    """One claim on a page."""

    result: Result
    anchor: str
    lemmas: tuple[str, ...]  # their anchors
    math: str  # the statement, as MathML
    explanation: str  # HTML
    asked: bool  # False for a lemma that is here only because a claim cites it


@dataclass(frozen=True)
class Chapter:
    page: str
    title: str
    topic: str | None  # of the library, or else it is a problem file's
    file: str | None
    cards: list[Card]
    toy: str  # the name of the template that opens it; empty if there is nothing to play
    data: toys.Data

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
    return Chapter(page, declared.title, name, None, _cards(results, checker), toy, data)


def of_file(page: str, problem: Problem, timeout: float | None) -> Chapter:
    checker, path = Checker(timeout or CLAIM_SECONDS), PurePath(problem.name)
    results = list(problem.results(checker))
    toy, data = _opening(results, checker.timeout, problem.game)
    name = getattr(problem.game, "name", "")
    title = path.stem if name.strip() in ("", "game", "puzzle") else name
    return Chapter(page, title, None, path.name, _cards(results, checker), toy, data)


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


def _cards(results: Iterable[Result], checker: Checker) -> list[Card]:
    """The results, and then those of the lemmas that they cite, however indirectly."""
    found = [(_claim(result), result) for result in results]
    asked, taken = len(found), set[str]()
    anchors = [f"claim-{slug(result.id, taken, 'x')}" for _, result in found]
    place = {claim: number for number, (claim, _) in enumerate(found)}
    cards: list[Card] = []
    for claim, result in found:  # which grows
        lemmas = claim.lemmas if claim else []
        for lemma in lemmas:
            if lemma not in place:
                place[lemma] = len(found)
                found.append((lemma, _lemma(lemma, checker)))
                anchors.append(f"claim-{slug(lemma.name, taken, 'x')}")
        cited = tuple(anchors[place[lemma]] for lemma in lemmas)
        shown = replace(result, file=None)  # a teacher's folders are not for the class to see
        math, explanation = statement_mathml(shown), explain(shown).fragment()
        cards.append(Card(result, anchors[len(cards)], cited, math, explanation, asked=len(cards) < asked))
    return cards


def _lemma(lemma: Claim, checker: Checker) -> Result:
    entry = REGISTERED.get(lemma.name)
    return next(library.results([entry], checker)) if entry and entry.claim is lemma else checker.check(lemma)
