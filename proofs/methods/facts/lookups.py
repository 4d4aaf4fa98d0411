"""Lists that are written out and indexed, as in `[0, 1, 1][n % 3]`. Each is a formula by cases."""

from algebra.terms.logic import disj, equal
from algebra.terms.tree import FALSE, TRUE, Term, apply, const, rewrite
from algebra.terms.written import items_of

_MOST_ITEMS = 150


def looked_up(node: Term) -> list[Term]:
    """The items that this node chooses from. Empty for any other kind of node."""
    if node.op != "index":
        return []
    items, rest = items_of(node.args[0])
    return items if rest.op == "empty" and len(items) <= _MOST_ITEMS else []


def by_cases(term: Term) -> Term:
    """With `if` and `else` for each lookup, which engines can read under a quantifier too. Nothing here is trusted."""

    def step(node: Term) -> Term:
        tests: dict[Term, list[Term]] = {}
        for place, item in enumerate(looked_up(node)):
            tests.setdefault(item, []).append(equal(node.args[1], const(place)))
        if not tests:
            return node
        chosen = max(tests, key=lambda item: len(tests[item]))
        del tests[chosen]
        for item, places in reversed(tests.items()):
            either = disj(*places)
            chosen = either if (item, chosen) == (TRUE, FALSE) else apply("ite", either, item, chosen)
        return chosen

    return rewrite(term, step)
