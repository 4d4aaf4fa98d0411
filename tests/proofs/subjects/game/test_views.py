"""Tables, play, explanations, pages and audits, for games that split, games on lists, and integers of either sign."""

import io
import pickle
from dataclasses import replace
from functools import cache

import pytest

from algebra.errors import InputError
from algebra.limits import Deadline, deep_stack
from algebra.terms.evaluate import Evaluator
from proofs import Claim, Game, Move, check, table
from proofs.auditing.variants import near_misses
from proofs.checking.checker import Checker
from proofs.explanations import explain
from proofs.methods.context import Context
from proofs.pages.boards import page_of
from proofs.playing import play
from proofs.render.tables import lines, write_csv
from proofs.subjects.game.distant import distant_counterexample
from tests.brute import games as brute
from tests.brute.points import first_points
from tests.campaign.trials import game_of
from tests.proofs.playing.minimax import assert_perfect

KAYLES = brute.Rules(
    ("n",), (brute.Move("1 <= t <= 2 and 0 <= k <= n - t", (), ("t", "k"), "n", (("k",), ("n - t - k",))),)
)
TAKE = brute.Move(
    "0 <= i < len(xs) and 1 <= k <= min(2, xs[i])", ("xs[:i] + [xs[i] - k] + xs[i + 1:]",), ("i", "k"), "9"
)
HEAPS = brute.Rules(("xs",), (TAKE,), domain="list[nat]")
CUT = Game(position="n", moves=Move(name="cut", choose="k", when="1 <= k < n", into=[["k"], ["n - k"]]))
SIGNED = Game(position={"x": "int", "t": "0..1"}, moves=Move(when="x != 0", to=["x - 1 if x > 0 else x + 1", "1 - t"]))


@cache
def game(rules, misere=False):
    return game_of(replace(rules, misere=misere))


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("rules", "search", "upto"), [(KAYLES, brute.SumPlay, 11), (HEAPS, brute.Play, 6)])
def test_a_table_agrees_with_brute_force(rules, search, upto, misere):
    rows, plain = list(table(game(rules, misere), upto)), search(replace(rules, misere=misere))
    assert [row.position for row in rows] == first_points((rules.domain,), 100)[: upto + 1 if rules.splits else 2**upto]
    for row in rows:
        losing, grundy = plain.outcome(row.position)
        assert (row.losing, row.grundy) == (losing, None if misere else grundy)


def test_a_table_of_lists_is_written_with_brackets():
    values, file = table(game(HEAPS), 3), io.StringIO()
    write_csv(values, file)
    assert '"[0, 1]",0,1' in file.getvalue().splitlines()
    assert "   [0, 1]  win           1" in list(lines(values))
    assert "[0, 1]" in values._repr_html_()
    assert values[[2]].grundy == 2
    assert [row.grundy for row in table(game(HEAPS), 0, fixed={"xs": [4, 5]})] == [3]


@pytest.mark.parametrize("given", [3, "[1", [[1]], [True]])
def test_a_fixed_list_must_be_one(given):
    with pytest.raises(InputError, match="must be a `list"):
        table(game(HEAPS), 2, fixed={"xs": given})


def test_a_table_keeps_to_the_domains():
    values = table(SIGNED, 2)
    assert [row.position for row in values if row.losing] == [(x, t) for x in (-2, 0, 2) for t in (0, 1)]
    assert values[-1, 1].grundy == 1


@pytest.mark.parametrize("misere", [False, True])
@pytest.mark.parametrize(("rules", "start"), [(KAYLES, "4 + 3"), (HEAPS, "[3, 2]")])
def test_the_machine_plays_perfectly(rules, start, misere):
    played = play(game(rules, misere), start=start)._game

    def moves(state):
        return [played.read(state, played.spell(state, option)) for option in played._options(state.position)]

    assert_perfect(played, moves, lambda state: state.yours == misere)


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("cut 2 in 5", "you: to 2 + 3 + 3"),
        ("3 + 4 + 1", "you: to 3 + 4"),
        ("cut 4", "you: to 3 + 4"),
        ("cut 1", "can mean several moves; add `in PART`"),
        ("cut 1 in 4", "is not a move from 5 + 3"),
        ("3 + 4 + -1", "-1 is not a legal position"),
        ("nothing", "no move leads from 5 + 3 to nothing"),
        ("3 +", "cannot be read"),
    ],
)
def test_a_move_in_a_sum_is_read(typed, answer):
    assert answer in play(CUT, start="5 + 3").send(typed)[0]


@pytest.mark.parametrize("start", ["[3, 2]", "3 2", "(3, 2)", "xs = [3, 2]", [3, 2], [[3, 2]]])
def test_a_list_is_read(start):
    assert play(game(HEAPS), start=start)._game.start.position == ((3, 2),)


def test_a_start_is_found_in_any_domain():
    for each in (game(HEAPS), game(KAYLES, misere=True), SIGNED):
        played = play(each)._game
        assert played.value(played.start) == 1


def test_an_explanation_says_that_parts_add_by_xor():
    proved = " ".join(str(explain(check(Claim(game=CUT, grundy="max(n - 1, 0) % 2")))).split())
    assert "Parts add by XOR" in proved
    assert "leave the parts k and n - k" in proved
    assert "parts'" not in proved
    assert "1 + 2 0 xor 1 = 1" in " ".join(
        str(explain(check(Claim(game=CUT, grundy="int(n > 1)")), correct=False)).split()
    )


def test_an_explanation_of_misere_sums_has_no_xor():
    told = str(explain(check(Claim(game=game(KAYLES, misere=True), losing="n == 1")), correct=False))
    assert "4 is a losing position" in told
    assert "XOR" not in told


def test_a_board_of_sums():
    data = pickle.loads(pickle.dumps(page_of(CUT, 60)))["toy"]  # as it comes from a process of its own
    options = {data["positions"][i][0]: [data["positions"][j][0] for j in to] for i, to in enumerate(data["options"])}
    assert options["4"] == ["2 + 2", "3"]
    assert options["2"] == ["nothing"]


def test_a_board_of_lists_names_its_losses():
    assert page_of(game(HEAPS), 60)["board"]["losses"][:3] == ["[]", "[0]", "[0, 0]"]


def test_an_audit_changes_each_part():
    changes = [
        variant.change for variant in near_misses(Claim(game=CUT, losing="n % 2 == 1")) if " into " in variant.change
    ]
    assert any(change.endswith("and (n - k)") for change in changes)
    assert any(" into (k) and" in change for change in changes)


def test_who_wins_a_game_that_splits_is_not_sought_far_out():
    with deep_stack():
        decider = Checker().decider(Claim(game=CUT, losing="n % 2 == 1"), Deadline())
        context = Context(Deadline(), Evaluator())
        assert distant_counterexample(context, CUT.valued(context), None, decider.statement) is None
