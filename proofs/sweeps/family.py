"""A family file: a `[family]` table, and a problem file in whose text `$m` stands for the parameter m."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from algebra.counts import either
from algebra.errors import InputError
from algebra.language.reading import as_list, keyed, place
from algebra.rules.valuations import NAMES
from algebra.source import plain, quoted
from proofs.files.parameters import Member, members
from proofs.files.placeholders import filled, require_places, require_shallow
from proofs.files.toml import Document

OUTCOME = "outcome"  # in place of a quantity's name: the one that says who wins, in each member's kind of play


@dataclass(frozen=True)
class Family:
    """All that a worker needs. It never reads the file, which may be on another machine."""

    template: Document  # without its [family]
    discover: str | None
    digest: str  # of what the file says, whatever its comments and layout

    @property
    def questions(self) -> int:
        """At most how many things are decided for one member."""
        return 2 + sum(len(as_list(table)) for table in self.template.data.values())

    def filled(self, member: Member) -> Document:
        return filled(self.template, member)


def load(path: Path) -> tuple[Family, list[Member]]:
    document = Document(path)
    with document.at():
        require_shallow(document.data)
        digest = _digest(document.data)
        sections = document.data = keyed(document.data, [plain(key).lower() for key in document.data])
        if "family" not in sections:
            raise InputError('it needs a [family] table, with a line such as parameters = { m = "1..12" }')
    with document.at("family"), place("family"):
        fields = keyed(sections.pop("family"), ("parameters", "where", "discover"), required=("parameters",))
        everyone = members(fields["parameters"], fields.get("where"))
        discover = fields.get("discover")
        if discover is not None and (discover := plain(str(discover)).lower()) not in (*NAMES, OUTCOME):
            known = either(f'"{name}"' for name in (*NAMES, OUTCOME))
            raise InputError(f"{known} is needed, not {quoted(discover)}").within("discover")
        if discover and "game" not in sections:
            raise InputError("this needs a [game]").within("discover")
    require_places(document, everyone[0], "family")
    if discover is None and "game" in sections and "claims" not in sections:
        discover = OUTCOME
    return Family(document, discover, digest), everyone


def _digest(data: dict[str, Any]) -> str:
    try:
        return hashlib.sha256(json.dumps(data, default=str).encode()).hexdigest()
    except ValueError:
        raise InputError("a number in it has too many digits") from None
