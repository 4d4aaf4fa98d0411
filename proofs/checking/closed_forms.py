"""Given only a recurrence: propose a closed form, and prove it."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from algebra.errors import Endless, InputError, OutOfTime, TooHard, Undefined
from algebra.language.declarations import Declaration, Sequence, declarations
from algebra.language.linking import Linker, visible
from algebra.language.operations import compare
from algebra.language.parser import BUILT_IN_NAMES, parse
from algebra.language.reading import Expression, as_list
from algebra.language.scope import Scope
from algebra.language.syntax import free_names
from algebra.limits import CLAIM_SECONDS, Deadline, deep_stack
from algebra.source import quoted
from algebra.terms.definedness import requirement
from algebra.terms.domains import inside
from algebra.terms.functions import Function
from algebra.terms.logic import conj
from algebra.terms.text import text
from algebra.terms.tree import Term, subterms
from proofs.checking.checker import Checker, check
from proofs.claims.builtins import BUILT_IN
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.statement import Statement

_NEED_SECONDS = 2


def closed_form(
    sequence: Sequence, *, using: Iterable[Declaration] = (), assume: Expression = None, timeout: float = CLAIM_SECONDS
) -> Result:
    """The result for the claim that the sequence equals `result.formula`, which is None if nothing fits.

    `using` gives the other sequences of a system, and `assume` what is known of the parameters. Where that does not
    keep them off the poles of the rule and of the formula, the claim assumes so too, and says so.

    >>> closed_form(Sequence("T", initial={0: 0}, rule="2*T(n-1) + 1")).formula
    '2**n - 1'
    """
    from algebra.recurrences import propose

    if not isinstance(sequence, Sequence):
        raise InputError(f"a Sequence is needed, not {quoted(sequence)}")
    started, checker = time.monotonic(), Checker(timeout)
    given = list(dict.fromkeys([sequence, *declarations(using)]))
    names = visible(given, BUILT_IN)
    function = Linker(names).meaning(sequence)
    assert isinstance(function, Function)
    index, *parameters = sequence.variables
    domains = {parameter.data: str(sequence.variables[parameter]) for parameter in parameters}
    known = Claim("True", forall=domains, assume=assume, using=given, name=f"{sequence.name}.closed-form")
    if assume is not None and (possible := checker.check(known)).verdict == "invalid":
        return possible
    name, call = known.name, text(function(*function.parameters))
    reason = "no closed form fits its first terms; if you have one in mind, state it as a claim"
    result = Result(id=name, statement=f"{call} has a closed form", verdict="unknown", reason=reason)
    with suppress(TooHard, OutOfTime, Undefined, Endless), deep_stack():
        for formula, first in propose(function, sequence.first, Deadline(timeout)):
            forall = {index.data: "nat" if first == 0 else f"{first}..", **domains}
            built_in = [name for name in free_names(formula) if name in BUILT_IN_NAMES and name not in forall]
            claim = _assuming(known, _no_poles(function, formula)).but(forall=forall)
            claim = claim.but(holds=_equation(function, formula, claim.draft))
            if (attempt := checker.check(claim)).verdict not in ("refuted", "invalid"):
                hidden = [f"`{name}` is the built-in one in this formula" for name in built_in if name in names]
                result = replace(attempt, formula=formula, explanation=(*attempt.explanation, *hidden))
            if result.verdict == "proved":
                break
    return replace(result, seconds=time.monotonic() - started)


def _equation(function: Function, formula: str, given: Statement) -> Term:
    """As a term, since in a claim's text a user's own `sqrt` or `factorial` would stand for the one that is meant."""
    scope = Scope().binding(function.parameters).assuming(conj(inside(given.forall), given.assume))
    return compare("eq", function(*function.parameters), parse(formula, scope))


def _assuming(known: Claim, needs: list[Term]) -> Claim:
    """The claim with those of the needs added that what it assumes by then neither plainly gives nor rules out."""
    for need in needs:
        if check(known.but(holds=need), timeout=_NEED_SECONDS).verdict not in ("proved", "invalid"):
            narrower = known.but(assume=[*as_list(known.assume), need])
            if check(narrower, timeout=_NEED_SECONDS).verdict != "invalid":
                known = narrower
    return known


def _no_poles(function: Function, formula: str) -> list[Term]:
    """What the rules and the formula need of the parameters alone, innermost first."""
    parameters = frozenset(function.parameters[1:])
    bodies = [other.body for other in [function, *function.group] if other.parameters[1:] == function.parameters[1:]]
    nodes = subterms(parse(formula, Scope().binding(function.parameters)), *bodies)
    needs = [requirement(node) for node in sorted(nodes, key=lambda node: node.depth) if node.free]
    return list(dict.fromkeys(need for need in needs if need.free and need.free <= parameters))
