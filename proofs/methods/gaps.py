"""Where a proof that was begun stopped. An undecided result tells these, as its `open` conditions."""

from dataclasses import dataclass, field

from algebra.rules.arguments import Condition, Label
from algebra.rules.graph import Rules
from algebra.terms.tree import Term

PLAY_ENDS = "play ends"  # under which a context has the gap in showing that


@dataclass
class OnMoves:
    """A condition of an argument about a graph of moves."""

    condition: Condition
    rules: Rules
    given: Term  # the positions that the argument is about
    shown: set[int] = field(default_factory=set)  # the moves for which it is proved
    labels: tuple[Label, ...] = ()
    later: tuple[Condition, ...] = ()  # those of the same argument that were not come to


@dataclass
class InInduction:
    """The step of an induction, or one of its first cases."""

    counter: Term
    start: int
    is_step: bool  # from `start` on; otherwise it is the case `start` itself that is open


Gap = OnMoves | InInduction | str  # or else a sentence
