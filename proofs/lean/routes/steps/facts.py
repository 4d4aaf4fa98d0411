"""What is known at a step, and how Lean is told it. A lemma is written only when a proof comes to cite it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TypeVar

from algebra.engines.answer import Answer
from algebra.engines.smt import Z3
from algebra.limits import Deadline
from algebra.terms.functions import Function
from algebra.terms.tree import Term, apply, substitute, variables
from proofs.lean.scripts import Script
from proofs.lean.stating.functions import definitions, groups_in
from proofs.lean.stating.terms import applied

T = TypeVar("T")
_GIVEN = "→"


@dataclass(frozen=True)
class Fact:
    term: Term
    lemma: Callable[[], str]  # gives its name
    parameters: tuple[Term, ...]
    arguments: tuple[Term, ...]
    path: tuple[str, ...] = ()  # from the lemma to this part of it: projections, and _GIVEN for a premise

    def at(self, values: Mapping[Term, Term]) -> "Fact":
        arguments = tuple(substitute(argument, values) for argument in self.arguments)
        return replace(self, term=substitute(self.term, values), arguments=arguments)

    def pieces(self) -> Iterator["Fact"]:
        """`A → B ∧ C` gives `A → B` and `A → C`."""
        term = self.term
        if term.op == "and":
            for place, part in enumerate(term.args):
                way = ".2" * place + ".1" * (place < len(term.args) - 1)
                yield from replace(self, term=part, path=(*self.path, way)).pieces()
        elif term.op == "implies":
            pieces = list(replace(self, term=term.args[1], path=(*self.path, _GIVEN)).pieces())
            if len(pieces) == 1:
                yield self
            else:
                yield from (replace(piece, term=apply("implies", term.args[0], piece.term)) for piece in pieces)
        else:
            yield self


class Lemmas:
    """Those of one script. `close` gives the fact for a goal that needs no others."""

    def __init__(self, script: Script, close: Callable[["Lemmas", Term], Fact]) -> None:
        self._close = close
        self.script, self.translator = script, script.translator
        self._defined: set[Function] = {function for group in script.stated.groups for function in group}
        self._names: dict[tuple[str, str], str] = {}

    def fact(self, kind: str, term: Term, proof: Callable[[], str], bound: Sequence[Term] = ()) -> Fact:
        """That the term holds for all values of its variables. `proof` gives tactics."""
        parameters = tuple(bound or variables(term))

        @cache
        def lemma() -> str:
            self.define(term)
            statement = f"{self.translator.binders(parameters)} :\n    {self.translator.proposition(term)}"
            return self.write(kind, statement, proof())

        return Fact(term, lemma, parameters, parameters)

    def write(self, kind: str, statement: str, proof: str, ending: str = "") -> str:
        """Gives the lemma's name. A proof may call the lemma as `itself`, if `ending` says why that ends."""
        if (statement, ending) not in self._names:
            name = self._names[statement, ending] = f"{kind}_{len(self._names) + 1}"
            self.script.theorem(name, statement, proof.replace("(itself ", f"({name} "))
            self.script.parts[-1] += ending
        return self._names[statement, ending]

    def define(self, *terms: Term) -> None:
        """A proof may use functions that the claim does not."""
        for group in groups_in(terms, self.translator):
            if self._defined.isdisjoint(group):
                self._defined.update(group)
                self.script.parts.append(definitions(group, self.translator))

    def applied(self, fact: Fact) -> str:
        """Its lemma, at its arguments."""
        self.define(fact.term, *fact.arguments)
        pairs = zip(fact.arguments, fact.parameters, strict=True)
        return applied(fact.lemma(), *[self.translator.value(value, name.sort) for value, name in pairs]).text

    def cite(self, fact: Fact) -> str:
        """A proof of the fact, for a place where Lean knows what is wanted."""
        text = self.applied(fact)
        given: list[str] = []
        for way in fact.path:
            if way == _GIVEN:
                given.append(f"given{len(given) + 1}")
            text = f"{text} {given[-1]}" if way == _GIVEN else f"({text}){way}"
        return f"(by citing fun {' '.join(given)} => {text})" if given else f"(by citing {text})"

    def for_each(self, element: Term, goal: Term) -> str:
        """A proof of the goal for every value of one of its variables."""
        return f"(fun {self.translator.name(element)} => {self.cite(self._close(self, goal))})"

    def any_values(self, facts: Sequence[Fact], bound: Sequence[Term]) -> str:
        """Tactics that bring in the facts' other variables, whose values do not matter."""
        others = variables(*[term for fact in facts for term in (fact.term, *fact.arguments)])
        binders = [self.translator.binders([other]).strip(" ()") for other in others if other not in bound]
        return "".join(f"have {binder} := default\n" for binder in binders)


def curried(premises: Sequence[Term], goal: Term) -> Term:
    """`A → B → goal`, with nothing merged or left out."""
    for premise in reversed(premises):
        goal = apply("implies", premise, goal)
    return goal


def ask(engine: Z3, goal: Term) -> Answer:
    return engine.decide(goal, Deadline())


def fewest(items: Sequence[T], suffice: Callable[[list[T]], bool]) -> list[T]:
    """Items that suffice with none to spare, given that all together do. Earlier ones are kept rather than later."""

    def search(kept: list[T], others: list[T], has_grown: bool) -> list[T]:
        if has_grown and suffice(kept):
            return []
        if len(others) <= 1:
            return others
        early, late = others[: len(others) // 2], others[len(others) // 2 :]
        late = search(kept + early, late, True)
        return search(kept + late, early, bool(late)) + late

    return search([], list(items), True)
