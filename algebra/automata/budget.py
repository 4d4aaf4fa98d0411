"""A limit on work that does not depend on the machine or its load."""

from algebra.errors import TooHard

DEFAULT = 1_000_000  # states: about five seconds
TABLE_ENTRIES = 1 << 23  # in one array, whatever the budget

# Prices, in units of one array entry read or written.
STATE = 800  # a state over a small alphabet, built and minimised
ROUND = 6_000  # the fixed cost of one pass of a loop over arrays
OBJECT = 60  # an entry that Python handles by itself


class Budget:
    """The work that is left. A state with many transitions, or one that is visited often, counts as several."""

    def __init__(self, states: int = DEFAULT) -> None:
        self._states = states
        self.left = states * STATE

    def spend(self, units: int) -> None:
        self.left -= units
        if self.left < 0:
            raise TooHard(f"the automata need more work than the budget of {self._states:,} states")

    def require_room(self, entries: int) -> None:
        """Call this before building a table."""
        if entries > TABLE_ENTRIES:
            raise TooHard(f"an automaton needs more than {TABLE_ENTRIES:,} transitions")
