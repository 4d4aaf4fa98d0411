"""Certificates written by hand, each of which leaves out one thing that a rule must demand."""

import ast

import pytest

from proofs import replay
from tests.proofs.certificates.bridge import saved

N = ("var", "n", "int")
TRUE, FALSE, ZERO, ONE = (("const", text) for text in ("true", "false", "0", "1"))


def f(argument):
    return ("call", 0, argument)


def function(name, body, parameter=N, **fields):
    row = {"name": name, "parameters": [[*parameter[1:]]], "sort": "int", "abbreviation": False, "guard": TRUE}
    return row | {"body": body, **fields}


def forged(path, holds, steps, *, functions=(), refuted=False, **claim):
    """Terms are nested tuples here. The example, or the counterexample, is 0 for each variable."""
    terms = []

    def numbered(thing):
        if isinstance(thing, tuple):
            terms.append([numbered(part) for part in thing])
            return len(terms) - 1
        if isinstance(thing, dict):
            return {name: numbered(part) for name, part in thing.items()}
        return [numbered(part) for part in thing] if isinstance(thing, list) else thing

    claim = {"forall": [], "assume": TRUE, "exists": [], "holds": holds, "conditions": []} | claim
    fields = {"format": 1, "id": "", "verdict": "refuted" if refuted else "proved", "claim": claim}
    fields["counterexample" if refuted else "example"] = [ZERO] * len(claim["forall"])
    fields = numbered(fields | {"functions": [*functions], "steps": steps})
    return replay(saved(fields | {"terms": terms}, path / "forged.json"))


def verdict(path, holds, steps, *, body=None, parameter=N, **fields):
    report = forged(path, holds, steps, **({"functions": [function("f", body, parameter)]} if body else {}), **fields)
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


def test_a_recursion_cannot_hide_behind_the_guard_of_an_abbreviation(tmp_path):
    """Evaluation never gets past g's guard, but the equation would be f(n) == f(n) + 1."""
    g = function("g", ("add", f(N), ONE), abbreviation=True, guard=FALSE)
    steps = [close(TRUE), define(0, N), close(FALSE, 1)]
    assert "has a guard" in verdict(tmp_path, FALSE, steps, functions=[function("f", ("call", 1, N)), g])


def test_a_claim_cannot_call_a_companion(tmp_path):
    """A companion says that no undefined step is reached, which is true of f although it never ends."""
    functions = [function("f", ("call", 1, N)), function("loop", ("call", 1, N)), {"defined": 0}]
    step = {"rule": "evaluate", "from": [], "condition": (claim := ("call", 2, ZERO)), "domains": [], "bare": False}
    assert verdict(tmp_path, claim, [step], functions=functions) == "it calls a companion"


def test_a_power_that_lacks_a_value_is_not_shown_as_one_that_has(tmp_path):
    claim = ("eq", ("ipow", ("const", "2"), N), ("const", "1/2"))
    assert "ipow(2, n)" in forged(tmp_path, claim, [], refuted=True, exists=[[N, "-1..-1"]]).statement


def test_a_negative_index_is_not_shown_as_one_that_counts_from_the_end(tmp_path):
    claim = ("eq", ("index", ("cons", ONE, ("empty", "list[int]")), ("neg", ONE)), ONE)
    assert forged(tmp_path, claim, [], refuted=True).statement == "index([1], -1) == 1"


def test_a_claim_without_variables_says_when_it_is_undefined(tmp_path):
    claim = ("eq", ("div", ONE, ZERO), ("div", ONE, ZERO))
    assert "1 / 0 == 1 / 0\n  it is undefined\n" in str(forged(tmp_path, claim, [], refuted=True))


def test_a_condition_shows_the_sorts_of_its_variables(tmp_path):
    condition = ("ne", ("add", N, N), ONE)
    report = forged(tmp_path, TRUE, [close(TRUE), close(condition)], conditions=[condition])
    assert report.conditions == ["for all n in int: n + n != 1"]


@pytest.mark.parametrize("name", ["n\u3164", "\u0578", "\u05d0", "\u03c0"])
def test_a_name_cannot_be_unseen_or_pass_for_another(tmp_path, name):
    other = ("var", name, "int")
    assert forged(tmp_path, ("eq", other, ZERO), [], forall=[[N, "nat"], [other, "0..0"]]).statement.isascii()


def test_a_domain_of_long_numbers_can_be_exhausted(tmp_path):
    domains, claim = [[N, "..".join(["9" * 5000] * 2)]], ("gt", N, ZERO)
    step = {"rule": "evaluate", "from": [], "condition": claim, "domains": domains, "bare": False}
    assert verdict(tmp_path, TRUE, [step, close(TRUE)]) == "accepted"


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
    from proofs.certificates.replay import evaluate, replay_here

    sources = []
    monkeypatch.setitem(globals(), "replay", lambda path: replay_here(path.read_bytes()))
    monkeypatch.setattr(evaluate, "exec", lambda source, scope: (sources.append(source), exec(source, scope)), False)
    variable = ("var", "marked", "int")
    step = {"rule": "evaluate", "from": [], "condition": ("le", f(variable), ONE), "domains": [[variable, "0..1"]]}
    assert (
        verdict(tmp_path, TRUE, [step | {"bare": False}, close(TRUE)], body=variable, parameter=variable) == "accepted"
    )
    nodes = [node for source in sources for node in ast.walk(ast.parse(source))]
    assert nodes and "marked" not in "".join(sources)
    assert not any(isinstance(node, ast.Constant) and isinstance(node.value, str) for node in nodes)
