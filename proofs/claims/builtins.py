"""The definitions that are in scope in every claim, unless the user's own names hide them. Topics declare them."""

from algebra.language.names import sealed
from proofs.catalogue import topics

BUILT_IN = sealed(*[definition.load() for topic in topics().values() for definition in topic.built_in.values()])
