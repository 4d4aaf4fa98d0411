"""An XOR of several heaps' values, where the value of one heap is more than automata can read."""

import itertools
from collections.abc import Callable, Sequence
from typing import NamedTuple

from algebra.automata import supports
from algebra.engines.digits import Automata
from algebra.terms.logic import conj, conjuncts, equal, implies, nim_sum
from algebra.terms.tree import ZERO, Term, apply, subterms, var
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.digits.counts import COUNTS, counts_differ, is_power

Prover = Callable[[Term], Theorem | None]

VALUE, POWER, LOWER = var("value'"), var("power'"), var("lower'")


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


def leaf_facts(context: Context, premise: Term, goal: Term, prove: Prover) -> list[Theorem]:
    """Which of those are not negative, and which differ."""
    leaves, known = unreadable_leaves(premise, goal), _without_xor(premise)
    facts = [prove(implies(known, apply("ge", leaf, ZERO))) for leaf in leaves]
    for first, second in itertools.combinations(leaves, 2):
        differ = prove(implies(known, apply("ne", first, second)))
        facts.append(differ or counts_differ(context, known, first, second, prove))
    return list(filter(None, facts))


class OneHeap(NamedTuple):
    """That some move gives the heap any VALUE below its own."""

    known: Term
    present: Term  # the heap's value
    allowed: list[Term]  # what each move asks
    afterwards: list[Term]  # the heap's value after each
    value: Term  # the one that is needed

    @property
    def premise(self) -> Term:
        return conj(self.known, apply("le", ZERO, VALUE), apply("lt", VALUE, self.present))

    @property
    def targets(self) -> list[Term]:
        return [conj(asks, equal(after, VALUE)) for asks, after in zip(self.allowed, self.afterwards, strict=True)]

    def in_powers(self) -> tuple[Term, list[Term]] | None:
        """If the values count digits: the premise and the targets, with POWER for 2**present and LOWER for 2**VALUE."""
        if self.present.op not in COUNTS or any(after.op != self.present.op for after in self.afterwards):
            return None
        least, shows = COUNTS[self.present.op]
        here = conj(self.known, is_power(POWER), shows(self.present.args[0], POWER))
        targets = [
            conj(asks, apply("ge", after.args[0], least), shows(after.args[0], LOWER))
            for asks, after in zip(self.allowed, self.afterwards, strict=True)
        ]
        return conj(here, is_power(LOWER), apply("lt", LOWER, POWER)), targets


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
    allowed, afterwards = list(map(_without_xor, targets)), []
    for target in targets:
        leaves = [leaf for part in conjuncts(target) if _has_xor(part) for side in part.args for leaf in _leaves(side)]
        afterwards.append(nim_sum([leaf for leaf in leaves if not own.isdisjoint(leaf.free)]))
    mentioned = present.free.union(*[term.free for term in (*allowed, *afterwards)])
    known = [part for part in conjuncts(_without_xor(premise)) if part.free <= mentioned]
    return OneHeap(conj(*known), present, allowed, afterwards, needed)
