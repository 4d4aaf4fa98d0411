"""Which declaration each name stands for.

A name in a declaration means what it meant where that declaration was given. So a claim's own `sum` does not reach
into a built-in definition, a lemma's or a game's, and theirs do not reach into the claim's declarations.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from algebra.errors import InputError
from algebra.language.declarations import Declaration
from algebra.language.parser import BUILT_IN_NAMES


class Names(Mapping[str, Declaration]):
    """The declarations in scope at one place, by name. Make one with `visible` or `sealed`."""

    def __init__(self) -> None:
        self._by_name: dict[str, Declaration] = {}
        self._beside: dict[Declaration, Mapping[str, Declaration]] = {}  # for each, those that were listed with it
        self._homes: dict[Declaration, Mapping[str, Declaration]] = {}  # and all that was in scope there
        self._rivals: set[Declaration] = set()  # not listed, and another that is not listed has the same name

    def __getitem__(self, name: str) -> Declaration:
        return self._by_name[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_name)

    def __len__(self) -> int:
        return len(self._by_name)

    def references(self, declaration: Declaration) -> dict[str, Declaration]:
        """What the names in a declaration stand for. Those of the language, and undeclared ones, are left out."""
        own = {**{other.name: other for other in declaration.using}, declaration.name: declaration}
        beside, home = self._beside.get(declaration, {}), self._homes.get(declaration, self)
        found = {}
        for name in declaration.mentioned:
            if name in own:
                target: Declaration | None = own[name]
            elif name in BUILT_IN_NAMES:  # only a declaration that was written beside this one can hide it
                target = beside.get(name)
            else:
                target = visible([declaration]).get(name)
                if target is None and (target := home.get(name)) in self._rivals:
                    raise InputError(f"`{declaration.name}` uses `{name}`, which is defined twice; list one in `using`")
            if target:
                found[name] = target
        return found


def visible(using: Iterable[Declaration], *outer: Names) -> Names:
    """These declarations, then those that they use, and then those of the outer scopes, the last one first."""
    listed: dict[str, Declaration] = {}
    for declaration in using:
        if listed.setdefault(declaration.name, declaration) is not declaration:
            raise InputError(f"`{declaration.name}` is defined twice")
    beside: dict[Declaration, Mapping[str, Declaration]] = dict.fromkeys(listed.values(), listed)
    reached = list(beside)
    for user in reached:
        used = {**{other.name: other for other in user.using}, user.name: user}
        for other in user.using:
            if other not in beside:
                beside[other] = used
                reached.append(other)
    names = Names()
    for scope in outer:
        names._by_name |= scope._by_name
        names._beside |= scope._beside
        names._homes |= scope._homes
        names._rivals |= scope._rivals
    names._by_name |= {declaration.name: declaration for declaration in reversed(reached)}
    counts = Counter(declaration.name for declaration in reached)
    names._rivals |= {each for each in reached if counts[each.name] > 1 and each.name not in listed}
    names._beside |= beside
    names._homes |= dict.fromkeys(reached, names._by_name)
    return names


def sealed(*declarations: Declaration) -> Names:
    """These declarations alone. What they use has no name outside them."""
    names = visible(declarations)
    names._by_name = {declaration.name: declaration for declaration in declarations}
    return names
