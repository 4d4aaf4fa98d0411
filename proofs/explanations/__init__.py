"""Explanations of results for students, generated from the kernel's evidence."""

from algebra.errors import InputError
from algebra.limits import CLAIM_SECONDS, LIBRARY_SECONDS, deep_stack
from algebra.source import quoted
from proofs import library
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.explanations.accounts import account
from proofs.explanations.document import Section
from proofs.explanations.formats import html, latex, markdown, plain
from proofs.explanations.statements import statement_line
from proofs.library.entries import entry_of
from proofs.subjects.game.game import Game
from proofs.subjects.game.setting import GameSetting

__all__ = ["Explanation", "explain", "statement_mathml"]


class Explanation:
    """An account of one result or more, in four formats. Jupyter displays it, and `print` gives its text."""

    def __init__(self, *documents: Section) -> None:
        self._documents = documents

    def __add__(self, other: "Explanation") -> "Explanation":
        return Explanation(*self._documents, *other._documents)

    def text(self) -> str:
        with deep_stack():
            return plain.render(self._documents)

    def markdown(self) -> str:
        with deep_stack():
            return markdown.render(self._documents)

    def latex(self) -> str:
        """A whole document for pdflatex."""
        with deep_stack():
            return latex.render(self._documents)

    def html(self) -> str:
        """A whole page, which needs no other file."""
        with deep_stack():
            return html.render(self._documents)

    def fragment(self, level: int = 4) -> str:
        """HTML to put in another page, without the titles. Its sections have headings of this level."""
        with deep_stack():
            return html.fragment([block for document in self._documents for block in document.blocks], level)

    def written_proofs(self) -> list[str | None]:
        """For each result, the text of the proof that was marked right, which can serve as a claim's `proof`."""
        return [document.written_proof for document in self._documents]

    def _repr_html_(self) -> str:
        with deep_stack():
            return html.embedded(self._documents)

    def __str__(self) -> str:
        return self.text().rstrip("\n")


def explain(result: Result | str, *, correct: bool = False, timeout: float = LIBRARY_SECONDS) -> Explanation:
    """Tell a first-year student how a result was reached. An id of the library is checked first.

    With `correct`, a refuted claim's correction is checked too: the library's own, or one that `discover` finds for a
    game. `timeout` is in seconds, for each such check.

    >>> print(explain("hanoi.closed-form"))  # doctest: +ELLIPSIS
    The recurrence for the number of moves gives 2**n - 1
    ...
    """
    if isinstance(result, str):
        (result,) = library.results([library.find(result)], Checker(timeout))
    if not isinstance(result, Result):
        raise InputError(f"a Result, or an id of the library, is needed, not {quoted(result)}")
    with deep_stack():
        return Explanation(account(result, _correction(result, correct, timeout)))


def _correction(result: Result, checked: bool, timeout: float) -> Result | Claim | None:
    if result.verdict != "refuted" or result.origin is None:
        return None
    claim, statement, setting = result.origin.claim, result.origin.statement, result.origin.setting
    if (entry := entry_of(claim)) and entry.corrected:
        corrected = library.find(entry.corrected).claim
        return Checker(timeout).check(corrected) if checked else corrected
    if not checked or not isinstance(claim.game, Game) or not isinstance(setting, GameSetting):
        return None
    quantities = setting.game.mentioned(statement.body)
    if not quantities:
        return None
    from proofs.discovery.formulas import discover_quantity

    found = discover_quantity(claim.game, quantities[-1].name, timeout=min(timeout, CLAIM_SECONDS))
    return found.results[0] if found.formula and found.results[0].verdict in ("proved", "checked") else None


def statement_mathml(result: Result) -> str:
    """The result's statement as a line of HTML, with its formulas in MathML."""
    with deep_stack():
        return html.line(statement_line(result))
