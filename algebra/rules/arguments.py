"""A textbook argument about a game, as data: named conditions on the moves, and what follows from them.

An argument only proposes. proofs/methods/recursion.py proves its conditions and has the kernel draw the conclusion,
and explanations tell it in the words that it brings.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from algebra.terms.tree import Term


class Stressed(str):
    """Words to be set in bold."""


Sentence = tuple[str | Term, ...]
Law = tuple[str, *tuple[Term, ...]]  # by its name and its terms


@dataclass(frozen=True)
class Condition:
    """Something about the legal positions that meet the premise."""

    name: str
    says: Sentence
    premise: Term


@dataclass(frozen=True)
class Everywhere(Condition):
    conclusion: Term


@dataclass(frozen=True)
class EveryMove(Condition):
    conclusions: tuple[Term, ...]  # one for each move, in the coordinates and that move's choices


@dataclass(frozen=True)
class SomeMove(Condition):
    targets: tuple[Term, ...]  # for each move: what it must bring about, in the coordinates and its choices
    role: str = ""  # what such a move is called, if a result should name it


class Label(NamedTuple):
    """A word for the positions that meet a condition, or for a number that each position gets."""

    word: str
    term: Term
    means: str = ""  # what the argument shows those positions to be


class Scan(NamedTuple):
    """A place where a definition looks at all the moves.

    Its parts are quantifiers, or else sets of values from which the definition takes one number.
    """

    parts: tuple[Term | None, ...]  # one fold over the choices of each move, or None for a move that it passes over
    taken: Term | None = None  # that number
    claimed: Term | None = None  # and what the argument says that it is
    laws: tuple[Law, ...] = ()  # they tie those two to the sets' members


class Indexed(NamedTuple):
    """The induction for a conclusion that has variables besides the coordinates, such as a number of moves."""

    measure: tuple[Term, ...]  # in place of what every move lowers
    onward: Mapping[Term, Term]  # how they change with a move
    nearby: tuple[Mapping[Term, Term], ...] = ()  # other values of them, for which it is assumed at this same position
    laws: tuple[Law, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Argument:
    conclusion: Term
    unfolded: tuple[Term, ...]  # the calls at this position whose definitions it uses
    scans: tuple[Scan, ...]
    conditions: tuple[Condition, ...] = ()
    followed: tuple[tuple[int, tuple[Term, ...]], ...] = ()  # moves, by number and choices, that matter in any case
    # The conditions may have variables of their own, and are proved for all values of them. These are the ones used.
    values: Mapping[Term, Term] = field(default_factory=dict)
    indexed: Indexed | None = None
    labels: tuple[Label, ...] = ()
    idea: str
    ending: str  # why the conclusion follows
