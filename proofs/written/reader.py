"""From the formulas in a proof to terms."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from algebra.errors import InputError
from algebra.language import paper
from algebra.language.linking import Linker
from algebra.language.scope import Meaning, Scope
from algebra.source import quoted
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import at
from algebra.terms.sorts import BOOL, Sort
from algebra.terms.tree import FOLDS, Term, fresh, rewrite, subterms
from algebra.terms.written import items_of
from proofs.written.sentences import Unreadable
from proofs.written.shapes import normal

ABOVE = "above__"  # the name of the last right side, in a line that goes on with it
_PROSE = "Prose goes on a line that begins with `Note:`"


@dataclass(frozen=True)
class Reader:
    linker: Linker
    functions: Collection[str]  # that the claim may call
    claimed: Term  # whose sums a writer may spell in another way
    scope: Scope

    def naming(self, names: Mapping[str, Meaning]) -> "Reader":
        return replace(self, scope=self.scope.naming(names))

    def binding(self, variables: Sequence[Term]) -> "Reader":
        return replace(self, scope=self.scope.binding(variables))

    def only(self, variables: Sequence[Term]) -> "Reader":
        return replace(self, scope=Scope().binding(variables))

    def assuming(self, condition: Term) -> "Reader":
        return replace(self, scope=self.scope.assuming(condition))

    def new_names(self, text: str) -> list[str]:
        return paper.new_names(text, {*self.scope.names, *self.functions})

    def read(self, text: str, line: int, sort: Sort | None = BOOL) -> Term:
        """Raises Unreadable."""
        names = [name for name, meaning in self.scope.names.items() if isinstance(meaning, Term)]
        functions = {*self.functions, *self.scope.names} - {*names}
        functions |= {node.op for node in subterms(self.claimed) if node.op == "factorial"}
        if not any(self.scope.names[name].sort.inner for name in names):  # type: ignore[union-attr]
            text = _round_brackets(text)
        try:
            term = self.linker.read("", paper.statement(text, names, functions), self.scope, sort)
        except InputError as error:
            cause = re.sub(r"^(?:: )?(?:column [0-9]+: )?| Declare a .*", "", str(error).splitlines()[0])
            cause = "it is not a formula" if cause.startswith("this cannot be read") else cause.rstrip(".")
            shown = quoted(text.removeprefix(ABOVE).strip())
            raise Unreadable(line, f"{shown} cannot be read: {cause}. {_PROSE}") from None
        return rewrite(inline(term), self._as_claimed)

    def read_position(self, text: str, line: int) -> list[Term]:
        """One term, or several in brackets."""
        term = self.read(text, line, None)
        is_several = text.startswith("(") and "," in text and term.op == "cons"
        return items_of(term)[0] if is_several else [term]

    def _as_claimed(self, node: Term) -> Term:
        """A sum is the claim's if only its index, or the way that its term is multiplied out, is another."""
        if node.op not in FOLDS:
            return node
        for own in subterms(self.claimed):
            if own.op == node.op and own.args[0].sort == node.args[0].sort and own.free <= self.claimed.free:
                index = fresh("index", own.args[0].sort, [own, node])
                if [*map(normal, at(own, index))] == [*map(normal, at(node, index))]:
                    return folds.over(own, node.args[1])
        return node


def _round_brackets(text: str) -> str:
    """On paper, square brackets group. After `in` they list, and after a list they index it."""
    while (rounded := re.sub(r"(?<!in )(?<!∈ )(?<!\])\[([^][,]*)\]", r"(\1)", text)) != text:
        text = rounded
    return text
