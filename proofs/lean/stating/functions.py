"""A user's sequences and functions, as Lean definitions, and the condition that they have their values."""

from collections.abc import Iterator, Sequence

from algebra.closure import components
from algebra.terms.definedness import has_value, sure
from algebra.terms.functions import Function, callees, inline
from algebra.terms.logic import conj, negate
from algebra.terms.sorts import BOOL
from algebra.terms.tree import FALSE, TRUE, Term, apply, rebuild, rewrite
from proofs import kernel
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import APPLIED, Translator, type_of
from proofs.methods.admitted import proved_measure, totality


def with_guards(term: Term) -> Term:
    """Each condition that a function has a value is replaced by the function's guard. `well_posed` says why it may."""

    def guard(node: Term) -> Term:
        function = node.data.about if node.op == "call" else None
        if function is None:
            return node
        if function.solver and function.body.op == "undefined":
            raise Declined("a game whose options come from a Python function has no rules to write")
        if not function.basis and not totality(node.data):
            raise Declined(f"`{function.name}` is not shown to have a value throughout its domain")
        return with_guards(function.at(sure(function.guard), node.args))

    return rewrite(inline(term), guard)


def groups_in(terms: Sequence[Term], translator: Translator) -> list[list[Function]]:
    """Those that call each other are together, and those that are called come first."""

    def called(*within: Term) -> list[Function]:
        return [function for function in callees(*map(with_guards, within)) if function not in translator.meanings]

    groups = components(called(*terms), lambda function: called(function.guard, function.body))
    for function in [function for group in groups for function in group]:
        if function.basis:
            raise Declined(f"`{function.name}` belongs to a game, which has no translation here")
    return [sorted(group, key=lambda function: function.name) for group in groups]


def well_posed(group: Sequence[Function]) -> Term:
    """Within their guards, they reach no step that is undefined."""
    return with_guards(kernel.safety(group)) if any(map(has_value, group)) else TRUE


def definitions(group: Sequence[Function], translator: Translator) -> str:
    texts = ["\n".join(_definition(function, translator)) for function in group]
    return texts[0] if len(texts) == 1 else "\n".join(["mutual", *texts, "end"])


def body_lines(function: Function, translator: Translator) -> Iterator[str]:
    """Outside its guard it has some value that nothing relies on."""
    guard, body = with_guards(function.guard), _by_cases(with_guards(function.body), function.group)
    if guard is not TRUE:
        yield f"  if {translator.proposition(negate(guard))} then default else"
    while body.op == "ite":
        then = translator.value(body.args[1], function.sort)
        yield f"  if {translator.proposition(body.args[0])} then {then.at(1)} else"
        body = body.args[2]
    yield f"  {translator.value(body, function.sort).text}"


def _definition(function: Function, translator: Translator) -> Iterator[str]:
    name, guard = translator.names.of(function, function.name), with_guards(function.guard)
    yield f"def {name}{translator.binders(function.parameters)} : {type_of(function.sort)} :="
    yield from body_lines(function, translator)
    if function.group:
        if not (measure := proved_measure(function)):
            raise Declined(f"the recursion of `{function.name}` is not shown to end")
        parts = [f"Int.toNat ({translator.value(with_guards(part)).at(APPLIED)} + 2)" for part in measure]
        if guard is not TRUE:  # a call outside the guard need not lower the measure
            parts[0] = f"if {translator.proposition(guard)} then {parts[0]} + 1 else 0"
        yield f"termination_by ({', '.join(parts)})"
        yield "decreasing_by all_goals falling"


def _by_cases(term: Term, group: Sequence[Function]) -> Term:
    """Lean knows what holds at a recursive call only from an `if` around it, so `and` and `or` become such.

    A sum or a product gets one that repeats its range.
    """
    if set(group).isdisjoint(callees(term)):
        return term
    args = [_by_cases(arg, group) for arg in term.args]
    if term.op in ("sum", "prod") and args[1].op == "range" and not set(group).isdisjoint(callees(args[3])):
        k, (low, high) = args[0], args[1].args
        args[2] = conj(apply("le", low, k), apply("lt", k, high), args[2])
    if term.sort != BOOL or term.op not in ("and", "or", "implies") or set(group).isdisjoint(callees(*args[1:])):
        return rebuild(term, args)
    rest = _by_cases(apply(term.op, *term.args[1:]), group) if len(args) > 2 else args[1]
    branches = {"and": (rest, FALSE), "or": (TRUE, rest), "implies": (rest, TRUE)}[term.op]
    return apply("ite", args[0], *branches)
