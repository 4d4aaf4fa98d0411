"""Formulas for witnesses, inside a worker: take a point that none serves yet, find its witness, project, and repeat.

It keeps two sessions of Z3 open, since each question differs little from the last. Nothing here is trusted.
"""

import re
from collections.abc import Sequence

import z3

from algebra.engines.projection import Alternative, Case, Values, project, without_extremes
from algebra.engines.smtlib import Encoding, Script
from algebra.errors import TooHard
from algebra.terms.logic import conj, disj, equal, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term, const, substitute, subterms, var, variables

_MOST_TWINS = 24  # of one case; a circle of 12 has no more


class _Session:
    """Each question may take so many units of Z3's count of work."""

    def __init__(self, units: int, divides: bool, encoding: Encoding | None = None) -> None:
        self._context, self._script, self._sent = z3.Context(), Script(encoding or Encoding()), 0
        self._say(f"(set-option :produce-unsat-cores true) (set-option :rlimit {units})")
        if not divides:
            self._say("(set-option :smt.arith.solver 2)")  # the older simplex, which is twice as fast on plain sums

    def _say(self, command: str) -> str:
        definitions, self._sent = self._script.lines[self._sent :], len(self._script.lines)
        return str(z3.Z3_eval_smtlib2_string(self._context.ref(), "\n".join([*definitions, command]))).strip()

    def _names(self, terms: Sequence[Term]) -> str:
        return " ".join(map(self._script.term, terms))

    def add(self, condition: Term) -> None:
        self._say(f"(assert {self._script.term(condition)})")

    def is_possible(self, assumed: Sequence[Term]) -> bool:
        status = self._say(f"(check-sat-assuming ({self._names(assumed)}))")
        if status not in ("sat", "unsat"):
            raise TooHard("it gave up")
        return status == "sat"

    def values(self, integers: Sequence[Term]) -> dict[Term, int]:
        found = re.findall(r"(\(- )?\b(\d+)\)", self._say(f"(get-value ({self._names(integers)}))")) if integers else []
        return {x: -int(digits) if sign else int(digits) for x, (sign, digits) in zip(integers, found, strict=True)}

    def needed(self, assumed: Sequence[Term]) -> list[Term]:
        """Those of the assumptions that made the last question impossible."""
        core = self._say("(get-unsat-core)").strip("()").split()
        return [each for each in assumed if self._script.term(each) in core]


def cover(premise: Term, alternatives: Sequence[Alternative], most: int, units: int) -> list[Case] | None:
    """Cases of which one applies wherever the premise holds, or None if somewhere no alternative can be met.

    Raises TooHard if it takes more than `most` cases.
    """
    premise = without_extremes(premise)
    alternatives = [each._replace(condition=without_extremes(each.condition)) for each in alternatives]
    free = variables(premise, *[x for each in alternatives for x in each.condition.free - set(each.unknowns)])
    nodes = subterms(premise, *[each.condition for each in alternatives])
    divides = any(node.op in ("mod", "floordiv") for node in nodes)
    uncovered, witnessing = _Session(units, divides), _Session(units, divides)
    uncovered.add(premise)
    switches = [var(f"alternative {number}", BOOL) for number in range(len(alternatives))]
    for switch, each in zip(switches, alternatives, strict=True):
        witnessing.add(disj(negate(switch), each.condition))
    cases: dict[Term, Case] = {}  # by their switches
    spare: dict[Case, Term] = {}  # twins of those, with their regions
    while uncovered.is_possible(list(cases)):
        if len(cases) == most:
            raise TooHard("it needs too many cases")
        point = uncovered.values(free)
        values = Values(point)
        case = next((each for each, region in spare.items() if values[region]), None)
        if case is None:
            here = [equal(x, const(value)) for x, value in point.items()]
            number = next((i for i, switch in enumerate(switches) if witnessing.is_possible([switch, *here])), None)
            if number is None:
                return None
            condition, unknowns, _ = alternatives[number]
            case = Case(number, *project(condition, unknowns, point | witnessing.values(unknowns)))
            spare |= {each: each.region(alternatives[each.number].unknowns) for each in _with_twins(case, alternatives)}
        switch = var(f"case {len(cases)}", BOOL)
        cases[switch] = case
        uncovered.add(negate(conj(switch, simplify(spare[case]))))
    return [cases[switch] for switch in uncovered.needed(list(cases))]


def _with_twins(found: Case, alternatives: Sequence[Alternative]) -> list[Case]:
    cases = [found]
    for case in cases:
        unknowns = alternatives[case.number].unknowns
        for number, renaming in alternatives[case.number].twins:
            formulas = {renaming[k]: substitute(f, renaming) for k, f in zip(unknowns, case.formulas, strict=True)}
            in_order = tuple(simplify(formulas[k]) for k in alternatives[number].unknowns)
            twin = Case(number, simplify(substitute(case.part, renaming)), in_order)
            if twin not in cases and len(cases) < _MOST_TWINS:
                cases.append(twin)
    return cases


def fewest(goal: Term, facts: Sequence[Term], units: int) -> list[int] | None:
    """The numbers of some facts that give the goal in linear arithmetic, none of them idle. None if all do not."""
    session = _Session(units, divides=True, encoding=Encoding(products=False, quantifiers=False))
    switches = {var(f"fact {number}", BOOL): number for number in range(len(facts))}
    session.add(negate(goal))
    for switch, fact in zip(switches, facts, strict=True):
        session.add(disj(negate(switch), fact))
    if session.is_possible(list(switches)):
        return None
    kept = session.needed(list(switches))
    for switch in kept[::-1]:
        others = [each for each in kept if each is not switch]
        if switch in kept and not session.is_possible(others):
            kept = session.needed(others)
    return [switches[switch] for switch in kept]
