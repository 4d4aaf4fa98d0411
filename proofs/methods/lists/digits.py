"""An XOR of several heaps' values, where the value of one heap is more than automata can read."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from algebra.automata import supports
from algebra.engines.digits import Automata
from algebra.terms.logic import conj, conjuncts, equal, implies, nim_sum
from algebra.terms.tree import ZERO, Term, apply, subterms, var
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Level

Prover = Callable[[Term], Theorem | None]

VALUE = var("value'")


def automata_for(level: Level) -> Automata:
    """The segments add tracks, so the first level's automata would often be too small."""
    return Automata(max(level.states, LEVELS[1].states))


def _leaves(term: Term) -> list[Term]:
    return [leaf for arg in term.args for leaf in _leaves(arg)] if term.op == "xor" else [term]


def _has_xor(term: Term) -> bool:
    return any(node.op == "xor" for node in subterms(term))


def _without_xor(condition: Term) -> Term:
    return conj(*[part for part in conjuncts(condition) if not _has_xor(part)])


def unreadable_leaves(*terms: Term) -> list[Term]:
    leaves = [leaf for node in subterms(*terms) if node.op == "xor" for leaf in _leaves(node)]
    return [leaf for leaf in dict.fromkeys(leaves) if not all(map(supports, subterms(leaf)))]


def leaf_facts(premise: Term, goal: Term, prove: Prover) -> list[Theorem]:
    """Which of those are not negative, and which differ."""
    leaves = unreadable_leaves(premise, goal)
    guesses = [apply("ge", leaf, ZERO) for leaf in leaves]
    guesses += [apply("ne", *pair) for pair in itertools.combinations(leaves, 2)]
    return list(filter(None, (prove(implies(_without_xor(premise), guess)) for guess in guesses)))


class OneHeap(NamedTuple):
    """That some move gives the heap any VALUE below its own."""

    premise: Term
    targets: list[Term]
    value: Term  # the one that is needed


def one_heap(premise: Term, targets: Sequence[Term], own: frozenset[Term]) -> OneHeap | None:
    """Where the premise says that an XOR lowers the heap's value. `own` has the heap's size and the choices."""
    lowers = [
        part
        for part in conjuncts(premise)
        if part.op == "lt" and part.args[0].op == "xor" and not _has_xor(part.args[1])
    ]
    lowered = next((part for part in lowers if not own.isdisjoint(part.args[1].free)), None)
    if lowered is None:
        return None
    needed, present = lowered.args
    local = []
    for target in targets:
        leaves = [leaf for part in conjuncts(target) if _has_xor(part) for side in part.args for leaf in _leaves(side)]
        after = nim_sum([leaf for leaf in leaves if not own.isdisjoint(leaf.free)])
        local.append(conj(_without_xor(target), equal(after, VALUE)))
    mentioned = present.free.union(*[target.free for target in local])
    known = [part for part in conjuncts(_without_xor(premise)) if part.free <= mentioned]
    return OneHeap(conj(*known, apply("le", ZERO, VALUE), apply("lt", VALUE, present)), local, needed)
