"""The book's toy for any claims about Sevens."""

from collections.abc import Iterator, Sequence
from typing import Any

from algebra.games.sevens import advice, reference
from algebra.limits import Deadline, deep_stack
from algebra.terms.evaluate import Point
from algebra.terms.logic import negate
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import TRUE, Term, const, rebuild, replace
from proofs.claims.result import Result
from proofs.explanations.document import Block, Line, Math, Strong, Table, listed, paragraph
from proofs.explanations.formats import html
from proofs.explanations.narrators import narrator_of
from proofs.explanations.study import Study
from proofs.kernel import Refutation
from proofs.pages.toys import NOTHING, Toy
from proofs.subjects.sevens.subject import Sevens

_OUTCOMES = ("wins", "never_last")
_MOST_PLAYED = 16  # cards of a deal that X wins, whose line of play takes a search of its own


def counterexamples(subject: Sevens, results: Sequence[Result], timeout: float) -> Toy:
    """The counterexamples to claims about Sevens, played out."""
    cases: list[tuple[dict[str, Any], dict[str, Any]]] = []
    for result in results:
        game = result.origin.claim.game if result.origin else None
        if not result.origin or not isinstance(result.evidence, Refutation) or not isinstance(game, Sevens):
            continue
        point, deadline = result.evidence.point, Deadline(timeout)
        position = game.layout.position(point)
        found = advice.ranking(position, game.shown, deadline)
        deal, line = found.deal, found.line
        if deal is None and position.cards <= _MOST_PLAYED:  # X wins whatever the deal, so any will show it
            deal = next(reference.deals(position))
            line = tuple(advice.open_line(position, deal, deadline))
        with deep_stack():
            study = Study(result, result.origin, narrator_of(game).words(result.origin.statement))
            told = {
                "result": result,
                "claim": html.fragment(_claim(study, game), 3),
                "failure": html.fragment(_failure(study, game, point, found.rank), 3),
            }
        cases.append(({"id": result.id, **position._asdict(), "rank": found.rank, "deal": deal, "line": line}, told))
    if not cases:
        return NOTHING
    cases.sort(key=lambda pair: not pair[0]["line"])
    return "sevens/toy.html", {"toy": {"cases": [case for case, _ in cases]}, "told": [told for _, told in cases]}


def _assumption(study: Study, game: Sevens) -> Term:
    return narrator_of(game).scope(study.statement)[2]


def _claim(study: Study, game: Sevens) -> list[Block]:
    assumption = _assumption(study, game)
    lead: Line = [] if assumption is TRUE else ["If ", *study.words.say(assumption), ", then "]
    return [paragraph(Strong("The claim."), " ", *lead, *study.words.say(study.statement.conclusion), ".")]


def _failure(study: Study, game: Sevens, point: Point, rank: int) -> list[Block]:
    """The claim's conditions at the counterexample, what it therefore promises, and what is so."""
    assumption, conclusion = _assumption(study, game), study.statement.conclusion
    outcomes = [game.draft.names[name] for name in _OUTCOMES]
    tests = dict.fromkeys([*_tests(assumption, study), *_tests(conclusion, study)])
    rows = [_row(test, study, point) for test in tests if test not in outcomes]
    blocks: list[Block] = [Table([["condition"], ["in this deal"], []], rows)] if rows else []

    met = "The claim speaks of every deal." if assumption is TRUE else "This deal meets the claim's assumption."
    values = {term: study.value(term, point) for term in outcomes if term in tests}
    facts = [term if value else negate(term) for term, value in values.items() if value is not None]
    opposite = replace(conclusion, {term: const(not value) for term, value in values.items()})
    if study.result.cause == "undefined":
        promise: Line = [" But the claim has no value here."]
    elif len(facts) == len(values) == 1 and study.value(opposite, point):
        promise = [*_criterion(conclusion, values), " So the claim says that ", *study.words.say(negate(facts[0])), "."]
    else:
        promise = [" But its conclusion is false here."]
    really = [*listed([study.words.say(fact) for fact in facts]), ". "] if facts else []
    place = f"The best place that X can make sure of is {rank} of {game.players}."
    return [*blocks, paragraph(met, *promise), paragraph(Strong("What really happens."), " ", *really, place)]


def _criterion(conclusion: Term, values: dict[Term, bool]) -> Line:
    """Of a false claim that an outcome holds exactly when a condition does."""
    if conclusion.op != "eq" or conclusion.args[0] not in values:
        return []
    return [f" The condition after “exactly when” is {'false' if values[conclusion.args[0]] else 'true'} here."]


def _tests(term: Term, study: Study) -> Iterator[Term]:
    """The comparisons and named conditions that a condition is made of."""
    if term not in study.words.names and term.args and all(arg.sort == BOOL for arg in term.args):
        for arg in term.args:
            yield from _tests(arg, study)
    elif term.free:
        yield term


def _row(test: Term, study: Study, point: Point) -> list[Line]:
    """A condition, the same with its numbers worked out, and whether it holds."""
    values: list[Any] = [study.value(arg, point) if arg.sort == INT else None for arg in test.args]
    worked: Line = [Math(rebuild(test, map(const, values)))] if values and None not in values else []
    holds = {True: "yes", False: "no", None: "not known"}[study.value(test, point)]
    return [study.words.say(test), worked, [holds]]
