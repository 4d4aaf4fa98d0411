"""The machine's play and the values of positions, against plain searches of the same games."""

import itertools
from fractions import Fraction
from functools import cache

import pytest

from algebra.errors import InputError
from algebra.games.sevens import reference
from algebra.games.sevens.positions import read_position
from proofs import Game, Move
from proofs.playing import play

CODES = ["".join(code) for code in itertools.product("123", repeat=2)]
TAKINGS = [f"{k} from {heap}" for heap in "ABC" for k in range(1, 6)]
LIGHTS = [f"{row} {column}" for row in (1, 2) for column in (1, 2, 3)]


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


@pytest.mark.parametrize("misere", [False, True])
def test_nim(misere):
    game = play("nim", start=[2, 3, 5], misere=misere)._game
    assert_perfect(game, lambda state: legal(game, state, TAKINGS), lambda state: state.yours == misere)


@pytest.mark.parametrize("kind", ["normal", "misere"])
def test_a_game_from_its_rules(kind):
    take = Move(name="take", choose="k", when="1 <= k <= min(m, n)", to="n - k")
    game = play(Game(position="n", parameters="m", moves=[take], play=kind), start="m=3 n=13")._game
    takes = [f"Take {k}" for k in range(6)]
    assert_perfect(game, lambda state: legal(game, state, takes), lambda state: state.yours == (kind == "misere"))


@pytest.mark.parametrize(("start", "take", "bonus"), [(9, None, "-3/2"), ([3, 2], None, 2), (9, "2,3", "1/2")])
def test_scoring(start, take, bonus):
    game = play("scoring", start=start, take=take, bonus=bonus)._game

    def final(state):
        return state.points[0] - state.points[1] + Fraction(bonus) * (-1 if state.yours else 1)

    assert_perfect(game, lambda state: legal(game, state, TAKINGS), final)


@pytest.mark.parametrize(("start", "pattern"), [("110/010", None), ("101/001", "000/000/101"), ("111/111", "101")])
def test_the_duel(start, pattern):
    game = play("duel", start=start, pattern=pattern)._game
    cut = type(game.start)

    def after(state, move, press=game.after):  # the order of the presses plays no part
        lit, pressed = press(state, move)
        return cut(lit, tuple(sorted(pressed)))

    game.after = after
    assert_perfect(game, lambda state: legal(game, state, LIGHTS), lambda state: len(state.pressed) % 2)


@pytest.mark.parametrize(
    ("name", "start", "texts"),
    [("hanoi", 4, [f"{a}{b}" for a in "123" for b in "123"]), ("lightsout", "2x3", LIGHTS)],
)
def test_puzzles_against_shortest_paths(name, start, texts):
    game = play(name, start=start)._game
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


@pytest.mark.parametrize(("players", "rule"), [(2, 1), (2, 2), (2, 3), (3, 2), (3, 3)])
def test_the_coin_obeys_the_equation_of_one_toss(players, rule):
    """Those equations have one solution, so they fix every chance."""
    q = Fraction(1, 6)
    game = play("coin", start=7, players=players, rule=rule, tails=q, first="machine")._game
    seen, pending = set(), [game.start]
    while pending:
        state = pending.pop()._replace(tosses=0)
        if state in seen or game.mover(state) is None:
            continue
        seen.add(state)
        following = [game.after(state, move) for move in (legal(game, state, "12") if state.moving else (0, 1))]
        pending += following
        if state.moving:
            best = game.after(state, game.best(state))
            assert game._chance(best, state.seat) == max(game._chance(there, state.seat) for there in following)
        for seat in range(players) if not state.moving else ():
            tails, heads = (game._chance(there, seat) for there in following)
            assert game._chance(state, seat) == q * tails + (1 - q) * heads
    assert len(seen) > 14


@pytest.mark.parametrize("changes", [0, 1])
def test_mastermind(changes):
    def answer(secret, guess):
        hits = sum(a == b for a, b in zip(secret, guess, strict=True))
        return hits, sum(min(secret.count(c), guess.count(c)) for c in "123") - hits

    def onward(plays, guess, said):
        left = {(code, free) for code, free in plays if answer(code, guess) == said}
        near = {(new, False) for code, free in left if free for new in CODES if answer(code, new)[0] == 1}
        return frozenset(left | near)

    @cache
    def finishes(plays, left):
        return left > 0 and any(
            all(finishes(onward(plays, guess, said), left - 1) for said in answers(plays, guess) - {(2, 0)})
            for guess in CODES
        )

    def answers(plays, guess):
        return {answer(code, guess) for code, _ in plays}

    def needed(plays):
        return next(left for left in itertools.count(1) if finishes(plays, left))

    game = play("mastermind", pins=2, colours=3, changes=changes)._game
    pending, seen = [(game.start, frozenset((code, bool(changes)) for code in CODES))], set()
    while pending and len(seen) < 40:
        state, plays = pending.pop(0)
        if plays in seen:
            continue
        seen.add(plays)
        worst = {}
        for guess in CODES:
            asked = game.after(state, game.read(state, guess))
            costs = {said: said != (2, 0) and needed(onward(plays, guess, said)) for said in answers(plays, guess)}
            assert set(legal(game, asked, [f"{h},{b}" for h in range(3) for b in range(3)])) == costs.keys()
            assert costs[game.best(asked)] == max(costs.values())
            worst[f"guess {guess}"] = 1 + max(costs.values())
            pending += [(game.after(asked, said), onward(plays, guess, said)) for said in costs if said != (2, 0)]
        assert worst[game.spell(state, game.best(state))] == needed(plays) == -game.value(state) - len(state.replies)


@pytest.mark.parametrize(
    ("suits", "hands", "first"), [("X. X..", "1,2", 0), ("XX... X.X", "2,2", 1), ("X. .X X.", "1,1,1", 0)]
)
def test_sevens(suits, hands, first):
    game = play("sevens", start=suits, hands=hands, first=first)._game
    value = assert_perfect(game, game._views.moves, lambda state: -1 - state.hands.count(0))
    assert value == -reference.rank(read_position(suits, hands, first))
