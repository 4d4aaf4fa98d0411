"""A table of values in Lean. Its order and its entries are worked out here, and are checked there."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from operator import sub

from algebra.terms.domains import literal
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL, INT, Sort, list_of
from proofs.lean.stating.names import Declined
from proofs.lean.stating.terms import Translator

KERNEL, COMPILED = "decide +kernel", "native_decide"
MOST_WRITTEN = 3_000  # entries of a list in Lean's own syntax, which it is slow to read

Key = tuple[Value, ...]
Run = tuple[int, Key, Key]  # how many keys, the first, and the step


def tuple_text(parts: Sequence[str]) -> str:
    return parts[0] if len(parts) == 1 else f"({', '.join(parts)})"


def key_text(key: Key, sorts: Sequence[Sort], translator: Translator) -> str:
    return tuple_text([translator.value(literal(x, sort), sort).text for x, sort in zip(key, sorts, strict=True)])


def list_text(items: Sequence[str]) -> str:
    if len(items) > MOST_WRITTEN:
        raise Declined(f"it needs a list of {len(items):,} values, and at most {MOST_WRITTEN:,} are written out")
    return "[" + textwrap.fill(", ".join(items), 116, subsequent_indent="    ", break_long_words=False) + "]"


def entries_text(values: Mapping[str, str]) -> str:
    """The latest comes first, as `eachFollows` needs."""
    return list_text([f"({key}, {value})" for key, value in reversed(list(values.items()))])


def keys_text(keys: Iterable[Key], sorts: Sequence[Sort], translator: Translator) -> str:
    """For compiled code, which reads numbers from a string much faster."""
    others = [place for place, sort in enumerate(sorts) if sort not in (INT, BOOL)]
    if not others:
        return runs_text(_runs(keys), sorts)
    if [sorts[place] for place in others] == [list_of(INT)]:
        (place,) = others
        return runs_text(_runs((*key[:place], *key[place + 1 :], *key[place]) for key in keys), sorts)
    return list_text([key_text(key, sorts, translator) for key in keys])


def runs_text(runs: Iterable[Run], sorts: Sequence[Sort]) -> str:
    """If one of the sorts is a list, its items come after the other numbers."""
    names = [f"key_{place}" for place in range(len(sorts))]
    key = tuple_text([f"{name} == 1" if sort == BOOL else name for name, sort in zip(names, sorts, strict=True)])
    single = [name for name, sort in zip(names, sorts, strict=True) if not sort.inner]
    pattern = " :: ".join([*single, next((name for name in names if name not in single), "[]")])
    otherwise = " | _ => default" if single else ""
    lines = "\n".join(" ".join(f"{number:d}" for number in (size, *first, *step)) for size, first, step in runs)
    return f'progressions (fun | {pattern} => {key}{otherwise}) "\n{lines}"'


def _runs(keys: Iterable[Key]) -> Iterator[Run]:
    size, first, last, step = 0, Key(), Key(), Key()
    for key in keys:
        gap = tuple(map(sub, key, last))
        if size and len(key) == len(last) and (size == 1 or gap == step):
            size, step = size + 1, gap
        else:
            if size:
                yield size, first, step
            size, first, step = 1, key, (0,) * len(key)
        last = key
    if size:
        yield size, first, step
