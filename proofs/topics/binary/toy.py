"""The book's toy: the cards that read a birthday."""

from algebra.games import tricks
from proofs.pages.toys import Data, evaluated


def build(timeout: float) -> Data:
    return {"toy": {"cards": evaluated("[card(5, i) for i in range(5)]", using=[tricks.card])}}
