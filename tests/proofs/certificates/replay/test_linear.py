"""Elimination is used for a recursion of the right form, whatever its names, and for nothing else."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given

from proofs import Claim, check, replay, write_certificate
from proofs.certificates.replay import linear
from proofs.certificates.replay.evaluate import Program
from proofs.certificates.replay.reading import Tables
from proofs.certificates.replay.terms import FOLDS, Rejected, called, subterms
from tests.proofs.certificates.bridge import saved
from tests.strategies import randoms, seeded

RELEASED = Path(__file__).parents[1] / "format1/large-rank.json"


@pytest.fixture
def fields(tmp_path):
    """By the definitions alone, this rank would take some 2**47 steps."""
    return json.loads(write_certificate(check(Claim("nullity(7, 7) == 1")), tmp_path).read_text())


def functions(fields):
    tables = Tables(fields["functions"], fields["terms"])
    tables.read()
    return tables.functions


def test_a_certificate_says_which_functions_it_wants_eliminated(fields, tmp_path):
    asked = {fields["functions"][row["function"]]["name"]: row["computes"] for row in fields["linear"]}
    assert asked == {"rank": "rank", "solutions": "solutions"}
    assert replay(saved(fields, tmp_path / "same.json")).status == "accepted"


@pytest.mark.parametrize("says_so", [True, False])
def test_no_name_matters(fields, tmp_path, says_so):
    for number, row in enumerate(fields["functions"]):
        row["name"] = f"f{number}"
        row["parameters"] = [[name[::-1] + "_", sort] for name, sort in row["parameters"]]
    for row in fields["terms"]:
        if row[0] == "var":
            row[1] = row[1][::-1] + "_"
    if not says_so:
        del fields["linear"]
    assert replay(saved(fields, tmp_path / "renamed.json")).status == "accepted"


def test_a_function_that_is_not_what_the_certificate_says_is_a_fault(fields, tmp_path):
    next(row for row in fields["terms"] if row[0] == "gt")[0] = "ge"  # now every system is solvable
    report = replay(saved(fields, tmp_path / "changed.json"))
    assert (report.status, report.place) == ("rejected", "the linear algebra")
    assert "is not defined by the recursion for `rank`" in report.reason


def test_no_change_to_a_recursion_goes_unseen():
    """Each argument of each term is replaced in turn by an earlier variable or constant of its sort."""
    fields = json.loads(RELEASED.read_text())
    tables = Tables(fields["functions"], fields["terms"])
    tables.read()
    rank = next(number for number, function in enumerate(tables.functions) if function.name == "rank")
    assert linear._counts_independent(tables.functions[rank])
    used = set(subterms(*[part for f in called(tables.functions[rank].body) for part in (f.guard, f.body)]))
    terms, tried = tables._terms, 0
    for number, (term, row) in enumerate(zip(terms, fields["terms"], strict=True)):
        first = 2 if term.op == "call" or term.op in FOLDS else 1
        for place in range(first, len(row)) if term in used and term.args else []:
            old = row[place]
            others = [i for i in range(number) if i != old and not terms[i].args and terms[i].sort == terms[old].sort]
            for other in others[:1] + others[-1:]:
                row[place] = other
                with suppress(Rejected):
                    assert not linear._counts_independent(functions(fields)[rank]), (number, row)
                    tried += 1
            row[place] = old
    assert tried > 50


@seeded(30)
@given(randoms)
def test_elimination_gives_the_value_of_the_recursion(random):
    plain = {function.name: function for function in functions(json.loads(RELEASED.read_text()))}

    def by_recursion(name, *arguments):
        function = plain[name]
        return Program(function(*function.parameters), function.parameters, {}).run(*arguments)

    k, width, count = random.choice([2, 3, 4, 6, 12]), random.randint(0, 4), random.randint(0, 3)
    target, *vectors = (tuple(random.randint(-k, k) for _ in range(width)) for _ in range(count + 1))
    assert linear.solutions(target, tuple(vectors), k) == by_recursion("solutions", target, tuple(vectors), k)
    prime = random.choice([2, 3, 5])
    assert linear.rank((target, *vectors), prime) == by_recursion("rank", (target, *vectors), prime)
