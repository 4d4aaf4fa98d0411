"""A statement as text, and its truth at a point."""

import itertools
from dataclasses import dataclass, field

from tests.brute.meaning import UNDEFINED, attempt, compiled, sequence
from tests.brute.points import ends
from tests.brute.surds import Beyond

TRUE, FALSE, EXEMPT = "true", "false", "exempt"  # and UNDEFINED; a point is exempt if it misses the assumption
_MOST_WITNESSES = 5_000


@dataclass(frozen=True)
class Statement:
    holds: str
    forall: dict[str, str] = field(default_factory=dict)
    assume: str = "True"
    exists: dict[str, str] = field(default_factory=dict)
    reach: str = field(default="10**9", repr=False)  # if there is a witness, there is one no larger than this
    sequence: tuple[dict[int, str], str] | None = None  # the first values and the rule of T
    # Values at which its author knows that something happens. They do not tell two statements apart.
    suspects: tuple[dict[str, object], ...] = field(default=(), repr=False)
    ration: int = field(default=0, repr=False)  # the terms that a proof may build, if it needs more than most


class Truth:
    def __init__(self, statement):
        names = {"T": sequence("T", *statement.sequence)} if statement.sequence else {}
        self._assume, self._reach = (
            compiled(text, statement.forall, names) for text in (statement.assume, statement.reach)
        )
        self._holds = compiled(statement.holds, [*statement.forall, *statement.exists], names)
        self._exists = list(map(ends, statement.exists.values()))

    def at(self, point):
        """TRUE, FALSE, UNDEFINED or EXEMPT; None if brute force cannot tell."""
        try:
            if (value := attempt(self._assume, point)) is True:
                value = self._has_witness(point) if self._exists else attempt(self._holds, point)
                return value if value is UNDEFINED else TRUE if value else FALSE
        except Beyond:
            return None
        return value or EXEMPT

    def _has_witness(self, point):
        reach = self._reach(*point)
        spans = [range(max(low, -reach), min(high, reach) + 1) for low, high in self._exists]
        if any(max(0, span.stop - span.start) ** len(spans) > _MOST_WITNESSES for span in spans):
            raise Beyond
        return any(attempt(self._holds, (*point, *witness)) is True for witness in itertools.product(*spans))
