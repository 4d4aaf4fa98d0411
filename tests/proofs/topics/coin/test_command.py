"""The coin command, as a user runs it."""

import json

import pytest

from proofs import Claim, InputError, check, coin
from proofs.cli import run


def answer(capsys, line, status=0):
    assert run(["coin", *line.split(), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def test_three_ways_to_write_a_bias(capsys):
    first, *others = [answer(capsys, f"4 {option}") for option in ("--tails 0.25", "--tails 1/4", "--bias 25%")]
    assert others == [first, first]
    assert (first["tails"], first["chances"], first["best"]) == ("1/4", ["76/125", "49/125"], [1])


def test_the_table_shows_where_the_choice_matters(capsys):
    rows = answer(capsys, "17 --tails 1/6 --players 3 --table")["rows"]
    assert [row["stones"] for row in rows[2:] if not row["tie"]] == [4, 5, 6, 8, 9, 10, 12, 13, 15, 17]


def test_long_fractions_are_written_out(capsys):
    assert len(answer(capsys, "2000 --tails 0.123457")["chances"][0]) > 2 * 4300


def test_a_plot_is_written(capsys, tmp_path):
    answer(capsys, f"9 --players 3 --plot {tmp_path / 'f.png'}")
    assert (tmp_path / "f.png").read_bytes().startswith(b"\x89PNG")
    assert "cannot be written" in answer(capsys, f"9 --plot {tmp_path / 'no' / 'f.png'}", 2)["error"]


def test_the_plot_shows_the_chances():
    line = coin.plot(9, "1/6", players=3).axes[0].lines[2]
    assert line.get_label() == "B"
    assert list(line.get_ydata()) == [float(row.chances[1]) for row in coin.table(9, "1/6", players=3)]


@pytest.mark.filterwarnings("error")
def test_a_crowded_plot_says_what_its_legend_leaves_out():
    figure = coin.plot(40, "1/6", players=14, take="1,3..30")
    assert figure.axes[0].get_legend().get_title().get_text() == "player (12 of 14)"
    assert figure.get_suptitle().endswith("take 1 or 3..30, tails 1/6")


def test_under_rule_one_the_length_depends_on_the_ties(capsys):
    run(["coin", "5", "--rule", "I"])
    assert "If ties go to the largest move, the game lasts 3 moves." in capsys.readouterr().out


def test_a_misspelt_option_is_named(capsys):
    assert "--bias" in answer(capsys, "4 --bais 1/2", 2)["error"]


def test_too_many_moves_to_define():
    with pytest.raises(InputError, match="from 1 to 20 sizes"):
        coin.rules(take="1..50")


def test_a_claim_about_four_players():
    total = " + ".join(f"turn(k, {seat}, q)" for seat in range(4))
    claim = Claim(f"{total} == 1", forall={"k": "nat", "q": "real"}, assume="0 < q < 1", using=coin.rules(players=4))
    assert check(claim).verdict == "proved"


@pytest.mark.parametrize(
    ("line", "cause"),
    [("4 --tails 1", "between 0 and 1, not `1`"), ("0", "stones"), ("4 --rule 4", "rule"), ("4000 --table", "table")],
)
def test_bad_input(capsys, line, cause):
    assert cause in answer(capsys, line + " --players 9", 2)["error"]
