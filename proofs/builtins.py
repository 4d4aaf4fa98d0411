"""The definitions that are in scope in every claim, unless the user's own names hide them."""

from algebra.definitions.declarations import Declaration

BUILT_IN: dict[str, Declaration] = {}
