"""The hypothesis of an induction, as the lines of its step may use it."""

from dataclasses import dataclass
from typing import NamedTuple

from algebra.terms.logic import conj, implies, within
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, ground, substitute, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.facts.matching import match, same_head
from proofs.written import premises
from proofs.written.shapes import is_unknown, unknowns

_MOST_INSTANCES = 10


class Range(NamedTuple):
    """A hypothesis about all smaller values."""

    every: Term  # the quantifier
    said: Term  # what the writer says of each value, in the quantifier's variable
    follows: Theorem | None = None  # that this follows from the claim, if it is in other words


@dataclass(frozen=True)
class Hypothesis:
    term: Term = TRUE  # all that is assumed
    stated: tuple[Term, ...] = ()  # what the writer said of it
    ranges: tuple[Range, ...] = ()

    def near(self, link: Term) -> tuple[list[Term], list[Theorem]]:
        """What it says that may bear on the link, and the theorems that draw that from `term`."""
        instances, laws = list(self.stated), []
        for every, said, follows in self.ranges:
            m, source, condition, _ = every.args
            for index in _indices(every, link)[:_MOST_INSTANCES]:
                instances.append(substitute(implies(conj(within(m, source), condition), said), {m: index}))
                laws.append(kernel.law("instance", every, index))
                laws += [kernel.instantiate(follows, {m: index})] if follows else []
        return instances, laws


def _indices(every: Term, link: Term) -> list[Term]:
    """Where the claim has a term that the link has too, or has once it is unfolded."""
    m, _, _, claim = every.args
    own = unknowns(simplify(link))
    terms = [*own, *unknowns(*[simplify(fact.term) for fact in premises.unfolded(*own)])]
    patterns = [node for node in subterms(simplify(claim)) if is_unknown(node) and m in node.free]
    found = []
    for pattern in sorted(patterns, key=lambda node: node.op != "call"):
        for term in terms:
            if same_head(pattern, term) and match(pattern, term, {m}, values := dict[Term, Term]()) and m in values:
                found.append(values[m])
    plain = [simplify(node) for node in ground(link) if node.sort == INT and node.free and not unknowns(node)]
    return list(dict.fromkeys(index for index in found or plain if index.sort == INT))
