"""A term in another spelling, and the ways to build one from those of its parts."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from algebra.automata import numeration_of
from algebra.terms.acceptors import BINARY
from algebra.terms.logic import conj, quantify
from algebra.terms.simplify import difference, from_linear, linear
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, fresh, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.direct import for_automata

Facts = Callable[[], Sequence[Theorem | None]]  # they are proved only once the new spelling has been of use


class Spelled(NamedTuple):
    """Where the old term is defined, the facts show by logic and linear arithmetic that the two agree.

    The exception is `with_small_quotients`, whose term is only stronger.
    """

    term: Term
    facts: Facts = tuple


class Unreadable(Exception):
    """No spelling is known that automata can read."""


def joined(term: Term, parts: Iterable[Spelled], more: Facts = tuple) -> Spelled:
    sources = [*[part.facts for part in parts], more]
    return Spelled(term, lambda: [fact for source in sources for fact in source()])


def at_each(facts: Sequence[Theorem | None], variable: Term, elements: Sequence[Term]) -> list[Theorem | None]:
    return [fact and kernel.instantiate(fact, {variable: element}) for element in elements for fact in facts]


def new_variable(term: Term) -> Term:
    """It is unlike any in the term, free or bound."""
    return fresh("value", INT, [node for node in subterms(term) if node.op == "var"])


def named(number: Term, variable: Term, is_number: Spelled, condition: Spelled) -> Spelled:
    """P(number) holds just when some variable is that number, and P(variable)."""
    some = quantify("any", [variable], conj(is_number.term, condition.term))

    def facts() -> list[Theorem | None]:
        (chosen,), laws = derived.witnesses(some, 1)
        inner = at_each([*is_number.facts(), *condition.facts()], variable, [chosen, number])
        return [*laws, *derived.instances(some, number), *inner]

    return Spelled(some, facts) if some.op == "any" else condition


class Change(NamedTuple):
    """A variable gets a new meaning. Each meaning is given in terms of the other."""

    new: Term
    old: Term


def change_of(variable: Term, term: Term) -> Change | None:
    """An automaton reads `a - k` more cheaply if that is the variable. On binary digits, sums are cheap as they are."""
    read = [arg for node in subterms(term) if node.op == "accepts" for arg in node.args if variable in arg.free]
    if variable in read or numeration_of(term) == BINARY:
        return None
    for arg in read:
        sign = linear(arg).get(variable)
        if sign in (1, -1) and arg.free <= term.free:
            rest = difference(arg, from_linear({variable: sign}))
            if variable not in rest.free and for_automata(rest):
                return Change(arg, difference(variable, rest) if sign == 1 else difference(rest, variable))
    return None
