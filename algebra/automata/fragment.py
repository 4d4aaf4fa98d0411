"""The terms that automata on digits decide. Each of them is defined everywhere."""

from algebra.errors import TooHard
from algebra.terms.acceptors import BINARY, Acceptor
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import QUANTIFIERS, Term, subterms

_SCALARS = (INT, BOOL)
_UNRESTRICTED = frozenset(
    {"const", "var", "add", "neg", "abs", "min", "max", "invert"} | {"and", "or", "not", "implies", "ite", *COMPARISONS}
)


def numeration_of(*terms: Term) -> str:
    """The digits to decide these terms on: those of their first automaton, or else binary."""
    return next((Acceptor.read(node.data).numeration for node in subterms(*terms) if node.op == "accepts"), BINARY)


def supports(node: Term, numeration: str = BINARY) -> bool:
    """Whether this node is in the fragment, provided that its arguments are.

    Ranges and literal lists count as supported, since a quantifier or a membership test reads them.
    """
    op, args = node.op, node.args
    if op in ("range", "everything", "cons", "empty"):
        return _is_source(node)
    if op in QUANTIFIERS or op == "member":
        return args[0].sort in _SCALARS and _is_source(args[1])
    if any(term.sort not in _SCALARS for term in (node, *args)):
        return False
    if op == "accepts":
        return Acceptor.read(node.data).numeration == numeration
    if op in ("xor", "bitand", "bitor"):
        return numeration == BINARY
    if op == "mul":
        return sum(arg.op != "const" for arg in args) <= 1
    if op in ("floordiv", "mod"):
        return args[1].op == "const" and args[1].data != 0
    if op in ("shl", "shr"):
        return args[1].op == "const" and args[1].data >= 0
    return op in _UNRESTRICTED


def require_supported(numeration: str, *terms: Term) -> None:
    for node in subterms(*terms):
        if not supports(node, numeration):
            raise TooHard(f"automata on {numeration} digits cannot read this `{node.op}` of sort {node.sort}")


def elements(term: Term) -> list[Term] | None:
    """The elements of a list that is written out; None for any other term."""
    found = []
    while term.op == "cons":
        found.append(term.args[0])
        term = term.args[1]
    return found if term.op == "empty" else None


def _is_source(term: Term) -> bool:
    return term.sort.inner in _SCALARS and (term.op in ("range", "everything") or elements(term) is not None)
