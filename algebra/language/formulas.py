"""Named expressions. One is read when it is first used, and again for each new kind of arguments."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from algebra.errors import InputError
from algebra.language.declarations import Declaration
from algebra.language.operations import expect_arguments
from algebra.language.reading import Expression, as_name, as_text, place, read
from algebra.language.scope import Scope
from algebra.limits import TERM_DEPTH
from algebra.source import plain, quoted
from algebra.terms.domains import Domain
from algebra.terms.functions import Function, Note
from algebra.terms.logic import conj
from algebra.terms.sorts import INT, Sort
from algebra.terms.tree import ZERO, Term, apply, var

_Kinds = tuple[tuple[Sort, bool], ...]  # the sort of each argument, and whether it is known not to be negative

_NESTED_READINGS = 8  # so many expressions of the greatest depth fit on Python's stack together
_MOST_BODIES = 5_000  # that one abbreviation may stand for; writing out so many takes about a second


class _Extent(NamedTuple):
    """Of an abbreviation, once it is written out."""

    depth: int
    bodies: int


_EXTENTS: Note[_Extent] = Note()


class Formula(Declaration):
    """A named expression. Its parameters take whatever they are given, and proofs see straight through it.

    >>> tower = Formula("tower(n)", "2**n - 1")
    """

    kind = "function"

    def __init__(self, signature: str, body: Expression, *, using: Iterable[Declaration] = ()) -> None:
        if not (parts := re.fullmatch(r"([^()]+?)\s*(?:\(([^()]*)\))?", plain(str(signature)))):
            raise InputError(f"{quoted(signature)} is not the head of a function, such as `tower(n)`")
        super().__init__(parts[1], using)
        with place(self.place):
            self.parameters = [as_name(name) for name in parts[2].split(",")] if (parts[2] or "").strip() else []
            if len(set(self.parameters)) < len(self.parameters):
                raise InputError("two parameters have the same name")
            self.texts = [as_text(body)]
        self.is_constant = parts[2] is None
        self.variables = {var(name): Domain(INT) for name in self.parameters}


class _Postponed(Exception):
    """A formula lies too far down a chain of calls. It is read afresh, and then those above it are read again."""


class Template:
    """A Formula in a scope. It becomes one function for each kind of arguments that it meets."""

    def __init__(self, formula: Formula) -> None:
        self._formula = formula
        self.scope = Scope()
        self._functions: dict[_Kinds, Function] = {}

    def constant(self) -> Term:
        return self.applied([], Scope())

    def applied(self, args: Sequence[Term], scope: Scope) -> Term:
        expect_arguments(self._formula.name, len(self._formula.parameters), args)
        kinds = tuple((arg.sort, scope.never_negative(arg)) for arg in args)
        if self in scope.reading:
            raise self._circular()
        if kinds not in self._functions:
            if len(scope.reading) >= _NESTED_READINGS:
                raise _Postponed(self, kinds)
            if scope.reading:
                self._read(kinds, scope.reading)
            else:
                self._read_with_those_below(kinds)
        return self._functions[kinds](*args)

    def _read_with_those_below(self, kinds: _Kinds) -> None:
        waiting = {self: kinds}
        while waiting:
            last = next(reversed(waiting))
            try:
                last._read(waiting[last], ())
                del waiting[last]
            except _Postponed as postponed:
                below, its_kinds = postponed.args
                if below in waiting:
                    raise below._circular() from None
                waiting[below] = its_kinds

    def _read(self, kinds: _Kinds, above: tuple[object, ...]) -> None:
        formula = self._formula
        parameters = [var(name, sort) for name, (sort, _) in zip(formula.parameters, kinds, strict=True)]
        signs = [apply("ge", p, ZERO) for p, (_, natural) in zip(parameters, kinds, strict=True) if natural]
        scope = replace(self.scope, reading=(*above, self)).binding(parameters).assuming(conj(*signs))
        with place(formula.place):
            body = read(formula.texts[0], scope)
            function = Function(formula.name, parameters, body.sort, transparent=True, constant=formula.is_constant)
            if not may_abbreviate(function, body):
                function = Function(formula.name, parameters, body.sort, constant=formula.is_constant)
        self._functions.setdefault(kinds, function.define(body))

    def _circular(self) -> InputError:
        return InputError(f"`{self._formula.name}` calls itself, which a named expression cannot; write a sequence")


def may_abbreviate(function: Function, body: Term) -> bool:
    """Whether proofs can see through the function to this body.

    A long chain of abbreviations, written out, would pass the limit on a term's depth, or double at each link. So a
    link of it now and then is an ordinary function, which proofs unfold.
    """
    depths: dict[Term, int] = {}
    below: list[_Extent] = []

    def depth(term: Term) -> int:
        if term not in depths:
            called = _EXTENTS.get(term.data) if term.op == "call" else None
            if called:
                below.append(called)
            depths[term] = 1 + (called.depth if called else 0) + max([depth(arg) for arg in term.args], default=0)
        return depths[term]

    extent = _Extent(depth(body), 1 + sum(called.bodies for called in below))
    _EXTENTS.put(function, extent)
    shallow = extent.depth <= max(TERM_DEPTH // 3, body.depth)
    return shallow and extent.bodies <= max(_MOST_BODIES, 1 + len(below))
