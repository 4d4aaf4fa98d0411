"""Each way of reading or rewriting a term, against the exact evaluator, on random terms at random points."""

from contextlib import contextmanager
from random import Random

from hypothesis import assume, given, reject

from algebra.errors import TooHard
from algebra.language.parser import parse
from algebra.terms.definedness import defined, sure
from algebra.terms.domains import has_sort
from algebra.terms.signatures import OPERATORS
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT, fits
from algebra.terms.text import text
from algebra.terms.tree import FOLDS, substitute, subterms, var
from tests.algebra.terms.references import total_value
from tests.brute.meaning import python_value
from tests.brute.surds import Beyond
from tests.strategies import (
    REALS,
    SCOPE,
    UNDEFINED,
    VARIABLES,
    case,
    cases,
    expression,
    outcome,
    randoms,
    seeded,
    value,
)


@contextmanager
def within_budget():
    try:
        yield
    except (TooHard, Beyond):
        reject()


def test_the_random_terms_use_every_operator_and_fold():
    random = Random(0)
    terms = [case(random, BOOL, 4).term for _ in range(250)]
    assert {node.op for node in subterms(*terms)} >= (OPERATORS | FOLDS) - {
        "choice",
        "places",
    }  # no user can write these


@seeded(300)
@given(cases())
def test_a_text_means_what_it_does_in_python(case):
    with within_budget():
        found = outcome(case.term, case.point)
        assert found == python_value(case.text, case.values)
        assert found is UNDEFINED or has_sort(found, case.term.sort)


@seeded(150)
@given(cases())
def test_a_printed_term_reads_back_with_the_same_meaning(case):
    with within_budget():
        term = case.term
        assert outcome(parse(text(term), SCOPE, term.sort), case.point) == outcome(term, case.point)


@seeded(250)
@given(cases())
def test_the_normal_form_keeps_the_value(case):
    with within_budget():
        term = case.term
        expected, simple = outcome(term, case.point), simplify(term)
        assert fits(simple.sort, term.sort)
        if expected is not UNDEFINED:
            assert total_value(simple, case.point, 7) == total_value(simple, case.point, 0) == expected


@seeded(150)
@given(cases())
def test_a_printed_normal_form_keeps_its_value(case):
    with within_budget():
        simple = simplify(case.term)
        assume(all(node.sort != REALS for node in subterms(simple)))  # `[1]` may be a list of reals, and not say so
        if (expected := outcome(simple, case.point)) is not UNDEFINED:
            assert outcome(parse(text(simple), SCOPE, simple.sort), case.point) == expected


@seeded(200)
@given(cases())
def test_defined_holds_just_where_the_evaluator_finds_a_value(case):
    with within_budget():
        expected, condition = outcome(case.term, case.point) is not UNDEFINED, defined(case.term)
        assert outcome(condition, case.point) == expected
        assert total_value(condition, case.point, 7) == total_value(simplify(condition), case.point, 0) == expected


@seeded(200)
@given(cases(BOOL))
def test_sure_holds_just_where_the_evaluator_finds_true(case):
    with within_budget():
        expected, condition = outcome(case.term, case.point) is True, sure(case.term)
        assert total_value(condition, case.point, 7) == total_value(simplify(condition), case.point, 0) == expected


@seeded(150)
@given(cases(), randoms)
def test_substituting_a_term_is_evaluating_at_its_value(case, random):
    bound = {name: var(name) for name in ("k", "j", "k_", "n_")}  # the names that folds use
    scope, point = SCOPE.naming(bound), case.point | {variable: value(random, INT) for variable in bound.values()}
    values = {VARIABLES[name]: parse(expression(random, INT, 1, tuple(bound)), scope) for name in ("n", "m", "x")}
    with within_budget():
        moved = {variable: outcome(term, point) for variable, term in values.items()}
        if UNDEFINED not in moved.values():
            assert outcome(substitute(case.term, values), point) == outcome(case.term, point | moved)


@seeded(150)
@given(cases(BOOL, deepest=2), randoms)
def test_what_a_scope_finds_never_negative_is_not(case, random):
    with within_budget():
        if outcome(case.term, case.point) is True:
            scope = SCOPE.assuming(case.term)
            for term in [*subterms(case.term), parse(expression(random, INT, 2), SCOPE)]:
                if term.free <= case.point.keys() and scope.never_negative(term):
                    assert (found := outcome(term, case.point)) is UNDEFINED or found >= 0
