"""The narrators of games and of puzzles, and the one place that says which narrator a subject has."""

from collections.abc import Iterator
from typing import Any

from algebra.rules.valued import ValuedGame
from algebra.terms.evaluate import Point
from algebra.terms.tree import subterms
from proofs.catalogue import subject_tables
from proofs.claims.subject import Subject
from proofs.explanations.document import Block, Code, Line
from proofs.explanations.games import rules_in_words
from proofs.explanations.invariants import puzzle_claim, puzzle_rules, way
from proofs.explanations.narrator import Narrator
from proofs.explanations.payoffs import Payoffs
from proofs.explanations.positions import Play
from proofs.explanations.study import Study
from proofs.explanations.wording import Words
from proofs.hooks import Late
from proofs.statement import Statement
from proofs.subjects.game.game import Game
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.puzzle.setting import ExaminedPuzzle


def _play(study: Study, game: ValuedGame) -> Play | Payoffs:
    return Play(study, game) if game.valuation.standings else Payoffs(study, game)


class GameNarrator(Narrator[Game]):
    toy = Late("proofs.pages.toys:of_game")

    def words(self, statement: Statement) -> Words:
        valuation = self.subject.valuation
        named = {name: term.data for term, name in statement.names.items()}
        return Words(statement.names, {named[q.name]: q for q in valuation.quantities if q.name in named})

    def rules(self, study: Study) -> list[Block]:
        called = {node.data for node in subterms(study.statement.body) if node.op == "call"}
        named = {name.partition("(")[0] for term, name in study.statement.names.items() if term.data in called}
        return rules_in_words(self.subject, [each for each in self.subject.valuation.quantities if each.name in named])

    def small_cases(self, study: Study) -> list[Block]:
        positions = _play(study, study.game).small_positions() if study.game else []
        return positions or super().small_cases(study)

    def played_out(self, study: Study, point: Point) -> list[Block]:
        game = study.game
        if game is None or not game.mentioned(study.statement.body):
            return []
        return _play(study, game).played_out(game.rules.position(point))


class PuzzleNarrator(Narrator[Puzzle]):
    toy = Late("proofs.pages.toys:of_puzzle")
    play_shows_failure = True

    def rules(self, study: Study) -> list[Block]:
        return puzzle_rules(self.subject)

    def claim(self, statement: Statement) -> list[Block]:
        return puzzle_claim(statement)

    def conclusion(self, statement: Statement) -> Line:
        """A puzzle's name for the claim is a sentence, which as one formula could not wrap."""
        return [Code(statement.names[statement.holds])]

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
