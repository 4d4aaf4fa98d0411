"""Plain searches of a game, to compare the machine's play with."""

from functools import cache

from algebra.errors import InputError

TAKINGS = [f"{k} from {heap}" for heap in "ABC" for k in range(1, 6)]


def legal(game, state, texts):
    moves = []
    for text in texts:
        try:
            moves.append(game.read(state, text))
        except InputError:
            continue
    return moves


def assert_perfect(game, moves, final):
    """Minimax over everything that can be reached. `final` scores an end for the learner."""

    @cache
    def value(state):
        if game.mover(state) is None:
            found = final(state)
        else:
            options = {move: value(game.after(state, move)) for move in moves(state)}
            found = (max if game.mover(state) == "you" else min)(options.values())
            assert options[game.best(state)] == found
            assert all(game.read(state, game.spell(state, move)) == move for move in options if game.asks(state))
        assert game.value(state) == found and game.prospect(state) and game.show(state)
        assert isinstance(game.reason(state), list)
        return found

    return value(game.start)


def assert_shortest(game, texts):
    near, pending = {}, [game.start[0]]
    fresh = type(game.start)
    while pending:
        if (place := pending.pop()) not in near:
            near[place] = [game.after(fresh(place), move)[0] for move in legal(game, fresh(place), texts)]
            pending += near[place]
    order = [place for place in near if game.mover(fresh(place)) is None]
    distance = dict.fromkeys(order, 0)
    for place in order:
        for other in [other for other in near[place] if other not in distance]:
            distance[other] = distance[place] + 1
            order.append(other)
            assert game.value(fresh(other)) == -distance[other]
            assert distance[game.after(fresh(other), game.best(fresh(other)))[0]] == distance[place]
    assert len(distance) == len(near) > 1
