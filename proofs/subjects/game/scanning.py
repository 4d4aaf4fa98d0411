"""Counterexamples from a game's compiled table."""

from algebra.errors import TooHard
from algebra.oracles import COMPILED
from algebra.rules.graph import SIDES, Position
from algebra.rules.turns import TURN, turn_of
from algebra.rules.valued import ValuedGame
from algebra.terms.logic import conj, conjuncts, equal, implies, premise_and_conclusion
from algebra.terms.tree import Term, const, fresh, replace, substitute, subterms
from proofs.claims.subject import Candidate
from proofs.methods.context import Context, Level
from proofs.methods.searching.hunt import Hunt
from proofs.methods.searching.search import size_text
from proofs.statement import Statement
from proofs.subjects.game.proving import spelled_out

_WORK = {1: 3 * 10**7, 2: 3 * 10**8, 3: 10**10}  # moves that the table may try, by the level's depth
_WORK_ON_A_LINE = 10**8  # with one coordinate, where more would mostly cost memory


def scan_table(context: Context, game: ValuedGame, statement: Statement, level: Level) -> Candidate | str | None:
    """The smallest counterexample to a claim in the coordinates alone, or else in words how far there is none."""
    scan = _scan(context, game, statement, level)
    return scan and _finding(context, game, statement, *scan)


def scan_by_sides(context: Context, game: ValuedGame, statement: Statement, level: Level) -> Candidate | str | None:
    """The same for Left and Right, if each part of the claim says who wins with just one of them to move."""
    assert game.in_turns
    here, spelled = game.in_turns.here(game.in_turns.valuation.outcome), spelled_out(statement, game, game.in_turns)
    premise, conclusion = premise_and_conclusion(spelled.body)
    calls = [substitute(here, {TURN: turn_of(side)}) for side in SIDES]
    parts: list[list[Term]] = [[] for _ in SIDES]
    for part in conjuncts(conclusion):
        turn = int(calls[1] in subterms(part, premise))
        parts[turn].append(replace(implies(premise, part), {calls[turn]: here}))
    suspects, cleared = [], []
    for turn, own in enumerate(parts):
        if not own:
            continue
        in_turn = Statement(implies(equal(TURN, const(turn)), conj(*own)), game.in_turns.rules.domains)
        if (scan := _scan(context, game.in_turns, in_turn, level)) is None:
            return None
        suspect, size = scan
        if suspect:
            suspects.append(suspect[:-1])
        else:
            cleared.append(size - turn)
    first = min(suspects, key=lambda position: (sum(position), position), default=None)
    if first and cleared and sum(first) >= min(cleared):
        first = None
    return _finding(context, game, statement, first, min([*cleared, *map(sum, suspects)], default=0))


def _finding(
    context: Context, game: ValuedGame, statement: Statement, suspect: Position | None, cleared: int
) -> Candidate | str | None:
    context.consulted.add(COMPILED)
    if suspect and Hunt(context, statement).fails_at(point := game.rules.point(suspect)):
        return Candidate(point, smallest=True)
    return f"{size_text(statement)} < {cleared}" if cleared > 1 else None


def _scan(context: Context, game: ValuedGame, statement: Statement, level: Level) -> tuple[Position | None, int] | None:
    """The first position that may be a counterexample, and the size below which there is none."""
    valuation, coordinates = game.valuation, game.rules.coordinates
    needs_finest = game.rules.splits or valuation.finest in game.mentioned(statement.body)
    tabled = valuation.finest if needs_finest else valuation.outcome
    table = game.table(tabled)
    if table is None or not set(game.mentioned(statement.body)) <= set(valuation.quantities):
        return None
    value = fresh(tabled.name, tabled.sort, [statement.body])
    known = {game.here(tabled): value}
    if tabled is valuation.finest:
        known = {game.here(quantity): valuation.from_finest(quantity, value) for quantity in valuation.quantities}
    work = min(_WORK[level.depth], _WORK_ON_A_LINE) if len(coordinates) == 1 else _WORK[level.depth]
    try:
        scan = table.first_failure(replace(statement.body, known), value, context.deadline, work)
    except TooHard:
        return None
    return scan.suspect, scan.cleared
