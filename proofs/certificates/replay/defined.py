"""What it means that a term has a value.

Steps reason in a logic where every term is some value, `1/0` too. So a claim is never put to them bare: they must
show `sure(claim)`, that it is defined, as evaluation would find, and true.
"""

from collections.abc import Callable, Sequence

from .logic import at, both, deny, either, implies, within
from .normal import normal
from .terms import FALSE, FOLDS, TRUE, ZERO, Function, Term, called, expand, fresh, leaf, make, substitute, subterms

_SIGNS = {  # an operator: the argument that it tests against 0, and how
    **dict.fromkeys(("div", "floordiv", "mod"), (1, "ne")),
    **dict.fromkeys(("ipow", "shl", "shr", "take", "drop"), (1, "ge")),
    **dict.fromkeys(("sqrt", "isqrt", "popcount", "factorial"), (0, "ge")),
    "v2": (0, "ne"),
}


def sure(condition: Term) -> Term:
    return expand(Reach(needs).sure(condition))


def defined(term: Term) -> Term:
    return expand(Reach(needs).safe(term))


def needs(node: Term) -> Term:
    """What one node needs of its arguments' values."""
    op, args, need = node.op, node.args, TRUE
    if op == "call":
        return TRUE if node.data.about or not (condition := node.data.companion) else condition(*args)
    if op in _SIGNS:
        need = make(_SIGNS[op][1], args[_SIGNS[op][0]], ZERO)
    elif op in ("undefined", "choice"):
        need = FALSE
    elif op == "atan2":
        need = either(*[make("ne", arg, ZERO) for arg in args])
    elif op == "whole":
        need = make("eq", make("floor", args[0]), args[0])
    elif op == "pow":
        base, power = args
        whole = TRUE if power.sort == "int" else make("eq", make("floor", power), power)
        need = both(either(make("ne", base, ZERO), make("ge", power, ZERO)), either(whole, make("ge", base, ZERO)))
    elif op in ("head", "least", "greatest"):
        need = make("ne", args[0], leaf("empty", args[0].sort))
    elif op == "index":
        need = within(args[1], make("range", ZERO, make("len", args[0])))
    return TRUE if normal(need) is TRUE else need


def complete(functions: Sequence[Function]) -> None:
    """Give each function that may lack a value its companion, the condition that it has one."""
    for function in functions:
        if function.abbreviation:
            continue
        involved = [function, *called(function.body)] if function.guard is TRUE else [function]
        nodes = subterms(*[other.body for other in involved])
        plain = all(f.guard is TRUE for f in involved) and all(n.op == "call" or needs(n) is TRUE for n in nodes)
        if not plain:
            companion(function)
    for function in functions:
        if function.companion:
            function.companion.guard = TRUE
            function.companion.body = both(sure(function.guard), defined(function.body))


def companion(function: Function) -> Function:
    function.companion = function.companion or Function(function.name, function.parameters, "bool", about=function)
    return function.companion


class Reach:
    """`Reach(demand).safe(term)`: the demand holds of each node that evaluation of the term can reach.

    A demand that speaks of variables of its own names them in `outer`. Then no fold may bind one of them, and a
    quantifier is taken to visit its whole source.
    """

    def __init__(self, demand: Callable[[Term], Term], outer: Sequence[Term] | None = None) -> None:
        self.demand, self.outer = demand, outer
        self.done: dict[Term, Term] = {}

    def safe(self, term: Term) -> Term:
        if term not in self.done:
            self.done[term] = self._fold(term) if term.op in FOLDS else self._node(term)
        return self.done[term]

    def _node(self, term: Term) -> Term:
        safe = [self.safe(arg) for arg in term.args]
        if term.op == "ite":
            return both(safe[0], implies(term.args[0], safe[1]), implies(deny(term.args[0]), safe[2]))
        if term.op in ("and", "or", "implies"):
            passed = [deny(arg) if term.op == "or" else arg for arg in term.args]
            return both(*[implies(both(*passed[:i]), part) for i, part in enumerate(safe) if part is not TRUE])
        if term.op != "call" or not term.data.abbreviation:
            return both(*safe, self.demand(term))
        function: Function = term.data
        guard, body = (t if self.outer is None else function.at(t, term.args) for t in (function.guard, function.body))
        inside = both(self.safe(guard), either(guard, self.demand(leaf("undefined", "bool"))))
        inside = both(inside, implies(guard, self.safe(body)))
        return both(*safe, function.at(inside, term.args) if self.outer is None else inside)

    def _fold(self, term: Term) -> Term:
        x, source, keep, body = term.args
        if self.outer is not None:
            x = fresh(f"{x.data}'", x.sort, [keep, body, *self.outer])
            keep, body = at(term, x)
        start, each = both(self.safe(source), self.demand(term)), both(self.safe(keep), implies(keep, self.safe(body)))
        if each is TRUE:
            return start
        throughout = make("all", x, source, TRUE, each)
        if self.outer is not None or term.op not in ("all", "any"):
            return both(start, throughout)
        stops = both(keep, body if term.op == "any" else deny(body))
        if source.op != "range":  # one item that decides it is enough, wherever it stands
            return both(start, either(throughout, make("any", x, source, TRUE, both(each, stops))))
        k = fresh(x.data, x.sort, [term, x])
        stopped = make("any", x, make("range", source.args[0], k), TRUE, stops)
        return both(start, make("all", k, source, TRUE, either(substitute(each, {x: k}), stopped)))

    def sure(self, term: Term) -> Term:
        if self.safe(term) is TRUE:
            return term
        if term.op == "and":
            return both(*map(self.sure, term.args))
        if term.op == "implies":
            return both(self.safe(term.args[0]), implies(term.args[0], self.sure(term.args[1])))
        if term.op == "all" or (term.op == "any" and term.args[1].op != "range"):
            x, source, keep, body = term.args
            if self.safe(keep) is not TRUE:
                keep, body = TRUE, make("implies" if term.op == "all" else "and", keep, body)
            return both(self.safe(source), make(term.op, x, source, keep, self.sure(body)))
        return both(self.safe(term), term)
