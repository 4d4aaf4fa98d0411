"""Help for formulas of a few narrow shapes. The general argument about a game names none of them."""

from weakref import WeakKeyDictionary

from algebra.automata import numeration_of
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.grundy import Grundy
from algebra.rules.valuations.losing import Losing
from algebra.rules.valued import ValuedGame
from algebra.terms.acceptors import ZECKENDORF
from algebra.terms.functions import inline
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import TRUE, Term, accepts, replace
from proofs.kernel import Theorem
from proofs.methods.context import Context
from proofs.methods.counts import COUNTS
from proofs.methods.direct import for_automata
from proofs.methods.recursion import Plan
from proofs.methods.solved_moves import has_divisors
from proofs.methods.special.descent import irrational_slopes, with_other_strictness
from proofs.methods.special.golden import on_digits
from proofs.methods.squares import with_squares_completed
from proofs.subjects.game import digit_sums, exponents, heaps, many_parts, octal

_FIRST_DIGITS = 5  # a smaller table fits too many automata
_LEARNED_POSITIONS = 400_000  # about a second of tabling
_FIRST_HEAPS = 500  # searched for a period at once, which needs no compiled code
_MOST_HEAPS = 40_000  # and as a last resort: about a second, even with no sparse space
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
        about_numbers = replace(holds, {game.here(game.valuation.outcome): TRUE})
        if on_digits(about_numbers) and _automata_read(game):
            return []  # they would only burden the automata
        return irrational_slopes(context, holds)

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        return [*offered, *map(with_other_strictness, offered)]


class _ZeckendorfDigits(Aid):
    """A condition that the golden ratio decides is easiest to prove from an automaton that the table suggests."""

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        automaton = self._learned(context, game, quantity) if any(map(on_digits, offered)) else None
        return offered if automaton is None else [automaton, *offered]

    def last_resort(self, context: Context, game: ValuedGame, quantity: Quantity, holds: Term) -> Term | None:
        return self._learned(context, game, quantity) if numeration_of(holds) == ZECKENDORF else None

    def _learned(self, context: Context, game: ValuedGame, quantity: Quantity) -> Term | None:
        """An automaton that one more digit of the table does not change."""
        from algebra.automata.learning import learn, side

        table = game.table(quantity) if quantity.sort == BOOL and _automata_read(game) else None
        coordinates, earlier, digits = game.rules.coordinates, None, _FIRST_DIGITS
        while table and (size := side(ZECKENDORF, digits)) ** max(len(coordinates), 2) <= _LEARNED_POSITIONS:
            values = table.box((size - 1,) * len(coordinates), context.deadline)
            guess = learn(values, len(coordinates), ZECKENDORF, digits)
            if guess and guess == earlier:
                return accepts(str(guess.acceptor(ZECKENDORF)), *coordinates)
            earlier, digits = guess, digits + 1
        return None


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


class _CountedOnes(Aid):
    """A formula with a remainder of `popcount`."""

    def facts(self, context: Context, game: ValuedGame, holds: Term) -> list[Theorem]:
        return digit_sums.lemmas(context, holds) if _automata_read(game) else []

    def formulas(self, context: Context, game: ValuedGame, quantity: Quantity, offered: list[Term]) -> list[Term]:
        return list(map(digit_sums.by_automata, offered)) if _automata_read(game) else offered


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
    """An XOR of labels that automata cannot read, such as remainders by a parameter."""

    def plan(self, context: Context, game: ValuedGame, quantity: Quantity, formula: Term) -> Plan | None:
        if not isinstance(quantity, Grundy | Losing):
            return None
        return heaps.as_nim(context, game.rules, quantity.argument(game.rules, game.functions, formula), formula)


def _automata_read(game: ValuedGame) -> bool:
    return for_automata(*[simplify(inline(part)) for move in game.rules.moves for part in move.terms])


AIDS = (
    _IrrationalSlopes(),
    _ZeckendorfDigits(),
    _CountedDigits(),
    _CountedOnes(),
    _OctalCode(),
    _ManyParts(),
    _Squares(),
    _SeveralHeaps(),
)
