"""Definitions of the package that a prelude states in its own words, such as the rules of a paper's game."""

from collections.abc import Sequence
from functools import partial

from algebra.terms.functions import Function, reachable
from algebra.terms.solvers import is_defined_by
from algebra.terms.tree import Term
from proofs.catalogue import Restated, topics
from proofs.hooks import Late
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import Text, Translator, applied

_HEAPS = Restated(
    {"algebra.heaps.rules:heap_value": "heapValue", "algebra.heaps.rules:alike": "Alike"},
    Late("proofs.lean.routes.evaluation.periods:by_periods"),
)


def restated_in(claim: Term, translator: Translator) -> Restated | None:
    """The one whose subject the claim reaches, if any. The translator learns what its functions mean."""
    functions = reachable(claim)

    def defined_at(place: str) -> list[Function]:
        return [function for function in functions if is_defined_by(function, place)]

    def call(name: str, function: Function, args: Sequence[Term]) -> Text:
        pairs = zip(args, function.parameters, strict=True)
        return applied(name, *[translator.value(arg, parameter.sort) for arg, parameter in pairs])

    for restated in filter(None, [_HEAPS, *[topic.lean for topic in topics().values()]]):
        if defined_at(next(iter(restated.names))):
            for place, reason in restated.declined.items():
                if defined_at(place):
                    raise Declined(reason)
            for place, name in restated.names.items():
                translator.meanings |= {function: partial(call, name, function) for function in defined_at(place)}
            return restated
    return None
