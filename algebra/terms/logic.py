"""Short ways to build conditions. They drop `True` and `False`, so they keep truth but not undefinedness."""

from collections.abc import Iterable, Sequence

from algebra.terms.tree import FALSE, TRUE, ZERO, Term, apply, const, everything, fold, substitute


def _connect(op: str, neutral: Term, absorbing: Term, terms: Iterable[Term]) -> Term:
    parts = dict.fromkeys(part for term in terms for part in (term.args if term.op == op else [term]))
    parts.pop(neutral, None)
    if absorbing in parts:
        return absorbing
    return apply(op, *parts) if len(parts) > 1 else next(iter(parts), neutral)


def conj(*terms: Term) -> Term:
    return _connect("and", TRUE, FALSE, terms)


def disj(*terms: Term) -> Term:
    return _connect("or", FALSE, TRUE, terms)


def negate(term: Term) -> Term:
    if term.op == "const":
        return const(not term.data)
    return term.args[0] if term.op == "not" else apply("not", term)


def implies(premise: Term, conclusion: Term) -> Term:
    if premise is FALSE or conclusion is TRUE or premise is conclusion:
        return TRUE
    return conclusion if premise is TRUE else apply("implies", premise, conclusion)


def equal(left: Term, right: Term) -> Term:
    return apply("eq", left, right)


def plus(term: Term, offset: int) -> Term:
    return apply("add", term, const(offset)) if offset else term


def total(terms: Sequence[Term]) -> Term:
    return apply("add", *terms) if len(terms) > 1 else next(iter(terms), ZERO)


def nim_sum(terms: Sequence[Term]) -> Term:
    """The XOR of the terms, bracketed to the right."""
    if len(terms) > 1:
        return apply("xor", terms[0], nim_sum(terms[1:]))
    return next(iter(terms), ZERO)


def conjuncts(term: Term) -> list[Term]:
    if term.op == "and":
        return [part for arg in term.args for part in conjuncts(arg)]
    return [] if term is TRUE else [term]


def operands(term: Term) -> list[Term]:
    """Of a chain of one operator, such as `min(min(a, b), c)`."""
    return [each for arg in term.args for each in (operands(arg) if arg.op == term.op else [arg])]


def premise_and_conclusion(term: Term) -> tuple[Term, Term]:
    """Of an implication, or of several in a row. Any other condition has the premise True."""
    premise = TRUE
    while term.op == "implies":
        premise, term = conj(premise, term.args[0]), term.args[1]
    return premise, term


def quantify(op: str, variables: Sequence[Term], body: Term) -> Term:
    """`all` or `any` over every value of each variable's sort."""
    for variable in reversed(variables):
        body = fold(op, variable, everything(variable.sort), TRUE, body)
    return body


def within(element: Term, source: Term) -> Term:
    """That the element is one of those which a fold over this source visits."""
    if source.op == "range":
        return conj(apply("le", source.args[0], element), apply("lt", element, source.args[1]))
    return TRUE if source.op == "everything" else apply("member", element, source)


def at(node: Term, element: Term) -> tuple[Term, Term]:
    """A fold's condition and body, at one element."""
    variable, _, condition, body = node.args
    return substitute(condition, {variable: element}), substitute(body, {variable: element})


def falls(after: Sequence[Term], before: Sequence[Term]) -> Term:
    """That a tuple of integers falls, lexicographically, at a place where it stays non-negative.

    Among tuples of one length this order has no endless descent, which is all that recursion and induction need.
    """
    result = FALSE
    for new, old in reversed(list(zip(after, before, strict=True))):
        result = disj(conj(apply("le", ZERO, new), apply("lt", new, old)), conj(equal(new, old), result))
    return result
