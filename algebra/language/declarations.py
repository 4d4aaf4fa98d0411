"""What a user can declare: sequences and recursive functions here, named expressions and automata beside them."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from collections.abc import Sequence as Many
from typing import Any

from algebra.closure import closure
from algebra.errors import InputError
from algebra.language.operations import alike
from algebra.language.reading import Expression, as_list, as_mapping, as_name, as_text, declare, place, read
from algebra.language.scope import Meaning, Scope
from algebra.language.syntax import branches, free_names
from algebra.limits import INITIAL_VALUES, deep_stack
from algebra.source import plain, quoted
from algebra.terms.domains import Domain, inside, read_domain
from algebra.terms.functions import Function, callees
from algebra.terms.logic import conj, disj, equal, plus
from algebra.terms.simplify import difference
from algebra.terms.sorts import BOOL, INT, Sort
from algebra.terms.text import text
from algebra.terms.tree import FOLDS, Term, apply, const, rewrite, substitute, undefined, var
from algebra.terms.written import RUN
from algebra.threads import cached_property


class Declaration:
    """A name for claims to use. The names in it are looked up in its own `using`, and then in the claim's."""

    kind = "definition"

    def __init__(self, name: str, using: Iterable["Declaration"]) -> None:
        self.name = as_name(name)
        self.using = declarations(using)
        self.variables: dict[Term, Domain] = {}
        self.texts: list[str] = []  # every expression in it
        self.sort: Sort | None = None  # if the user gave it
        self.linked: dict[Any, Meaning] = {}  # what it means, for each reading of the names in it
        self.group_readings: dict[Any, dict[Declaration, Meaning]] = {}  # the same for the group that it is first in

    @property
    def place(self) -> str:
        return f"{self.kind} `{self.name}`"

    @cached_property
    def mentioned(self) -> list[str]:
        """The names in it that it does not bind itself."""
        own = {variable.data for variable in self.variables}
        with deep_stack():
            return list(dict.fromkeys(name for text in self.texts for name in free_names(text) if name not in own))

    def cases(self) -> list[str]:
        """Expressions of which its value is one. They hint at its sort."""
        return []

    def head(self, sort: Sort, scope: Scope, recursive: bool) -> Function:
        """The function, before its body is read."""
        raise NotImplementedError

    def body(self, function: Function, scope: Scope, group: list[Function]) -> Term:
        raise NotImplementedError

    def __repr__(self) -> str:
        return f"<{self.kind} {self.name}>"


class Supplied(Declaration):
    """A name for a function that is made elsewhere, and at some cost, as a game's values are."""

    @property
    def draft(self) -> Function:
        """A stand-in with the same parameters and no values. It is enough to read an expression in."""
        raise NotImplementedError

    def function(self) -> Function:
        raise NotImplementedError


def declarations(using: Any) -> tuple[Declaration, ...]:
    items = tuple(as_list(using))
    if wrong := [item for item in items if not isinstance(item, Declaration)]:
        raise InputError(f"using: {quoted(wrong[0])} is not a Sequence, a Formula, a Definition or an Automaton")
    return items


class Sequence(Declaration):
    """A sequence: its first values, and a rule for every index above those.

    Called as `T(n)`, or as `T(n, q)` with `parameters={"q": "real"}`. It is undefined below its first index.

    >>> T = Sequence("T", index="n", initial={0: 0}, rule="2*T(n-1) + 1")
    """

    kind = "sequence"

    def __init__(
        self,
        name: str,
        *,
        index: str = "n",
        initial: Mapping[int, Expression],
        rule: Expression,
        parameters: Mapping[str, str] | None = None,
        using: Iterable[Declaration] = (),
    ) -> None:
        super().__init__(name, using)
        with place(self.place):
            with place("parameters"):
                others = declare(parameters)
            with place("index"):
                self._index = var(as_name(index[0] if isinstance(index, list) and len(index) == 1 else index))
                if self._index.data in [other.data for other in others]:
                    raise InputError(f"`{index}` is a parameter as well")
            with place("initial"):
                self._initial = _initial_values(initial)
            with place("rule"):
                self._rule = as_text(rule)
        self.first = min(self._initial)
        self.variables = {self._index: Domain(INT, self.first), **others}
        self.texts = [self._rule, *self._initial.values()]

    def cases(self) -> list[str]:
        return list(self._initial.values())

    def head(self, sort: Sort, scope: Scope, recursive: bool) -> Function:
        guard, last = inside(self.variables), max(self._initial)
        if len(self._initial) <= last - self.first:  # the initial indices have a gap
            given = [equal(self._index, const(i)) for i in self._initial]
            guard = conj(guard, disj(apply("gt", self._index, const(last)), *given))
        return Function(self.name, list(self.variables), sort, guard, first=self.first, last_initial=last)

    def body(self, function: Function, scope: Scope, group: list[Function]) -> Term:
        n = self._index
        function.measure = (plus(n, -min(other.first or 0 for other in group)),)
        scope = scope.binding(list(self.variables)).assuming(function.guard)
        values = []
        for i, written in self._initial.items():
            with place(f"initial: {i}"):
                values.append(read(written, scope, function.sort if function.sort.inner else None))
                self._looks_back(substitute(values[-1], {n: const(i)}), const(i), function)
        with place("rule"):
            rule = read(self._rule, scope.assuming(apply("gt", n, const(max(self._initial)))))
            self._looks_back(rule, n, function)
        try:
            *values, body = alike([*values, self._guarded(rule, function, group)])
            return _by_index(function, list(zip(self._initial, values, strict=True)), body, group)
        except TypeError as error:
            raise InputError(f"the initial values and the rule differ in kind: {error}") from None

    def _looks_back(self, term: Term, index: Term, own: Function) -> None:
        """Refuse a call that plainly cannot end. Whether any other does is for the checker to find."""
        for node in _always_evaluated(term):
            if node.op == "call" and node.data is own and node.args[1:] == own.parameters[1:]:
                ahead = difference(node.args[0], index)
                if ahead.op == "const" and ahead.data >= 0:
                    fault = "looks forward" if ahead.data else "is the value being defined"
                    raise InputError(f"`{text(node)}` {fault}; {self.name}({text(index)}) may use only earlier values")

    def _guarded(self, rule: Term, own: Function, group: list[Function]) -> Term:
        """Whether Q(n - Q(n-1)) looks back depends on Q itself. So it is undefined wherever it does not."""

        def step(node: Term) -> Term:
            if node.op != "call" or node.data is not own or not _calls(node.args[0], group):
                return node
            why = f"the rule of {self.name} needs a value that is not an earlier one"
            return apply("ite", apply("lt", node.args[0], self._index), node, undefined(node.sort, why))

        return rewrite(rule, step)


def _by_index(sequence: Function, values: list[tuple[int, Term]], otherwise: Term, group: list[Function]) -> Term:
    """The value that is listed for the index.

    Many are looked up in two steps, which keeps the term shallow, and in a function of their own, which a proof about
    the later values need not unfold.
    """
    index = sequence.parameters[0]

    def among(some: list[tuple[int, Term]], result: Term) -> Term:
        for i, value in reversed(some):
            result = apply("ite", equal(index, const(i)), value, result)
        return result

    if len(values) <= RUN:
        return among(values, otherwise)
    length = math.isqrt(len(values))
    runs = [values[start : start + length] for start in range(0, len(values), length)]
    listed = among(runs[-1][:-1], runs[-1][-1][1])  # the guard allows no other index this low
    for *run, (last, value) in reversed(runs[:-1]):
        listed = apply("ite", apply("le", index, const(last)), among(run, value), listed)
    if not _calls(listed, group):
        table = Function(f"{sequence.name}_initial", sequence.parameters, listed.sort, opaque=True).define(listed)
        listed = table(*sequence.parameters)
    return apply("ite", apply("le", index, const(values[-1][0])), listed, otherwise)


def _always_evaluated(term: Term) -> Iterator[Term]:
    seen, pending = set(), [term]
    while pending:
        node = pending.pop()
        if node not in seen:
            seen.add(node)
            yield node
            if node.op in FOLDS:
                pending.append(node.args[1])
            else:
                pending += reversed(node.args[:1] if node.op in ("ite", "and", "or", "implies") else node.args)


def _calls(term: Term, group: list[Function]) -> bool:
    """Whether it calls one of the group, itself or through abbreviations."""

    def through(function: Function) -> list[Function]:
        return callees(function.body) if function.transparent and function not in group else []

    return any(not closure(function, through).isdisjoint(group) for function in callees(term))


def _initial_values(initial: Any) -> dict[int, str]:
    values: dict[int, str] = {}
    for key, value in as_mapping(initial, '{ 0 = "1", 1 = "1" }').items():
        if isinstance(key, bool) or not re.fullmatch(r"[-+]?[0-9]{1,18}", index := plain(str(key))):
            raise InputError(f'{quoted(key)} is not an index; write whole numbers, as in {{ 0 = "1" }}')
        if int(index) in values:
            raise InputError(f"the index {int(index)} is given twice")
        with place(index):
            values[int(index)] = as_text(value)
    if len(values) > INITIAL_VALUES:
        raise InputError(f"there are too many values; the limit is {INITIAL_VALUES:,}")
    if not values:
        raise InputError('at least one value is needed, as in { 0 = "1" }')
    return dict(sorted(values.items()))


class Definition(Declaration):
    """A function, which may call itself, on numbers, conditions, lists and finite sets.

    It is undefined outside its parameters' domains and where `requires` fails. Recursion must be seen to end:
    `decreases` names what falls at each call, in lexicographic order, where that is not simply a parameter or a
    length. `returns` gives the sort of its value, where that cannot be inferred.

    >>> total = Definition("total", {"xs": "list[int]"}, "0 if xs == [] else xs[0] + total(xs[1:])")
    """

    _opaque = False

    def __init__(
        self,
        name: str,
        parameters: Mapping[str, str],
        body: Expression,
        *,
        returns: str | None = None,
        requires: Expression | None = None,
        decreases: Expression | Many[Expression] | None = None,
        using: Iterable[Declaration] = (),
    ) -> None:
        super().__init__(name, using)
        with place(self.place):
            self.variables = declare(parameters)
            self._body, self._requires = as_text(body), as_text(True if requires is None else requires)
            self._decreases = [as_text(part) for part in as_list(decreases)]
            if returns is not None:
                self.sort = read_domain(returns).sort
                if str(self.sort) != returns.replace(" ", ""):
                    raise InputError(f"returns: write `{self.sort}`; a bound on the result is a claim, not a sort")
        self.texts = [self._body, self._requires, *self._decreases]

    def cases(self) -> list[str]:
        with deep_stack():
            return branches(self._body)

    def head(self, sort: Sort, scope: Scope, recursive: bool) -> Function:
        scope = scope.binding(list(self.variables)).assuming(inside(self.variables))
        with place("requires"):
            guard = conj(inside(self.variables), read(self._requires, scope, BOOL))
        transparent = not recursive and not self._opaque
        function = Function(self.name, list(self.variables), sort, guard, transparent=transparent, opaque=self._opaque)
        with place("decreases"):
            function.measure = tuple(read(part, scope, INT) for part in self._decreases)
        return function

    def body(self, function: Function, scope: Scope, group: list[Function]) -> Term:
        return read(self._body, scope.binding(list(self.variables)).assuming(function.guard), self.sort)


class Opaque(Definition):
    """A definition that proofs do not write out in full. Its calls keep its name, and are unfolded a step at a time.

    Use it where the body would swamp a proof, or where an oracle gives the value.
    """

    _opaque = True
