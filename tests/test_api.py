"""The public surface is a promise. api.json records it: a release may add to it, but not take away or change.

After an addition, `python -m tests.test_api` records it. That refuses while any promise is broken.
"""

import json
import sys
from pathlib import Path

import pytest

from tests.surface import RUNS, surface

RECORD = Path(__file__).with_name("api.json")


def broken(promised, today):
    """A line for each promise that is gone or changed, and for each new argument that an old call would need."""
    for name, promises in promised.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        for promise in promises:
            optional = promise.removesuffix("!")  # an argument that was needed may become optional
            if promise not in today[name] and optional not in today[name]:
                yield f"{name} no longer has {promise}"
        for part in today[name]:
            if part.endswith("!") and part not in promises:
                yield f"{name} now needs {part}"


def additions(promised, today):
    new = {name: [part for part in parts if part not in promised.get(name, [])] for name, parts in today.items()}
    return {name: parts for name, parts in new.items() if parts or name not in promised}


def record(path, today):
    promised = json.loads(path.read_text())
    if faults := list(broken(promised, today)):
        sys.exit("\n".join([*faults, "The record can only grow, so nothing was written."]))
    for name, parts in additions(promised, today).items():
        promised[name] = [*promised.get(name, []), *parts]
    lines = [f"{json.dumps(name)}: {json.dumps(promised[name])}" for name in sorted(promised)]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n")


@pytest.fixture(scope="module")
def today():
    return surface()


def test_every_promise_is_kept(today):
    assert list(broken(json.loads(RECORD.read_text()), today)) == []


def test_every_addition_is_recorded(today):
    assert additions(json.loads(RECORD.read_text()), today) == {}


def test_the_json_of_every_command_is_recorded(today):
    with_json = {name for name, parts in today.items() if "--json" in parts}
    assert with_json == {f"gameproof {command}" for command in RUNS}


@pytest.mark.parametrize(
    ("changed", "complaint"),
    [
        ({"g": []}, "f is gone"),
        ({"f": ["0:a!"]}, "f no longer has b"),
        ({"f": ["0:a!", "b", "b=2"]}, "f no longer has b=1"),
        ({"f": ["1:a!", "b", "b=1"]}, "f no longer has 0:a!"),
        ({"f": ["0:a!", "b", "b=1", "c!"]}, "f now needs c!"),
    ],
)
def test_recording_refuses_to_drop_or_change_a_promise(changed, complaint, tmp_path):
    path = tmp_path / "api.json"
    before = json.dumps({"f": ["0:a!", "b", "b=1"]})
    path.write_text(before)
    with pytest.raises(SystemExit, match=complaint):
        record(path, changed)
    assert path.read_text() == before


def test_recording_adds_to_what_was_promised(tmp_path):
    path = tmp_path / "api.json"
    path.write_text(json.dumps({"f": ["0:a!"]}))
    record(path, {"f": ["0:a", "a=1"], "g": []})
    assert json.loads(path.read_text()) == {"f": ["0:a!", "0:a", "a=1"], "g": []}


if __name__ == "__main__":
    record(RECORD, surface())
