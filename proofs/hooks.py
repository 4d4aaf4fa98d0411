"""How a lower layer reaches a higher one without importing it: by a name that is looked up when it is needed."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Late(Generic[T]):
    """What `module:attribute` names. It keeps no state, so threads share nothing but Python's own import locks.

    >>> Late("math:pi").load()
    3.141592653589793
    """

    name: str

    def load(self) -> T:
        found: T = resolve_name(self.name)
        return found


_LIBRARY_CLAIM: Late[Callable[[str], Any]] = Late("proofs.library:claim_named")
_IDS_SERVING: Late[Callable[[str, object], list[str]]] = Late("proofs.library:ids_serving")
_NOTEBOOK_HTML: Late[Callable[[object], str]] = Late("proofs.explanations.notebooks:notebook_html")
_MARK: Late[Callable[[object, object], Any]] = Late("proofs.written.marker:mark")
_TABLE_PLOT: Late[Callable[[object, str], Any]] = Late("proofs.render.table_plots:table_plot")


def library_claim(name: str) -> Any:
    """The Claim that has this id."""
    return _LIBRARY_CLAIM.load()(name)


def ids_serving(topic: str, subject: object) -> list[str]:
    """The ids of the topic's entries that every claim about the subject may use."""
    return _IDS_SERVING.load()(topic, subject)


def mark(claim: object, checker: object) -> Any:
    """The marking of the claim's written proof; and if it is right, the kernel's proof and its Decider."""
    return _MARK.load()(claim, checker)


def notebook_html(shown: object) -> str:
    """How Jupyter shows one of the package's answers."""
    return _NOTEBOOK_HTML.load()(shown)


@dataclass(frozen=True)
class Summary:
    """An answer in plain text, for a notebook. Lines that are indented or in columns keep their spacing."""

    title: str
    lines: Iterable[str] = ()
    parts: Iterable[Any] = ()  # answers within it, which display themselves beneath
    folded: Mapping[str, Any] = field(default_factory=dict)  # by heading: more of them, or text, shown when asked for


class Listing(list[T]):
    """A list of answers, or of lines of text, that a notebook displays."""

    def _repr_html_(self) -> str:
        return notebook_html(self)


def display_as(kind: type[T], summary: Callable[[T], Summary]) -> None:
    """For a class of the mathematics, which cannot name this module."""
    setattr(kind, "_repr_html_", lambda answer: notebook_html(summary(answer)))  # noqa: B010


def table_plot(table: object, title: str) -> Any:
    """A table's picture, as a figure of Matplotlib's."""
    return _TABLE_PLOT.load()(table, title)
