"""What positions are worth, in each kind of play. valuation.py says what a kind must supply."""

from collections.abc import Callable

from algebra.errors import InputError
from algebra.rules.graph import Rules
from algebra.rules.valuations.draws import Draws
from algebra.rules.valuations.impartial import Misere, Normal, NormalInTurns
from algebra.rules.valuations.score import Lead, Points, Score
from algebra.rules.valuations.sides import Partizan
from algebra.rules.valuations.valuation import Quantity, Valuation

__all__ = ["NAMES", "RESERVED", "USUAL", "VALUATIONS", "Quantity", "Valuation", "quantity_named", "valuation_of"]

USUAL = Normal()
_MISERE = Misere()
# For each kind of play, by its name in a file: its valuation of some rules.
VALUATIONS: dict[str, Callable[[Rules], Valuation]] = {
    USUAL.play: lambda rules: USUAL,
    _MISERE.play: lambda rules: _MISERE,
    Score.play: Score,
}

# No coordinate or choice may have one of these names. They are fixed, so that no stored file breaks.
RESERVED = tuple(quantity.name for quantity in USUAL.quantities)

# What claims can name in some kind of play, and in words.
NAMES: dict[str, str] = {quantity.name: quantity.noun for quantity in (*USUAL.quantities, Lead, Points)}


def valuation_of(play: str, rules: Rules, draws: bool) -> Valuation:
    """Draws, and moves that are one player's alone, go with normal and misere play."""
    if not draws and not rules.is_partizan:
        return VALUATIONS[play](rules)
    misere = play == _MISERE.play
    played = Draws(misere) if draws else _MISERE if misere else NormalInTurns()
    return Partizan(played) if rules.is_partizan else played


def quantity_named(valuation: Valuation, name: str) -> Quantity:
    for quantity in valuation.quantities:
        if quantity.name == name:
            return quantity
    if (valuation.play, name) == (Score.play, Lead.name):
        raise InputError("there is a lead only between two players; ask for the points of a seat")
    if isinstance(valuation, Partizan):
        raise InputError(f"Left and Right have different moves, so there is no `{name}`")
    raise InputError(
        f"there are no {NAMES[name]}s in {valuation.play} play{'' if valuation.must_end else ' with draws'}"
    )
