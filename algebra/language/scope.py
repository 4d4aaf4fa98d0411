"""What the names in an expression stand for, and what is known about them where it stands."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple, Protocol

from algebra.terms.functions import Function
from algebra.terms.logic import conjuncts, plus
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, Term


class Generic(Protocol):
    """A name whose function depends on the arguments that it is given."""

    def applied(self, args: Sequence[Term], scope: "Scope") -> Term: ...


class Refused(NamedTuple):
    """A name that cannot be called here."""

    reason: str

    def applied(self, args: Sequence[Term], scope: "Scope") -> Term:
        raise TypeError(self.reason)


Meaning = Term | Function | Generic


def called(name: str) -> str:
    """The key for what a name means before brackets, if it also has a meaning alone, as `grundy` has."""
    return f"{name}()"


_NEVER_NEGATIVE = {"abs", "len", "popcount", "bit_length", "v2", "isqrt", "factorial", "mex", "gcd", "lcm"}
_NOT_NEGATIVE_IF_ARGUMENTS_ARE_NOT = {"mul", "floordiv", "min", "xor", "bitor", "bitand", "shl", "shr", "ipow"}
_OPPOSITE = {"lt": "ge", "le": "gt", "gt": "le", "ge": "lt"}


@dataclass(frozen=True)
class Scope:
    """`known` holds integer terms that are not negative here. Its one use is to see that `2**n` is an integer."""

    names: Mapping[str, Meaning] = field(default_factory=dict)
    known: tuple[Term, ...] = ()
    elsewhere: Collection[str] = ()  # names that could be in scope, to offer for a misspelt one
    reading: tuple[object, ...] = ()  # the named expressions that this place is inside, outermost first

    def naming(self, names: Mapping[str, Meaning]) -> "Scope":
        return Scope({**self.names, **names}, self.known, self.elsewhere, self.reading)

    def binding(self, variables: Sequence[Term]) -> "Scope":
        return self.naming({variable.data: variable for variable in variables})

    def assuming(self, condition: Term) -> "Scope":
        known = list(self.known)
        for part in conjuncts(condition):
            op = part.op
            if op == "not" and part.args[0].op in _OPPOSITE:
                part = part.args[0]
                op = _OPPOSITE[part.op]
            if op in _OPPOSITE and part.args[0].sort == part.args[1].sort == INT:
                small, large = part.args if op in ("lt", "le") else reversed(part.args)
                known.append(difference(large, plus(small, int(op in ("lt", "gt")))))
        return Scope(self.names, tuple(known[-32:]), self.elsewhere, self.reading)

    def terms(self) -> list[Term]:
        return [meaning for meaning in self.names.values() if isinstance(meaning, Term)]

    def never_negative(self, term: Term) -> bool:
        """True only if that is certain."""
        if term.sort != INT:
            return False
        return any(map(self._plainly, [simplify(term), *[difference(term, fact) for fact in self.known]]))

    def _plainly(self, term: Term) -> bool:
        form = linear(term)
        least = form.pop(ONE, Fraction(0))
        for atom, multiple in form.items():
            if multiple < 0 or (bound := self._least(atom)) is None:
                return False
            least += multiple * bound
        return least >= 0

    def _least(self, atom: Term) -> Fraction | None:
        forms = [linear(fact) for fact in self.known]
        bounds = [-f.get(ONE, Fraction(0)) for f in forms if f.get(atom) == 1 and f.keys() <= {atom, ONE}]
        deciding = {"mod": atom.args[1:], "ite": atom.args[1:]}.get(atom.op)
        if atom.op in _NOT_NEGATIVE_IF_ARGUMENTS_ARE_NOT:
            deciding = atom.args
        if (
            atom.op in _NEVER_NEGATIVE
            or (deciding and all(map(self._plainly, deciding)))
            or (atom.op == "max" and any(map(self._plainly, atom.args)))
        ):
            bounds.append(Fraction(0))
        return max(bounds, default=None)
