"""The period of a heap game, and whether two such games have the same values."""

from collections.abc import Iterator, Sequence

from algebra.heaps.codes import Moves
from algebra.heaps.values import window_end
from algebra.limits import LEAN_SECONDS
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import Term, subterms
from proofs.heaps.periods import cited_period
from proofs.lean.routes.evaluation.tables import COMPILED
from proofs.lean.scripts import Script
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import ATOM
from proofs.lean.stating.theorems import Stated

_MOST_WORK = 6_000_000  # options, which take Lean about half a minute


def by_periods(stated: Stated) -> Iterator[Script]:
    """For the three statements of proofs/heaps/proving.py."""
    calls = [term for term in subterms(stated.claim) if term.op == "call"]
    script = Script(stated, "period")
    games = {call.args[:3]: None for call in calls if call.data.name != "alike"}
    tables = [_Table(script, number, takes) for number, takes in enumerate(games, 1)]
    names = " ".join(map(stated.translator.name, stated.variables))
    if not stated.variables:  # the first difference
        heaps = 1 + max(Evaluator().value(call.args[-1]) for call in calls)
        rewrites = ", ".join(table.write(heaps) for table in tables)
        yield script.conclude(f"unfold Claim Alike\nrw [{rewrites}]\n{COMPILED}")
    elif len(stated.variables) == 2:  # any other pre-period and period
        (table,) = tables
        start, period = table.period()
        values = table.repeats(start, period, table.moves)
        script.theorem("none_less", f" : NoneLess ({table.name}) {start} {period}", f"rw [{values}]\n{COMPILED}")
        yield script.conclude(
            f"intro {names} given\nexact ⟨repeats_1, least_period repeats_1 (by decide) none_less given.1 given.2⟩"
        )
    elif len(tables) == 1:
        yield script.conclude(f"intro {names}\nsimp [Claim]")
    else:
        one, other = (table.moves for table in tables)
        both = Moves(one.none | other.none, one.one | other.one, one.two | other.two)
        start, period = tables[0].period()
        rewrites = ", ".join(table.repeats(start, period, both) for table in tables)
        yield script.conclude(
            f"intro {names}\nhave := alike_for_ever repeats_1 repeats_2 (by decide) (by decide)\n"
            f"  (by unfold Alike; rw [{rewrites}]; {COMPILED}) {names}\nunfold Claim\nlogic"
        )


class _Table:
    def __init__(self, script: Script, number: int, takes: Sequence[Term]) -> None:
        if any(term.free for term in takes):
            raise Declined("only a given heap game is exported")
        self._script, self._number = script, number
        self.moves = Moves(*map(Evaluator().value, takes))
        self._game = " ".join(script.translator.value(term).at(ATOM) for term in takes)
        self.name = f"heapValue {self._game}"

    def period(self) -> tuple[int, int]:
        found = cited_period(self.moves, None, LEAN_SECONDS)
        if found.preperiod is None or found.period is None:
            raise Declined("its period takes too long to find again")
        return found.preperiod, found.period

    def write(self, heaps: int) -> str:
        """Returns the equation that puts the table in the place of the values."""
        if self.moves.work(heaps) > _MOST_WORK:
            raise Declined(f"the values of {heaps:,} heaps would take Lean too long")
        self._script.parts.append(f"def heaps_{self._number} := heapTable {self._game} {heaps}")
        return f"← recalled_eq (inHashed_right heaps_{self._number})"

    def repeats(self, start: int, period: int, widest: Moves) -> str:
        """Adds the theorem `repeats_k`."""
        last = window_end(widest, start, period)
        values = self.write(last + 2 * period)
        self._script.theorem(
            f"repeats_{self._number}",
            f" : Repeats {self._game} {start} {period}",
            f"apply guy_smith (t := {widest.reach}) (last := {last})\nrw [{values}]\n{COMPILED}",
        )
        return values
