"""The formula that a claim gives a game's positions, and what can be seen in its shape."""

from dataclasses import dataclass
from itertools import count

from algebra.rules.graph import Move, Rules
from algebra.terms.functions import Function, inline
from algebra.terms.logic import nim_sum, plus
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import ZERO, Term, apply, const, ground, replace, substitute, subterms
from proofs.composing.polynomials import ratio, written
from proofs.composing.samples import Samples
from proofs.composing.spelling import tidy

MOST_REMAINDERS = 12


@dataclass(frozen=True)
class Labelling:
    rules: Rules
    position: tuple[Term, ...]  # without the parameters
    formula: Term
    shown: Term  # a long formula goes by the name `label`
    samples: Samples
    aim: str = "cold"  # the kind of position that a good move leads to

    @staticmethod
    def of(rules: Rules, size: int, formula: Term, samples: Samples) -> "Labelling":
        position, shown = rules.coordinates[:size], formula
        is_long = any(node.op in ("ite", "index") for node in subterms(formula))
        if formula.sort == INT and is_long and formula.free <= {*position}:
            shown = Function("label", position, INT, transparent=True).define(formula)(*position)
        return Labelling(rules, position, formula, shown, samples)

    @property
    def is_kind(self) -> bool:
        """Whether it says which positions are cold, and is not a number."""
        return self.formula.sort == BOOL

    @property
    def remainder(self) -> Term | None:
        """The one remainder that the formula looks at."""
        found = [node for node in ground(self.formula) if node.op == "mod"]
        return found[0] if len(found) == 1 else None

    @property
    def modulus(self) -> int | None:
        """That of the remainder, if it is small enough to take cases on."""
        divisor = self.remainder.args[1] if self.remainder else ZERO
        return divisor.data if divisor.op == "const" and divisor.data in range(2, MOST_REMAINDERS + 1) else None

    @property
    def is_periodic(self) -> bool:
        """Whether that remainder decides it."""
        return self.remainder is not None and not replace(self.formula, {self.remainder: ZERO}).free

    def after(self, move: Move, term: Term, choices: dict[Term, Term] | None = None) -> Term:
        """A term about the position, at the one that the move leads to. Over several parts, it is their XOR."""
        parts = [
            [collected(substitute(to, choices)) if choices else to for to in map(inline, part)] for part in move.parts
        ]
        return nim_sum([tidy(self.rules.at(term, part)) for part in parts])

    def power_of_two(self) -> Term | None:
        """The heap plus a constant, if the cold positions are those where that is a power of two."""
        if not self.is_kind or len(self.rules.coordinates) != 1 or self.remainder:
            return None
        (n,) = self.position
        cold = self.samples.where(self.formula).values(n)
        for shift in range(-2, 3):
            powers = (2**j - shift for j in count((cold[0] + shift - 1).bit_length())) if cold[3:] else ()
            if powers and cold[0] + shift > 0 and all(own == power for own, power in zip(cold, powers, strict=False)):
                return plus(n, shift)
        return None


def collected(term: Term) -> Term:
    return written(ratio(term).top) if term.sort == INT and term.op != "var" else term


def highest_power(number: Term) -> Term:
    """The greatest power of two that is at most the number."""
    return apply("ipow", const(2), apply("bit_length", apply("floordiv", number, const(2))))
