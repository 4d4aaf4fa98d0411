"""The book's toy: the table of XOR."""

from proofs.pages.toys import Data, evaluated


def build(timeout: float) -> Data:
    return {"toy": {"table": evaluated("[[a ^ b for b in range(16)] for a in range(16)]")}}
