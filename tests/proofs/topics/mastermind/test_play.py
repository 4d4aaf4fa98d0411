"""The machine's play and the values of positions, against a plain search."""

import itertools
from functools import cache

import pytest

from proofs.playing import play
from tests.proofs.playing.minimax import legal

CODES = ["".join(code) for code in itertools.product("123", repeat=2)]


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
