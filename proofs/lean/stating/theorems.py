"""The first screen of a file: the definitions, and the theorem.

Claim       the statement at one point of its variables, which says too that it has a value there
WellPosed   functions and moves have their values, moves stay among the legal positions, and play ends
Theorem     WellPosed, and that the claim holds at every point or fails at the counterexample
"""

from dataclasses import dataclass
from typing import NamedTuple

from algebra.reals import Irrational
from algebra.terms.domains import literal
from algebra.terms.functions import Function, callees
from algebra.terms.logic import conj, conjuncts, implies
from algebra.terms.tree import TRUE, ZERO, Term, apply, substitute, variables
from proofs.catalogue import Restated
from proofs.claims.result import Result
from proofs.kernel import Proof, Refutation
from proofs.lean.stating import functions
from proofs.lean.stating.kinds import graph_of
from proofs.lean.stating.names import Declined, Names, comment
from proofs.lean.stating.restated import restated_in
from proofs.lean.stating.subjects import Graph
from proofs.lean.stating.terms import OVER_THE_REALS, Translator, applied


class Condition(NamedTuple):
    """A part of `WellPosed`."""

    text: str
    term: Term | None  # it holds for all values of its variables; None for `Graph.stays` and `Graph.ends`


@dataclass(frozen=True)
class Stated:
    result: Result
    evidence: Proof | Refutation
    translator: Translator
    variables: tuple[Term, ...]
    claim: Term  # what `Claim` says, which is the obligation by logic alone
    groups: list[list[Function]]  # that are defined
    graph: Graph | None
    conditions: list[Condition]
    holds: str  # what a route proves: `∀ (n : Int), Claim n`, or `¬ Claim 40`
    text: str
    restated: Restated | None


def stated(result: Result) -> Stated:
    """Raises Declined."""
    evidence = result.evidence
    assert evidence is not None
    statement, translator = evidence.statement, Translator(Names())
    translator.binders(tuple(statement.forall))  # they have the first choice of names
    restated = restated_in(statement.body, translator)
    claim = functions.with_guards(statement.obligation)
    graph = graph_of(callees(claim), translator)
    hidden = graph.hidden if graph else ()
    bound = tuple(variable for variable in statement.forall if variable not in hidden)
    binders = translator.binders(bound)
    claim = _without_repeats(substitute(claim, dict.fromkeys(hidden, ZERO)))
    groups = functions.groups_in([claim, *(graph.terms if graph else ())], translator)

    if isinstance(evidence, Refutation):
        if any(map(_is_irrational, evidence.point.values())):
            raise Declined("its counterexample is irrational, and Lean's core has no real numbers")
        values = [translator.value(literal(evidence.point[v], v.sort), v.sort) for v in bound]
        holds = f"¬ {applied('Claim', *values).text}"
    elif any(variable.sort.mentions("real") for variable in bound):
        raise Declined(OVER_THE_REALS)
    else:
        holds = _for_all(binders, applied("Claim", *map(translator.value, bound)).text)

    terms = [functions.well_posed(group) for group in groups]
    terms += map(graph.has_values, graph.rules.moves) if graph else ()
    terms = list(
        dict.fromkeys(part for term in terms for part in conjuncts(_without_repeats(term)) if part is not TRUE)
    )
    conditions = [
        Condition(_for_all(translator.binders(variables(term)), translator.proposition(term)), term) for term in terms
    ]
    if graph:
        conditions.append(Condition(graph.stays, None))
    if graph and graph.must_end and isinstance(evidence, Proof):
        conditions.append(Condition(graph.ends, None))

    parts = [functions.definitions(group, translator) for group in groups]
    parts += graph.definitions() if graph else []
    parts.append(f"{comment(result.statement)}\ndef Claim{binders} : Prop :=\n  {translator.proposition(claim)}")
    if conditions:
        well_posed = " ∧\n  ".join(f"({condition.text})" for condition in conditions)
        parts.append(f"def WellPosed : Prop :=\n  {well_posed}")
    parts.append(f"def Theorem : Prop := {'WellPosed ∧ ' * bool(conditions)}{holds}")
    return Stated(
        result, evidence, translator, bound, claim, groups, graph, conditions, holds, "\n\n".join(parts), restated
    )


def _is_irrational(value: object) -> bool:
    """Or is a list with such a number in it."""
    return any(map(_is_irrational, value)) if isinstance(value, tuple) else isinstance(value, Irrational)


def _without_repeats(term: Term, known: frozenset[Term] = frozenset()) -> Term:
    """That a term has a value often repeats what is assumed, as `n >= 0` for `2**n` does."""
    if term.op == "implies":
        premise, conclusion = _without_repeats(term.args[0]), term.args[1]
        return implies(premise, _without_repeats(conclusion, known.union(map(_rising, conjuncts(premise)))))
    if term.op != "and":
        return TRUE if _is_plain(_rising(term)) else term
    return conj(*[_without_repeats(part, known) for part in conjuncts(term) if _rising(part) not in known])


def _is_plain(condition: Term) -> bool:
    """As `0 <= 1` is."""
    numbers = [arg.data for arg in condition.args if arg.op == "const"]
    return condition.op == "le" and len(numbers) == 2 and numbers[0] <= numbers[1]


def _rising(condition: Term) -> Term:
    return apply("le", *reversed(condition.args)) if condition.op == "ge" else condition


def _for_all(binders: str, text: str) -> str:
    return f"∀{binders}, {text}" if binders else text
