"""Help for formulas of a few narrow shapes. The general argument about a game names none of them."""

from weakref import WeakKeyDictionary

from algebra.rules.valuations import Quantity
from algebra.rules.valuations.grundy import Grundy
from algebra.rules.valuations.losing import Losing
from algebra.rules.valued import ValuedGame
from algebra.terms.functions import inline
from algebra.terms.logic import equal
from algebra.terms.simplify import simplify
from algebra.terms.tree import Term, replace, subterms
from proofs.kernel import Theorem
from proofs.methods.closing.order_statistics import in_place, is_in_place, places_in_order
from proofs.methods.closing.squares import with_squares_completed
from proofs.methods.context import Context
from proofs.methods.digits.counts import COUNTS
from proofs.methods.direct import for_automata, operators
from proofs.methods.moves.solved_moves import has_divisors
from proofs.methods.recursion import Facts, Plan
from proofs.methods.special.descent import irrational_slopes, with_other_strictness
from proofs.subjects.game import digits, exponents, heaps, many_parts, octal

_FIRST_HEAPS = 500  # searched for a period at once, which needs no compiled code
_MOST_HEAPS = 40_000  # and as a last resort: about a second, even with no sparse space
_SLOW_MODULUS = 9  # with an odd factor this large, automata take seconds over an XOR of remainders
_SHORT_TABLE = 8  # for so few values the claim's own formula has a quick proof, and a plainer one


class Aid:
    """Each member leaves things as they are, unless it meets the shape that it is for."""

    def facts(self, context: Context, game: ValuedGame, holds: Term) -> list[Theorem]:
        """Lemmas for every goal of a claim."""
        return []

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        """The formulas to argue for, best first, given those that the claim offers."""
        return offered

    def last_resort(self, context: Context, game: ValuedGame, quantity: Quantity, holds: Term) -> Term | None:
        """A formula that takes long to find."""
        return None

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        """Another argument than the textbook's."""
        return None


class _IrrationalSlopes(Aid):
    """A comparison of quadratic forms, whose sides are equal only at the origin."""

    def facts(self, context: Context, game: ValuedGame, holds: Term) -> list[Theorem]:
        if digits.numeration_for(context, game, holds):
            return []  # they would only burden the automata
        return irrational_slopes(context, holds)

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        return [*offered, *map(with_other_strictness, offered)]


class _OnDigits(Aid):
    """A claim that speaks of digits, as `a == floor(b*sqrt(2))` does, but gives no formula for every position."""

    def last_resort(self, context: Context, game: ValuedGame, quantity: Quantity, holds: Term) -> Term | None:
        return digits.learned(context, game, quantity, holds)


class _CountedDigits(Aid):
    """A Grundy value such as `v2(n)`."""

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        if not isinstance(quantity, Grundy) or formula.op not in COUNTS or game.rules.splits:
            return None
        if has_divisors(*[inline(move.when) for move in game.rules.moves]):  # automata cannot read those
            return None
        textbook = quantity.argument(game.rules, game.functions, formula)
        by_powers = exponents.by_powers(context, game.rules, textbook, formula)
        return None if by_powers is None else Plan(*by_powers)


class _OctalCode(Aid):
    """One heap that splits as in an octal game, whose values have a period."""

    def __init__(self) -> None:
        self._found: WeakKeyDictionary[ValuedGame, octal.Periodic] = WeakKeyDictionary()

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        if any(octal.is_heap_value(formula) for formula in offered):
            return offered
        found = self._periodic(context, game, quantity, _FIRST_HEAPS)
        if found is None:
            return offered
        if context.blind or found.preperiod + found.period <= _SHORT_TABLE:
            return [*offered, found.formula]
        return [found.formula, *offered]

    def last_resort(self, context: Context, game: ValuedGame, quantity: Quantity, holds: Term) -> Term | None:
        found = self._periodic(context, game, quantity, _MOST_HEAPS)
        return None if found is None else found.formula

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        if not isinstance(quantity, Grundy):
            return None
        if octal.is_heap_value(formula) and (code := octal.code_of(context, game.rules)):
            return Plan(*octal.as_code(game, quantity, code), sequel=octal.as_written(context, game, code, formula))
        found = self._found.get(game)
        if found is None or formula is not found.formula:
            return None
        sequel = octal.closed_form(context, game.rules.coordinates[0], found)
        return None if sequel is None else Plan(*octal.as_code(game, quantity, found.code), sequel=sequel)

    def _periodic(self, context: Context, game: ValuedGame, quantity: Quantity, heaps: int) -> octal.Periodic | None:
        if not isinstance(quantity, Grundy):
            return None
        if game not in self._found and (found := octal.periodic(context, game.rules, heaps)):
            self._found[game] = found
        return self._found.get(game)


class _SortedHeaps(Aid):
    """A formula in the sorted coordinates, such as `sorted([a, b, c])[1]`."""

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        places = places_in_order(formula)
        if not places:
            return None
        plain = replace(formula, {node: in_place(*place) for node, place in places.items()})
        argument = quantity.argument(game.rules, game.functions, plain)
        facts = [is_in_place(context, *place) for place in places.values()]
        sequel = context.glue(equal(formula, plain), facts)
        return Plan(argument, Facts.none(game.rules), sequel) if argument and sequel else None


class _ManyParts(Aid):
    """A move that leaves three parts or more."""

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        if not isinstance(quantity, Grundy) or all(len(move.parts) < many_parts.MANY for move in game.rules.moves):
            return None
        textbook = quantity.argument(game.rules, game.functions, formula)
        return many_parts.by_arithmetic(context, game.rules, textbook, formula)


class _Squares(Aid):
    """A square that is multiplied out, or written as a triangular number."""

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        return [each for formula in offered for each in (with_squares_completed(context, formula), formula)]


class _SeveralHeaps(Aid):
    """An XOR, where automata cannot read the moves or the labels, such as remainders by a parameter."""

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        if not isinstance(quantity, Grundy | Losing) or game.rules.splits or game.rules.has_lists:
            return None
        simple = simplify(inline(formula))
        if "xor" not in operators(simple):
            return None
        moduli = [node.args[1].data for node in subterms(simple) if node.op == "mod" and node.args[1].op == "const"]
        is_slow = any(m // (m & -m) >= _SLOW_MODULUS for m in moduli if m > 0)
        moves = [simplify(inline(term)) for move in game.rules.moves for term in move.terms]
        if for_automata(simple, *moves) and not is_slow:
            return None
        return heaps.as_nim(context, game.rules, quantity.argument(game.rules, game.functions, formula), formula)


AIDS = (
    _IrrationalSlopes(),
    _OnDigits(),
    _CountedDigits(),
    _OctalCode(),
    _ManyParts(),
    _SortedHeaps(),
    _Squares(),
    _SeveralHeaps(),
)
