import pytest

from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import INT, list_of
from algebra.terms.tree import var
from proofs.methods.context import Context
from proofs.methods.lists.folding import leading_item, never_negative

SCOPE = Scope().binding([var("xs", list_of(INT)), var("d")])


@pytest.fixture
def context():
    return Context(Deadline(), Evaluator())


@pytest.mark.parametrize(("part", "at_i"), [("h", "xs[i]"), ("h % 4", "xs[i] % 4")])
def test_some_item_has_the_leading_digit(context, part, at_i):
    whole = f"xor({part} for h in xs)"
    index, facts = leading_item(context, parse(whole, SCOPE), var("d"))
    scope = SCOPE.naming({"i": index})
    conclusion = f"0 <= i < len(xs) and ({at_i}) ^ d < {at_i}"
    assert context.glue(parse(f"implies(d >= 0 and {whole} ^ d < {whole}, {conclusion})", scope), facts)
    assert not context.glue(parse(f"implies(d >= 0, {conclusion})", scope), facts)


@pytest.mark.parametrize("op", ["sum", "xor"])
def test_parts_that_are_not_negative_make_no_negative_whole(context, op):
    theorem = never_negative(context, parse(f"{op}(h - d for h in xs)", SCOPE))
    assert theorem.term is parse(f"implies(all(h - d >= 0 for h in xs), {op}(h - d for h in xs) >= 0)", SCOPE)
