"""A move's outcomes: mistakes in them, and guesses about them that are broken on purpose."""

from dataclasses import replace

import pytest

from algebra.rules import obligations
from algebra.terms.tree import FALSE, ONE, TRUE, ZERO
from proofs import Claim, Game, InputError, Move, Puzzle, check, replay, table, write_certificate
from proofs.subjects.tosses import Tosses


def tossing(*outcomes, others=(), **more):
    toss = Move(
        name="toss", when="n >= 1", outcomes=[dict(zip(("chance", "to", "score"), o, strict=False)) for o in outcomes]
    )
    return Game(position="n", moves=[toss, *others], play="score", **more)


BIAS = {"parameters": {"p": "real"}, "where": "0 <= p <= 1"}
FAULTS = {
    "has chances that add up to 5/6, and not to 1, at 500": tossing(("1/2", 0), ("1/2 if n < 500 else 1/3", 0)),
    "has the negative chance -1 at 2": tossing(("n", 0), ("1 - n", 0)),
    "is undefined at 7": tossing(("1", 0, "1/(n - 7)")),
    "leads from 1 to -1, which is not a legal position": tossing(("1/2", "n - 1"), ("1/2", "n - 2")),
    "can stay in its position for ever at (1, 0)": tossing(("p", "n - 1"), ("1 - p", "n"), **BIAS),
    "is not the only way to move, at 4": tossing(("1/2", 0), ("1/2", "n"), others=[Move(when="n >= 4", to=0)]),
    "play need not end": tossing(("1/2", "n - 1"), ("1/2", "min(n + 1, 3)")),
}


@pytest.mark.parametrize(("complaint", "game"), FAULTS.items(), ids=FAULTS)
def test_faulty_outcomes_make_a_claim_invalid(complaint, game):
    result = check(Claim("points(0) == points(0)", game=game))
    assert result.verdict == "invalid" and complaint in result.reason


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: Game(position="n", moves=Move(to="n", score=1)), 'score: this needs a game with `play = "score"`'),
        (lambda: Puzzle(state="n", start=0, moves=Move(to="n", next=0)), "next: this needs a game with"),
        (lambda: Game(position="n", moves=[], players=3), "players: normal play is for two"),
        (lambda: Game(position="n", moves=[], play="score", players=0), "players: a whole number from 1 to 26"),
        (lambda: Game(position="n", moves=Move(into=[]), play="score"), "moves that split are not supported"),
        (lambda: Game(position="n", options=lambda n: [], play="score"), "`options` is not supported in score play"),
        (lambda: Game(position="lead", moves=[], play="score"), "the name `lead` is taken"),
        (lambda: Game(position={"x": "real"}, moves=[]), "only a game's parameters may be real"),
        (lambda: tossing(("1",)), "outcome 1: `to` is missing"),
        (lambda: tossing(), "outcomes: at least one is needed"),
        (lambda: Claim(lead="0", game=tossing(("1", 0), players=3)), "this needs a game of two players for points"),
        (lambda: Claim("points == 0", game=tossing(("1", 0))), "`points` is a function"),
    ],
)
def test_a_mistake_is_named(make, complaint):
    with pytest.raises(InputError) as error:
        make()
    assert complaint in str(error.value)


def _with_last_outcome(move, **changes):
    return replace(move, outcomes=(*move.outcomes[:-1], move.outcomes[-1]._replace(**changes)))


# In truth the mover wins the point with the chance 2/3. Each wrong guess would make that 1/2.
BROKEN = {
    "visits": lambda move: replace(move, visits=(ONE, ZERO)),
    "happens": lambda move: replace(_with_last_outcome(move, happens=FALSE, stays=FALSE), visits=()),
    "stays": lambda move: replace(
        move, outcomes=tuple(o._replace(stays=TRUE) for o in move.outcomes), visits=(ONE, ZERO)
    ),
}


def misled(monkeypatch, change):
    solved = Tosses.solved

    def broken(self, rules, move):
        move, theorems = solved(self, rules, move)
        return change(move), theorems

    monkeypatch.setattr(Tosses, "solved", broken)
    return Claim("points(0) == 2/3", assume="n == 1", game=tossing(("1/2", "n - 1", 1), ("1/2", "n")))


def test_the_claim_is_true():
    assert (
        check(Claim("points(0) == 2/3", assume="n == 1", game=tossing(("1/2", "n - 1", 1), ("1/2", "n")))).verdict
        == "proved"
    )


@pytest.mark.parametrize("change", BROKEN.values(), ids=BROKEN)
def test_the_kernel_refuses_a_guess_that_was_not_proved(change, monkeypatch):
    result = check(misled(monkeypatch, change))
    assert result.verdict == "unknown" and "a condition is not proved" in result.reason


@pytest.mark.parametrize("change", BROKEN.values(), ids=BROKEN)
def test_the_replay_rejects_it_even_if_the_kernel_does_not(change, monkeypatch, tmp_path):
    monkeypatch.setattr(obligations.OverMoves, "obligations", lambda self, for_proof: ())
    result = check(misled(monkeypatch, change))
    assert result.verdict == "refuted"
    report = replay(write_certificate(result, tmp_path))
    assert (report.status, report.reason) == ("rejected", "no premise shows a condition of the claim")


def test_an_outcome_with_no_chance_cannot_pass_for_a_short_cut(monkeypatch, tmp_path):
    def claim():
        return Claim("distance <= 1", game=tossing(("1", "n - 1"), ("0", 0)))

    assert check(claim()).counterexample == {"n": 2}
    solved = Tosses.solved
    monkeypatch.setattr(
        Tosses, "solved", lambda self, rules, move: solved(self, rules, _with_last_outcome(move, happens=TRUE))
    )
    assert "a condition is not proved" in check(claim()).reason


@pytest.mark.parametrize(("mistaken", "line"), [("A", 8), ("B", 11), ("C", 16), ("D", 19)])
def test_a_mistake_in_an_outcomes_own_table_is_given_its_line(mistaken, line, tmp_path):
    outcome = '[[game.moves.outcomes]]\nto = 0\nchance = "{}"\n'
    move = f'[[game.moves]]\nwhen = "n >= 1"\n{outcome}{outcome}'
    chances = [name if name == mistaken else "1/2" for name in "ABCD"]
    (path := tmp_path / "toss.toml").write_text(
        f'[game]\nposition = "n"\nplay = "score"\n{move}{move}'.format(*chances)
    )
    with pytest.raises(InputError, match=f"line {line}: .* chance: .*`{mistaken}` is not declared"):
        table(path, 1)
