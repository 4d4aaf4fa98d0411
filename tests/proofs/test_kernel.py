"""The kernel refuses every step whose premises are not the right ones, and nothing else can make a verdict."""

import ast
import copy
import dataclasses
import pickle
from pathlib import Path

import pytest

from algebra.engines.answer import Answer
from algebra.engines.smt import Z3
from algebra.errors import TooHard
from algebra.games.lightsout.rules import nullity
from algebra.games.mastermind.rules import class_size
from algebra.language.linking import Linker, visible
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.oracles import SCORING
from algebra.rules.solving import Searched
from algebra.rules.valuations import USUAL
from algebra.terms.definedness import defined
from algebra.terms.domains import NAT, Domain
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.logic import implies, negate
from algebra.terms.sorts import INT
from algebra.terms.tree import FALSE, TRUE, ZERO, undefined, var
from proofs import Claim, Definition, Formula, Result, check, kernel
from proofs.statement import Statement
from tests.counted import check_briefly

ROOT = Path(__file__).parents[2]
n = var("n")


def term(text, **names):
    return parse(text, Scope({"n": n, **names}))


def closed(goal):
    theorem = kernel.close(goal, [], Z3(), Deadline(30))
    assert isinstance(theorem, kernel.Theorem)
    return theorem


def recursive(body, guard="n >= 0", **options):
    function = Function("f", [n], INT, term(guard), **options)
    return function.define(term(body, f=function))


@pytest.fixture(scope="module")
def proved():
    result = check(Claim("n + 1 > n", forall={"n": "nat"}))
    assert result.verdict == "proved"
    return result


def test_no_other_file_seals_evidence():
    for path in [*ROOT.glob("proofs/**/*.py"), *ROOT.glob("algebra/**/*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        names = {getattr(node, key, None) for node in nodes for key in ("id", "attr", "name")}
        assert path.parent == ROOT / "proofs/kernel" or "seal" not in names, path
        assert (path == ROOT / "proofs/kernel/evidence.py") == ("__new__" in names), path


def test_a_theorem_prints_as_what_it_says():
    assert repr(closed(term("n + 1 > n"))) == "|- n + 1 > n"


@pytest.mark.parametrize("kind", [kernel.Theorem, kernel.Proof, kernel.Refutation])
def test_evidence_cannot_be_constructed_or_extended(kind):
    with pytest.raises(TypeError, match="only the kernel"):
        kind()
    with pytest.raises(TypeError, match="cannot be extended"):
        type("Forged", (kind,), {})


def test_evidence_cannot_be_changed(proved):
    theorem = proved.evidence.theorem
    with pytest.raises(dataclasses.FrozenInstanceError):
        theorem.term = FALSE
    for forge in (lambda: dataclasses.replace(theorem, term=FALSE), lambda: copy.copy(theorem)):
        with pytest.raises(TypeError):
            forge()


def test_a_verdict_needs_the_evidence_for_that_statement(proved):
    refuted = check(Claim("n > 0", forall={"n": "nat"}))
    forgeries = [
        lambda: Result(id="x", statement="1 == 2", verdict="proved"),
        lambda: Result(id="x", statement="1 == 1", verdict="refuted"),
        lambda: dataclasses.replace(proved, statement="1 == 2"),
        lambda: dataclasses.replace(refuted, verdict="proved"),
        lambda: dataclasses.replace(refuted, rests_on=()),
    ]
    for forge in forgeries:
        with pytest.raises(TypeError, match="only the kernel's evidence"):
            forge()


def test_a_result_can_go_to_another_process(proved):
    assert pickle.loads(pickle.dumps(proved)) == proved


def test_close_believes_only_its_own_engines():
    class Agreeable(Z3):
        def decide(self, goal, deadline):
            return Answer("valid")

    with pytest.raises(kernel.Refused):
        kernel.close(FALSE, [], Agreeable(), Deadline())
    assert kernel.close(term("n > 0"), [], Z3(), Deadline(30)).status == "falsifiable"


def test_induction_grants_only_lower_non_negative_measures():
    goal = term("n != n")
    for smaller in ("n", "n + 1", "n - 1"):
        step = implies(kernel.hypothesis(goal, [n], [{n: term(smaller)}]), goal)
        assert kernel.close(step, [], Z3(), Deadline(30)).status == "falsifiable"
    with pytest.raises(kernel.Refused):
        kernel.induct(goal, [n], [{n: term("n - 1")}], closed(TRUE))


@pytest.mark.parametrize(
    "body", ["1 + f(n)", "1 + f(n + 1)", "sum(1 + f(k) for k in range(n + 1))", "sum(1 + f(n - 1) for n in range(9))"]
)
def test_a_definition_that_may_not_end_has_no_equation(body):
    measures = {recursive(body): (n,)}
    assert kernel.close(kernel.termination(measures), [], Z3(), Deadline(30)).status == "falsifiable"
    with pytest.raises(kernel.Refused):
        kernel.define(measures, closed(TRUE))


def test_the_guard_of_an_abbreviation_cannot_end_a_recursion():
    f, g = Function("f", [n], INT), Function("g", [n], INT, FALSE, transparent=True)
    g.define(term("f(n) + 1", f=f))
    measures = {f.define(g(n)): (n,)}
    with pytest.raises(kernel.Refused, match="has a guard"):
        kernel.define(measures, closed(kernel.termination(measures)))


def test_an_abbreviation_cannot_hide_a_loop():
    again = Formula("again(n)", "f(n - 1)")
    f = Definition("f", {"n": "nat"}, "0 if n < 10**9 else 1 + again(n + 1)", using=[again])
    result = check_briefly(Claim("f(n) == 0", forall={"n": "nat"}, using=[f]))
    assert result.verdict == "checked" and result.reason.startswith("the recursion of f is not shown to end")


def test_a_partial_function_is_not_total():
    function = recursive("1 if n == 0 else f(n - 1) // (n - 5)")
    assert kernel.close(kernel.safety([function]), [], Z3(), Deadline(30)).status == "falsifiable"


def test_evaluation_needs_a_finite_domain_and_every_point():
    with pytest.raises(kernel.Refused, match="infinite"):
        kernel.evaluate(term("n >= 0"), {n: NAT}, Evaluator())
    with pytest.raises(kernel.Fails) as failure:
        kernel.evaluate(term("1/(n - 9) < 2"), {n: Domain(INT, 0, 9)}, Evaluator())
    assert failure.value.point == {n: 9}


def test_no_theorem_rests_on_a_users_program():
    program = Searched(lambda position: [], USUAL.finest)
    function = Function("f", [n], INT, solver=program).define(undefined(INT, "no rules"))
    for condition in (term("f(1) == 0", f=function), negate(defined(function(ZERO)))):
        with pytest.raises(TooHard):
            kernel.evaluate(condition, {}, Evaluator())
    with pytest.raises(kernel.Refused, match="only a program"):
        kernel.define({function: ()}, closed(TRUE))
    refutation = kernel.refute(Statement(term("f(1) == 7", f=function)), {}, Evaluator())
    assert "the game's own Python function" in refutation.rests_on


def test_a_solver_outside_the_register_gives_no_theorem_and_no_refutation():
    class Compiled:  # the name of a class that is registered
        def compute(self, arguments, deadline):
            return 41

        def stands_for(self, function):
            return True

    f = recursive("0 if n == 0 else f(n - 1) + 1", solver=Compiled())
    with pytest.raises(kernel.Fails):
        kernel.evaluate(term("f(3) == 41", f=f), {}, Evaluator())
    with pytest.raises(kernel.Refused, match="holds at this point"):
        kernel.refute(Statement(term("f(3) == 3", f=f)), {}, Evaluator())


def test_a_remembered_value_keeps_its_oracle():
    evaluator, condition = Evaluator(), term("nullity(4, 4) == 4", nullity=Linker(visible([])).meaning(nullity))
    assert evaluator.value(condition)
    assert "the gcd formula for the nullity" in kernel.evaluate(condition, {}, evaluator).rests_on
    assert kernel.evaluate(term("1 < 2"), {}, evaluator).rests_on == {kernel.EVALUATOR}


def test_the_check_of_an_example_counts_in_what_a_proof_rests_on():
    some = "class_size([], 2, 3, [1, 1], [n, 0]) > 0"
    result = check(Claim("n + 1 > n", forall={"n": "nat"}, assume=some, using=[class_size]))
    assert SCORING not in result.evidence.theorem.rests_on
    assert SCORING in result.rests_on


def test_a_method_cannot_write_to_what_the_kernel_believes():
    f, evaluator = recursive("0 if n == 0 else f(n - 1) + 1"), Evaluator()
    assert evaluator.value(f(ZERO)) == 0
    for name in ("guard", "transparent", "solver", "parameters", "about", "_body", "group", "new"):
        with pytest.raises(AttributeError, match="cannot be changed"):
            setattr(f, name, None)
    for mapping in (evaluator.remembered(f), evaluator.oracles):
        with pytest.raises(TypeError):
            mapping[(0,)] = 41
    with pytest.raises(AttributeError):
        evaluator.value = lambda term, point: True


def test_no_other_file_reaches_the_private_state_of_an_evaluator_or_a_function():
    homes = {"_memory": "evaluate.py", "_oracles": "evaluate.py", "_notes": "functions.py", "_body": "functions.py"}
    for path in [*ROOT.glob("proofs/**/*.py"), *ROOT.glob("algebra/**/*.py")]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute) and node.attr in homes and ast.unparse(node.value) != "self":
                assert path == ROOT / "algebra/terms" / homes[node.attr]


def test_evidence_for_a_statement_that_only_prints_alike_is_refused():
    true, false = (Claim("f(1) == 1", using=[Formula("f(n)", body)]) for body in ("n", "n + 1"))
    proved, refuted = check(true), check(false)
    assert proved.statement == refuted.statement
    with pytest.raises(TypeError, match="only the kernel's evidence"):
        dataclasses.replace(refuted, verdict="proved", _evidence=proved.evidence)


def test_a_proof_must_be_of_the_whole_well_posed_statement():
    f = recursive("0 if n == 0 else f(n - 1)", guard="True")
    fine = Statement(term("n + 1 > n"), {n: NAT})
    assert kernel.prove(fine, closed(fine.obligation), [], {n: 0}, Evaluator()).statement is fine
    flawed = {
        "not the one": (Statement(term("n > 0"), {n: NAT}), fine.obligation, {n: 1}),
        "misses the assumptions": (Statement(FALSE, {n: NAT}, term("n < 0")), None, {n: 0}),
        "outside the domains": (Statement(FALSE, {n: NAT}, term("n < 0")), None, {n: -1}),
        "vacuous": (Statement(FALSE, {n: NAT}, term("n < 0")), None, None),
        "may not end": (Statement(term("f(n) == f(n)", f=f), {n: NAT}), None, {n: 0}),
    }
    for words, (statement, goal, example) in flawed.items():
        with pytest.raises(kernel.Refused, match=words):
            kernel.prove(statement, closed(goal or statement.obligation), [], example, Evaluator())


def test_a_counterexample_is_replayed():
    statement = Statement(term("n > 0"), {n: NAT})
    assert kernel.refute(statement, {n: 0}, Evaluator()).cause == "false"
    for point in ({n: 1}, {n: -1}, {n: 0.0}, {ZERO: 0}):
        with pytest.raises(kernel.Refused):
            kernel.refute(statement, point, Evaluator())
