"""One trial: draw a statement or a game, put it to the checker, and judge the result."""

import traceback
from contextlib import ExitStack, suppress
from dataclasses import asdict
from random import Random
from unittest.mock import patch

from algebra.engines import smt
from algebra.errors import OutOfTime, TooHard
from algebra.limits import Deadline, deep_stack
from algebra.rules import retrograde
from proofs import Claim, Game, Move, Puzzle, Sequence
from proofs.auditing.forcing import is_forced_through
from proofs.checking import budgets, deciding
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS, Level
from proofs.methods.moves import good_moves
from proofs.methods.searching import hunt
from proofs.subjects.game import formulas, scanning
from proofs.subjects.game.draws import guessing
from proofs.subjects.game.draws.proving import DrawsProver
from proofs.subjects.game.sides import scanning as by_forms
from proofs.subjects.puzzle import searching
from tests.campaign import (
    digits,
    draws,
    games,
    inductions,
    judging,
    lists,
    moduli,
    outcomes,
    puzzles,
    reaches,
    scores,
    sides,
    statements,
    sums,
    symmetric,
    textbook,
)
from tests.campaign.judging import FAILURES

FAMILIES = {
    "statements": statements.FAMILIES,
    "games": games.FAMILIES,
    "puzzles": puzzles.FAMILIES,
    "splits": sums.FAMILIES,
    "lists": lists.GAMES,
    "boards": lists.PUZZLES,
    "scores": scores.FAMILIES,
    "sides": sides.FAMILIES,
    "draws": draws.FAMILIES,
    "digits": digits.FAMILIES,
    "inductions": inductions.FAMILIES,
    "moduli": moduli.FAMILIES,
    "reaches": reaches.FAMILIES,
    "textbook": textbook.FAMILIES,
    "symmetric": symmetric.FAMILIES,
}
_SECONDS = 10
_SHORT_SECONDS = 2  # for sums, lists, points, sides and draws, on which some searches have no ration
_IN_FULL = 200  # one trial in so many gets all the checker's effort
_HARDER = 10  # one in so many is put to the methods at their second level too


def draw(kind, seed, number):
    """A family's name, and a case of it."""
    random, families = Random(f"{kind} {seed} {number}"), FAMILIES[kind]
    (family,) = random.choices(list(families), [share for _, share in families.values()])
    return family, families[family][0](random)


def _moves(rules):
    return [Move(choose=m.choose, when=m.when, to=m.to or None, into=m.into, by=m.by or None) for m in rules.moves]


def _coordinates(rules):
    return rules.position if rules.domain == "nat" else dict.fromkeys(rules.position, rules.domain)


def game_of(rules):
    board = {"position": _coordinates(rules), "parameters": rules.parameters, "where": rules.where}
    return Game(**board, moves=_moves(rules), play="misere" if rules.misere else "normal", draws=rules.draws)


def _move_for_points(move):
    outcomes = [asdict(outcome) for outcome in move.outcomes]
    if len(outcomes) == 1 and outcomes[0]["chance"] == "1":
        del outcomes[0]["chance"]
        return Move(choose=move.choose, when=move.when, **outcomes[0])
    return Move(choose=move.choose, when=move.when, outcomes=outcomes)


def game_for_points(rules):
    board = {"position": rules.position, "parameters": rules.parameters, "where": rules.where}
    return Game(**board, moves=list(map(_move_for_points, rules.moves)), play="score", players=rules.players)


def claim_of(case):
    if isinstance(case, puzzles.PuzzleClaim):
        start = [str(list(x)) if isinstance(x, tuple) else x for x in case.start]
        return Claim(case.holds, game=Puzzle(state=_coordinates(case.rules), start=start, moves=_moves(case.rules)))
    assume = None if case.assume == "True" else case.assume
    if isinstance(case, games.GameClaim):
        return Claim(case.holds, assume=assume, game=game_of(case.rules))
    if isinstance(case, outcomes.KeyedClaim):
        return Claim(**case.keys, assume=assume, game=game_of(case.rules))
    if isinstance(case, scores.ScoreClaim):
        return Claim(case.holds, assume=assume, game=game_for_points(case.rules))
    using = [Sequence("T", initial=case.sequence[0], rule=case.sequence[1])] if case.sequence else []
    if any(name in case.holds + case.assume for name in ("steps(", "share(")):
        using += statements.DEFINITIONS
    return Claim(case.holds, forall=case.forall, exists=case.exists, assume=assume, using=using)


class _Ration(Deadline):
    """It ends when so many new terms have been built, whatever the load."""

    def __init__(self, terms):
        self._left = terms

    def check(self):
        self._left -= 1
        if self._left < 0:
            raise OutOfTime


def _rationed(method, terms):
    """The method, but it gives None once it has built so many new terms."""

    def rationed(*arguments, **options):
        with suppress(OutOfTime), _Ration(terms).watched():
            return method(*arguments, **options)

    return rationed


def _briefly(terms, levels, replay_steps):
    """Short searches, and a ration of work for each attempt at a proof. What counts as a proof stays as it is."""
    attempt_proof, stack = _rationed(deciding.Decider.attempt_proof, terms), ExitStack()

    def at_these_levels(decider, context, level):
        return attempt_proof(decider, context, level) if level in levels else None

    for change in (
        patch.object(deciding.Decider, "attempt_proof", at_these_levels),
        patch.object(deciding, "LEVELS", LEVELS[:2]),
        patch.object(budgets, "SEARCH_STEPS", (2_000, 3_000, 4_000, 4_000)),
        patch.multiple(hunt, _REPLAY_STEPS=replay_steps, _ALL_PROBES_STEPS=5_000),
        patch.multiple(smt, _UNITS=10_000, _SECONDS=smt._SECONDS / 4),
        patch.object(Level, "states", 4_000),
        patch.dict(searching.STATES_SEEN, {1: 100, 2: 200, 3: 2_000}),
        patch.dict(scanning._WORK, {1: 10**5, 2: 10**6}),
    ):
        stack.enter_context(change)
    return stack


def _with_small_tables():
    """For sides and draws, where most of the time would go on tables, and on unfolding definitions for an engine."""
    stack = ExitStack()
    for change in (
        patch.object(hunt.Hunt, "ask", _rationed(hunt.Hunt.ask, 300)),
        patch.object(deciding, "prove_statement", _rationed(deciding.prove_statement, 1_000)),
        patch.object(DrawsProver, "suspect", _rationed(DrawsProver.suspect, 8_000)),
        patch.object(retrograde, "_MOST_STEPS", 8_000),
        patch.object(formulas, "_TABLED_POSITIONS", 300),
        patch.object(guessing, "_STEPS_A_POSITION", 150),
        patch.dict(by_forms._WORK, {1: 10_000, 2: 30_000}),
        patch.multiple(by_forms, _FIRST_REPLAY_STEPS=50_000, _LAST_REPLAY_STEPS=100_000),
        patch.dict(good_moves._FORMULAS, {1: 100, 2: 400}),
        patch.dict(guessing._TABLED, {1: 200, 2: 500}),
    ):
        stack.enter_context(change)
    return stack


def _is_forced_through(claim, levels, seconds):
    deadline = Deadline(seconds)
    with suppress(OutOfTime, TooHard), deadline.watched():
        return is_forced_through(Checker().decider(claim, deadline), levels)
    return False


def _is_on_lists(case):
    return hasattr(case, "rules") and case.rules.domain != "nat"


def _seconds(case):
    if isinstance(case, scores.ScoreClaim | outcomes.KeyedClaim):
        return _SHORT_SECONDS
    splits = hasattr(case, "rules") and case.rules.splits
    return _SHORT_SECONDS if splits or _is_on_lists(case) else _SECONDS


def _ration(case):
    """The new terms that an attempt at a proof may build."""
    if isinstance(case, scores.ScoreClaim):
        return 4_000
    if getattr(case, "ration", None):
        return case.ration
    if isinstance(case, inductions.Inductive):
        return 40_000
    if isinstance(case, outcomes.KeyedClaim):
        return 16_000  # the simplicity rule takes up to 10,000, and so does a rank
    if hasattr(case, "rules"):
        return 20_000 if _is_on_lists(case) else 4_000  # a proof about a list brings its own lemmas
    return 1_500 if case.sequence or "sum(" in case.holds else 500


def trial(case, number, slowness=1):
    """What happened, as a record. Its `faults` are wrong verdicts and crashes. `slowness` stretches the timeouts."""
    levels = LEVELS[: 1 if number % _HARDER and not isinstance(case, digits.OnDigits) else 2]
    terms, is_brief = _ration(case), (number + 1) % _IN_FULL != 0
    replay_steps = 5_000 if isinstance(case, scores.ScoreClaim) else 30_000  # steps on long fractions are slow
    with (
        deep_stack(),
        patch.object(smt, "_SECONDS", smt._SECONDS * slowness),
        _briefly(terms * len(levels) ** 2, levels, replay_steps) if is_brief else ExitStack(),
        _with_small_tables() if is_brief and isinstance(case, outcomes.KeyedClaim) else ExitStack(),
    ):
        try:
            return _judged(case, number, levels, _seconds(case) * slowness)
        except Exception:
            return {"verdict": "crash", "faults": [traceback.format_exc(-6)], "marks": []}


def _judged(case, number, levels, seconds):
    survey = judging.survey(case)
    result = Checker(seconds).check(claim := claim_of(case))
    faults, failures = list(survey.faults(result)), survey.where(*FAILURES)
    marks = {
        "undefined": result.cause == "undefined",
        "far": failures and survey.passes_near(),
        "forced": failures and result.verdict != "invalid",
        "unconfirmed": result.verdict == "refuted" and survey.outcome(result.counterexample) is None,
        "timeout": "timeout" in (result.reason or ""),
    }
    if marks["forced"] and _is_forced_through(claim, levels, seconds):
        faults.append(f"a method proves it, but it fails at {failures[0]}")
    return {"verdict": result.verdict, "faults": faults, "marks": [mark for mark in marks if marks[mark]]}
