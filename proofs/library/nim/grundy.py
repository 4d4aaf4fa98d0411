"""Grundy values, in any finite game."""

from algebra.games.graphs import GAME, gamma, loses, loss, moves, win
from proofs import Claim, Consider, Induction, Instance
from proofs.library.entries import entry
from proofs.library.papers import NISHIMURA

AT = {"game": GAME, "s": "nat"}
_REACHED = "any(gamma(game, u) == c for u in range(s) if u in moves(game, s))"

least_missing = Claim(
    f"gamma(game, s) >= 0 and implies(c <= gamma(game, s), {_REACHED} == (c < gamma(game, s)))",
    forall={**AT, "c": "nat"},
    using=[gamma, moves],
    hints=[Consider("c in {gamma(game, u) for u in range(s) if u in moves(game, s)}")],
    name="the options have every lower value, and not the position's own",
)

_ZERO = "loses(game, {0}) == (gamma(game, {0}) == 0)"
zero_step = Claim(
    _ZERO.format("s"),
    forall=AT,
    assume=f"all({_ZERO.format('u')} for u in range(s))",
    using=[loses],
    hints=[Instance(least_missing, c="0")],
    name="the rule of zero holds at a position if it holds at the earlier ones",
)
zero_below = Claim(
    f"all({_ZERO.format('u')} for u in range(s))",
    forall=AT,
    hints=[Induction("s", at=[{"s": "s - 1"}]), Instance(zero_step, s="s - 1")],
    name="the rule of zero holds at the first s positions",
)
entry(
    "nim.grundy-zero",
    "In any finite impartial game in normal play, a position is lost just when its Grundy value is 0",
    NISHIMURA.at("Theorem 7"),
    Claim(_ZERO.format("s"), forall=AT, hints=[Instance(zero_step), Instance(zero_below)]),
    idea="Induction along the moves: the value is 0 just when no option has value 0. A game is a list of each "
    "position's options, numbered so that moves go down.",
    near_miss={"holds": "loses(game, s) == (gamma(game, s) <= 1)"},
)

_DECIDED = "win(game, {0}) != loss(game, {0}) and loss(game, {0}) == loses(game, {0})"
decided_step = Claim(
    _DECIDED.format("s"),
    forall=AT,
    assume=f"all({_DECIDED.format('u')} for u in range(s))",
    using=[win, loss, loses],
    name="a position is decided if the earlier ones are",
)
decided_below = Claim(
    f"all({_DECIDED.format('u')} for u in range(s))",
    forall=AT,
    hints=[Induction("s", at=[{"s": "s - 1"}]), Instance(decided_step, s="s - 1")],
    name="the first s positions are decided",
)
entry(
    "nim.win-or-loss",
    "In any finite impartial game in normal play, each position is a win or a loss, and not both",
    NISHIMURA.at("Theorem 6"),
    Claim(_DECIDED.format("s"), forall=AT, hints=[Instance(decided_step), Instance(decided_below)]),
    idea="A win has a move to a loss, and a loss has moves only to wins. By induction along the moves, exactly one "
    "of these holds.",
    near_miss={"holds": "win(game, s) == (moves(game, s) != [])", "using": [moves]},
)
