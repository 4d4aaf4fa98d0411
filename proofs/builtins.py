"""The definitions that are in scope in every claim, unless the user's own names hide them."""

from algebra.definitions.declarations import Declaration
from algebra.games.lightsout.rules import nullity

BUILT_IN: dict[str, Declaration] = {"nullity": nullity}
