"""The narrators of games and of puzzles, and the one place that says which narrator a subject has."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from algebra.rules.valuations import Quantity
from algebra.rules.valuations.sides import EQUALS
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import Domains
from algebra.terms.evaluate import Point
from algebra.terms.functions import Function, callees
from algebra.terms.tree import TRUE, Term
from proofs.catalogue import subject_tables
from proofs.checking.report import is_internal
from proofs.claims.subject import Subject
from proofs.explanations.document import Block, Line
from proofs.explanations.games import rules_in_words
from proofs.explanations.invariants import puzzle_assumption, puzzle_claim, puzzle_rules, way
from proofs.explanations.narrator import Narrator
from proofs.explanations.payoffs import Payoffs
from proofs.explanations.positions import Play
from proofs.explanations.sides import SidesPlay
from proofs.explanations.study import Study
from proofs.explanations.wording import Words
from proofs.hooks import Late
from proofs.kernel import Proof
from proofs.methods.searching.pins import evaluations, pinned
from proofs.statement import Statement
from proofs.subjects.game.game import Game
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.puzzle.setting import ExaminedPuzzle, condition_of

_NAMED_POINTS = 200  # that are looked at


def _play(study: Study, game: ValuedGame) -> Play:
    return SidesPlay(study, game) if game.rules.is_partizan else Play(study, game)


def _named_points(study: Study) -> list[Point]:
    """If the claim was proved by evaluation at the points that it names: one of those for each position."""
    evidence, statement = study.result.evidence, study.statement
    if not study.game or not study.game.valuation.standings or not study.game.mentioned(statement.body):
        return []
    if not isinstance(evidence, Proof) or not evaluations(evidence.theorem):
        return []
    pins = study.attempt(lambda context: pinned(context, statement))
    points = [
        dict(zip(statement.forall, each, strict=True)) for each in islice(pins.points() if pins else (), _NAMED_POINTS)
    ]
    named = {study.game.rules.position(point): point for point in points if study.value(statement.assume, point)}
    return list(named.values())


class GameNarrator(Narrator[Game]):
    toy = Late("proofs.pages.toys:of_game")

    def _quantities(self, statement: Statement) -> dict[Function, Quantity]:
        """The game's own that the statement may name. One with an index has no name that stands alone."""
        named = {name.partition("(")[0]: term.data for term, name in statement.names.items() if term.op == "call"}
        named |= {function.name: function for function in callees(statement.body) if is_internal(function)}
        return {named[each.name]: each for each in self.subject.valuation.quantities if each.name in named}

    def words(self, statement: Statement) -> Words:
        quantities = self._quantities(statement)
        return Words(statement.names, {f: q for f, q in quantities.items() if not q.index or q is EQUALS})

    def rules(self, study: Study) -> list[Block]:
        called = callees(study.statement.body)
        return rules_in_words(self.subject, [q for f, q in self._quantities(study.statement).items() if f in called])

    def conclusion(self, statement: Statement) -> Line:
        """The name of a claimed value holds its formula as plain text."""
        if statement.holds.op == "call" and self._quantities(statement).get(statement.holds.data) is EQUALS:
            return self.words(statement).say(statement.holds)
        return super().conclusion(statement)

    def small_cases(self, study: Study) -> list[Block]:
        game = study.game
        if game is None:
            return super().small_cases(study)
        if _named_points(study):
            return []
        positions = (_play(study, game) if game.valuation.standings else Payoffs(study, game)).small_positions()
        return positions or super().small_cases(study)

    def worked_out(self, study: Study) -> list[Block]:
        if not study.game or not (points := _named_points(study)):
            return []
        table = _play(study, study.game).small_positions(points) if len(points) > 1 else []
        return table or self.played_out(study, points[0])

    def played_out(self, study: Study, point: Point) -> list[Block]:
        game = study.game
        if game is None or not game.mentioned(study.statement.body):
            return []
        if not game.valuation.standings:
            return Payoffs(study, game).played_out(game.rules.position(point))
        return _play(study, game).played_out(point)


class PuzzleNarrator(Narrator[Puzzle]):
    toy = Late("proofs.pages.toys:of_puzzle")
    play_shows_failure = True

    def rules(self, study: Study) -> list[Block]:
        return puzzle_rules(self.subject)

    def claim(self, statement: Statement) -> list[Block]:
        return puzzle_claim(statement)

    def scope(self, statement: Statement) -> tuple[list[Line], Domains, Term]:
        """The first variable only counts the moves."""
        return [], dict(list(statement.forall.items())[1:]), puzzle_assumption(statement)

    def conclusion(self, statement: Statement) -> Line:
        first = "in" if len(statement.forall) > 1 or puzzle_assumption(statement) is not TRUE else "In"
        return [f"{first} every state that can be reached from the start, ", *Words({}).say(condition_of(statement))]

    def small_cases(self, study: Study) -> list[Block]:
        return []

    def counterexample(self, study: Study, point: Point) -> Line:
        """The first variable counts the moves, which are shown when they are played out."""
        others = dict(list(point.items())[1:])
        return ["Take ", *study.point(others), "."] if others else []

    def played_out(self, study: Study, point: Point) -> list[Block]:
        assert isinstance(study.setting, ExaminedPuzzle)
        return way(study, study.setting, point)


def _kinds() -> Iterator[tuple[type[Subject], type[Narrator[Any]]]]:
    """A topic's subject is imported only if the general ones do not fit."""
    yield Game, GameNarrator
    yield Puzzle, PuzzleNarrator
    for table in subject_tables().values():
        yield table.subject.load(), table.narrator.load()


def narrator_of(subject: Subject | None) -> Narrator[Any]:
    if subject is not None:
        for kind, narrator in _kinds():
            if isinstance(subject, kind):
                return narrator(subject)
    return Narrator(subject)
