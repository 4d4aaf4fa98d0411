"""What positions are worth, in each kind of play. valuation.py says what a kind must supply."""

from algebra.errors import InputError
from algebra.rules.valuations.impartial import Misere, Normal
from algebra.rules.valuations.valuation import Quantity, Valuation

__all__ = ["NAMES", "RESERVED", "USUAL", "VALUATIONS", "Quantity", "Valuation", "quantity_named"]

USUAL = Normal()
VALUATIONS: dict[str, Valuation] = {valuation.play: valuation for valuation in (USUAL, Misere())}

# No coordinate or choice may have one of these names. They are fixed, so that no stored file breaks.
RESERVED = tuple(quantity.name for quantity in USUAL.quantities)

# What claims can name in some kind of play, and in words.
NAMES = {quantity.name: quantity.noun for valuation in VALUATIONS.values() for quantity in valuation.quantities}


def quantity_named(valuation: Valuation, name: str) -> Quantity:
    for quantity in valuation.quantities:
        if quantity.name == name:
            return quantity
    raise InputError(f"there are no {NAMES[name]}s in {valuation.play} play")
