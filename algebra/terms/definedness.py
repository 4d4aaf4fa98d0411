"""Where a term has a value, as a condition that engines can prove.

The engines' logic is total: there `1/0` is some number. So a statement is never handed to them bare. They get
`sure(statement)`, which says that it is defined, exactly as the evaluator would find, and true.
"""

from collections.abc import Callable

from algebra.limits import holding
from algebra.terms.functions import Function, Note, inline, reachable
from algebra.terms.logic import at, conj, disj, equal, implies, negate, within
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import (
    FALSE,
    FOLDS,
    QUANTIFIERS,
    TRUE,
    ZERO,
    Term,
    apply,
    empty,
    fold,
    fresh,
    substitute,
    subterms,
    undefined,
)
from algebra.threads import new_lock

_ALWAYS_HAS_VALUE = Note[bool]()
_CONDITION = Note[Function]()
_defining = new_lock()
_unfinished: dict[Function, Function] = {}  # the conditions that the holder of that lock is defining


def sure(condition: Term) -> Term:
    """That the condition is defined and true. Abbreviations are replaced by what they stand for."""
    return inline(_sure(condition, _Walk(_is_defined, exact=True)))


def defined(term: Term) -> Term:
    return inline(_Walk(_is_defined, exact=True).safe(term))


def at_every_step(term: Term, demand: Callable[[Term], Term]) -> Term:
    """That `demand(node)` holds for each node that evaluation can reach, given the branches taken on the way."""
    return inline(_Walk(demand, exact=False).safe(term))


def at_each_step_taken(term: Term, demand: Callable[[Term], Term]) -> Term:
    """The same for just the nodes that evaluation needs. The demand may have no variables but those of its node."""
    return inline(_Walk(demand, exact=True).safe(term))


def requirement(node: Term) -> Term:
    """What a built-in operator needs of its arguments' values."""
    args = node.args
    match node.op:
        case "undefined" | "choice":
            return FALSE
        case "div" | "floordiv" | "mod":
            need = apply("ne", args[1], ZERO)
        case "ipow" | "shl" | "shr" | "take" | "drop":
            need = apply("ge", args[1], ZERO)
        case "sqrt" | "isqrt" | "popcount" | "factorial":
            need = apply("ge", args[0], ZERO)
        case "v2":
            need = apply("ne", args[0], ZERO)
        case "atan2":
            need = disj(*[apply("ne", arg, ZERO) for arg in args])
        case "whole":
            need = equal(apply("floor", args[0]), args[0])
        case "pow":
            base, exponent = args
            whole = TRUE if exponent.sort == INT else equal(apply("floor", exponent), exponent)
            need = conj(
                disj(apply("ne", base, ZERO), apply("ge", exponent, ZERO)), disj(whole, apply("ge", base, ZERO))
            )
        case "head" | "least" | "greatest":
            need = apply("ne", args[0], empty(args[0].sort))
        case "index":
            need = within(args[1], apply("range", ZERO, apply("len", args[0])))
        case _:
            return TRUE
    return TRUE if simplify(need) is TRUE else need


def has_value(function: Function) -> Function | None:
    """The condition "this function is defined at these arguments", or None if it plainly always is."""
    if function.about or _ALWAYS_HAS_VALUE.get(function):
        return None
    if condition := _CONDITION.get(function):
        return condition
    if function.guard is TRUE and _never_fails(function):
        _ALWAYS_HAS_VALUE.put(function, True)
        return None
    with holding(_defining):
        return _CONDITION.get(function) or _unfinished.get(function) or _new_condition(function)


def _never_fails(function: Function) -> bool:
    functions = [function, *reachable(function.body)]
    nodes = subterms(*[other.body for other in functions])
    return all(other.guard is TRUE for other in functions) and all(requirement(node) is TRUE for node in nodes)


def _new_condition(function: Function) -> Function:
    """Conditions may call each other. Other threads, and claims after a timeout, see none until all have a body."""
    outermost = not _unfinished
    try:
        condition = Function(f"defined[{function.name}]", function.parameters, BOOL, about=function)
        _unfinished[function] = condition
        condition.define(conj(sure(function.guard), defined(function.body)))
        if outermost:
            for other, its_condition in _unfinished.items():
                _CONDITION.put(other, its_condition)
        return condition
    finally:
        if outermost:
            _unfinished.clear()


def _is_defined(node: Term) -> Term:
    if node.op != "call":
        return requirement(node)
    condition = has_value(node.data)
    return condition(*node.args) if condition else TRUE


def _sure(term: Term, walk: "_Walk") -> Term:
    if walk.safe(term) is TRUE:
        return term
    if term.op == "and":
        return conj(*[_sure(part, walk) for part in term.args])
    if term.op == "implies":
        return conj(walk.safe(term.args[0]), implies(term.args[0], _sure(term.args[1], walk)))
    if term.op == "all" or (term.op == "any" and term.args[1].op != "range"):
        variable, source, condition, body = term.args
        if walk.safe(condition) is TRUE:
            return conj(walk.safe(source), fold(term.op, variable, source, condition, _sure(body, walk)))
        each = apply("implies" if term.op == "all" else "and", condition, body)
        return conj(walk.safe(source), fold(term.op, variable, source, TRUE, _sure(each, walk)))
    return conj(walk.safe(term), term)


class _Walk:
    """Follows the order of evaluation. If not `exact`, it ignores that a quantifier may stop early."""

    def __init__(self, demand: Callable[[Term], Term], exact: bool) -> None:
        self._demand = demand
        self._exact = exact
        self._done: dict[Term, Term] = {}

    def safe(self, term: Term) -> Term:
        if term not in self._done:
            self._done[term] = self._fold(term) if term.op in FOLDS else self._node(term)
        return self._done[term]

    def _node(self, term: Term) -> Term:
        args = term.args
        if term.op == "ite":
            test, then, otherwise = args
            return conj(self.safe(test), implies(test, self.safe(then)), implies(negate(test), self.safe(otherwise)))
        if term.op in ("and", "or", "implies"):
            go_on = [negate(arg) if term.op == "or" else arg for arg in args]
            return conj(
                *[implies(conj(*go_on[:i]), safe) for i, a in enumerate(args) if (safe := self.safe(a)) is not TRUE]
            )
        if term.op == "call" and term.data.transparent:
            function = term.data
            outside = self._demand(undefined(BOOL, "outside its domain"))
            guard, body = function.guard, function.body
            if not self._exact:  # the arguments go in first, or they would replace the demand's own variables too
                guard, body = function.at(guard, args), function.at(body, args)
            inside = conj(self.safe(guard), disj(guard, outside), implies(guard, self.safe(body)))
            return conj(*map(self.safe, args), function.at(inside, args) if self._exact else inside)
        return conj(*map(self.safe, args), self._demand(term))

    def _fold(self, term: Term) -> Term:
        variable, source, condition, body = term.args
        if not self._exact:  # a name that no parameter has, so that it binds none of the demand's own variables
            variable = fresh(f"{variable.data}'", variable.sort, [condition, body])
            condition, body = at(term, variable)
        each = conj(self.safe(condition), implies(condition, self.safe(body)))
        before = conj(self.safe(source), self._demand(term))
        if each is TRUE:
            return before
        if not self._exact or term.op not in QUANTIFIERS:
            return conj(before, fold("all", variable, source, TRUE, each))
        decides = conj(condition, body if term.op == "any" else negate(body))
        if source.op != "range":
            early = fold("any", variable, source, TRUE, conj(each, decides))
            return conj(before, disj(fold("all", variable, source, TRUE, each), early))
        k = fresh(variable.data, variable.sort, [term, variable])
        stopped = fold("any", variable, apply("range", source.args[0], k), TRUE, decides)
        return conj(before, fold("all", k, source, TRUE, disj(substitute(each, {variable: k}), stopped)))
