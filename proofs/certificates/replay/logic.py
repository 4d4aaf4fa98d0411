"""Ways to build conditions, and to take folds apart."""

from collections.abc import Iterable, Sequence

from .terms import FALSE, TRUE, ZERO, Term, const, leaf, make, substitute


def _connect(op: str, idle: Term, decisive: Term, terms: Iterable[Term]) -> Term:
    parts = [p for p in dict.fromkeys(p for t in terms for p in (t.args if t.op == op else [t])) if p is not idle]
    return decisive if decisive in parts else idle if not parts else parts[0] if len(parts) == 1 else make(op, *parts)


def both(*terms: Term) -> Term:
    return _connect("and", TRUE, FALSE, terms)


def either(*terms: Term) -> Term:
    return _connect("or", FALSE, TRUE, terms)


def deny(term: Term) -> Term:
    return const(not term.data) if term.op == "const" else term.args[0] if term.op == "not" else make("not", term)


def implies(given: Term, then: Term) -> Term:
    if given is FALSE or then is TRUE or given is then:
        return TRUE
    return then if given is TRUE else make("implies", given, then)


def plus(term: Term, offset: int) -> Term:
    return make("add", term, const(offset)) if offset else term


def total(terms: Sequence[Term]) -> Term:
    return make("add", *terms) if len(terms) > 1 else terms[0] if terms else ZERO


def nim_sum(terms: Sequence[Term]) -> Term:
    return make("xor", terms[0], nim_sum(terms[1:])) if len(terms) > 1 else terms[0] if terms else ZERO


def within(item: Term, source: Term) -> Term:
    if source.op == "range":
        return both(make("le", source.args[0], item), make("lt", item, source.args[1]))
    return TRUE if source.op == "everything" else make("member", item, source)


def falls(after: Sequence[Term], before: Sequence[Term]) -> Term:
    """In lexicographic order, at a place where it stays non-negative. That cannot go on for ever."""
    if not after:
        return FALSE
    lower = both(make("le", ZERO, after[0]), make("lt", after[0], before[0]))
    return either(lower, both(make("eq", after[0], before[0]), falls(after[1:], before[1:])))


def at(fold: Term, item: Term) -> list[Term]:
    """A fold's filter and body at one item."""
    return [substitute(part, {fold.args[0]: item}) for part in fold.args[2:]]


def unit(fold: Term) -> Term:
    return {"all": TRUE, "any": FALSE, "sum": ZERO, "xored": ZERO, "prod": const(1)}.get(fold.op) or leaf(
        "empty", fold.sort
    )


def share(fold: Term, item: Term) -> Term:
    """What one item gives to a fold."""
    keep, body = at(fold, item)
    if fold.op in ("all", "any"):
        return implies(keep, body) if fold.op == "all" else both(keep, body)
    return body if keep is TRUE else make("ite", keep, body, unit(fold))


def gather(fold: Term, shares: Sequence[Term]) -> Term:
    if fold.op in ("all", "any"):
        return both(*shares) if fold.op == "all" else either(*shares)
    if fold.op == "xored":
        return nim_sum(shares)
    result = unit(fold)
    for part in reversed(shares):
        result = make({"sum": "add", "prod": "mul", "joined": "append", "united": "union"}[fold.op], part, result)
    return result


def over(fold: Term, source: Term) -> Term:
    return make(fold.op, fold.args[0], source, *fold.args[2:])
