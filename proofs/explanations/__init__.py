"""Explanations of results for students, generated from the kernel's evidence."""

from algebra.errors import InputError
from algebra.limits import deep_stack
from algebra.terms.source import quoted
from proofs.explanations.accounts import account
from proofs.explanations.document import Section
from proofs.explanations.formats import html, latex, markdown, plain
from proofs.explanations.statements import statement_line
from proofs.result import Result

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

    def _repr_html_(self) -> str:
        with deep_stack():
            return html.fragment(self._documents, 3)

    def __str__(self) -> str:
        return self.text().rstrip("\n")


def explain(result: Result) -> Explanation:
    """Tell how the result was reached, for a first-year student."""
    if not isinstance(result, Result):
        raise InputError(f"a Result is needed, not {quoted(result)}")
    with deep_stack():
        return Explanation(account(result, None))


def statement_mathml(result: Result) -> str:
    """The result's statement as a line of HTML, with its formulas in MathML."""
    with deep_stack():
        return html.line(statement_line(result))
