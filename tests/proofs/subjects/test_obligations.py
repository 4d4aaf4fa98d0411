"""The code that guesses a game's bounds and its measure is not trusted. Here it is broken on purpose."""

import json
from dataclasses import replace

import pytest

from algebra.rules import obligations
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import plus
from algebra.terms.tree import TRUE
from proofs import Claim, Game, Move, Puzzle, check, kernel, replay, write_certificate
from proofs.subjects import examining
from tests.proofs.certificates.bridge import saved

TAKE = Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k")
CLIMB = Move(choose="k", when="1 <= k <= 2", to="n + 2*k - 1")

# Each claim gets the opposite verdict if one end of the range of k is cut off.
MISLED = {
    "losing": (lambda: Claim("losing", assume="n == 1", game=Game(position="n", moves=TAKE)), "high", "proved"),
    "for every size": (lambda: Claim(losing="n % 4 <= 1", game=Game(position="n", moves=TAKE)), "low", "proved"),
    "grundy": (lambda: Claim(grundy="n // 2 % 2", game=Game(position="n", moves=TAKE)), "low", "proved"),
    "misere": (lambda: Claim(losing="n % 4 >= 2", game=Game(position="n", moves=TAKE, play="misere")), "low", "proved"),
    "a true claim": (lambda: Claim(losing="n % 3 == 0", game=Game(position="n", moves=TAKE)), "high", "refuted"),
    "a puzzle": (lambda: Claim("n != 1", game=Puzzle(state="n", start=0, moves=CLIMB)), "low", "proved"),
}


def cut_off(monkeypatch, end):
    """The examiner proves the right bounds, and then hands on others. The methods take its word for them."""
    bounded = examining._Examiner._bounded

    def off_by_one(self, move):
        move, theorems = bounded(self, move)
        ((low, high),) = move.bounds
        bounds = (plus(low, 1), high) if end == "low" else (low, plus(high, -1))
        return replace(move, bounds=(bounds,)), theorems

    monkeypatch.setattr(examining._Examiner, "_bounded", off_by_one)


def narrowed(claim, end):
    """A claim's subject, as the cut bounds make it: the game that the methods would argue about."""
    move = claim.game.given_moves[0]
    when = f"{move.when} and " + ("k >= 2" if end == "low" else "k < min(2, n)")
    return claim.but(game=claim.game.remake(moves=[replace(move, when=when)]))


@pytest.mark.parametrize(("claim", "end", "wrong"), MISLED.values(), ids=MISLED)
def test_these_claims_turn_on_the_last_choice(claim, end, wrong):
    assert check(narrowed(claim(), end)).verdict == wrong
    assert check(claim()).verdict == {"proved": "refuted", "refuted": "proved"}[wrong]


@pytest.mark.parametrize(("claim", "end", "wrong"), MISLED.values(), ids=MISLED)
def test_a_guess_that_is_off_by_one_is_not_proved_and_so_not_used(claim, end, wrong, monkeypatch):
    guess = examining.linear_bounds

    def off_by_one(*arguments):
        least, greatest = guess(*arguments)
        return (plus(least, 1), greatest) if end == "low" else (least, plus(greatest, -1))

    monkeypatch.setattr(examining, "linear_bounds", off_by_one)
    assert check(claim()).verdict == {"proved": "refuted", "refuted": "proved"}[wrong]


# These get as far as a verdict on the cut game. The first two verdicts are wrong. The puzzle's is right, by luck.
FOOLED = {
    "a proof": MISLED["losing"],
    "a refutation": MISLED["a true claim"],
    "a puzzle": (lambda: Claim("n >= 0", game=Puzzle(state="n", start=0, moves=CLIMB)), "high", "proved"),
}


@pytest.mark.parametrize(("claim", "end", "wrong"), FOOLED.values(), ids=FOOLED)
def test_the_kernel_refuses_bounds_that_were_not_proved(claim, end, wrong, monkeypatch):
    cut_off(monkeypatch, end)
    result = check(claim())
    assert result.verdict == "unknown" and "a condition is not proved" in result.reason


@pytest.mark.parametrize(("claim", "end", "wrong"), FOOLED.values(), ids=FOOLED)
def test_the_replay_rejects_them_even_if_the_kernel_does_not(claim, end, wrong, monkeypatch, tmp_path):
    cut_off(monkeypatch, end)
    monkeypatch.setattr(obligations.OverMoves, "obligations", lambda self, for_proof: ())
    result = check(claim())
    assert result.verdict == wrong
    report = replay(write_certificate(result, tmp_path))
    assert (report.status, report.reason) == ("rejected", "no premise shows a condition of the claim")


def test_each_obligation_is_demanded():
    proof = check(Claim(losing="n % 3 == 0", game=Game(position="n", moves=TAKE))).evidence
    conditions = [term for term in proof.statement.conditions(for_proof=True) if term is not TRUE]
    assert len(conditions) == 4  # the move stays legal, keeps within each of two bounds, and lowers the measure
    for condition in conditions:
        others = [theorem for theorem in proof.well_posed if theorem.term is not condition]
        with pytest.raises(kernel.Refused, match="a condition is not proved"):
            kernel.prove(proof.statement, proof.theorem, others, proof.example, Evaluator())


def test_a_proof_needs_play_to_end_even_where_the_definition_does_not(monkeypatch):
    """Every position here can move to 0, so `losing` never follows the move that stays."""
    game = Game(position="n", moves=[Move(when="n > 0", to="0"), Move(when="n > 0", to="n")])
    monkeypatch.setattr(examining._Examiner, "ending", lambda self, hint: examining.Facts.none(self.rules))
    statement = check(Claim(losing="n == 0", game=game), timeout=2).origin.statement
    assert [term.data for term in statement.conditions(for_proof=True) if term.op == "const"] == [False]
    assert not [term for term in statement.conditions(for_proof=False) if term.op == "const"]


def _lower_the_high_bound(fields):
    bounds = fields["graphs"][0]["moves"][0]["bounds"][0]
    bounds[1] = bounds[0]


def _choose_a_coordinate(fields):
    graph = fields["graphs"][0]
    graph["moves"][0]["choose"] = [graph["positions"][0][0]]


def _bound_by_the_choice(fields):
    move = fields["graphs"][0]["moves"][0]
    move["bounds"][0][1] = move["choose"][0]


def _speak_of_losing(fields):
    fields["graphs"][0]["where"] = fields["claim"]["holds"]


FORGED = {
    "no premise shows": _lower_the_high_bound,
    "play may not end": lambda fields: fields["graphs"][0].update(decreases=None),
    "bounds for each choice": lambda fields: fields["graphs"][0]["moves"][0].update(bounds=[]),
    "one term for each coordinate": lambda fields: fields["graphs"][0]["moves"][0].update(into=[[]]),
    "a variable of its own": _choose_a_coordinate,
    "not yet made": _bound_by_the_choice,
    "the rules speak of a function of a graph": _speak_of_losing,
    "not that of its meaning": lambda fields: fields["functions"][0].update(name="winning"),
    "no such function of a graph": lambda fields: fields["functions"][0].update(means="drawn"),
    "no body of its own": lambda fields: fields["functions"][0].update(body=0),
    "no premise shows that each call": lambda fields: fields["functions"][0].update(means="misere losing"),
    "does not come before": lambda fields: fields.update(format=1),
}


@pytest.mark.parametrize(("words", "forge"), FORGED.items(), ids=FORGED)
def test_a_forged_graph_is_rejected(words, forge, tmp_path):
    result = check(Claim(losing="n % 3 == 0", game=Game(position="n", moves=TAKE)))
    fields = json.loads(write_certificate(result, tmp_path).read_text())
    forge(fields)
    report = replay(saved(fields, tmp_path / "forged.json"))
    assert report.status == "rejected" and words in report.reason


def test_a_replay_shows_the_rules_as_they_were_written(tmp_path):
    report = replay(write_certificate(check(Claim(grundy="n % 3", game=Game(position="n", moves=TAKE))), tmp_path))
    assert report.status == "accepted"
    assert report.definitions == [
        "grundy(n: int) = in the game, the Grundy value",
        "the game has the positions n in nat",
        "the game has a move to (n - k) for any k in int if 1 <= k and k <= 2 and k <= n",
    ]
