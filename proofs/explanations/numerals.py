"""A statement to show, in which binary numerals stay binary. Else `23 == 0b10111` would read `23 = 23`."""

import re
from typing import Any

from algebra.errors import InputError
from algebra.language.declarations import Supplied, declarations
from algebra.terms.functions import Function
from algebra.terms.sorts import INT
from algebra.terms.tree import const
from proofs.claims.claim import CONCLUSION_KEYS, Claim
from proofs.statement import Statement

_BINARY = re.compile(r"\b0[bB][01_]+\b")


class _Numeral(Supplied):
    """A constant whose name is its digits."""

    def __init__(self, written: str) -> None:
        super().__init__(f"numeral_{written}", ())
        self._constant = Function(written, (), INT, transparent=True, constant=True).define(const(int(written, 2)))

    @property
    def draft(self) -> Function:
        return self._constant

    def function(self) -> Function:
        return self._constant


def as_written(claim: Claim, statement: Statement) -> Statement:
    """Only for display: nothing is proved or computed from it."""
    numerals: dict[str, _Numeral] = {}

    def named(found: re.Match[str]) -> str:
        return numerals.setdefault(found[0], _Numeral(found[0].lower())).name + "()"

    def kept(part: Any) -> Any:
        if isinstance(part, list | tuple):
            return list(map(kept, part))
        return _BINARY.sub(named, part) if isinstance(part, str) else part

    parts = {key: kept(getattr(claim, key)) for key in (*CONCLUSION_KEYS, "assume")}
    if not numerals:
        return statement
    try:
        return claim.but(**parts, using=[*declarations(claim.using), *numerals.values()]).draft
    except InputError:  # the numeral stands where only a plain number may
        return statement
