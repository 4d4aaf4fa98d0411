"""Output that cannot be written gives a message and a status of its own, never a traceback or a verdict's status."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")

ROOT = Path(__file__).parents[3]
CERTIFICATE = min((ROOT / "tests/proofs/certificates/format1").glob("*.json"), key=lambda path: path.stat().st_size)
COMMANDS = {
    "text": ["gameproof", "prove", "1<2"],
    "json": ["gameproof", "replay", "absent.json", "--json"],
    "csv": ["gameproof", "table", ROOT / "examples/king.toml", "--upto", "40", "--csv", "-"],
    "help": ["gameproof", "--help"],
    "replay alone": ["proofs.certificates.replay", CERTIFICATE],
}


def redirected(command, redirection, **options):
    line = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, "-m", *command]
    done = subprocess.run(line, stderr=subprocess.PIPE, text=True, **options)
    return done.returncode, done.stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk(name):
    message = "error: standard output cannot be written: No space left on device\n"
    assert redirected(COMMANDS[name], ">/dev/full") == (2, message)


@pytest.mark.parametrize("name", ["text", "replay alone"])
def test_a_closed_output(name):
    assert redirected(COMMANDS[name], ">&-") == (2, "error: standard output cannot be written: Bad file descriptor\n")


@pytest.mark.parametrize("name", ["text", "help", "replay alone"])
def test_a_pipe_that_nobody_reads(name):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing) as pipe:
        assert redirected(COMMANDS[name], "", stdout=pipe) == (141, "")


@pytest.mark.parametrize("redirection", ["2>/dev/full", "2>&-", ">/dev/full 2>&1"])
@pytest.mark.parametrize("program", [["gameproof", "replay"], ["proofs.certificates.replay"]])
def test_a_lost_message_changes_no_status(program, redirection):
    assert redirected([*program, "absent.json"], redirection) == (2, "")
