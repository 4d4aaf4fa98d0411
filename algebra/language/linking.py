"""From declarations to functions: resolve their names, find those that call each other, and infer their sorts.

A declaration gives the same function whenever its names resolve to the same declarations. So a lemma about a
sequence is still about that sequence in the next claim.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache

from algebra.errors import InputError
from algebra.language.declarations import Declaration, Formula, Template
from algebra.language.operations import convert
from algebra.language.parser import parse
from algebra.language.reading import Expression, as_text, place
from algebra.language.scope import Meaning, Scope
from algebra.source import plain
from algebra.terms.functions import Function
from algebra.terms.sorts import BOOL, REAL, Sort, fits
from algebra.terms.tree import Term

Names = dict[str, Declaration]


def words(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(re.findall(r"[^\W\d]\w*", unicodedata.normalize("NFKC", plain(" ".join(texts))))))


def visible(using: Iterable[Declaration]) -> Names:
    """These declarations by name, and then those that they use."""
    names: Names = {}
    pending = list(using)
    for declaration in pending:
        if names.setdefault(declaration.name, declaration) is not declaration:
            raise InputError(f"`{declaration.name}` is defined twice")
    seen = set(pending)
    for declaration in pending:
        names.setdefault(declaration.name, declaration)
        pending += [other for other in declaration.using if other not in seen]
        seen.update(declaration.using)
    return names


class Linker:
    def __init__(self, names: Mapping[str, Declaration]) -> None:
        self._names = names
        self._references = cache(self._find_references)
        self._closure = cache(self._find_closure)
        self._key = cache(self._find_key)

    def read(self, key: str, expression: Expression, scope: Scope, sort: Sort | None) -> Term:
        """Read an expression that may use the declarations. `key` is its place, for errors."""
        with place(key):
            text = as_text(expression, scope)
            used = [word for word in words([text]) if word in self._names and word not in scope.names]
            names = {word: self.meaning(self._names[word]) for word in used}
            return parse(text, Scope({**names, **scope.names}, scope.known, self._names.keys()), sort)

    def in_order(self, declarations: Iterable[Declaration]) -> list[Declaration]:
        """Those that are called come first."""
        return sorted(declarations, key=lambda d: (len(self._closure(d) | {d}), d.name))

    def meaning(self, declaration: Declaration) -> Meaning:
        if self._key(declaration) not in declaration.linked:
            for other in self.in_order(self._closure(declaration) | {declaration}):
                if self._key(other) not in other.linked:
                    self._link([d for d in self._closure(other) if other in self._closure(d)] or [other])
        return declaration.linked[self._key(declaration)]

    def _find_references(self, declaration: Declaration) -> Names:
        own = visible([declaration])
        local = {variable.data for variable in declaration.variables}
        found = (
            (word, own.get(word) or self._names.get(word)) for word in words(declaration.texts) if word not in local
        )
        return {word: target for word, target in found if target}

    def _find_closure(self, declaration: Declaration) -> frozenset[Declaration]:
        reached = dict.fromkeys(self._references(declaration).values())
        pending = list(reached)
        for other in pending:
            pending += [target for target in self._references(other).values() if target not in reached]
            reached.update(dict.fromkeys(self._references(other).values()))
        return frozenset(reached)

    def _find_key(self, declaration: Declaration) -> frozenset[object]:
        involved = self._closure(declaration) | {declaration}
        return frozenset((other, target) for other in involved for target in self._references(other).values())

    def _link(self, group: list[Declaration]) -> None:
        """Read the bodies with the narrowest sorts, and again with wider ones until they fit."""
        group.sort(key=lambda declaration: declaration.name)
        sorts = {d: d.sort or BOOL for d in group if not isinstance(d, Formula)}
        while True:
            meanings: dict[Declaration, Meaning] = {}
            functions: dict[Declaration, Function] = {}
            for declaration in sorts:
                with place(declaration.place):
                    recursive = declaration in self._closure(declaration)
                    functions[declaration] = declaration.head(
                        sorts[declaration], self._scope(declaration, {}), recursive
                    )
            templates = {d: Template(d) for d in group if isinstance(d, Formula)}
            meanings.update([*functions.items(), *templates.items()])
            for formula, template in templates.items():
                template.scope = self._scope(formula, meanings)
            bodies = {}
            for declaration, function in functions.items():
                with place(declaration.place):
                    bodies[declaration] = declaration.body(
                        function, self._scope(declaration, meanings), [*functions.values()]
                    )
            wider = {d: body.sort for d, body in bodies.items() if body.sort != BOOL and not fits(body.sort, sorts[d])}
            if not wider:
                break
            for declaration in wider:
                if sorts[declaration] == REAL or sorts[declaration].inner:
                    raise InputError(f"{declaration.place}: its sort cannot be inferred; give `returns`")
            sorts.update(wider)
        for declaration, function in functions.items():
            function.define(convert(bodies[declaration], function.sort))
        for formula, template in templates.items():
            if formula.is_constant:
                constant = meanings[formula] = template.applied([], Scope())
                constant.data.notes["constant"] = True
        for declaration in group:
            declaration.linked[self._key(declaration)] = meanings[declaration]

    def _scope(self, declaration: Declaration, group: Mapping[Declaration, Meaning]) -> Scope:
        references = self._references(declaration).items()
        found = {word: group.get(target) or target.linked.get(self._key(target)) for word, target in references}
        return Scope({word: meaning for word, meaning in found.items() if meaning}, elsewhere=self._names.keys())
