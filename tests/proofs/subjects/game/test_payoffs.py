"""Tables of games for points, against the definitions as the evaluator reads them."""

import io
import json
from fractions import Fraction
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.errors import InputError
from algebra.limits import Deadline, deep_stack
from algebra.rules.positions import Positions
from algebra.terms.evaluate import Evaluator
from proofs import Game, Move, coin, scoring, table
from proofs.cli import run
from proofs.methods.context import Context
from proofs.render import plots
from proofs.render.tables import json_fields, lines, write_csv
from proofs.subjects import shinoda

TAKE = {"choose": "k", "when": "1 <= k <= 2 and k <= m", "to": "m - k"}


def for_points(*moves, **more):
    return Game(**{"position": "m", "parameters": {"x": "real"}, "play": "score", "moves": list(moves), **more})


@cache
def game(name):
    if name == "coin":
        return shinoda.coin_toss(3, 3, (1, 2))
    if name == "row":
        ends = [("xs[1:]", "xs[0]*x"), ("xs[:-1]", "popcount(xs[-1]) - x")]
        moves = [Move(when="len(xs) > 0", to=to, score=score) for to, score in ends]
        return for_points(*moves, position={"xs": "list[nat]"})
    if name == "gamble":
        outcomes = [
            {"chance": "min(x, 1/2)", "to": "m - 1", "score": "m/3"},
            {"chance": "1 - min(x, 1/2)", "to": "m // 2", "next": "0"},
        ]
        safe = Move(when="m >= 2 and x != 1/3", to="m - 2", score="x**2")
        return for_points(Move(when="m >= 1", outcomes=outcomes), safe, where="0 <= x <= 2")
    return for_points(Move(**TAKE, score="k + (abs(x) - 2 if k == m else x/2)", next="k*m"), players=name)


@cache
def examined(name):
    with deep_stack():
        return game(name).valued(Context(Deadline(), Evaluator()))


@cache
def open_table(name):
    return table(game(name), 4 if name == "row" else 6)


def holds(piece, x):
    above = piece.low is None or piece.low < x or (piece.low == x and piece.includes_low)
    return above and (piece.high is None or x < piece.high or (piece.high == x and piece.includes_high))


@pytest.mark.parametrize("name", [1, 2, 3, "coin", "row", "gamble"])
@settings(max_examples=8, derandomize=True, deadline=None)
@given(data=st.data())
def test_values_and_best_moves_are_those_of_the_definitions(name, data):
    functions = open_table(name)
    ends = {end for row in functions for piece in row.pieces for end in (piece.low, piece.high)}
    corners = sorted(end for end in ends if isinstance(end, Fraction))
    x = data.draw(st.sampled_from(corners) | st.fractions(0, 1, max_denominator=12) | st.integers(-4, 4))
    rows = table(game(name), 4 if name == "row" else 6, fixed={functions.open: x})
    with deep_stack():
        positions = Positions(examined(name), Evaluator())
        for function in functions:
            position, pieces = (*function.position, x), [piece for piece in function.pieces if holds(piece, x)]
            assert len(pieces) == positions.is_legal(position)
            for piece in pieces:
                ways, row = positions.valuation.valued_ways(positions, position), rows[position]
                best = [each for each in ways if each.worth == max(other.worth for other in ways)]
                assert [(move.move, tuple(k for _, k in move.choices)) for move in row.best] == [
                    (each.way.move.name, each.way.choices) for each in best
                ]
                assert row.points == (best[0].points if best else (0,) * rows.players)
                assert row.points == tuple(points(x) for points in piece.points)
                assert row.lead == (piece.lead and piece.lead(x))
                assert row.best[:1] == piece.best[:1]
                assert row.best == piece.best or x in (piece.low, piece.high)


def test_a_tie_at_an_end_goes_to_the_piece_of_the_first_move():
    values = table(for_points(Move(**TAKE, score="x**2 if k == 1 else 2"), players=1), 0, fixed={"m": 2})
    assert [line.split() for line in list(lines(values))[1:3]] == [
        ["2", "x", "<=", "-1", "2*x**2", *["to", "m", "-", "k", "with", "k", "=", "1"]],
        ["2", "-1", "<", "x", "<", "1", "2", *["to", "m", "-", "k", "with", "k", "=", "2"]],
    ]


def test_an_irrational_end_is_a_root():
    values, file = table(game("coin"), 0, fixed={"m": 5, "coin": 1}), io.StringIO()
    assert "q_1 = 0.532088886238 is a root of -1 + 3*q**2 + q**3." in lines(values)
    end = json.loads(json.dumps(json_fields(values)))["rows"][0]["pieces"][0]["high"]
    low, high = map(Fraction, end["between"])
    assert low**3 + 3 * low**2 < 1 < high**3 + 3 * high**2
    write_csv(values, file)
    assert "5,1,0,0,0.532088886238 (root of -1 + 3*q**2 + q**3),0," in file.getvalue()
    assert "q*(2 + q**3)/(1 + q + q**2)**2" in values._repr_html_()


def test_a_real_is_fixed_exactly_and_written_as_text():
    values = table(game("coin"), 0, fixed={"m": 1, "coin": 0, "q": 0.1})
    best = [{"move": "toss", "choices": {}}]
    row = {"position": [1, 0, "1/10"], "lead": None, "points": ["100/111", "10/111", "1/111"], "best": best}
    assert json_fields(values)["rows"] == [row]


def test_normal_play_needs_its_reals_fixed():
    taking = for_points(Move(choose="k", when="1 <= k <= m and k <= x", to="m - k"), play="normal")
    assert [row.grundy for row in table(taking, 4, fixed={"x": "5/2"})] == [0, 1, 2, 0, 1]
    with pytest.raises(InputError, match="--fix x=1/2"):
        table(taking, 4)


@pytest.mark.parametrize(
    ("score", "reals", "complaint"),
    [("floor(x)", "x", "not a ratio.*--fix x="), ("sqrt(2)*x", "x", "not a ratio"), ("x + y", "xy", "only one.*y=")],
)
def test_what_cannot_be_left_open_is_named(score, reals, complaint):
    with pytest.raises(InputError, match=complaint):
        table(for_points(Move(**TAKE, score=score), parameters=dict.fromkeys(reals, "real")), 3)


def test_a_long_game_needs_no_recursion():
    assert table(shinoda.one_heap((1, 2)), 0, fixed={"m": 9000, "N": 3})[9000, 3].lead == scoring.solve(9000, 3).payoff


@pytest.mark.parametrize(("name", "fixed"), [(2, {}), (3, {"m": 4}), ("coin", {"q": "1/6"}), ("row", {"x": 1})])
def test_a_plot_names_the_moves(name, fixed):
    (legend,) = table(game(name), 3, fixed=fixed).plot().legends
    assert any(text.get_text().startswith(("to ", "take")) for text in legend.get_texts())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("fixed", [{}, {"x": 1}])
def test_a_name_stays_text(fixed, tmp_path):
    moves = [Move(name="=A1\x1b[2J\n", when="m == 1", to=0), Move(name="_\u53d6 $x^$", when="m == 2", to=0)]
    values = table(for_points(*moves), 2, fixed=fixed)
    assert list(lines(values))[2].endswith("=A1\\x1b[2J\\n")
    write_csv(values, file := io.StringIO())
    assert file.getvalue().splitlines()[2].endswith(",'=A1\\x1b[2J\\n")
    plots.save(figure := values.plot(), tmp_path / "names.svg")
    assert " _\u53d6 \\$x^\\$" in [text.get_text() for text in figure.legends[0].get_texts()]


def test_the_solver_of_scoring_nim_agrees_with_its_game():
    for row in table(shinoda.one_heap((1, 2)), 12):
        for piece in scoring.graph(*row.position) if row.position[0] else []:
            for x in {end for end in (piece.low, piece.high) if end is not None}:
                assert [each.lead(x) for each in row.pieces if holds(each, x)] == [piece.constant + piece.slope * x]


def test_the_solver_of_several_heaps_agrees_with_its_game():
    for row in table(shinoda.several_heaps(2), 6, fixed={"N": "-5/2"}):
        if row.best:
            solution = scoring.solve(row.position[:2], "-5/2")
            assert (row.lead, len(row.best)) == (solution.payoff, len(solution.best))


@pytest.mark.parametrize(("players", "rule", "tails"), [(3, 3, "1/6"), (3, 3, "7/10"), (2, 2, "1/3"), (4, 2, "3/5")])
def test_the_solver_of_the_coin_agrees_with_its_game(players, rule, tails):
    """So far that the denominators are long. Fractions are equal only if both are in lowest terms."""
    rows = table(shinoda.coin_toss(players, rule, (1, 2)), 300, fixed={"q": tails})
    for solution in coin.table(300, tails, players=players, rule=rule):
        before, after = (rows[solution.stones, side, Fraction(tails)] for side in (0, 1))
        assert before.points == solution.chances
        assert [move.move for move in after.best] == [f"take {k}" for k in reversed(solution.best)]


def test_the_command_fixes_a_real_and_draws(tmp_path, capsys):
    file, picture = tmp_path / "one.toml", tmp_path / "one.svg"
    file.write_text(
        '[game]\nposition = ["m"]\nparameters = { x = "real" }\nplay = "score"\n'
        '[[game.moves]]\nwhen = "m >= 1"\nto = ["m - 1"]\nscore = "x"\n'
    )
    assert run(["table", str(file), "--upto", "1", "--fix", "x=-0.25", "--csv", "-", "--plot", str(picture)]) == 0
    assert capsys.readouterr().out.splitlines()[-1] == "1,-1/4,-1/4,-1/4,0,to m - 1"
    assert "<svg" in picture.read_text()
