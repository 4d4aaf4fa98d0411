"""The definitions that are in scope in every claim, unless the user's own names hide them."""

from algebra.games.lightsout.rules import nullity
from algebra.games.mastermind.rules import mastermind_guesses
from algebra.language.declarations import Declaration

BUILT_IN: dict[str, Declaration] = {"nullity": nullity, "mastermind_guesses": mastermind_guesses}
