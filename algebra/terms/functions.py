"""Defined functions: sequences, named expressions and the rules of games are all of this one kind."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from algebra.terms.sorts import BOOL, Sort, fits
from algebra.terms.tree import TRUE, Term, call, rewrite, substitute, subterms

if TYPE_CHECKING:
    from algebra.limits import Deadline


@dataclass(frozen=True)
class Solver:
    """Fast code that the evaluator runs in place of a function's body. Results that use it say so by its name.

    `compute` takes the arguments' values and a deadline. It may return None, to leave this call to the body.
    """

    name: str
    compute: Callable[[tuple[Any, ...], "Deadline"], Any]
    trusted: bool = True  # False for a user's own code: it can refute, but no proof may rest on it
    # For calls that came out true, the strategy trees that show it, in the form of docs/certificates.md.
    strategies: Callable[[Sequence[tuple[Any, ...]]], Mapping[tuple[Any, ...], Any]] | None = None


class Function:
    """`name(parameters) = body`, wherever `guard` holds, and undefined elsewhere.

    The body comes after the function, since it may call it, and cannot change once it is given. Two functions are
    the same only if they are the same object, so a lemma about one `T` says nothing about another.
    """

    def __init__(
        self,
        name: str,
        parameters: Sequence[Term],
        sort: Sort,
        guard: Term = TRUE,
        *,
        transparent: bool = False,
        solver: Solver | None = None,
        about: "Function | None" = None,
    ) -> None:
        if any(p.op != "var" for p in parameters) or len(set(parameters)) != len(parameters):
            raise TypeError(f"the parameters of {name} must be different variables")
        if guard.sort != BOOL or not guard.free <= set(parameters):
            raise TypeError(f"the guard of {name} must be a condition on its parameters")
        self.name = name
        self.parameters = tuple(parameters)
        self.sort = sort
        self.guard = guard
        self.transparent = transparent  # a mere abbreviation: proofs see its body in place of each call
        self.solver = solver
        self.measure: tuple[Term, ...] = ()  # a hint: what falls at each recursive call
        self.about = about  # if set, this is the condition "that function is defined here"
        self.has_value: Function | None = None  # the other way round; definedness.py makes it when it is needed
        self.notes: dict[str, Any] = {}  # what has been worked out about it, kept for as long as it lives
        self._body: Term | None = None

    @property
    def body(self) -> Term:
        if self._body is None:
            raise TypeError(f"{self.name} has no body")
        return self._body

    def define(self, body: Term) -> "Function":
        if self._body is not None:
            raise TypeError(f"{self.name} is defined already")
        if not fits(body.sort, self.sort) or not body.free <= set(self.parameters):
            raise TypeError(f"the body of {self.name} must be a {self.sort} in its parameters alone")
        self._body = body
        return self

    def __call__(self, *args: Term) -> Term:
        return call(self, *args)

    def at(self, term: Term, args: Sequence[Term]) -> Term:
        """A term in the parameters, such as the body or the guard, at these arguments."""
        return substitute(term, dict(zip(self.parameters, args, strict=True)))

    @cached_property
    def group(self) -> tuple["Function", ...]:
        """The functions that this one calls and that call it back, itself included. Empty if it is not recursive."""
        return tuple(other for other in reachable(self.guard, self.body) if self in reachable(other.guard, other.body))

    def __repr__(self) -> str:
        return self.name


def reachable(*terms: Term) -> list[Function]:
    """Every function that these terms call, directly or not."""
    found: dict[Function, None] = {}
    pending: Iterable[Term] = terms
    while new := dict.fromkeys(t.data for t in subterms(*pending) if t.op == "call" and t.data not in found):
        found.update(new)
        pending = [part for function in new for part in (function.guard, function.body)]
    return list(found)


def inline(term: Term) -> Term:
    """Replace each call of a transparent function by its body."""
    bodies: dict[Function, Term] = {}

    def step(node: Term) -> Term:
        if node.op != "call" or not node.data.transparent:
            return node
        function: Function = node.data
        if function not in bodies:
            bodies[function] = rewrite(function.body, step)
        return function.at(bodies[function], node.args)

    return rewrite(term, step)
