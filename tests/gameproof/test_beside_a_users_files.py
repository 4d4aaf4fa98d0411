"""The command and the pytest plugin, in a project that has its own `proofs.py` and `algebra/`."""

import json
import os
import subprocess
import sys

import pytest

CLAIMS = """
[[claims]]
name = "true"
holds = "1 + 1 == 2"

[[claims]]
name = "false"
forall = { n = "nat" }
holds = "n < 3"

[[claims]]
name = "false as expected"
holds = "1 > 2"
expect = "refuted"
"""


@pytest.fixture
def python(tmp_path):
    (tmp_path / "proofs.py").write_text("MINE = True")
    (tmp_path / "algebra").mkdir()
    (tmp_path / "algebra/__init__.py").write_text("raise SystemExit('the wrong algebra')")
    (tmp_path / "test_mine.py").write_text("import proofs\ndef test_mine(): assert proofs.MINE")
    (tmp_path / "sums.toml").write_text(CLAIMS, encoding="utf-16")
    (tmp_path / "other.toml").write_text("[tool]")
    (tmp_path / "pyproject.toml").write_text("# [[claims]]")
    environment = {**os.environ, "PYTHONPATH": str(tmp_path), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}

    def run(*arguments):
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True).stdout

    return run


def test_the_command_and_its_jobs(python):
    results = json.loads(python("gameproof", "check", "sums.toml", "--jobs", "2", "--json"))["results"]
    assert [result["verdict"] for result in results] == ["proved", "refuted", "refuted"]


def test_pytest_collects_nothing_unasked(python):
    assert "\n1 passed in" in python("pytest", "-p", "gameproof.pytest_plugin", "-q")


def test_an_older_pytest_is_left_alone(python, tmp_path):
    (tmp_path / "older.py").write_text("import pytest\ndel pytest.StashKey\npytest_plugins = 'gameproof.pytest_plugin'")
    assert "\n1 passed in" in python("pytest", "-p", "older", "-q")


def test_two_stars_stand_for_any_number_of_folders(python, tmp_path):
    for folder in ("problems", "problems/a", "problems/a/b", "elsewhere/a"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "one.toml").write_text('claims = [{ holds = "1 < 2" }]')
    options = ["-o", "gameproof_files=problems/**/*.toml", "--collect-only"]
    assert "4 tests collected" in python("pytest", "-p", "gameproof.pytest_plugin", "-q", *options)


def test_pytest_makes_a_test_of_each_claim(python, tmp_path):
    (tmp_path / "broken.toml").write_text("[[claim]]")
    options = ["--gameproof", "-o", "gameproof_files=broken.toml", "--continue-on-collection-errors"]
    output = python("pytest", "-p", "gameproof.pytest_plugin", "-q", *options)
    assert "1 failed, 3 passed, 1 error" in output
    assert "FAILED sums.toml::false" in output
    assert "false at n = 3" in output
    assert "Did you mean" in output


@pytest.mark.parametrize("way", [["gameproof", "check", "--timeout", "1"], ["pytest", "-p", "gameproof.pytest_plugin"]])
def test_an_engine_that_cannot_start_is_named(way, python, tmp_path):
    (tmp_path / "z3.py").write_text("raise ImportError('a library is missing')")
    (tmp_path / "pytest.ini").write_text("[pytest]\ngameproof_timeout = 1")
    (tmp_path / "z3.toml").write_text('[[claims]]\nforall = { x = "real", y = "real" }\nholds = "x < y or x + 1 > y"')
    assert "z3_worker could not start: ImportError: a library is missing" in python(*way, "z3.toml")
