"""The hypothesis of an induction, as the lines of its step may use it."""

from dataclasses import dataclass

from algebra.terms import folds
from algebra.terms.logic import implies, within
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, ground, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.facts.matching import match, same_head
from proofs.written import premises
from proofs.written.shapes import is_unknown, unknowns

_MOST_INSTANCES = 10


@dataclass(frozen=True)
class Hypothesis:
    term: Term = TRUE  # all that is assumed
    stated: tuple[Term, ...] = ()  # what the writer said of it
    ranges: tuple[Term, ...] = ()  # those parts of `term` that speak of every smaller value

    def near(self, link: Term) -> tuple[list[Term], list[Theorem]]:
        """What it says that may bear on the link, and the laws that draw that from `term`."""
        instances, laws = list(self.stated), []
        for every in self.ranges:
            for index in _indices(every, link)[:_MOST_INSTANCES]:
                instances.append(implies(within(index, every.args[1]), folds.part(every, index)))
                laws.append(kernel.law("instance", every, index))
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
