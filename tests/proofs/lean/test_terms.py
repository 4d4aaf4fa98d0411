"""The translation of random terms, evaluated by Lean, against the exact evaluator."""

import subprocess
from contextlib import suppress
from random import Random

from algebra.errors import TooHard
from algebra.limits import Deadline, deep_stack
from algebra.terms.definedness import defined
from algebra.terms.domains import literal
from algebra.terms.evaluate import Evaluator
from algebra.terms.logic import conj, equal, negate
from algebra.terms.signatures import OPERATORS
from algebra.terms.tree import FOLDS, subterms, variables
from proofs.lean import prelude
from proofs.lean.exporting import OPTIONS
from proofs.lean.stating import functions
from proofs.lean.stating.names import Declined, Names
from proofs.lean.stating.terms import Translator
from proofs.methods.context import Context
from proofs.methods.definitions import admit
from tests.proofs.lean.leaning import PATIENT, needs_lean
from tests.strategies import SCALE, SCOPE, UNDEFINED, VARIABLES, case, outcome

pytestmark = needs_lean

IRRATIONAL = {"sqrt", "sin", "cos", "atan2", "pi"}
NEVER_WRITTEN = {"choice", "places"}


def fact(term, point):
    """That the term has the evaluator's value here, or that it has none."""
    value = outcome(term, point)
    if value is UNDEFINED:
        return negate(defined(term))
    return conj(defined(term), equal(term, literal(value, term.sort)))


def guard(translator, condition, point):
    """A command that fails unless Lean finds the condition true at the point."""
    bound = variables(condition)
    values = [translator.value(literal(point[v], v.sort), v.sort).text for v in bound]
    test = f"decide ({translator.proposition(condition)})"
    return f"#guard (fun{translator.binders(bound)} => {test}) ({') ('.join(values)})" if bound else f"#guard {test}"


def run(tmp_path, translator, conditions, guards):
    groups = functions.groups_in(conditions, translator)
    text = "\n\n".join([*[functions.definitions(group, translator) for group in groups], *guards])
    needed = [paragraph.text for paragraph in prelude.needed_by(text)]
    (tmp_path / "Terms.lean").write_text("\n\n".join([OPTIONS, *needed, text]), encoding="utf-8")
    return subprocess.run(["lean", "Terms.lean"], cwd=tmp_path, capture_output=True, text=True, timeout=PATIENT)


def test_lean_gives_each_term_the_evaluators_value(tmp_path):
    random, translator, conditions, guards = Random(0), Translator(Names()), [], []
    sorts = list(dict.fromkeys(variable.sort for variable in VARIABLES.values()))
    with deep_stack():
        admit(Context(Deadline(PATIENT), Evaluator()), SCOPE.names["steps"](VARIABLES["n"]))
        while len(guards) < 300 * SCALE:
            drawn = case(random, random.choice(sorts), random.choice([1, 2, 2, 3]))
            with suppress(Declined, TooHard, TypeError):  # the last for an irrational value
                condition = functions.with_guards(fact(drawn.term, drawn.point))
                if all(node.op != "everything" for node in subterms(condition)):
                    guards.append(guard(translator, condition, drawn.point))
                    conditions.append(condition)
    assert {node.op for node in subterms(*conditions)} >= (OPERATORS | FOLDS) - IRRATIONAL - NEVER_WRITTEN
    done = run(tmp_path, translator, conditions, guards)
    assert done.returncode == 0, done.stdout[:3000]


def test_lean_notices_a_wrong_value(tmp_path):
    n, translator = VARIABLES["n"], Translator(Names())
    condition = equal(n, literal(3, n.sort))
    assert run(tmp_path, translator, [condition], [guard(translator, condition, {n: 4})]).returncode == 1
