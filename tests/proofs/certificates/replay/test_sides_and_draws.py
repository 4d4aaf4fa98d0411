"""Honest certificates about Left and Right, and about draws, each then changed so that it proves nothing."""

import json

import pytest

from proofs import Claim, Game, Move, check, replay, write_certificate
from tests.proofs.certificates.bridge import saved

OWN_HEAPS = [
    Move(choose="k", when="0 <= k < a", to=["k", "b"], by="left"),
    Move(when="b >= 1", to=["a", "b - 1"], by="right"),
]
BREAK = [Move(choose="k", when="1 <= k < n", into=["k", "n - k"], by="left"), Move(when="n == 0", into=[], by="right")]
PASS = [Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k"), Move(when="n >= 6", to="n")]
RACE = [Move(when="n >= 1", to="n - 1", by="left"), Move(when="n >= 3", to="n + 1", by="right")]


def claim(position, moves, play="normal", draws=False, **keys):
    return Claim(game=Game(position=list(position), moves=moves, play=play, draws=draws), **keys)


PROVED = {
    "outcome": claim("ab", OWN_HEAPS, left_wins="a > b"),
    "misere": claim("ab", OWN_HEAPS, "misere", left_wins="a == 0 or b >= 1"),
    "value": claim("ab", OWN_HEAPS, number="a - b"),
    "value of a sum": claim("n", BREAK, number="n - 1"),
    "draws": claim("n", PASS, draws=True, drawn="n >= 6"),
    "misere draws": claim("n", PASS, "misere", True, losing="n in (1, 4)"),
    "sides with draws": claim("n", RACE, draws=True, left_wins="1 <= n <= 3"),
}
REFUTED = {  # who wins is as it would be with the other ending
    "no outcome": claim("ab", OWN_HEAPS, left_wins="a == 0 or b >= 1"),
    "no value": claim("ab", OWN_HEAPS, number="min(a, 1) - b"),
    "no draw": claim("n", PASS, draws=True, losing="n in (1, 4)"),
}
CLAIMS = PROVED | REFUTED


@pytest.fixture(scope="module")
def texts(tmp_path_factory):
    folder = tmp_path_factory.mktemp("certificates")
    return {kind: write_certificate(check(each, timeout=120), folder).read_text() for kind, each in CLAIMS.items()}


@pytest.fixture
def fields(texts, kind):
    return json.loads(texts[kind])


@pytest.fixture
def fault(fields, tmp_path):
    """Why the certificate, as it now stands, is rejected."""

    def replayed():
        report = replay(saved(fields, tmp_path / "forged.json"))
        assert report.status == "rejected" and report.place != "the checksum"
        return report.reason

    return replayed


def moves(fields):
    (graph,) = fields["graphs"]
    return graph["moves"]


def meanings(fields):
    return [row for row in fields["functions"] if "means" in row]


def added(fields, *row):
    fields["terms"].append([*row])
    return len(fields["terms"]) - 1


@pytest.mark.parametrize("kind", CLAIMS)
def test_an_honest_one_is_accepted(fields, kind, tmp_path):
    report = replay(saved(fields, tmp_path / "honest.json"))
    assert (report.status, report.verdict) == ("accepted", "proved" if kind in PROVED else "refuted")


@pytest.mark.parametrize("kind", ["outcome", "misere", "value", "value of a sum", "sides with draws"])
@pytest.mark.parametrize(
    ("owners", "words"),
    [
        (["right", "left"], "no premise shows"),
        (["left", "left"], "no premise shows"),
        (["", "right"], "no premise shows"),
        (["left", ""], "no premise shows"),
        (["", ""], "another kind of play"),
        (["Left", "right"], "neither left nor right"),
    ],
)
def test_a_move_cannot_change_hands(fields, fault, owners, words):
    for move, by in zip(moves(fields), owners, strict=True):
        del move["by"]
        move |= {"by": by} if by else {}
    assert words in fault()


@pytest.mark.parametrize("kind", ["draws", "no draw"])
def test_a_move_cannot_get_an_owner_if_the_functions_know_no_turn(fields, fault):
    moves(fields)[1]["by"] = "left"
    assert "another kind of play" in fault()


@pytest.mark.parametrize("kind", [kind for kind in CLAIMS if "value" not in kind])
def test_the_ending_cannot_be_exchanged(fields, fault, kind):
    for row in meanings(fields):
        row["means"] = row["means"].removeprefix("misere ") if "misere" in kind else "misere " + row["means"]
    assert fault().startswith("no premise shows" if kind in PROVED else "the claim holds")


@pytest.mark.parametrize("kind", ["value", "draws", "misere draws", "sides with draws"])
def test_one_function_cannot_have_another_ending_than_the_rest(fields, fault, kind):
    for row in meanings(fields):
        honest = row["means"]
        row["means"] = honest.removeprefix("misere ") if "misere" in kind else "misere " + honest
        assert fault()
        row["means"] = honest


@pytest.mark.parametrize(
    ("kind", "one", "other"),
    [
        ("value", "at least", "at most"),
        ("value of a sum", "at least of a sum", "at most of a sum"),
        ("draws", "wins within", "loses within"),
        ("misere draws", "misere winning with draws", "misere losing with draws"),
        ("sides with draws", "wins within in turns", "loses within in turns"),
    ],
)
def test_two_definitions_cannot_be_exchanged(fields, fault, one, other):
    first, second = (next(row for row in meanings(fields) if row["means"] == means) for means in (one, other))
    first["means"], second["means"] = other, one
    assert "not that of its meaning" in fault()
    first["name"], second["name"] = second["name"], first["name"]
    assert "no premise shows" in fault()


@pytest.mark.parametrize("kind", PROVED)
def test_no_definition_can_be_replaced(fields, fault):
    true = added(fields, "const", "true")
    for row in meanings(fields):
        honest = dict(row)
        row |= {"guard": true, "body": true}
        assert "no body of its own" in fault()
        del row["means"], row["graph"]
        assert fault()
        row.clear()
        row |= honest


@pytest.mark.parametrize(
    ("kind", "name"),
    [("outcome", "left_wins"), ("value", "equals"), ("draws", "drawn"), ("sides with draws", "left_wins")],
)
def test_a_name_cannot_stand_for_its_denial(fields, fault, name):
    row = next(row for row in fields["functions"] if row.get("name") == name)
    row["body"] = added(fields, "not", row["body"])
    assert "no premise shows" in fault()


@pytest.mark.parametrize("kind", PROVED)
def test_a_move_cannot_be_dropped(fields, fault):
    moves(fields).pop()
    assert "no premise shows" in fault()


@pytest.mark.parametrize("kind", ["outcome", "misere", "value", "value of a sum"])
def test_play_must_end_even_where_the_definitions_do(fields, fault):
    fields["graphs"][0]["decreases"] = None
    assert fault() == "play may not end"


@pytest.mark.parametrize("kind", PROVED)
def test_a_measure_must_be_shown_to_fall(fields, fault):
    fields["graphs"][0]["decreases"] = [added(fields, "const", "0")]
    assert fault() == "no premise shows a condition of the claim"


@pytest.mark.parametrize("kind", ["outcome", "value", "draws", "sides with draws"])
def test_no_definition_or_induction_goes_without_its_premises(fields, fault):
    """In their place it gets the first step, which says only that a move leads to a position."""
    steps = [step for step in fields["steps"] if step["rule"] in ("define", "induct") and step["from"]]
    assert {step["rule"] for step in steps} == {"define", "induct"}
    for step in steps:
        honest, step["from"] = step["from"], [0] * len(step["from"])
        assert "no premise shows" in fault()
        step["from"] = honest


@pytest.mark.parametrize("kind", REFUTED)
def test_no_obligation_of_the_moves_can_be_left_out(fields, fault):
    """Each step that no other uses is replaced in turn by one that says nothing."""
    steps, nothing = fields["steps"], {"rule": "close", "from": [], "goal": added(fields, "const", "true"), "by": "z3"}
    used = {premise for step in steps for premise in step["from"]}
    assert len(steps) - len(used) >= 2
    for number in sorted(set(range(len(steps))) - used):
        honest, steps[number] = steps[number], nothing
        assert fault() == "no premise shows a condition of the claim"
        steps[number] = honest


@pytest.mark.parametrize("kind", REFUTED)
def test_a_refutation_cannot_rest_on_bounds_that_hide_a_move(fields, fault):
    ends = moves(fields)[0]["bounds"][0]
    ends[1] = ends[0]
    assert fault() == "no premise shows a condition of the claim"
