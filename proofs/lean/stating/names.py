"""Users' names and words, as Lean may safely read them."""

import re
import unicodedata
from collections.abc import Hashable

from proofs.lean import prelude

# Any longer name gets a prime, since Lean's own words and the names in its library are too many to list.
_SAFE = re.compile(r"[A-Za-z][0-9]{0,3}")
_LONGEST = 40


class Declined(Exception):
    """Why a result is not exported."""


class Names:
    """Each thing gets one name in a file, which nothing else there has."""

    def __init__(self) -> None:
        self._given: dict[Hashable, str] = {}
        self._taken = {*prelude.names()}

    def of(self, thing: Hashable, wanted: str) -> str:
        if thing not in self._given:
            letters = unicodedata.normalize("NFKD", wanted).encode("ascii", "ignore").decode()
            name = "_".join(re.findall(r"[A-Za-z0-9]+", letters))[:_LONGEST] or "x"
            name = name if name[0].isalpha() else f"x{name}"
            name += "" if _SAFE.fullmatch(name) else "'"
            while name in self._taken:
                name += "'"
            self._taken.add(name)
            self._given[thing] = name
        return self._given[thing]


def comment(text: str) -> str:
    """Lines that begin with `--`, which nothing in the text can end."""
    return "\n".join("-- " + "".join(c if c.isprintable() else " " for c in line) for line in text.splitlines() or [""])
