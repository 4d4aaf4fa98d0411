"""Any finite impartial game, in normal play, and the sum of two.

A game is a list: item s holds the positions that s can move to. Positions are numbered so that every move goes to a
lower number, as those of any finite graph without cycles can be. An entry that is not lower is not a move.
"""

from algebra.language.declarations import Definition

GAME = "list[list[int]]"
_AT = {"game": GAME, "s": "int"}

moves = Definition("moves", _AT, "game[s] if 0 <= s < len(game) else []", returns="list[int]")

loses = Definition(
    "loses", _AT, "all(not loses(game, u) for u in range(s) if u in moves(game, s))", decreases="s", using=[moves]
)
# A win has a move to a loss; every move from a loss is to a win. A claim needs both in its `using`.
win = Definition(
    "win", _AT, "any(loss(game, u) for u in range(s) if u in moves(game, s))", decreases="s", using=[moves]
)
loss = Definition(
    "loss", _AT, "all(win(game, u) for u in range(s) if u in moves(game, s))", decreases="s", using=[moves]
)

# The Grundy value.
gamma = Definition(
    "gamma", _AT, "mex(gamma(game, u) for u in range(s) if u in moves(game, s))", decreases="s", using=[moves]
)

# In a sum, a player moves in one of the two games.
gamma_of_sum = Definition(
    "gamma_of_sum",
    {"g": GAME, "s": "int", "h": GAME, "t": "int"},
    """mex({gamma_of_sum(g, u, h, t) for u in range(s) if u in moves(g, s)}
    | {gamma_of_sum(g, s, h, u) for u in range(t) if u in moves(h, t)})""",
    decreases="max(s, 0) + max(t, 0)",
    using=[moves],
)
