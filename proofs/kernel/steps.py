"""What a theorem records of the rule that gave it. With the premises, that is enough to apply the rule again."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

from algebra.engines.digits import Automata
from algebra.engines.polynomials import SymPy
from algebra.engines.smt import Z3
from algebra.terms.domains import Domains
from algebra.terms.functions import Function
from algebra.terms.tree import Term

Engine = Z3 | SymPy | Automata
Measures = Mapping[Function, Sequence[Term]]
Substitution = Mapping[Term, Term]


@dataclass(frozen=True)
class Law:
    rule: ClassVar[str] = "law"
    name: str
    terms: tuple[Term, ...]


@dataclass(frozen=True)
class Define:
    rule: ClassVar[str] = "define"
    function: Function  # whose equation this is
    measures: Measures  # of its whole group


@dataclass(frozen=True)
class Total:
    rule: ClassVar[str] = "total"


@dataclass(frozen=True)
class Instantiate:
    rule: ClassVar[str] = "instantiate"
    values: Substitution


@dataclass(frozen=True)
class Induct:
    rule: ClassVar[str] = "induct"
    measure: tuple[Term, ...]
    smaller: tuple[Substitution, ...]  # the points where the hypothesis is granted


@dataclass(frozen=True)
class Evaluate:
    rule: ClassVar[str] = "evaluate"
    condition: Term
    domains: Domains
    bare: bool


@dataclass(frozen=True)
class Close:
    rule: ClassVar[str] = "close"
    engine: Engine | None  # None if the normal form was enough


Step = Law | Define | Total | Instantiate | Induct | Evaluate | Close
