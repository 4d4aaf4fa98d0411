"""What the methods here share: how a sum, a product or a sequence comes from its earlier values."""

from collections.abc import Callable
from dataclasses import replace

from algebra.recurrences.unfolding import rule_of
from algebra.terms import folds
from algebra.terms.logic import plus
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, ground, rewrite, substitute
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Hints
from proofs.methods.portfolio import prove


def lemma(context: Context, claim: Term, on: Term | None = None, counter: Term | None = None) -> Theorem | None:
    """A proof that owes nothing to the claim at hand. If given, `on` is a measure that falls with the counter."""
    hints = Hints(measure=(on,), smaller=({counter: plus(counter, -1)},)) if on and counter else Hints()
    return prove(replace(context, hints=hints, lemmas=()), claim, LEVELS[0])


def is_recurring(node: Term) -> bool:
    """A sum or a product whose terms do not depend on its limits, or a term of a sequence that calls only itself."""
    if node.op == "call":
        function = node.data
        return function.group == (function,) and [arg.sort for arg in node.args] == [INT] and node.sort.is_number
    if node.op not in ("sum", "prod") or node.args[1].op != "range":
        return False
    variable, _, condition, body = node.args
    return condition.free | body.free <= {variable}


def recurring_in(term: Term) -> list[Term]:
    return [node for node in ground(term) if node.free and is_recurring(node)]


def before(term: Term, n: Term) -> Term:
    return simplify(substitute(term, {n: plus(n, -1)}))


def change(fold: Term, n: Term) -> Term:
    """What a sum gains from n - 1 to n, or what a product is multiplied by."""
    dropped, added = (folds.over(fold, apply("range", before(end, n), end)) for end in fold.args[1].args)
    return simplify(apply("add", added, apply("neg", dropped)) if fold.op == "sum" else apply("div", added, dropped))


def by_rule(call: Term, earlier: Callable[[Term], Term] = lambda index: ZERO) -> Term:
    """The sequence's rule at this call, with `earlier(index)` for each of its earlier terms."""

    def step(node: Term) -> Term:
        return earlier(node.args[0]) if node.op == "call" and node.data is call.data else node

    return simplify(rewrite(call.data.at(rule_of(call.data), call.args), step))
