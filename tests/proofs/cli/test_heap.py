"""The heap command, as a user runs it."""

import json

import pytest

from proofs.cli import run


def answer(capsys, line, status=0):
    assert run(["heap", *line.split(), "--json"]) == status
    return json.loads(capsys.readouterr().out)


def test_a_period_with_its_files(capsys, tmp_path):
    csv, bfile, folder = tmp_path / "values.csv", tmp_path / "b.txt", tmp_path / "proofs"
    found = answer(capsys, f"--subtract 1,3,4 --upto 100 --csv {csv} --bfile {bfile} --certificates {folder}")
    assert (found["preperiod"], found["period"], found["verdict"]) == (0, 7, "proved")
    assert csv.read_text().splitlines()[:3] == ["heap,grundy", "0,0", "1,1"]
    assert bfile.read_text().splitlines() == [f"{n} {(0, 1, 0, 1, 2, 3, 2)[n % 7]}" for n in range(101)]
    assert [str(path) for path in folder.iterdir()] == [found["results"][0]["certificate"]]


def test_an_unsolved_game_can_be_exported(capsys):
    assert answer(capsys, "0.6 --upto 300", status=3)["heaps"] == 300
    assert run(["heap", "0.6", "--upto", "3", "--bfile", "-"]) == 3
    values, words = capsys.readouterr()
    assert values == "0 0\n1 0\n2 1\n3 2\n" and "no period found, up to the heap of 3" in words


def test_a_comparison(capsys):
    found = answer(capsys, "0.161 --compare 0.36")
    assert (found["difference"], found["values"], found["verdict"]) == (519, [2, 4], "proved")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "either an octal code"),
        ("0.77 --subtract 1", "either an octal code"),
        ("--subtract 0,1", "subtract: a whole number from 1"),
        ("--subtract 1..501", "500 sizes"),
        ("0.77 --upto -1", "upto"),
        ("0.77 --timeout 0", "timeout"),
        ("0.77 --compare 0.9", "compare: code: `0.9` has the digit 9"),
        ("0.3F --compare 0.7", "no hexadecimal code"),
        ("A.3F", "must start with 0, 4, 8 or C"),
        ("0.3G", "not an octal code"),
        ("0.77 --compare 0.7 --csv x", "--compare"),
        ("0.77 --csv -", "place of their own"),
        ("0.6 --csv no/such/folder.csv", "no such folder"),
        ("0.6 --csv .", "it is a folder"),
        ("0.6 --csv x --bfile y/../x", "place of their own"),
        ("0.6 --certificates /dev/null", "folder of certificates"),
    ],
)
def test_bad_input(capsys, line, cause):
    assert cause in answer(capsys, line, status=2)["error"]
