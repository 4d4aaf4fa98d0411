"""The audit passes a sound checker, catches an unsound one, and finds what a claim need not assume."""

import json

import pytest
import sympy

from algebra.engines.answer import Answer
from algebra.engines.smt import Z3
from algebra.terms.functions import reachable
from proofs import Claim, Game, InputError, Move, Sequence, audit, check, kernel
from proofs.auditing import audits
from proofs.auditing.edits import Text
from proofs.auditing.variants import near_misses
from proofs.cli import run
from proofs.kernel import rules

NAT = {"n": "nat"}
TOWER = Sequence("T", initial={0: 0}, rule="2*T(n-1) + 1")
FILE = """
[[claims]]
name = "square"
forall = { n = "nat" }
assume = "n != 7"
holds = "n*n >= n"

[[claims]]
name = "wrong"
holds = "1 > 2"
expect = "refuted"
"""


def take_one_or_two():
    game = Game(position="n", moves=Move(choose="k", when="1 <= k <= 2 and k <= n", to="n - k"))
    return Claim(game=game, losing="n % 3 == 0")


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    monkeypatch.setattr(audits, "_LEAST_SECONDS", 60)


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "mine.toml").write_text(FILE)
    return str(path)


def test_a_sound_checker_refuses_each_false_near_miss():
    (found,) = audit(take_one_or_two(), misses=4)
    assert len(found.near_misses) == 4 and not found.unsound and found.status == 0
    assert any(miss.change.startswith("move `1`") for miss in found.near_misses)


def test_an_engine_that_accepts_anything_is_caught(monkeypatch, file, capsys):
    monkeypatch.setattr(Z3, "decide", lambda *_: Answer("valid"))
    assert run(["audit", file, "--misses", "1"]) == 1
    assert "UNSOUND  square" in (out := capsys.readouterr().out) and "proved, but it fails at n = " in out


def test_the_argument_on_moves_is_tried_on_a_formula_that_the_table_rules_out(monkeypatch):
    """Here only the goals that speak of the game are closed unsoundly."""
    close = kernel.close

    def careless(goal, facts, engine, deadline):
        if reachable(goal):
            return rules._theorem(goal, rules.Close(None), facts)
        return close(goal, facts, engine, deadline)

    monkeypatch.setattr(kernel, "close", careless)
    assert len(audit(take_one_or_two(), misses=2)[0].unsound) == 2


def test_an_induction_that_assumes_its_goal_is_caught(monkeypatch):
    for module in kernel, rules:
        monkeypatch.setattr(module, "hypothesis", lambda goal, measure, smaller: goal)
    (found,) = audit(Claim("T(n) == 2**n - 1", forall=NAT, using=[TOWER]), misses=2)
    assert found.unsound and found.status == 1


@pytest.mark.parametrize(
    ("claim", "unneeded"),
    [
        (Claim("n*m >= n", forall={"n": "nat", "m": "int"}, assume="1 <= m < 99 and n != 5"), ("m < 99", "n != 5")),
        (Claim("n < 50", forall={"n": "3..9"}), ("n >= 3",)),
        (Claim("n > 2", forall={"n": "3..9"}), ("n <= 9",)),
        (Claim("1/n != 0", forall={"n": "int"}, assume="n != 0"), ()),
        (Claim("n > 0", forall={"n": "1.."}, assume="n > 0"), ("n > 0", "n >= 1")),
        (Claim("len(xs) >= 0", forall={"xs": "list[nat]"}), ("xs in list[nat], rather than list[int]",)),
        (Claim(sympy.Symbol("n") + 1 > 0, forall=NAT, assume=sympy.Symbol("n") > 3), ("n > 3", "n >= 0")),
    ],
)
def test_unneeded_assumptions(claim, unneeded):
    assert audit(claim, misses=1)[0].unneeded == unneeded


def test_a_near_miss_changes_one_thing():
    edits = {new for _, new in Text("2*n ≤ max(π, -m)").edits()}
    assert {"3*n <= max(π, -m)", "2*(n + 1) <= max(π, -m)", "2*n <= min(π, -m)", "2*n <= max(π, m)"} <= edits
    changes = {variant.change for variant in near_misses(Claim("k > n", forall=NAT, exists={"k": "0..9"}))}
    assert {"holds: k >= n", "forall: n in -1..", "exists: k in 0..8", "without n >= 0"} <= changes


def test_the_json(file, capsys):
    assert run(["audit", file, "--misses", "2", "--json"]) == 0
    square, wrong = json.loads(capsys.readouterr().out)["audits"]
    assert square["unneeded"] == ["n != 7", "n >= 0"] and square["file"] == file
    assert [miss["outcome"] for miss in square["near_misses"]] == ["refused"] * 2
    assert (wrong["verdict"], wrong["near_misses"]) == ("refuted", [])


@pytest.mark.parametrize(("claim", "status"), [(Claim("1 > 2"), 3), (Claim("True", assume="False"), 2)])
def test_a_claim_that_is_not_proved_does_not_pass(claim, status):
    assert audit(claim)[0].status == status


@pytest.mark.parametrize(
    ("target", "options", "words"),
    [
        ("hanio", {}, "Did you mean `hanoi`"),
        ("missing.toml", {}, "missing.toml"),
        (3, {}, "a Claim, a problem file"),
        ("hanoi", {"misses": 0}, "at least 1"),
    ],
)
def test_mistakes_are_named(target, options, words):
    with pytest.raises(InputError, match=words):
        audit(target, **options)


def own_heaps():
    moves = [Move(when="a >= 1", to=["a - 1", "b"], by="left"), Move(when="b >= 1", to=["a", "b - 1"], by="right")]
    return Game(position=["a", "b"], moves=moves)


def with_a_pass():
    return Game(position="n", moves=[Move(when="n >= 1", to="n - 1"), Move(when="n >= 4", to="n")], draws=True)


@pytest.mark.parametrize(
    ("game", "keys", "changes"),
    [
        (own_heaps, {"number": "a - b"}, ["nimber: 1", "number: (a - b)/3", "move `1` by right", "move `2` by both"]),
        (own_heaps, {"nimber": "0", "assume": "a == b"}, ["nimber: 1", "number: 1", "without move `2`"]),
        (own_heaps, {"left_wins": "a > b"}, ["right_wins in place of left_wins", "in misere play"]),
        (own_heaps, {"holds": "right_wins(b, a) == left_wins"}, ["holds: left_wins(b, a) == left_wins"]),
        (with_a_pass, {"drawn": "n >= 4"}, ["winning in place of drawn", "without move `2`", "in misere play"]),
        (with_a_pass, {"winning": "n == 1 or n == 3"}, ["losing in place of winning", "winning: n == 1 or n == 4"]),
    ],
)
def test_near_misses_reach_sides_values_and_draws(game, keys, changes):
    variants = {variant.change: variant for variant in near_misses(Claim(game=game(), **keys))}
    assert [check(variants[change].claim()).verdict for change in changes] == ["refuted"] * len(changes)


@pytest.mark.parametrize(
    ("game", "keys"),
    [(own_heaps, {"number": "a - b"}), (own_heaps, {"left_wins": "a > b"}), (with_a_pass, {"drawn": "n >= 4"})],
)
def test_the_arguments_for_sides_and_draws_are_audited(game, keys, monkeypatch):
    (found,) = audit(Claim(game=game(), **keys), misses=3)
    assert [miss.outcome for miss in found.near_misses] == ["refused"] * 3
    monkeypatch.setattr(Z3, "decide", lambda *_: Answer("valid"))
    (found,) = audit(Claim(game=game(), **keys), misses=3)
    assert len(found.unsound) >= 2


def test_near_misses_reach_scores_chances_and_turns():
    toss = Move(when="n >= 1", score=2, outcomes=[{"chance": "1/3", "to": "n - 1"}, {"chance": "2/3", "to": 0}])
    game = Game(position="n", play="score", moves=[toss, Move(when="n >= 2", to="n - 2")])
    variants = {variant.change: variant for variant in near_misses(Claim("points(0) >= 0", game=game))}
    for change in (
        "move `1` outcome 2 with score 3",
        "move `1` outcome 1 with next 0",
        "move `1` outcome 1 with chance 1/4, and the rest to outcome 2",
        "move `2` with score -1",
        "move `2` listed one place earlier",
    ):
        assert check(variants[change].claim().but(holds="lead(0) == 0")).verdict == "proved"
    assert not any("score" in variant.change for variant in near_misses(take_one_or_two()))
