"""Exact evaluation from the definitions alone.

A term is compiled to Python, which is some five times faster than walking it. The source is made of the templates
below and of names that are numbered here: no text from a certificate enters it.
"""

import hashlib
import itertools
import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from .terms import FOLDS, TRUE, Clock, Function, Rejected, Sort, Term, Unsettled, element, ordered
from .values import OPERATIONS, Undefined, Value, accepts, collect, need, sized

Tree = dict[str, Any]  # {"choose": a value, "next": {where: Tree}}; see docs/certificates.md

_INFIX = {"add": "+", "and": "and", "or": "or", "eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_INFIX |= {"member": "in", "meet": "&", "minus": "-", "subset": "<=", "xor": "^"}
_FORMS = {
    "not": "(not {0})",
    "neg": "(-{0})",
    "implies": "(not {0} or {1})",
    "ite": "({1} if {0} else {2})",
    "tail": "{0}[1:]",
    "len": "len({0})",
    "range": "range({0}, {1})",
    "undefined": "need(False)",
    "choice": "open_ended()",
}
_GATHER = {  # the start, the step and the end
    "all": ("None", "if not {}: return False", "True"),
    "any": ("None", "if {}: return True", "False"),
    "sum": ("0", "total += {}", "total"),
    "prod": ("1", "total = op_mul(total, {})", "total"),
    "xored": ("0", "total ^= {}", "total"),
    "joined": ("[]", "room = collect(total, {}, room)", "tuple(total)"),
    "united": ("set()", "room = collect(total, {}, room)", "frozenset(total)"),
}
_FOLD = """def {name}({free}):
    total, trouble, room = {start}, None, 0
    for {item} in {source}:
        tick()
        try:
            if {keep}:
                {step}
        except {passed_over} as error:
            trouble = trouble if type(trouble) is Open else error
    if trouble:
        raise trouble
    return {end}"""
_FUNCTION = """def {name}({free}tree=None):
    if (value := {name}_known.get(({free}))) is None:
        tick()
        need({guard})
        {start}
        value = {name}_known[({free})] = {body}
    return value"""
_REMEMBERED = 4_000_000  # values of functions, after which all are forgotten
_DEEPEST = 4_000_000  # calls


class Open(Unsettled):
    """A quantifier runs over infinitely many values, and no small one decides it."""


def open_ended() -> Value:
    raise Open("a quantifier runs over infinitely many values")


def small_values(sort: Sort, count: int) -> Iterator[Value]:
    """Some values of the sort, and then Open, unless those were all."""
    whole = [n // 2 * (-1) ** n for n in range(1, count + 1)]
    if "[" in sort:
        items = list(itertools.islice(small_values(element(sort), 4), 2 if element(sort) == "bool" else 3))
        kind = tuple if sort.startswith("list") else frozenset
        yield from (kind(some) for length in range(4) for some in itertools.product(items, repeat=length))
    else:
        yield from (False, True) if sort == "bool" else whole
        yield from (Fraction(p, q) for q in range(2, 9) for p in whole[:80] if sort == "real")
    if sort != "bool":
        open_ended()


def _json(values: Sequence[Value]) -> str:
    return json.dumps(values, separators=(",", ":"), default=str)


def digest(arguments: Sequence[Value]) -> str:
    return hashlib.sha256(_json(arguments).encode()).hexdigest()[:16]


def _branch(tree: Tree | None, function: str, where: list[Value]) -> Tree | None:
    return tree and tree.get("next", {}).get(function + _json(where))


def _frozen(value: Any) -> Value:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _chosen(items: Iterable[Value], tree: Tree | None) -> Iterator[Value]:
    """With a strategy tree, `any` tries the tree's choice alone. It comes out true, or the tree is at fault."""
    if tree is None:
        yield from items
        return
    choice = _frozen(tree["choose"])
    yield from itertools.islice((item for item in items if item == choice), 1)
    raise Rejected(f"the strategy tree fails where it chooses {_json(tree['choose'])[:60]}")


class Program:
    """`Program(term, variables).run(*values)` is the term's value. It raises Undefined, or Unsettled."""

    def __init__(self, term: Term, variables: Sequence[Term], trees: dict[Function, dict[str, Tree]]) -> None:
        self._trees = trees
        self._names: dict[object, str] = {}
        self._pending: list[Function] = []
        self._memories: list[dict[Any, Value]] = []
        self._scope: dict[str, Any] = {f"op_{op}": meaning for op, meaning in OPERATIONS.items()}
        for helper in (need, sized, collect, open_ended, small_values, digest, _branch, _chosen, Undefined, Open):
            self._scope[helper.__name__] = helper
        # tick() looks at the clock once in 256 calls, and costs next to nothing in between.
        self._scope["tick"] = itertools.chain.from_iterable(iter(self._look_at_clock, None)).__next__
        self._lines: list[str] = []
        self._lines.append(f"def run({self._list(variables)}): return {self._code(term, None)}")
        for function in self._pending:
            self._function(function)
        exec("\n".join(self._lines), self._scope)

    def run(self, *values: Value) -> Value:
        before = sys.getrecursionlimit()
        sys.setrecursionlimit(_DEEPEST)  # calls from Python to Python take no room on the machine's stack
        try:
            return self._scope["run"](*values)
        except (RecursionError, MemoryError, OverflowError):
            raise Unsettled("its evaluation goes too deep") from None
        finally:
            sys.setrecursionlimit(before)

    def _look_at_clock(self) -> range:
        Clock.check()
        if sum(map(len, self._memories)) > _REMEMBERED:
            for memory in self._memories:
                memory.clear()
        return range(256)

    def _name(self, thing: object) -> str:
        return self._names.setdefault(thing, f"n{len(self._names)}")

    def _value(self, thing: object, value: Value) -> str:
        self._scope[self._name(thing)] = value
        return self._name(thing)

    def _list(self, variables: Iterable[Term]) -> str:
        return "".join(f"{self._name(variable)}, " for variable in variables)

    def _function(self, function: Function) -> None:
        name, free, start = self._name(function), self._list(function.parameters), ""
        self._memories.append(self._scope.setdefault(f"{name}_known", {}))
        if guided := function in self._trees:
            start = f"tree = tree or {self._value((function, 'trees'), self._trees[function])}.get(digest(({free})))"
        if function.shortcut:
            body = f"{self._value((function, 'shortcut'), function.shortcut)}({free})"
        else:
            body = self._code(function.body, () if guided else None)
        guard = self._code(function.guard, None)
        self._lines.append(_FUNCTION.format(name=name, free=free, guard=guard, start=start, body=body))

    def _code(self, term: Term, where: tuple[Term, ...] | None) -> str:
        """An expression. In a function that follows a tree, `where` has the variables of each `all` around it."""
        if term.op == "var":
            return self._name(term)
        if term.op in ("const", "empty"):
            return self._value(term, term.data if term.op == "const" else () if term.sort[0] == "l" else frozenset())
        if (term.op not in FOLDS or term.op == "choice") and term.size < 60:
            return self._node(term, where)
        free = self._list(ordered(term.free | {*(where or ())})) + "tree" * (where is not None)
        if (term, where) not in self._names:
            name = self._name((term, where))
            if term.op in FOLDS and term.op != "choice":
                self._lines.append(self._fold(term, where, name, free))
            else:
                self._lines.append(f"def {name}({free}):\n    tick()\n    return {self._node(term, where)}")
        return f"{self._name((term, where))}({free})"

    def _node(self, term: Term, where: tuple[Term, ...] | None) -> str:
        op = term.op
        if op in ("cons", "insert"):
            return self._written_out(term, where)
        parts = [self._code(arg, where) for arg in term.args if op != "choice"]
        if op == "call":
            if term.data not in self._names:
                self._pending.append(term.data)
            if where is not None and term.data in self._trees:
                label = self._value((term.data, "name"), term.data.name)
                parts.append(f"_branch(tree, {label}, [{self._list(where)}])")
            return f"{self._name(term.data)}({', '.join(parts)})"
        if op == "accepts":
            return f"{self._value((term.data, op), partial(accepts, term.data))}({', '.join(parts)})"
        if op in _INFIX:
            return f"({f' {_INFIX[op]} '.join(parts)})"
        if op in _FORMS:
            return _FORMS[op].format(*parts)
        return f"op_{op}({', '.join(parts)})"

    def _written_out(self, term: Term, where: tuple[Term, ...] | None) -> str:
        items, rest = [], term
        while rest.op == term.op:
            items.append(rest.args[0])
            rest = rest.args[1]
        kind = tuple if term.op == "cons" else frozenset
        if rest.op == "empty" and all(item.op == "const" for item in items):
            return self._value(term, kind(item.data for item in items))
        parts = [self._code(item, where) for item in items]
        if rest.op != "empty":
            parts.append(f"*{self._code(rest, where)}")
        whole = f"({', '.join(parts)},)" if kind is tuple else f"frozenset([{', '.join(parts)}])"
        return whole if len(parts) == 1 else f"sized({whole})"

    def _fold(self, term: Term, where: tuple[Term, ...] | None, name: str, free: str) -> str:
        item, source, keep, body = term.args
        op, inner = term.op, (*where, item) if where is not None and term.op == "all" else where
        if source.op == "everything":
            count = 80 if body.op in FOLDS and body.args[1].op == "everything" else 3000
            items = f"small_values({self._value((source, 'sort'), item.sort)}, {count})"
        else:
            items = self._code(source, where)
        if op == "any" and where == () and source.op != "range":
            items = f"_chosen({items}, tree)"
        test, value = "True" if keep is TRUE else self._code(keep, inner), self._code(body, inner)
        start, step, end = _GATHER[op]
        # Over a range, a quantifier stops as Python's does. Elsewhere any item that decides it will do.
        passed_over = "(Undefined, Open)" if op in ("all", "any") and source.op != "range" else "()"
        parts = {"start": start, "source": items, "keep": test, "step": step.format(value), "end": end}
        return _FOLD.format(name=name, free=free, item=self._name(item), passed_over=passed_over, **parts)
