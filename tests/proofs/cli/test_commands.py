import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from proofs.cli import run

EXAMPLES = Path(__file__).parents[3] / "examples"
COMMAND = [sys.executable, "-c", "from proofs.cli import main; main()"]


def as_json(capsys, *arguments):
    status = run([*map(str, arguments), "--json"])
    answer = json.loads(capsys.readouterr().out)
    assert answer["format"] == 1
    return status, answer


def test_help_imports_no_engine():
    script = "import sys; from proofs.cli import run; run(['--help']); print(*sys.modules)"
    output = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "verify" in output
    assert not {"z3", "sympy", "galois", "numpy", "numba", "llvmlite", "mpmath", "proofs.kernel"} & set(output.split())


@pytest.mark.parametrize(
    ("holds", "expect", "status"),
    [
        ("n >= 0", "proved", 0),
        ("n >= 0", "checked", 0),
        ("n > 0", "refuted", 0),
        ("n > 0", "proved", 1),
        ("n > 0", "checked", 1),
        ("n >= 0", "refuted", 1),
        ("n +", "proved", 2),
        ("9**9**9**9 > n", "proved", 3),
        ("9**9**9**9 > n", "checked", 3),
    ],
)
def test_exit_status(holds, expect, status, tmp_path, capsys):
    (path := tmp_path / "p.toml").write_text(f'[[claims]]\nforall.n = "nat"\nholds = "{holds}"\nexpect = "{expect}"')
    assert as_json(capsys, "check", path)[0] == status


def test_the_fields_of_a_result(capsys):
    _, answer = as_json(capsys, "prove", "-n < 10**4500/3 - 2*n", "--forall", "n:nat")
    (result,) = answer["results"]
    assert result.keys() >= {"id", "statement", "verdict", "expected", "method", "rests_on", "seconds", "smallest"}
    assert (result["cause"], result["counterexample"]["n"][:5], len(result["counterexample"]["n"])) == (
        "false",
        "33333",
        4500,
    )
    _, answer = as_json(capsys, "verify", "hanoi.closed-form")
    assert answer["results"][0]["source"].keys() == {"authors", "title", "place"}
    assert "sympy" in answer["results"][0]["rests_on"]


@pytest.mark.parametrize(
    "arguments",
    [
        ["check"],
        ["chek", "x"],
        ["check", "missing.toml"],
        ["verify", "hanio"],
        ["prove", "n > 0", "--forall", "n"],
        ["table", "."],
    ],
)
def test_errors_are_json_too(arguments, capsys):
    status, answer = as_json(capsys, *arguments)
    assert status == 2 and answer["error"]


def test_a_broken_file_does_not_cost_the_others_their_results(capsys):
    status, answer = as_json(capsys, "check", "missing.toml", EXAMPLES / "king.toml")
    assert status == 2 and "missing.toml" in answer["error"] and answer["results"][0]["verdict"] == "proved"


def test_a_name_stays_text(tmp_path, capsys):
    (path := tmp_path / "p.toml").write_text('[[claims]]\nname = "[red]\\u001b[2J\\nproved"\nholds = "1 > 2"')
    run(["check", str(path)])
    assert "refuted  [red]\\x1b[2J\\nproved\n" in capsys.readouterr().out

    from proofs import check_file
    from proofs.render.terminal import print_table

    print_table(check_file(path), verbose=True, title="[bold]")
    output = capsys.readouterr().out
    assert "[red]\\x1b[2J" in output and "[bold]" in output


def test_table(tmp_path, capsys):
    _, answer = as_json(capsys, "table", EXAMPLES / "take-one-or-two.toml", "--upto", 1)
    assert answer["rows"] == [
        {"position": [0], "losing": True, "grundy": 0},
        {"position": [1], "losing": False, "grundy": 1},
    ]
    assert (
        run(["table", str(EXAMPLES / "bachet.toml"), "--upto", "1", "--fix", "m=3", "--csv", str(tmp_path / "t.csv")])
        == 0
    )
    assert (tmp_path / "t.csv").read_text() == "n,m,losing,grundy\n0,3,0,\n1,3,1,\n"


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_keeps_the_results_so_far_and_leaves_no_process(tmp_path):
    claims = ["a + 1 > a", "a*b == 0 or isqrt(a**4 + b**4)**2 != a**4 + b**4"]
    text = "".join(f'[[claims]]\nforall = {{ a = "nat", b = "nat" }}\nholds = "{holds}"\n' for holds in claims)
    (path := tmp_path / "p.toml").write_text(text)
    # Tests that are started in the background inherit an ignored SIGINT.
    code = "import signal, proofs.cli; signal.signal(signal.SIGINT, signal.default_int_handler); proofs.cli.main()"
    command = [sys.executable, "-c", code, "check", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        while not process.stdout.readline().startswith("proved"):
            assert process.poll() is None
        time.sleep(0.3)
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(process.pid, signal.SIGINT)
        errors = process.communicate(timeout=60)[1]
    assert (process.returncode, errors) == (130, "error: interrupted\n")
    assert not [pid for pid in workers if Path(f"/proc/{pid}").exists()]


def test_a_table_never_takes_the_place_of_its_game(tmp_path, capsys):
    (path := tmp_path / "game.toml").write_text(text := '[game]\nposition = "n"\nmoves = []')
    assert run(["table", str(path), "--csv", str(path)]) == 2
    assert "place of their own" in capsys.readouterr().err and path.read_text() == text
