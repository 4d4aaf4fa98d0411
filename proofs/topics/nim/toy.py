"""The book's toy: the board of three heaps, with their binary digits."""

from proofs.library.nim.few_heaps import THREE_HEAPS
from proofs.pages.toys import Data, of_game


def build(timeout: float) -> Data:
    _, data = of_game(THREE_HEAPS, (), timeout)
    data["toy"]["heap"] = "row "
    return data
