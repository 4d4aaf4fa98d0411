"""Boards and edge lists, in the forms that people write."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from algebra.errors import InputError
from proofs.topics.lightsout.boards import board_text, read_board, read_edges


@pytest.mark.parametrize(
    "text",
    [
        "011/100",
        ".##/#..",
        "o x x\nx o o\n",
        "OXX/XOO",
        "0,1,1,\r\n1,0,0,\r\n,,,\r\n",
        ";0;1;1\n;1;0;0",
        "011 100",
        "011, 100",
        '"0"\t"1"\t"1"\n\n"1"\t"0"\t"0"',
        "[[0, 1, 1], [1, 0, 0]]",
        "0.0 1.0 1.0/1.0 0.0 0.0",
        "0.000e+00 1.000e+00 1.000e+00\n1.000e+00 0.000e+00 0.000e+00",
        "０１１／１００",
    ],
)
def test_forms_of_a_board(text, tmp_path):
    (tmp_path / "board").write_text(text, encoding="utf-16")
    assert read_board(text) == read_board(tmp_path / "board") == [[0, 1, 1], [1, 0, 0]]


@pytest.mark.parametrize(
    ("text", "states", "words"),
    [
        ("011/10", 2, "row 2, column 3"),
        ("01/102", 3, "row 2, column 3"),
        ("01/12", 2, "row 2, column 2: `2` is not a state"),
        ("0 1/1 12", 3, "row 2, column 2: `12` is not a state"),
        ("0,,1", 2, "row 1, column 2: this light is missing"),
        ("0 -1", 2, "row 1, column 2"),
        ("0\x1b1", 2, r"row 1, column 2: `\\x1b`"),
        (".o/o.", 2, "both mean 0"),
        ("10/11", 12, "one light or several"),
        (" / ", 2, "no lights"),
        ("absent.txt", 2, "absent.txt: it cannot be read"),
        ("boards/mine", 2, "boards/mine: it cannot be read"),
        ("1", 1, "number of states"),
        (None, 2, "text or a path"),
    ],
)
def test_bad_boards(text, states, words):
    with pytest.raises(InputError, match=words):
        read_board(text, states)


@settings(derandomize=True, max_examples=60)
@given(st.data(), st.integers(1, 3), st.integers(1, 3), st.sampled_from([2, 10, 11, 1000]))
def test_what_is_written_is_read(data, rows, columns, states):
    board = [[data.draw(st.integers(0, states - 1)) for _ in range(columns)] for _ in range(rows)]
    assert read_board(board_text([state for row in board for state in row], columns, states), states) == board


@pytest.mark.parametrize(
    "text",
    [
        "10 2\n2 3\n4\n",
        "# a path\n10\t2 # and a note\n\n2\t3\n4",
        "sep=;\nSource;Target\n10;2\n2;3\n4;\n;\n",
        '"10","2"\n2.0,3.0\n4',
        "10 2 {}\n2 3 {'weight': 2}\n4",
        ",from,to,weight\n,1.0E+01,2,0.5\n,2,3,7\n,4,,",
        "10 -- 2\n2 - 3\n4",
    ],
)
def test_forms_of_an_edge_list(text, tmp_path):
    (tmp_path / "edges").write_text(text)
    assert read_edges(str(tmp_path / "edges")) == ([("10", "2"), ("2", "3")], ["2", "3", "4", "10"])


def test_names_keep_their_order():
    assert read_edges('New York, Bath/"a-b"') == ([("New York", "Bath")], ["New York", "Bath", "a-b"])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a b/a b 0.5", "line 2: an edge is two names"),
        ("a-b", "line 1: .* may be an edge or a node"),
        ("My graph/1 2/2 3", "line 1: the other nodes are numbers"),
        ("source target/source a/a target", "line 2: `source` is a node, .* an edge or a heading"),
        ("a/b/c", "a/b/c: it cannot be read"),
        ("# nothing", "no nodes"),
    ],
)
def test_bad_edge_lists(text, words):
    with pytest.raises(InputError, match=words):
        read_edges(text)


@pytest.mark.parametrize("title", ["Report", "My graph", "Monthly report,"])
def test_a_heading_under_a_title_is_not_read_as_an_edge(title):
    with pytest.raises(InputError, match="line 3: `source target` looks like a heading"):
        read_edges(f"{title}\n\nsource,target\na,b")
