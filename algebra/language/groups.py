"""Reading a group of declarations that call each other, and inferring the sorts of their values.

A body can be read only when the sorts of its calls are known. So they are guessed, from the cases that make no such
call, and corrected until every body has the sort that was guessed for it.
"""

import itertools
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress

from algebra.errors import InputError
from algebra.language.declarations import Declaration
from algebra.language.formulas import Formula, Template, may_abbreviate
from algebra.language.operations import convert
from algebra.language.reading import place, read
from algebra.language.scope import Meaning, Scope
from algebra.terms.functions import Function
from algebra.terms.sorts import BOOL, INT, REAL, Sort, fits, list_of, set_of
from algebra.terms.tree import Term

Targets = Mapping[Declaration, Mapping[str, Meaning | Declaration]]  # a name stands for a meaning, or for a member
_Sorts = dict[Declaration, Sort]

_COLLECTIONS = [kind(item) for item in (INT, BOOL, list_of(INT), set_of(INT)) for kind in (list_of, set_of)] + [
    list_of(REAL)
]
_MOST_GUESSES = 40  # a mistake in a body is reported only after all have failed


def read_group(targets: Targets, elsewhere: Collection[str]) -> dict[Declaration, Meaning]:
    """The meaning of each member. `elsewhere` has the names to offer for a misspelt one."""
    group = _Group(targets, elsewhere)
    errors = []
    for sorts in itertools.islice(group.guesses(), _MOST_GUESSES):
        try:
            return group.settled(sorts)
        except InputError as error:
            errors.append(error)
    raise errors[0]


class _Group:
    def __init__(self, targets: Targets, elsewhere: Collection[str]) -> None:
        self._targets, self._elsewhere = targets, elsewhere
        self._recursive = any(isinstance(t, Declaration) for names in targets.values() for t in names.values())
        self._opaque = self._recursive

    def guesses(self) -> Iterator[_Sorts]:
        """The likeliest sorts first; then the next of every member at once; and then each mixture."""
        options = {member: self._possible_sorts(member) for member in self._targets if not isinstance(member, Formula)}
        longest = max(map(len, options.values()), default=1)
        together = [tuple(sorts[min(i, len(sorts) - 1)] for sorts in options.values()) for i in range(longest)]
        likely = itertools.product(*[sorts[:4] for sorts in options.values()])
        tried = set()
        for guess in itertools.chain(together, likely):
            if guess not in tried:
                tried.add(guess)
                yield dict(zip(options, guess, strict=True))

    def _possible_sorts(self, member: Declaration) -> list[Sort]:
        if member.sort or not self._recursive:
            return [member.sort or BOOL]
        scope = self._scope(member, {}).binding(list(member.variables))
        known = []
        for case in member.cases():
            with suppress(InputError):  # it calls the group, or else it is reported later
                known.append(read(case, scope).sort)
        if not known:
            return [BOOL, INT, *_COLLECTIONS]
        if collections := [sort for sort in known if sort.inner]:  # `[]` does not say what it would hold
            return [*dict.fromkeys(collections), *[sort for sort in _COLLECTIONS if sort.name == collections[0].name]]
        # A case is read here without what is known where it stands, so a real such as 2**n may yet be an integer.
        return [INT, REAL] if any(sort.is_number for sort in known) else [BOOL, INT]

    def settled(self, sorts: _Sorts) -> dict[Declaration, Meaning]:
        """Read the bodies with these sorts, and again with wider ones until they fit."""
        changes = dict.fromkeys(sorts, 0)
        while True:
            functions, templates, bodies = self._read(sorts)
            wider = {d: body.sort for d, body in bodies.items() if not _converts(body.sort, sorts[d])}
            if not wider:
                break
            for member in wider:
                changes[member] += 1
                if changes[member] > 2:  # from a condition to an integer, and then to a real, is the longest way
                    raise InputError(f"{member.place}: its sort cannot be inferred; give `returns`")
            sorts = sorts | wider
        if not all(may_abbreviate(functions[d], body) for d, body in bodies.items() if functions[d].transparent):
            self._opaque = True
            functions, templates, bodies = self._read(sorts)
        for member, function in functions.items():
            function.define(convert(bodies[member], function.sort))
        meanings: dict[Declaration, Meaning] = {**functions}
        for formula, template in templates.items():
            meanings[formula] = template.constant() if formula.is_constant else template
        return meanings

    def _read(
        self, sorts: _Sorts
    ) -> tuple[dict[Declaration, Function], dict[Formula, Template], dict[Declaration, Term]]:
        functions = {}
        for member, sort in sorts.items():
            with place(member.place):
                functions[member] = member.head(sort, self._scope(member, {}), self._opaque)
        templates = {member: Template(member) for member in self._targets if isinstance(member, Formula)}
        meanings: dict[Declaration, Meaning] = dict([*functions.items(), *templates.items()])
        for formula, template in templates.items():
            template.scope = self._scope(formula, meanings)
        bodies, group = {}, list(functions.values())
        for member, function in functions.items():
            with place(member.place):
                bodies[member] = member.body(function, self._scope(member, meanings), group)
        return functions, templates, bodies

    def _scope(self, member: Declaration, meanings: Mapping[Declaration, Meaning]) -> Scope:
        names = {}
        for name, target in self._targets[member].items():
            if not isinstance(target, Declaration):
                names[name] = target
            elif target in meanings:
                names[name] = meanings[target]
        return Scope(names, elsewhere=self._elsewhere)


def _converts(given: Sort, wanted: Sort) -> bool:
    return fits(given, wanted) or (given == BOOL and wanted.is_number)
