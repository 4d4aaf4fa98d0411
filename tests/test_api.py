"""The public surface is a promise. api.json records it: a release may add to it, but not take away or change.

After an addition, `python -m tests.test_api` records it.
"""

import dataclasses
import inspect
import json
from importlib import import_module
from pathlib import Path

import pytest
import typer.main

from proofs.cli import app

RECORD = Path(__file__).with_name("api.json")
MODULES = [
    "",
    ".coin",
    ".exercises",
    ".hanoi",
    ".heaps",
    ".lightsout",
    ".mastermind",
    ".playing",
    ".scoring",
    ".sevens",
]


def parameters(function):
    """As in `0:claim!`: the place, if it may be given by place, and `!` if it must be given."""
    for place, parameter in enumerate(inspect.signature(function).parameters.values()):
        needed = parameter.default is parameter.empty and "VAR" not in parameter.kind.name
        stars = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**"}.get(parameter.kind.name)
        by_place = parameter.kind is parameter.POSITIONAL_OR_KEYWORD
        yield stars or f"{place}:" * by_place + parameter.name + "!" * needed


def python_names():
    for module in (import_module(f"proofs{name}") for name in MODULES):
        for name in module.__all__:
            thing, full = getattr(module, name), f"{module.__name__}.{name}"
            if dataclasses.is_dataclass(thing):
                yield full, [f".{field.name}" for field in dataclasses.fields(thing) if field.name[0] != "_"]
            else:
                plain = not callable(thing) or (inspect.isclass(thing) and issubclass(thing, Exception))
                yield full, [] if plain else list(parameters(thing))


def commands(command, path):
    yield path, [option for parameter in command.params for option in parameter.opts if option.startswith("-")]
    for name, inner in getattr(command, "commands", {}).items():
        yield from commands(inner, f"{path} {name}")


def surface():
    return dict([*python_names(), *commands(typer.main.get_command(app), "gameproof")])


@pytest.fixture(scope="module")
def both():
    return json.loads(RECORD.read_text()), surface()


def test_nothing_that_was_promised_is_gone(both):
    promised, today = both
    assert [name for name in promised if name not in today] == []
    assert [(name, part) for name, parts in promised.items() for part in parts if part not in today[name]] == []


def test_no_call_needs_a_new_argument(both):
    promised, today = both
    assert [(name, p) for name in promised for p in today.get(name, []) if "!" in p and p not in promised[name]] == []


def test_every_addition_is_recorded(both):
    promised, today = both
    assert promised == today


if __name__ == "__main__":
    lines = [f"{json.dumps(name)}: {json.dumps(parts)}" for name, parts in surface().items()]
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n")
