"""The closer for leaves about sums over lists that are cut and joined, such as the count of a letter in a word."""

from algebra.terms.sorts import INT
from algebra.terms.tree import Term, subterms
from proofs.lean.stating.terms import Translator

_PIECES = ("append", "cons", "take", "drop")


def by_slices(term: Term, translator: Translator) -> str | None:
    sources = [part.args[1] for part in subterms(term) if part.op == "sum" and part.sort == INT]
    return "sums_of_slices" if term.free and any(source.op in _PIECES for source in sources) else None
