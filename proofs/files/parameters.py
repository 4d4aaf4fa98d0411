"""The values that a file's parameters may take. A member is one choice of them all."""

import itertools
import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from algebra.errors import InputError, TooHard, Undefined
from algebra.language.reading import as_mapping, as_name, as_text, keyed, place, read
from algebra.language.scope import Scope
from algebra.limits import CLAIM_SECONDS, Deadline
from algebra.source import plain, quoted
from algebra.terms.domains import rank, size
from algebra.terms.evaluate import Evaluator
from algebra.terms.sorts import BOOL, INT, list_of
from algebra.terms.text import point_text
from algebra.terms.tree import var

Value = int | tuple[int, ...]
Member = dict[str, Value]

MOST_MEMBERS = 300_000
_MOST_ITEMS = 5_000_000  # in all the subsets together
_FORMS = 'a range such as "1..12", a list such as [2, 3, 5] or [[1, 2], [1, 4]], or { subsets = "1..12" }'


def domains_of(parameters: Any) -> dict[str, Sequence[Value]]:
    domains: dict[str, Sequence[Value]] = {}
    with place("parameters"):
        for key, written in as_mapping(parameters, '{ m = "1..12" }').items():
            if (name := as_name(key)) in domains:
                raise InputError(f"`{name}` is declared twice")
            with place(name):
                domains[name] = _subsets(written) if isinstance(written, Mapping) else _listed(written)
        if not domains:
            raise InputError('at least one is needed, as in { m = "1..12" }')
    return domains


def members(parameters: Any, where: Any) -> list[Member]:
    """Smallest first."""
    domains = domains_of(parameters)
    with place("parameters"):
        _afford(math.prod(map(len, domains.values())))
    points = sorted(itertools.product(*domains.values()), key=lambda point: (sum(map(size, point)), *map(rank, point)))
    everyone = [dict(zip(domains, point, strict=True)) for point in points]
    with place("where"):
        if not (kept := list(filter(condition_on(everyone[0], where), everyone))):
            raise InputError("no member meets it")
    return kept


def _afford(count: int) -> None:
    if count > MOST_MEMBERS:
        raise InputError(f"a family may have {MOST_MEMBERS:,} members, and this has more")


def _listed(written: Any) -> Sequence[Value]:
    lists = isinstance(written, list) and written and all(isinstance(items, list) for items in written)
    if lists and all(type(item) is int for items in written for item in items):
        return list(dict.fromkeys(map(tuple, written)))
    return _integers(written)


def _integers(written: Any) -> Sequence[int]:
    values: Sequence[Any] = written if isinstance(written, list) else [written]
    number = r" ?([-+]?[0-9]{1,18}) ?"
    if isinstance(written, str) and (ends := re.fullmatch(rf"{number}(?:(?:\.\.|…){number})?", plain(written))):
        values = range(int(ends[1]), int(ends[2] or ends[1]) + 1)
        _afford(len(values))
    if not all(type(value) is int for value in values):
        raise InputError(f"{_FORMS} is needed, not {quoted(written)}")
    if not values:
        raise InputError(f"{quoted(written)} is empty")
    return sorted(set(values))


def _subsets(table: Any) -> Sequence[Value]:
    """Those that are not empty, unless `size` allows 0."""
    fields = keyed(table, ("subsets", "size"), required=("subsets",))
    with place("subsets"):
        items = _integers(fields["subsets"])
    with place("size"):
        sizes = [k for k in _integers(fields.get("size", f"1..{len(items)}")) if 0 <= k <= len(items)]
        if not sizes:
            raise InputError("no subset has such a size")
    count = held = 0
    for k in sizes:
        count, held = count + math.comb(len(items), k), held + k * math.comb(len(items), k)
        _afford(count)
        if held > _MOST_ITEMS:
            raise InputError(f"the subsets may hold {_MOST_ITEMS:,} numbers between them, and these hold more")
    return [subset for k in sizes for subset in itertools.combinations(items, k)]


def condition_on(example: Member, where: Any) -> Callable[[Member], bool]:
    """`where`, as a test of the members that are like this one."""
    if where is None:
        return lambda member: True
    variables = [var(name, INT if isinstance(value, int) else list_of(INT)) for name, value in example.items()]
    condition = read(re.sub(r"\$\{(\w+)\}|\$", r"\1", plain(as_text(where))), Scope().binding(variables), BOOL)
    evaluator = Evaluator(Deadline(3 * CLAIM_SECONDS))

    def is_met(member: Member) -> bool:
        try:
            return bool(evaluator.value(condition, dict(zip(variables, member.values(), strict=True))))
        except (Undefined, TooHard) as error:
            raise InputError(f"it has no value{point_text(member, ' at ')}: {error}") from None

    return is_met
