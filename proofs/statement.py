"""A claim as one term. What is searched, what is proved and what is printed all derive from it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import groupby

from algebra.terms.definedness import defined, sure
from algebra.terms.domains import Domains, inside
from algebra.terms.functions import reachable
from algebra.terms.logic import implies
from algebra.terms.sorts import BOOL
from algebra.terms.text import text
from algebra.terms.tree import TRUE, Term, apply, const, everything, fold
from algebra.threads import cached_property


@dataclass(frozen=True, eq=False)
class Statement:
    """For all `forall` that meet `assume`, there are `exists` such that `holds`."""

    holds: Term
    forall: Domains = field(default_factory=dict)
    assume: Term = TRUE
    exists: Domains = field(default_factory=dict)
    names: Mapping[Term, str] = field(default_factory=dict)  # for printing: `losing` for losing(n)
    # An assumption that a subject has moved inside `holds`. The subject's methods see to it that it can be met.
    assumed_within: Term = TRUE

    def __post_init__(self) -> None:
        if self.holds.sort != BOOL or self.assume.sort != BOOL or not self.body.free <= self.forall.keys():
            raise TypeError("a statement is a condition on its declared variables")

    @cached_property
    def conclusion(self) -> Term:
        result = self.holds
        for variable, domain in reversed(list(self.exists.items())):
            if domain.low is None or domain.high is None:
                result = fold("any", variable, everything(variable.sort), domain.contains(variable), result)
            else:  # `sure`, so that a value where it is undefined is passed over, as it is in an infinite domain
                span = apply("range", const(domain.low), const(domain.high + 1))
                result = fold("any", variable, span, TRUE, result if defined(result) is TRUE else sure(result))
        return result

    @cached_property
    def body(self) -> Term:
        """What the evaluator must find true at each point."""
        return self.conclusion if self.assume is TRUE else apply("implies", self.assume, self.conclusion)

    @cached_property
    def obligation(self) -> Term:
        """What the kernel must see proved: everywhere in the domains, the body is defined and true."""
        return implies(inside(self.forall), sure(self.body))

    def conditions(self, for_proof: bool) -> list[Term]:
        """What the kernel must also see proved, for the statement's functions to mean what their names say."""
        bases = [function.basis for function in reachable(self.body) if function.basis]
        return list(dict.fromkeys(condition for basis in bases for condition in basis.obligations(for_proof)))

    def __str__(self) -> str:
        parts = []
        if self.forall:
            parts.append(f"for all {_declared(self.forall)}")
        if self.assume is not TRUE:
            parts.append(f"{'with' if parts else 'if'} {text(self.assume, self.names)}")
        prefix = f"{' '.join(parts)}: " if parts else ""
        some = f"for some {_declared(self.exists)}: " if self.exists else ""
        return prefix + some + text(self.holds, self.names)


def _declared(domains: Domains) -> str:
    runs = groupby(domains, key=domains.__getitem__)
    return ", ".join(f"{', '.join(variable.data for variable in run)} in {domain}" for domain, run in runs)
