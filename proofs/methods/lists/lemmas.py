"""What holds of every list, and of every fold over one. Each lemma is proved by induction when it is first needed."""

from collections.abc import Callable, Sequence
from functools import cache

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.terms import folds
from algebra.terms.logic import at, conj, equal, implies, plus, within
from algebra.terms.simplify import difference, simplify
from algebra.terms.sorts import BOOL, INT, Sort
from algebra.terms.tree import FOLDS, ONE, TRUE, ZERO, Term, apply, const, fold, fresh, ground, rebuild, substitute, var
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods.context import Context
from proofs.methods.derived import induction_step, instances, witnesses
from proofs.methods.facts.instances import apply_law, steps
from proofs.methods.lists.folding import digit_lemma, is_lowered, list_induction, one_is_lowered

# name: (the variables, the lemma). s and t are lists, a is an item, and the others are places.
_TEXTS = {
    "cut": ("s i j", "implies(0 <= i <= j, s[i:] == s[i:j] + s[j:])"),
    "cut.slice": ("s i j k", "implies(0 <= i <= j <= k, s[i:k] == s[i:j] + s[j:k])"),
    "peel": ("s i", "implies(0 <= i < len(s), s[i:] == [s[i]] + s[i + 1:])"),
    "peel.slice": ("s i k", "implies(0 <= i < len(s) and i < k, s[i:k] == [s[i]] + s[i + 1:k])"),
    "index.take": ("s k i", "implies(0 <= i < len(s) and i < k, s[:k][i] == s[i])"),
    "index.drop": ("s i n", "implies(0 <= i and 0 <= n < len(s) - i, s[i:][n] == s[i + n])"),
    "index.append": (
        "s t i",
        "implies(0 <= i < len(s) + len(t), (s + t)[i] == (s[i] if i < len(s) else t[i - len(s)]))",
    ),
}
_FROM_THE_FRONT = "ijk"  # the places that are counted from the front of s, and so fall by 1 in its tail
_EFFORT = 20
_MOST_KEPT = 2_000  # lemmas; a process that checks very many games then starts afresh

_proved: dict[Term, Theorem] = {}  # two threads may prove one lemma twice, which does no harm


def about_slices(context: Context, name: str, *args: Term) -> list[Theorem]:
    """A lemma of the table at these terms; nothing, if an engine gave up on it."""
    variables, lemma = _read(name, args[0].sort)
    items = variables[0]
    lower = {place: plus(place, -1) for place in variables if place.data in _FROM_THE_FRONT}
    places = [apply("max", ZERO, place) for place in lower.values()]
    smaller = {items: apply("tail", items), **dict(zip(lower, places, strict=True))}
    theorem = _by_induction(context, lemma, apply("len", items), smaller)
    return [kernel.instantiate(theorem, dict(zip(variables, args, strict=True)))] if theorem else []


@cache
def _read(name: str, sort: Sort) -> tuple[list[Term], Term]:
    letters, text = _TEXTS[name]
    variables = [var(letter, sort if letter in "st" else INT) for letter in letters.split()]
    return variables, parse(text, Scope().binding(variables), BOOL)


def about_fold(context: Context, node: Term, says: Callable[..., Term], *terms: Term) -> list[Theorem]:
    """`says(node, *terms)`, by an induction on the fold's source in which the terms stay as they are."""
    values: dict[Term, Term] = {}
    general = _general(node, values, through=says is fused)
    lemma = says(general, *[_stand_in(term, values) for term in terms])
    return _on_source(context, lemma, general, values)


def _on_source(
    context: Context, lemma: Term, node: Term, values: Substitution, facts: Sequence[Theorem | None] = ()
) -> list[Theorem]:
    source = node.args[1]
    while source.op == "joined":
        source = source.args[1]
    if source.op == "range":
        low, high = source.args
        measure, smaller = apply("add", high, apply("neg", low)), {high: plus(high, -1)}
    else:
        measure, smaller = apply("len", source), {source: apply("tail", source)}
    theorem = _by_induction(context, lemma, measure, smaller, [*filter(None, facts)])
    return [kernel.instantiate(theorem, values)] if theorem else []


def _stand_in(term: Term, values: dict[Term, Term]) -> Term:
    if term.op == "range":
        return apply("range", *[_stand_in(end, values) for end in term.args])
    variable = var(f"given{len(values)}'", term.sort)
    values[variable] = term
    return variable


def _general(node: Term, values: dict[Term, Term], through: bool = False) -> Term:
    """The fold with variables for its source and for what its terms take from outside, so that one lemma serves."""

    def visit(term: Term, bound: frozenset[Term]) -> Term:
        if not term.free or term in bound:
            return term
        if term.free.isdisjoint(bound):
            return _stand_in(term, values)
        inner = bound | {term.args[0]} if term.op in FOLDS else bound
        return rebuild(term, [visit(arg, inner) for arg in term.args])

    variable, source, condition, body = node.args
    each = frozenset([variable])
    source = _general(source, values) if source.op == "joined" and through else _stand_in(source, values)
    return fold(node.op, variable, source, visit(condition, each), visit(body, each))


def _by_induction(
    context: Context, lemma: Term, measure: Term, smaller: Substitution, given: Sequence[Theorem] = ()
) -> Theorem | None:
    if theorem := _proved.get(lemma):
        return theorem
    goal = induction_step(lemma, [measure], [smaller])
    nodes = [node for node in ground(goal) if node.op != "call" and any(arg.sort.inner for arg in node.args)]
    facts = [fact for node in nodes for fact in _steps(node)]
    stepped = [goal, *[fact.term for fact in facts]]
    facts += _sizes(stepped) + [kernel.law("xor", *node.args) for node in ground(*stepped) if node.op == "xor"]
    step = context.close(goal, [*facts, *given], Z3(Encoding(quantifiers=False), _EFFORT))
    if step is None:
        return None
    if len(_proved) >= _MOST_KEPT:
        _proved.clear()
    theorem = _proved[lemma] = kernel.induct(lemma, [measure], [smaller], step)
    return theorem


def _steps(node: Term) -> list[Theorem]:
    """Whatever is taken of a comprehension is also taken of the two parts that one step makes of it."""
    found = steps(node)
    made = node.args[1 if node.op in FOLDS else 0]
    if made.op != "joined" or node.op not in (*FOLDS, "len"):
        return found
    first, rest = folds.unroll(made).args[1].args[2].args
    second = rest.args[0]
    if node.op == "len":
        found.append(kernel.law("append", first, second))
    else:
        found.append(kernel.law("appended", folds.over(node, apply("append", first, second))))
    one = second if made.args[1].op == "range" else first
    for items in (one, apply("tail", one)):
        found += steps(apply("len", items) if node.op == "len" else folds.over(node, items))
    return found


def _sizes(terms: Sequence[Term]) -> list[Theorem]:
    lists = [node for node in ground(*terms) if node.sort.name == "list" and node.op != "range"]
    laws = [(node.op, *node.args) for node in lists if node.op in ("take", "drop", "append")]
    return [fact for law in [*laws, *[("len", node) for node in lists]] for fact in apply_law(law)]


def every(node: Term, op: str, limit: Term) -> Term:
    """That each term of a fold of numbers compares so with the limit."""
    variable, source, condition, body = node.args
    return fold("all", variable, source, condition, apply(op, body, limit))


def sum_signs(node: Term) -> Term:
    """A sum has the sign of its terms, and is 0 only if they are."""
    above, below = every(node, "ge", ZERO), every(node, "le", ZERO)
    return conj(
        implies(above, conj(apply("ge", node, ZERO), equal(equal(node, ZERO), below))),
        implies(below, apply("le", node, ZERO)),
    )


def sum_with(node: Term, item: Term) -> Term:
    """A sum of terms that are not negative is at least each of them."""
    above = every(node, "ge", ZERO)
    at_least = implies(apply("member", item, node.args[1]), apply("ge", node, folds.part(node, item)))
    return implies(above, conj(apply("ge", node, ZERO), at_least))


def sum_of_ones(node: Term) -> Term:
    """A sum compares with the number of its terms as they do with 1, and it is even if they are."""
    variable, source, _, _ = node.args
    part, count, two = folds.part(node, variable), apply("len", source), const(2)
    terms = fold("sum", variable, source, TRUE, part)
    even = fold("all", variable, source, TRUE, equal(apply("mod", part, two), ZERO))
    ordered = [implies(every(terms, op, ONE), apply(op, node, count)) for op in ("ge", "le")]
    return conj(*ordered, implies(even, equal(apply("mod", node, two), ZERO)))


def xor_bounds(node: Term) -> Term:
    """An XOR of terms that are not negative is not negative. It is at most 0, or at most 1, if they all are."""
    small = [implies(every(node, "le", limit), apply("le", node, limit)) for limit in (ZERO, ONE)]
    return implies(every(node, "ge", ZERO), conj(apply("ge", node, ZERO), *small))


def without(node: Term, place: Term) -> Term:
    """A fold over a range, with one number left out."""
    variable = fresh(node.args[0].data, INT, [node, place])
    condition, body = at(node, variable)
    return fold(node.op, variable, node.args[1], conj(condition, apply("ne", variable, place)), body)


def share(node: Term, place: Term) -> Term:
    """What that number adds to the fold."""
    return apply("ite", within(place, node.args[1]), folds.part(node, place), ZERO)


def taken_out(context: Context, node: Term, place: Term) -> list[Theorem]:
    """A sum or an XOR over a range is that of the others, with one number's share."""
    values: dict[Term, Term] = {}
    general, number = _general(node, values), _stand_in(place, values)
    others, high = without(general, number), general.args[1].args[1]
    lemma = equal(general, folds.combine(general, [others, share(general, number)]))
    facts = []
    a, b, c = map(var, "abc")
    swap = equal(apply("xor", apply("xor", a, b), c), apply("xor", apply("xor", a, c), b))
    if node.op == "xored" and (swapped := digit_lemma(context, swap)):
        last = plus(high, -1)
        terms = {a: substitute(others, {high: last}), b: share(general, number), c: folds.part(general, last)}
        facts.append(kernel.instantiate(swapped, terms))
    return _on_source(context, lemma, general, values, facts)


def agreeing(context: Context, node: Term, other: Term) -> list[Theorem]:
    """Two folds of one kind over one source are equal if their terms are. Sums over a list are ordered so too."""
    values: dict[Term, Term] = {}
    first = _general(node, values)
    second = folds.over(_general(other, values), first.args[1])
    each = var("each'", first.args[0].sort)
    agree = fold("all", each, first.args[1], TRUE, equal(folds.part(first, each), folds.part(second, each)))
    lemma = implies(agree, equal(first, second))
    if node.op == "sum" and first.args[1].op != "range":
        at_most = fold("all", each, first.args[1], TRUE, apply("le", folds.part(first, each), folds.part(second, each)))
        lemma = implies(at_most, conj(apply("le", first, second), equal(equal(first, second), agree)))
    return _on_source(context, lemma, first, values)


def leading_number(context: Context, xored: Term, change: Term) -> tuple[Term, list[Theorem]] | None:
    """What `folding.leading_item` gives for a list, for an XOR over a range."""
    values: dict[Term, Term] = {}
    general, d = _general(xored, values), _stand_in(change, values)
    variable, source = general.args[:2]
    some = fold("any", variable, source, TRUE, is_lowered(folds.part(general, variable), d))
    last = plus(source.args[1], -1)
    step = one_is_lowered(context, substitute(general, {source.args[1]: last}), folds.part(general, last), d)
    lemma = implies(conj(apply("ge", d, ZERO), is_lowered(general, d)), some)
    facts = _on_source(context, lemma, general, values, [step, kernel.law("xor", ZERO, d)])
    (number,), laws = witnesses(substitute(some, values), 1)
    return (number, facts + laws) if facts else None


def item_at(context: Context, made: Term, place: Term) -> list[Theorem]:
    """The item at a place in `[... for c in range(n)]`."""
    values: dict[Term, Term] = {}
    general, i = _general(made, values), _stand_in(place, values)
    low, high = general.args[1].args
    number = apply("add", low, i)
    item = equal(apply("index", general, i), at(general, number)[1].args[0])
    lemma = implies(within(number, general.args[1]), item)
    front, last = substitute(general, {high: plus(high, -1)}), folds.part(general, plus(high, -1))
    facts = about_slices(context, "index.append", front, last, i) + about_fold(context, front, length)
    facts.append(kernel.law("index.step", last, difference(i, apply("len", front))))
    return _on_source(context, lemma, general, values, facts)


def place_of(context: Context, item: Term, source: Term) -> tuple[Term, list[Theorem]] | None:
    """A place, and the facts that the item is there if it is in the list."""
    a, items, i = var("a'", item.sort), var("items'", source.sort), var("i'")
    some = fold("any", i, apply("range", ZERO, apply("len", items)), TRUE, equal(apply("index", items, i), a))
    lemma = implies(apply("member", a, items), some)
    if lemma not in _proved:
        (later,), facts = witnesses(substitute(some, {items: apply("tail", items)}), 1)
        facts += [kernel.law("member.step", a, items), kernel.law("index.step", items, plus(later, 1))]
        facts += instances(some, ZERO) + instances(some, plus(later, 1))
        if theorem := list_induction(context, lemma, items, facts):
            _proved[lemma] = theorem
    if (theorem := _proved.get(lemma)) is None:
        return None
    here = {a: item, items: source}
    (place,), facts = witnesses(substitute(some, here), 1)
    return place, [kernel.instantiate(theorem, here), *facts]


def same_items(context: Context, first: Term, second: Term) -> list[Theorem]:
    """Two lists of one length are equal if they agree at each place."""
    s, t, i = var("items'", first.sort), var("others'", first.sort), var("i'")
    places = apply("range", ZERO, apply("len", s))
    agree = fold("all", i, places, TRUE, equal(apply("index", s, i), apply("index", t, i)))
    lemma = implies(conj(equal(apply("len", s), apply("len", t)), agree), equal(s, t))
    tails = {s: apply("tail", s), t: apply("tail", t)}
    (later,), facts = witnesses(substitute(agree, tails), 1)
    facts += instances(agree, ZERO) + instances(agree, plus(later, 1))
    facts += [kernel.law("index.step", items, plus(later, 1)) for items in (s, t)]
    theorem = _by_induction(context, lemma, apply("len", s), tails, facts)
    return [kernel.instantiate(theorem, {s: first, t: second})] if theorem else []


def fused(node: Term) -> Term:
    """A fold over a comprehension is a fold over what the comprehension runs over."""
    made = node.args[1]
    variable = fresh(made.args[0].data, made.args[0].sort, [node])
    condition, items = at(made, variable)
    return equal(node, fold(node.op, variable, made.args[1], condition, folds.over(node, items)))


def length(made: Term) -> Term:
    """The length of a comprehension."""
    variable, source, condition, items = made.args
    each = simplify(apply("len", items))
    if condition is not TRUE or each is not ONE:
        return equal(apply("len", made), fold("sum", variable, source, condition, each))
    if source.op == "range":
        return equal(apply("len", made), apply("max", ZERO, difference(*reversed(source.args))))
    return equal(apply("len", made), apply("len", source))
