"""What an engine says of a goal."""

from dataclasses import dataclass, field
from typing import Any, Literal

from algebra.terms.tree import Term


@dataclass(frozen=True)
class Answer:
    """`falsifiable` and the `values` that come with it are only a lead: the engine may not have seen everything."""

    status: Literal["valid", "falsifiable", "unknown"]
    values: dict[Term, Any] = field(default_factory=dict)
    reason: str = ""
