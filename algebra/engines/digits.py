"""The automata on digits as an engine."""

from dataclasses import dataclass
from typing import ClassVar

from algebra import automata
from algebra.engines import workers
from algebra.engines.answer import Answer
from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.terms.acceptors import BINARY
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import FOLDS, Term, fresh, rebuild

WORKER = "algebra.automata"


@dataclass(frozen=True)
class Automata:
    name: ClassVar[str] = "automata"

    states: int = automata.DEFAULT
    order: tuple[Term, ...] = ()  # a point where the goal is false is the smallest in these variables
    numeration: str = BINARY

    def decide(self, goal: Term, deadline: Deadline) -> Answer:
        try:
            question = readable(goal, self.numeration), self.order, self.states, self.numeration
            point = workers.run(WORKER, "falsify", question, deadline)
        except TooHard as error:
            return Answer("unknown", reason=str(error))
        return Answer("valid") if point is None else Answer("falsifiable", point)


def readable(goal: Term, numeration: str = BINARY) -> Term:
    """The goal with a new variable for each part that automata cannot read. If that is valid, so is the goal."""
    stand_ins: dict[Term, Term] = {}
    done: dict[tuple[Term, frozenset[Term]], Term | None] = {}

    def visit(term: Term, bound: frozenset[Term]) -> Term | None:
        key = term, bound & term.free
        if key not in done:
            done[key] = translate(*key)
        return done[key]

    def translate(term: Term, bound: frozenset[Term]) -> Term | None:
        if term.op != "call" and automata.supports(term, numeration):
            inner = [bound | {term.args[0]} if term.op in FOLDS and i != 1 else bound for i in range(len(term.args))]
            args = [visit(arg, there) for arg, there in zip(term.args, inner, strict=True)]
            if None not in args:
                return rebuild(term, filter(None, args))
        if bound or term.sort not in (INT, BOOL):  # it varies under a quantifier, so one variable cannot stand for it
            return None
        return stand_ins.setdefault(term, fresh(f"?{len(stand_ins)}", term.sort, [goal]))

    return visit(goal, frozenset()) or fresh("?", BOOL, [goal])
