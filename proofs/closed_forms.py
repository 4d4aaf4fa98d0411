"""Given only a recurrence: propose a closed form, and prove it."""

import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from algebra.definitions.declarations import Declaration, Sequence, declarations
from algebra.definitions.linking import Linker, visible
from algebra.errors import Endless, InputError, OutOfTime, TooHard, Undefined
from algebra.limits import CLAIM_SECONDS, Deadline, deep_stack
from algebra.terms.definedness import requirement
from algebra.terms.functions import Function
from algebra.terms.parser import parse
from algebra.terms.scope import Scope
from algebra.terms.source import quoted
from algebra.terms.text import text
from algebra.terms.tree import subterms
from proofs.checking import Checker
from proofs.claim import Claim
from proofs.result import Result


def closed_form(sequence: Sequence, *, using: Iterable[Declaration] = (), timeout: float = CLAIM_SECONDS) -> Result:
    """The result for the claim that the sequence equals `result.formula`, which is None if nothing fits.

    With parameters, the claim assumes that they avoid the poles of the rule and of the formula, and says so.

    >>> closed_form(Sequence("T", initial={0: 0}, rule="2*T(n-1) + 1")).formula
    '2**n - 1'
    """
    from algebra.recurrences import propose

    if not isinstance(sequence, Sequence):
        raise InputError(f"a Sequence is needed, not {quoted(sequence)}")
    started, checker = time.monotonic(), Checker(timeout)
    names = list(dict.fromkeys([sequence, *declarations(using)]))
    function = Linker(visible(names)).meaning(sequence)
    assert isinstance(function, Function)
    name, call = f"{sequence.name}.closed-form", text(function(*function.parameters))
    reason = "no closed form fits its first terms; if you have one in mind, state it as a claim"
    result = Result(id=name, statement=f"{call} has a closed form", verdict="unknown", reason=reason)
    with suppress(TooHard, OutOfTime, Undefined, Endless), deep_stack():
        for formula, first in propose(function, sequence.first, Deadline(timeout)):
            index, *parameters = sequence.variables
            forall = {index.data: "nat" if first == 0 else f"{first}.."}
            forall |= {parameter.data: str(sequence.variables[parameter]) for parameter in parameters}
            claim = Claim(
                f"{call} == {formula}", forall=forall, assume=_no_poles(function, formula), using=names, name=name
            )
            if (attempt := checker.check(claim)).verdict != "refuted":
                result = replace(attempt, formula=formula)
            if result.verdict == "proved":
                break
    return replace(result, seconds=time.monotonic() - started)


def _no_poles(function: Function, formula: str) -> list[str]:
    """What the rules and the formula need of the parameters alone, innermost first."""
    parameters = frozenset(function.parameters[1:])
    bodies = [other.body for other in [function, *function.group] if other.parameters[1:] == function.parameters[1:]]
    nodes = subterms(parse(formula, Scope().binding(function.parameters)), *bodies)
    needs = [requirement(node) for node in sorted(nodes, key=lambda node: node.depth) if node.free]
    return list(dict.fromkeys(text(need) for need in needs if need.free and need.free <= parameters))
