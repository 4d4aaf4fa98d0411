"""Rules with a number that no table can reach: make it a parameter, fit the small cases, and put it back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial

from algebra.discovery.conjectures import conjecture
from algebra.discovery.samples import hints_in
from algebra.discovery.writing import either, shifted
from algebra.errors import Endless, TooHard, Undefined
from algebra.rules.graph import Rules
from algebra.rules.native import Table
from algebra.rules.partizan import partizan_game
from algebra.rules.valuations import Quantity, Valuation
from algebra.rules.valuations.sides import Partizan
from algebra.rules.valued import ValuedGame, defined_game
from algebra.terms.domains import NAT
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, const, rewrite, substitute, var
from proofs.discovery.boxes import Boxes
from proofs.discovery.sampling import Box, Tabler
from proofs.methods.context import Context

_LARGE = 100
_NEAR = 3  # numbers this close are one parameter, with offsets
_LEAST = 6  # value of a parameter; smaller ones mingle with the rules' other numbers
_MOST_PARAMETERS = 2


def scaled_conjectures(context: Context, game: ValuedGame, sought: Sequence[Quantity]) -> dict[Quantity, Term]:
    large = [n for n in hints_in(game.rules)[1] if n >= _LARGE]
    bases = [n for n in large if not any(0 < n - other <= _NEAR for other in large)]
    if not 0 < len(bases) <= _MOST_PARAMETERS:
        return {}
    numbers = {var(f"m{i}'"): n for i, n in enumerate(bases)}
    family, formulas = _with_parameters(game.rules, numbers), {}
    with suppress(TooHard, Undefined, Endless):
        tabler = Tabler(family, game.valuation, sought[0], _box(context, family, game.valuation))
        for quantity in sought:
            if formula := conjecture(tabler.sample_of(quantity), context.deadline):
                formulas[quantity] = rewrite(substitute(formula, {m: const(n) for m, n in numbers.items()}), _folded)
    return formulas


def _box(context: Context, family: Rules, valuation: Valuation) -> Box:
    """These rules were not examined. Where moves split, only compiled code is safe with such rules."""
    if isinstance(valuation, Partizan) and not family.splits:
        return Boxes(context, partizan_game(family, valuation))
    if not valuation.must_end:
        return Boxes(context, defined_game(family, valuation))
    table = cache(partial(Table, family))
    return lambda ends, quantity: table(quantity).box(tuple(end - 1 for end in ends), context.deadline)


def _with_parameters(rules: Rules, numbers: dict[Term, int]) -> Rules:
    def named(node: Term) -> Term:
        for m, n in numbers.items() if node.op == "const" and node.sort == INT else ():
            if abs(offset := abs(node.data) - n) <= _NEAR + 1:
                return shifted(m, offset) if node.data > 0 else apply("neg", shifted(m, offset))
        return node

    def general(term: Term) -> Term:
        return rewrite(simplify(inline(term)), named)

    moves = [move.changed(general) for move in rules.moves]
    moves = [replace(move, parts=tuple((*part, *numbers) for part in move.parts)) for move in moves]
    rising = [apply("lt", a, b) for a, b in zip([const(_LEAST - 1), *numbers], numbers, strict=False)]
    return Rules({**rules.domains, **dict.fromkeys(numbers, NAT)}, conj(general(rules.where), *rising), tuple(moves))


def _folded(node: Term) -> Term:
    if node.op in ("and", "or"):
        return (conj if node.op == "and" else disj)(*node.args)
    if node.op == "ite":
        return either(*node.args)
    return node if node.free or node.op in ("cons", "empty") else simplify(node)
