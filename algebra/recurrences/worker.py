"""The guessing, inside SymPy's worker. Only this module and those that it imports use SymPy."""

from algebra.recurrences import hypergeometric, linear
from algebra.recurrences.sequence import Sequence
from algebra.recurrences.unfolding import Guess, Terms
from algebra.recurrences.writing import Writer


def guess(terms: Terms) -> list[Guess]:
    sequence = Sequence(terms)
    writer = Writer(sequence.field, [terms.index_name, *terms.symbols.values()])
    for family in (linear, hypergeometric):
        guesses = {}
        for summands, start in family.closed_forms(sequence, writer):
            text = writer.total(summands)
            guesses[text] = Guess(text, start, writer.poles(summands))
        if guesses:
            return list(guesses.values())
    return []
