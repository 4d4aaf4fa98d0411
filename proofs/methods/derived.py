"""Derived rules: names for the runs of kernel steps that many proofs need. Nothing here is trusted."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from algebra.terms import folds
from algebra.terms.logic import at, conj, implies
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FOLDS, QUANTIFIERS, Term, rebuild, var
from proofs import kernel
from proofs.kernel import Substitution, Theorem
from proofs.methods.context import Context


class Named(NamedTuple):
    """Elements for some nested folds, outermost first, and the laws that say what is special about them."""

    elements: tuple[Term, ...]
    laws: list[Theorem]


def witnesses(quantifier: Term, depth: int) -> Named:
    """The elements that make `depth` nested `any`s true, or as many `all`s false, if there are such."""
    elements, laws = [], []
    for _ in range(depth):
        elements.append(folds.chosen(quantifier))
        laws.append(kernel.law("witness", quantifier))
        quantifier = at(quantifier, elements[-1])[1]
    return Named(tuple(elements), laws)


def instances(quantifier: Term, *elements: Term) -> list[Theorem]:
    """Nested quantifiers at these elements: what holds of all holds of them, and what holds of them holds of some."""
    laws = []
    for element in elements:
        laws.append(kernel.law("instance", quantifier, element))
        quantifier = at(quantifier, element)[1]
    return laws


def agreement(old: Term, new: Term, facts: Callable[[Term], list[Theorem]]) -> list[Theorem] | None:
    """What shows two terms equal, if `new` has other terms for some calls, and `facts` shows that of each such call.

    Two quantifiers agree if they do at the witness of each. None if the terms differ within another kind of fold.
    """
    found: list[Theorem] = []
    pairs = [(old, new)]
    while pairs:
        old, new = pairs.pop()
        if old is new:
            continue
        if old.op == "call":
            found += facts(old)
        elif old.op in QUANTIFIERS:
            pairs.append((old.args[1], new.args[1]))
            for one, other in ((old, new), (new, old)):
                (element,), laws = witnesses(one, 1)
                found += [*laws, *instances(other, element)]
                pairs += zip(at(old, element), at(new, element), strict=True)
        elif old.op in FOLDS:
            return None
        else:
            pairs += zip(old.args, new.args, strict=True)
    return found


def origin(item: Term, comprehension: Term, depth: int) -> Named:
    """If the item is in a comprehension with `depth` loops: the values of their variables that put it there."""
    elements, laws = [], []
    for _ in range(depth):
        gathered = kernel.law("gathered", comprehension, item)
        (element,), witnessed = witnesses(_some_element(gathered), 1)
        elements.append(element)
        laws += [gathered, *witnessed]
        comprehension = at(comprehension, element)[1]
    return Named(tuple(elements), laws)


def arrival(item: Term, comprehension: Term, *elements: Term) -> list[Theorem]:
    """If these values of its loops' variables give the item, then the item is in the comprehension."""
    laws = []
    for element in elements:
        gathered = kernel.law("gathered", comprehension, item)
        laws += [gathered, *instances(_some_element(gathered), element)]
        comprehension = at(comprehension, element)[1]
    return laws


def _some_element(gathered: Theorem) -> Term:
    """The right side of `item in comprehension == any(...)`."""
    return gathered.term.args[1]


def induction_step(goal: Term, measure: Sequence[Term], smaller: Sequence[Substitution]) -> Term:
    """What is left to show of a goal that may be assumed at the smaller points."""
    return implies(kernel.hypothesis(goal, measure, smaller), goal)


def induction(
    context: Context,
    goal: Term,
    measure: Sequence[Term],
    smaller: Sequence[Substitution],
    facts: Sequence[Theorem | None],
) -> Theorem | None:
    """An induction whose step follows from the facts by logic and linear arithmetic."""
    step = context.glue(induction_step(goal, measure, smaller), facts)
    return None if step is None else kernel.induct(goal, measure, smaller, step)


def by_logic(context: Context, goal: Term, facts: Sequence[Theorem], is_read: Callable[[Term], bool]) -> Theorem | None:
    """That the facts imply the goal, with a mere name for each condition that need not be read.

    Z3 then gets from the facts to the goal at once, where it would be lost in what those conditions say.
    """
    names: dict[Term, Term] = {}

    def hidden(term: Term) -> Term:
        if is_read(term):
            return term
        if term.op in ("and", "or", "not", "implies"):
            return rebuild(term, map(hidden, term.args))
        return names.setdefault(term, var(f"condition {len(names)}", BOOL))

    whole = implies(conj(*[simplify(fact.term) for fact in facts]), simplify(goal))
    scheme = context.glue(hidden(whole), [])
    return scheme and kernel.instantiate(scheme, {name: term for term, name in names.items()})


def in_outline(context: Context, goal: Term, facts: Sequence[Theorem], formulas: Sequence[Term]) -> Theorem | None:
    """A goal that follows from the facts whatever these long formulas say. Z3 first sees mere names in their place."""
    parts = [part for formula in formulas for part in _outermost(simplify(formula)) if part.args]
    names = {part: var(f"formula {number}", part.sort) for number, part in enumerate(dict.fromkeys(parts))}
    done = dict(names)

    def hidden(term: Term) -> Term:
        if term not in done:
            done[term] = term if term.op in FOLDS else rebuild(term, map(hidden, term.args))
        return done[term]

    whole = implies(conj(*[simplify(fact.term) for fact in facts]), simplify(goal))
    scheme = context.glue(hidden(whole), [])
    outline = scheme and kernel.instantiate(scheme, {name: part for part, name in names.items()})
    return context.glue(goal, [*facts, outline])


def _outermost(formula: Term) -> Sequence[Term]:
    """Its largest parts that stay whole, whatever it is joined to."""
    if formula.op == "not":
        return _outermost(formula.args[0])
    return formula.args if formula.op in ("and", "or", "add") else [formula]
