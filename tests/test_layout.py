"""The manual's account of what is trusted is true, and general code knows no kind of play."""

import ast
import re
import tomllib
from importlib.util import find_spec
from pathlib import Path

import grimp
import pytest

from algebra.engines import digits, polynomials, smt
from algebra.oracles import REGISTER
from algebra.rules.valuations import NAMES, RESERVED
from tests.contracts import PARTS, faults

ROOT = Path(__file__).parents[1]
LINTER = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["tool"]["importlinter"]
(TRUSTED,) = [contract for contract in LINTER["contracts"] if contract["type"] == "trusted"]
LISTS = {part: TRUSTED[part] for part in (*PARTS, "consulted")}


def lines_of(modules):
    return sum(len(Path(find_spec(name).origin).read_text(encoding="utf-8").splitlines()) for name in modules)


def figures(text):
    return [int(number.replace(",", "")) for number in re.findall(r"\b\d{1,2},\d00\b", text)]


def test_import_linter_has_no_exception():
    assert not [key for contract in LINTER["contracts"] for key in contract if "ignore" in key]


def test_an_import_of_untrusted_code_breaks_the_contract():
    graph = grimp.build_graph("algebra", "proofs", exclude_type_checking_imports=True, cache_dir=None)
    assert faults(graph, **LISTS) == []
    graph.add_import(importer="proofs.kernel.rules", imported="proofs.methods.context")
    graph.add_import(importer="algebra.rules.obligations", imported="algebra.rules.bounds")
    assert len(faults(graph, **LISTS)) == 2


def test_code_that_is_named_and_not_imported_is_listed_too():
    assert {smt.WORKER, polynomials.WORKER, digits.WORKER} <= {*LISTS["kernel"]}
    assert {oracle.code.partition(":")[0] for oracle in REGISTER} <= {*LISTS["oracles"]}


def test_the_manual_gives_the_size_of_what_is_trusted():
    sizes = [lines_of(LISTS[part]) for part in PARTS]
    replay = sum(len(path.read_bytes().splitlines()) for path in ROOT.glob("proofs/certificates/replay/*.py"))
    section = (ROOT / "docs/trust.md").read_text(encoding="utf-8").partition("## What is trusted")[2].split("\n## ")[0]
    assert figures(section) == pytest.approx([*sizes, sum(sizes), replay], rel=0.02)
    readme = next(line for line in (ROOT / "README.md").read_text(encoding="utf-8").splitlines() if "trusts" in line)
    assert figures(readme) == [figures(section)[place] for place in (0, 1, 2, 4)]


def test_only_the_rules_name_a_games_quantities():
    """The replay and the statements in Lean have their own copies of the rules, and a paper may speak of its own game.

    `points` and `lead` are everyday words, so they count only as text. They are also fields of a table's
    JSON, and a suit in Sevens has a lead of its own.
    """
    exempt = ("algebra/rules/", "algebra/games/", "proofs/library/", "proofs/topics/", "proofs/certificates/replay/")
    exempt += ("proofs/subjects/sevens/", "proofs/render/payoffs.py", "proofs/lean/stating/")
    found = []
    for path in [*ROOT.glob("algebra/**/*.py"), *ROOT.glob("proofs/**/*.py")]:
        if not path.relative_to(ROOT).as_posix().startswith(exempt):
            for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
                word = node.attr if isinstance(node, ast.Attribute) else getattr(node, "value", None)
                names = RESERVED if isinstance(node, ast.Attribute) else NAMES
                if isinstance(word, str) and word in (*names, "misere"):
                    found.append(f"{path.relative_to(ROOT)}:{node.lineno}")
    assert found == []
