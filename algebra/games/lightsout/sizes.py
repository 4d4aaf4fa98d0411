"""The limits of Lights Out. A board that is solved by its whole matrix also has those of `algebra.linear.engines`."""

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
