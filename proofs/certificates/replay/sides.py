"""Left and Right: the game on positions that say who is to move, and Conway's order."""

from dataclasses import replace

from .graphs import Graph
from .logic import both, deny, either, implies
from .terms import ONE, TRUE, ZERO, Function, Term, const, make, require, var

SIDES = ("left", "right")
NUMBER, NIMBER = var("number'", "real"), var("nimber'")


def in_turns(graph: Graph) -> Graph:
    """It has one more coordinate, which is 0 if Left is to move, and 1 if Right is."""
    turn, moves = var("turn'"), []
    require(turn not in graph.variables, "a variable has a name that turns need")
    for move in graph.moves:
        if move.by:
            mover = SIDES.index(move.by)
            when, then = make("and", make("eq", turn, const(mover)), move.when), const(1 - mover)
        else:
            when, then = move.when, make("add", ONE, make("neg", turn))
        moves.append(replace(move, when=when, parts=[[*move.to, then]], by=""))
    inside = both(graph.inside, make("le", ZERO, turn), make("le", turn, ONE))
    return replace(graph, coordinates=[*graph.coordinates, turn], inside=inside, moves=moves)


def order_guard(graph: Graph) -> Term:
    return both(make("ge", make("places", NUMBER), ZERO), make("le", ZERO, NIMBER), graph.legal)


def order_rule(graph: Graph, is_at_least: bool, opposite: Function) -> Term:
    """G >= H if no move of Right's in G gives a game <= H, and no move of Left's in H gives one >= G. So for <=.

    H is number + *nimber. Both may lower its nimber. If there is none, Left may take off the worth of the last binary
    place, unless the number is whole and not positive; and Right may add it, unless it is whole and not negative.
    """
    lower, here, places = var("lower'"), graph.coordinates, make("places", NUMBER)
    require({NUMBER, NIMBER, lower}.isdisjoint(graph.variables), "a variable has a name that comparisons need")
    theirs = [move for move in graph.moves if move.by != ("left" if is_at_least else "right")]
    in_position = [move.over("all", deny(opposite(NUMBER, NIMBER, *move.to))) for move in theirs]
    in_nimber = make("all", lower, make("range", ZERO, NIMBER), TRUE, deny(opposite(NUMBER, lower, *here)))
    last = make("pow", const(2), make("neg", places))
    moved = make("add", NUMBER, make("neg", last) if is_at_least else last)
    can_move = either(make("gt" if is_at_least else "lt", NUMBER, ZERO), make("gt", places, ZERO))
    in_number = implies(both(make("eq", NIMBER, ZERO), can_move), deny(opposite(moved, ZERO, *here)))
    return both(*in_position, in_nimber, in_number)
