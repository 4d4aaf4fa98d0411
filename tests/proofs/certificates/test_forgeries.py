"""Certificates written by hand, each of which leaves out one thing that a rule must demand."""

import ast

import pytest

from proofs import replay
from tests.proofs.certificates.bridge import saved

N = ("var", "n", "int")
TRUE, FALSE, ZERO, ONE = (("const", text) for text in ("true", "false", "0", "1"))


def f(argument):
    return ("call", 0, argument)


def verdict(path, holds, steps, *, forall=(), assume=TRUE, conditions=(), body=None, parameter=N, example=None):
    """Terms are nested tuples here."""
    terms = []

    def numbered(thing):
        if isinstance(thing, tuple):
            terms.append([numbered(part) for part in thing])
            return len(terms) - 1
        if isinstance(thing, dict):
            return {name: numbered(part) for name, part in thing.items()}
        return [numbered(part) for part in thing] if isinstance(thing, list) else thing

    function = {"name": "f", "parameters": [[*parameter[1:]]], "sort": "int", "abbreviation": False, "guard": TRUE}
    claim = {"forall": [*forall], "assume": assume, "exists": [], "holds": holds, "conditions": [*conditions]}
    fields = {"format": 1, "id": "", "verdict": "proved", "claim": claim, "example": example or [ZERO] * len(forall)}
    fields = numbered(fields | {"functions": [function | {"body": body}] * bool(body), "steps": steps})
    report = replay(saved(fields | {"terms": terms}, path / "forged.json"))
    return report.reason or report.status


def close(goal, *premises):
    return {"rule": "close", "from": [*premises], "goal": goal, "by": "z3"}


def define(premise, *measure):
    return {"rule": "define", "from": [premise], "function": 0, "measures": [[0, [*measure]]]}


def test_an_honest_one_is_accepted(tmp_path):
    claim = ("lt", N, ("add", N, ONE))
    assert verdict(tmp_path, claim, [close(claim)], forall=[[N, "int"]]) == "accepted"


def test_a_step_about_something_else_is_no_proof(tmp_path):
    assert verdict(tmp_path, FALSE, [close(TRUE)]) == "no premise shows the claim"


def test_a_step_cannot_be_its_own_premise(tmp_path):
    assert "does not come before" in verdict(tmp_path, FALSE, [close(FALSE, 0)])
    assert "does not come before" in verdict(tmp_path, FALSE, [close(TRUE), close(FALSE, -1)])


def test_a_claim_must_be_defined(tmp_path):
    claim = ("eq", ("mul", ZERO, ("div", ONE, N)), ZERO)
    assert verdict(tmp_path, claim, [close(claim)], forall=[[N, "int"]]) == "no premise shows the claim"


def test_the_assumptions_must_be_possible(tmp_path):
    assert "assumptions" in verdict(tmp_path, FALSE, [close(TRUE)], assume=FALSE)
    assert "outside" in verdict(
        tmp_path, FALSE, [close(("not", ("and", ("le", ONE, N), ("le", N, ZERO))))], forall=[[N, "1..0"]]
    )


def test_the_conditions_must_be_shown(tmp_path):
    assert "a condition" in verdict(tmp_path, TRUE, [close(TRUE)], conditions=[("lt", N, ONE)])


def test_a_function_must_end(tmp_path):
    loop = ("add", f(N), ONE)
    assert "may not end" in verdict(tmp_path, ("eq", f(ZERO), f(ZERO)), [close(TRUE)], body=loop)
    assert "lowers the measure" in verdict(tmp_path, FALSE, [close(TRUE), define(0, N), close(FALSE, 1)], body=loop)
    assert "lowers the measure" in verdict(tmp_path, FALSE, [close(TRUE), define(0), close(FALSE, 1)], body=loop)


def test_a_fold_cannot_capture_the_variable_of_a_measure(tmp_path):
    """f(k') = 1 + sum(f(0) for k in [1]). If k is renamed to k', the measure seems to fall from 1 to 0."""
    k, primed = ("var", "k", "int"), ("var", "k'", "int")
    loop = ("add", ONE, ("sum", k, ("cons", ONE, ("empty", "list[int]")), TRUE, f(ZERO)))
    steps = [close(TRUE), define(0, primed)]
    assert "lowers the measure" in verdict(tmp_path, FALSE, steps, body=loop, parameter=primed)


def test_an_induction_cannot_descend_for_ever(tmp_path):
    goal, below = ("lt", N, N), [[[N, ("add", N, ("const", "-1"))]]]
    steps = [close(TRUE), {"rule": "induct", "from": [0], "goal": goal, "measure": [N], "smaller": below}]
    assert "step of this induction" in verdict(tmp_path, FALSE, steps)


def test_a_real_cannot_be_put_for_an_integer(tmp_path):
    steps = [close(("ne", ("add", N, N), ONE)), {"rule": "instantiate", "from": [0], "values": [[N, ("const", "1/2")]]}]
    assert "mixes sorts" in verdict(tmp_path, FALSE, [*steps, close(FALSE, 1)])


@pytest.mark.parametrize("domain", ["nat", "real", "list[0..1]"])
def test_an_infinite_domain_is_not_exhausted(tmp_path, domain):
    variable = ("var", "n", {"nat": "int", "real": "real"}.get(domain, "list[int]"))
    step = {"rule": "evaluate", "from": [], "condition": TRUE, "domains": [[variable, domain]], "bare": False}
    assert verdict(tmp_path, TRUE, [step]) == "a domain is infinite"


def test_no_text_of_a_certificate_reaches_the_compiled_source(tmp_path, monkeypatch):
    from proofs.certificates.replay import evaluate

    sources = []
    monkeypatch.setattr(evaluate, "exec", lambda source, scope: (sources.append(source), exec(source, scope)), False)
    variable = ("var", "marked", "int")
    step = {"rule": "evaluate", "from": [], "condition": ("le", f(variable), ONE), "domains": [[variable, "0..1"]]}
    assert (
        verdict(tmp_path, TRUE, [step | {"bare": False}, close(TRUE)], body=variable, parameter=variable) == "accepted"
    )
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    assert nodes and "marked" not in "".join(sources)
    assert not any(isinstance(node, ast.Constant) and isinstance(node.value, str) for node in nodes)
