"""Counterexamples from a game's compiled table."""

from algebra.errors import TooHard
from algebra.oracles import COMPILED
from algebra.rules.valued import ValuedGame
from algebra.terms.tree import fresh, replace
from proofs.claims.subject import Candidate
from proofs.methods.context import Context, Level
from proofs.methods.hunt import Hunt
from proofs.methods.search import size_text
from proofs.statement import Statement

_WORK = {1: 3 * 10**7, 2: 3 * 10**8, 3: 10**10}  # moves that the table may try, by the level's depth
_WORK_ON_A_LINE = 10**8  # with one coordinate, where more would mostly cost memory


def scan_table(context: Context, game: ValuedGame, statement: Statement, level: Level) -> Candidate | str | None:
    """The smallest counterexample to a claim in the coordinates alone, or else in words how far there is none."""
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
    context.consulted.add(COMPILED)
    if scan.suspect and Hunt(context, statement).fails_at(point := game.rules.point(scan.suspect)):
        return Candidate(point, smallest=True)
    return f"{size_text(statement)} < {scan.cleared}" if scan.cleared > 1 else None
