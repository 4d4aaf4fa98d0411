"""Theorems, proofs and refutations, which only `seal` can make; and the ways in which a rule refuses."""

from dataclasses import dataclass
from typing import Literal, NoReturn, TypeVar

from algebra.terms.evaluate import Point
from algebra.terms.text import text
from algebra.terms.tree import Term
from proofs.kernel.steps import Step
from proofs.statement import Statement

Cause = Literal["false", "undefined"]


class Refused(Exception):
    """A rule was not given what it needs."""


class Fails(Refused):
    """`evaluate` met a point where its condition is false or undefined."""

    def __init__(self, point: Point) -> None:
        super().__init__("the condition fails at a point")
        self.point = point


class _Sealed:
    """Made only by `seal`, and never changed, copied into something else, or subclassed outside this file."""

    def __new__(cls, *args: object, **fields: object) -> NoReturn:
        raise TypeError(f"only the kernel's rules make a {cls.__name__}")

    def __init_subclass__(cls) -> None:
        if cls.__module__ != __name__:
            raise TypeError("the kernel's classes cannot be extended")


@dataclass(frozen=True, eq=False, repr=False)
class Theorem(_Sealed):
    term: Term
    by: Step
    premises: tuple["Theorem", ...]
    rests_on: frozenset[str]

    @property
    def rule(self) -> str:
        return self.by.rule

    def __repr__(self) -> str:
        return f"|- {text(self.term)}"


@dataclass(frozen=True, eq=False, repr=False)
class Proof(_Sealed):
    statement: Statement
    theorem: Theorem
    well_posed: tuple[Theorem, ...]
    example: Point | None
    rests_on: frozenset[str]

    def __repr__(self) -> str:
        return f"<proof of {self.statement}>"


@dataclass(frozen=True, eq=False, repr=False)
class Refutation(_Sealed):
    statement: Statement
    point: Point
    cause: Cause
    theorems: tuple[Theorem, ...]  # none if evaluation alone shows it
    rests_on: frozenset[str]

    def __repr__(self) -> str:
        return f"<refutation of {self.statement}>"


_Evidence = TypeVar("_Evidence", bound=_Sealed)


def seal(kind: type[_Evidence], **fields: object) -> _Evidence:
    """For the kernel's own modules. No other may import this one."""
    made = object.__new__(kind)
    made.__dict__.update(fields)
    return made


def require(condition: bool, rule: str, complaint: str) -> None:
    if not condition:
        raise Refused(f"{rule}: {complaint}")


def require_theorems(rule: str, *premises: Theorem) -> None:
    require(all(type(premise) is Theorem for premise in premises), rule, "a premise is not a theorem")


def require_premise(premise: Theorem, needed: Term, rule: str) -> None:
    require_theorems(rule, premise)
    require(premise.term is needed, rule, "its premise is not the one that it needs")
