import io
import json
import os
import subprocess
import sys

import pytest

from proofs import InputError
from proofs.cli import run
from proofs.playing import GAMES, play

SMALL = {"mastermind": {"pins": 2, "colours": 3}}
JUNK = ["", "0", "-1", "99 99", "A 99", "take", "\x1b[2J", "[red]", "9" * 400, "x" * 600, "why 99", "why 0", "undo"]
GAME = """[game]
name = {name}
position = ["n"]
[[game.moves]]
name = {name}
when = "n > 0"
to = ["n - 1"]
"""


@pytest.mark.parametrize("name", GAMES)
def test_bad_lines_change_nothing_and_following_the_hints_makes_no_mistake(name):
    match = play(name, **SMALL.get(name, {}))
    before = match.to_json()
    for line in JUNK:
        assert all(reply.startswith("Try again") and reply.isprintable() for reply in match.send(line))
    assert match.to_json() | {"rejected": []} == before
    while match.waiting:
        assert "No move is better" not in "".join(match.send("hint"))
        assert ". you: " in match.send(match.send("HINT")[-1].partition(": ")[2])[0]
    assert match.over and match.to_json()["mistakes"] == 0


def test_a_mistake_is_explained_only_on_request_and_can_be_taken_back():
    match = play("nim", start="1,2")
    assert "Better" not in "".join(match.send("B 2")) and match.over and match.waiting
    assert "Better was: take 1 from B. After that, you can force a win." in match.send("why?")
    match.send("undo")
    match.send("b1")
    assert "The game is over: you win." in match.send("1") and not match.waiting


def test_a_command_that_comes_too_late_is_not_taken_for_a_typo():
    match = play("hanoi", start=1)
    match.send("1 3")
    assert match.send("hint") == ["Try again: the game is over; type why, undo or quit."]


def test_undo_does_not_bring_better_luck():
    match = play("coin", seed=3)
    first = match.send("1")
    match.send("undo")
    assert match.send("1") == first


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("nimm", {}, "Did you mean `nim`"),
        ("hanoi", {"first": "machine"}, "no option"),
        ("hanoi", {"start": 65}, "up to 64"),
        ("nim", {"start": "0,0"}, "at least one stone"),
        ("nim", {"first": "second"}, "neither"),
        ("lightsout", {"start": "10"}, "no presses clear"),
        ("duel", {"start": "99x99"}, "at most 20"),
        ("coin", {"tails": "0.999999"}, "at most"),
        ("scoring", {"start": "900,900,900"}, "too many"),
    ],
)
def test_what_cannot_be_played_is_refused(name, options, message):
    with pytest.raises(InputError, match=message):
        play(name, **options)


def test_a_game_that_need_not_end_is_refused(tmp_path):
    (file := tmp_path / "loop.toml").write_text(GAME.format(name='"loop"').replace("n - 1", "n"))
    with pytest.raises(InputError, match="need not end"):
        play(file)


@pytest.mark.parametrize("name", ["<script>", r"\input{x}", "[red]", "=1+1", "\x1b[2J\n"])
def test_names_stay_text(name, tmp_path, capsys):
    (file := tmp_path / "game.toml").write_text(GAME.format(name=json.dumps(name)))
    assert run(["play", str(file), "--start", "1", "--moves", name.replace(";", ""), "--json"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["game"], json.loads(out)["result"]) == (name, "you win")
    assert err.split("\n")[0] == (name if name.isprintable() else r"\x1b[2J\n") and "\x1b" not in err


def test_piped_input_may_end_early(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\xef\xbb\xbfA 5\r\n\xff\n"), encoding="utf-8"))
    assert run(["play", "nim", "--json"]) == 0
    record = json.loads(capsys.readouterr().out)
    assert [move["by"] for move in record["moves"]] == ["you", "machine"]
    assert (record["over"], len(record["rejected"])) == (False, 1)


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="it needs a pseudo-terminal")
def test_ctrl_c_at_a_terminal_still_gives_the_record():
    keyboard, terminal = os.openpty()
    code = "import signal, proofs.cli; signal.signal(2, signal.default_int_handler); proofs.cli.main()"
    command = [sys.executable, "-c", code, "play", "nim", "--json"]
    with subprocess.Popen(command, stdin=terminal, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        os.write(keyboard, b"A 5\n")
        assert any(b"machine:" in line for line in process.stderr)
        process.send_signal(2)
        out, err = process.communicate()
    os.close(keyboard)
    os.close(terminal)
    assert (process.returncode, len(json.loads(out)["moves"])) == (130, 2) and b"Traceback" not in err
