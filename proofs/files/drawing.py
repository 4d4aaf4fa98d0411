"""The `[draw]` table: the numbers that differ from one learner's sheet to the next."""

import copy
import itertools
from collections.abc import Callable, Iterable, Sequence

from algebra.errors import InputError
from algebra.language.reading import keyed, place
from algebra.source import plain
from proofs.files.parameters import Member, Value, condition_on, domains_of
from proofs.files.placeholders import filled, require_places, require_shallow
from proofs.files.toml import Document

_TRIES = 20_000  # choices of the values, of which one must meet `where`


class Template:
    """A problem file before its numbers are put in. With no `[draw]` it has none, and `$` means nothing."""

    def __init__(self, document: Document) -> None:
        self.document, self._domains = document, dict[str, Sequence[Value]]()
        self.first: Member = {}  # the least values that meet `where`
        if "draw" not in [plain(name).lower() for name in document.data]:
            return
        self.document = document = copy.copy(document)
        with document.at():
            require_shallow(document.data)
            document.data = keyed(document.data, [plain(name).lower() for name in document.data])
        with document.at("draw"), place("draw"):
            fields = keyed(document.data.pop("draw"), ("parameters", "where"), required=("parameters",))
            self._domains, self._where = domains_of(fields["parameters"]), fields.get("where")
        self.first = self._first_of(itertools.product(*self._domains.values()))
        require_places(document, self.first, "draw")

    def drawn(self, pick: Callable[[str, Sequence[Value]], Value]) -> Member:
        """`pick` chooses among a parameter's values, and is asked again until they all meet `where`."""
        if not self._domains:
            return {}
        return self._first_of([pick(*each) for each in self._domains.items()] for _ in itertools.count())

    def _first_of(self, choices: Iterable[Sequence[Value]]) -> Member:
        members = (dict(zip(self._domains, values, strict=True)) for values in itertools.islice(choices, _TRIES))
        with self.document.at("draw"), place("draw"), place("where"):
            is_met = condition_on({name: values[0] for name, values in self._domains.items()}, self._where)
            if (member := next(filter(is_met, members), None)) is None:
                raise InputError(f"no values were found that meet it; up to {_TRIES:,} choices are tried")
        return member

    def filled(self, member: Member) -> Document:
        return filled(self.document, member) if member else self.document
