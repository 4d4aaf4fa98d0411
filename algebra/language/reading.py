"""Reading the arguments that users give, from Python or from a file, with errors that say where."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from decimal import Decimal
from fractions import Fraction
from typing import Any

from algebra.errors import InputError, TooLarge
from algebra.language.from_sympy import expression_text
from algebra.language.parser import parse
from algebra.language.scope import Scope
from algebra.limits import deep_stack
from algebra.source import did_you_mean, plain, quoted, read_name
from algebra.terms.domains import Domain, read_domain
from algebra.terms.sorts import INT, Sort
from algebra.terms.text import value_text
from algebra.terms.tree import Term, var

Expression = Any  # text in the language, an exact number, or a SymPy expression


@contextmanager
def place(where: str) -> Iterator[None]:
    """Put this place in front of any InputError from inside."""
    try:
        with deep_stack():
            yield
    except InputError as error:
        raise error.within(where) from None
    except TooLarge as error:
        raise InputError(f"{where}: {error}") from None


def is_sympy(value: object) -> bool:
    return any(kind.__module__.startswith("sympy.") for kind in type(value).__mro__)


def as_text(expression: Expression, scope: Scope | None = None) -> str:
    if isinstance(expression, str):
        return expression
    if isinstance(expression, int | Fraction):
        return value_text(expression)
    if isinstance(expression, Decimal) and expression.is_finite():
        return str(expression)
    if is_sympy(expression):
        return expression_text(expression, scope or Scope())
    if isinstance(expression, float):
        raise InputError(f'{expression} is a float, which is not exact; write it in quotes, as "{expression}"')
    raise InputError(f"an expression in quotes is needed, not {quoted(expression)}")


def read(expression: Expression, scope: Scope, sort: Sort | None = None) -> Term:
    return parse(as_text(expression, scope), scope, sort)


def as_list(value: Any) -> list[Any]:
    """A lone value stands for a list of one."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str | Mapping) else [value]


def as_whole(value: Any) -> Any:
    """In a file, "3" and 3.0 stand for 3. Any other value is left for its reader to judge."""
    digits = isinstance(value, str | Decimal) and re.fullmatch(r"([-+]?[0-9]{1,18})(\.0+)?", plain(str(value)))
    return int(digits[1]) if digits else value


def as_name(value: object) -> str:
    return read_name(str(value) if is_sympy(value) else value)


def as_mapping(value: Any, example: str) -> Mapping[Any, Any]:
    if value is not None and not isinstance(value, Mapping):
        raise InputError(f"a table is needed, such as {example}")
    return value or {}


def declare(names: Any) -> dict[Term, Domain]:
    """Variables, from a mapping of names to domains."""
    declared: dict[str, Domain] = {}
    for key, written in as_mapping(names, '{ n = "nat" }').items():
        if (name := as_name(key)) in declared:
            raise InputError(f"`{name}` is declared twice")
        with place(name):
            if isinstance(written, range) and written.step == 1:
                declared[name] = Domain(INT, written.start, written.stop - 1)
            elif isinstance(written, str):
                declared[name] = read_domain(written)
            else:
                raise InputError(f'a domain such as "nat" or "1..200" is needed, not {quoted(written)}')
    return {var(name, domain.sort): domain for name, domain in declared.items()}


def keyed(table: Any, known: Collection[str], required: Collection[str] = ()) -> dict[str, Any]:
    """The table with its keys in small letters. Any key but the known ones is a mistake."""
    if not isinstance(table, Mapping):
        raise InputError(f"a table of keys is needed, not {quoted(table)}")
    result = {}
    for written, value in table.items():
        key = plain(written).lower()
        if key not in known:
            advice = did_you_mean(key, known) or f" The keys here: {', '.join(known)}."
            raise InputError(f"there is no such key.{advice}").within(quoted(written))
        if key in result:
            raise InputError("it is given twice").within(quoted(written))
        result[key] = value
    if missing := [key for key in required if key not in result]:
        raise InputError(f"`{missing[0]}` is missing")
    return result
