"""The limits of Lights Out. A board that is solved by its whole matrix also has those of `algebra.linear.engines`."""

from numbers import Integral

from algebra.errors import InputError

GRID_SIDE = 20_000
GRID_LIGHTS = 4_000_000
GRAPH_NODES = 20_000
PATTERN_SIDE = 15
PATTERNS = 16  # to choose from, on one grid
NULLITY_SIDE = 1_000_000  # of a cross board whose nullity is found by a gcd
EFFECT_ENTRIES = 5_000_000  # lights times pattern cells, where the effects of a grid are listed
CLASSIFIED_SIDE = 100  # of the board on which all patterns are classified
TABLE_LIGHTS = 12  # in a full table of Grundy values
DUEL_BUTTONS = 1_000_000
SEARCH_BUTTONS = 400  # unpressed, in a duel that the parity rule does not decide
SEARCH_STEPS = 3_000_000  # moves tried in such a duel

# Past these two a board is still solved, but its presses are not known to be the fewest.
FEWEST_NULLITY = 24  # with two states
FEWEST_ENTRIES = 200_000_000  # with more: the number of solutions times the number of buttons


def require_between(what: str, value: int, least: int, most: int) -> int:
    """The value as a Python integer, which one of numpy's is not."""
    if not isinstance(value, int | Integral) or not least <= value <= most:
        shown = "far outside that" if isinstance(value, int) and value.bit_length() > 64 else repr(value)
        raise InputError(f"{what} must be an integer from {least} to {most:,}, and it is {shown}")
    return int(value)
