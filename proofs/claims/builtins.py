"""The definitions that are in scope in every claim, unless the user's own names hide them. Topics declare them."""

from algebra.language.declarations import Declaration
from proofs.catalogue import topics

BUILT_IN: dict[str, Declaration] = {
    name: definition.load() for topic in topics().values() for name, definition in topic.built_in.items()
}
