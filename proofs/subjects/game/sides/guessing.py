"""A guess at the value of every position, from a small table."""

from algebra.rules.valuations.simplicity import GameValue
from algebra.rules.valued import ValuedGame
from proofs.methods.context import Context


def value_from_table(context: Context, game: ValuedGame) -> GameValue | None:
    return None
