"""A list of exceptions that is still going on where the table ends says nothing about what lies beyond."""

from collections import defaultdict
from contextlib import suppress

import numpy as np

from algebra.arrays import Column
from algebra.automata.fragment import elements
from algebra.discovery.samples import Sample
from algebra.errors import Undefined
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, subterms

_FEWEST = 3  # numbers, for a list


def runs_to_the_edge(formula: Term, sample: Sample) -> bool:
    """Whether the formula lists values of some growing quantity, and the next one could well be beyond the table."""
    listed = defaultdict[Term, set[int]](set)
    for node in subterms(formula):
        if node.op in ("member", "eq", "ne") and node.args[0].sort == INT and node.args[0].op != "mod":
            items = elements(node.args[1]) if node.op == "member" else node.args[1:]
            listed[node.args[0]] |= {item.data for item in items or () if item.op == "const"}
    for quantity, numbers in listed.items():
        if len(numbers) >= _FEWEST and not quantity.free.isdisjoint(sample.unending):
            *_, previous, last = sorted(numbers)
            if any(last <= 2 * constant for constant in sample.constants):  # the rules may account for these
                continue
            with suppress(Undefined, OverflowError):
                values = sample.columns()[quantity]
                top = int(values.max())
                grows = values[_inner_part(sample)].max(initial=0) < top
                if grows and max(2 * last, last**2 // max(previous, 1)) > top:
                    return True
    return False


def _inner_part(sample: Sample) -> Column:
    """For each point, whether it lies well within the table."""
    rows = sample.points[[x in sample.unending for x in sample.coordinates]]
    return np.asarray((3 * rows <= rows.max(axis=1, keepdims=True)).all(axis=0))
