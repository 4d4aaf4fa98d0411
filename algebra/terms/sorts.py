"""Sorts: what kind of value a term has."""

from typing import NamedTuple


class Sort(NamedTuple):
    name: str
    inner: "Sort | None" = None

    @property
    def element(self) -> "Sort":
        if self.inner is None:
            raise TypeError(f"{self} has no elements")
        return self.inner

    @property
    def is_number(self) -> bool:
        return self.name in ("int", "real")

    def mentions(self, name: str) -> bool:
        return self.name == name or (self.inner is not None and self.inner.mentions(name))

    def __str__(self) -> str:
        return f"{self.name}[{self.inner}]" if self.inner else self.name


BOOL, INT, REAL = Sort("bool"), Sort("int"), Sort("real")


def list_of(element: Sort) -> Sort:
    return Sort("list", element)


def set_of(element: Sort) -> Sort:
    return Sort("set", element)


def fits(given: Sort, wanted: Sort) -> bool:
    """Whether a term of one sort may stand where the other is wanted: an integer is also a real."""
    return given == wanted or (given, wanted) == (INT, REAL)


def join(*sorts: Sort) -> Sort:
    """The least sort that all of these fit."""
    widest = REAL if REAL in sorts else sorts[0]
    if not all(fits(sort, widest) for sort in sorts):
        raise TypeError(f"cannot mix {' and '.join(dict.fromkeys(map(str, sorts)))}")
    return widest
