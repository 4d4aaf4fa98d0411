"""From a condition in the core to its automaton."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from algebra.automata import binary, tracks
from algebra.automata.budget import Budget
from algebra.automata.linear import Forms
from algebra.automata.smallest import smallest_point
from algebra.automata.tracks import AND, OR, XOR, Reader
from algebra.errors import TooLarge
from algebra.limits import NUMBER_BITS
from algebra.terms.acceptors import Acceptor
from algebra.terms.logic import negate
from algebra.terms.tree import Term

_SUMS = ("const", "add", "mul")
_GATES = {"xor": XOR, "bitand": AND, "bitor": OR}


class Compiler(ABC):
    """It builds the relation of each condition once. The connectives are the same in every numeration."""

    def __init__(self, forms: Forms, budget: Budget) -> None:
        self._forms, self._budget = forms, budget
        self._relations: dict[Term, Reader] = {}

    @abstractmethod
    def point(self, relation: Reader, order: Sequence[Term]) -> dict[Term, int] | None:
        """A point of the relation, unless it is empty."""

    @abstractmethod
    def _flag(self, variable: Term) -> Reader:
        """A condition is stored as an integer that is negative when it is true."""

    @abstractmethod
    def _exists(self, variable: Term, relation: Reader) -> Reader: ...

    @abstractmethod
    def _test(self, value: Term, modulus: int | None) -> Reader:
        """That the modulus divides the value; for 0, that the value is 0; for None, that it is at least 0."""

    @abstractmethod
    def _accepts(self, acceptor: Acceptor, args: Sequence[Term]) -> Reader: ...

    def relation(self, term: Term) -> Reader:
        if term.op == "not":
            return tracks.complement(self.relation(term.args[0]))
        if term not in self._relations:
            self._relations[term] = self._relation(term)
        return self._relations[term]

    def _relation(self, term: Term) -> Reader:
        args = term.args
        match term.op:
            case "const":
                return tracks.constant(int(term.data))
            case "var":
                return self._flag(term)
            case "and":
                return self._intersection(args)
            case "ite":
                yes, no = self._intersection(args[:2]), self._intersection([negate(args[0]), args[2]])
                return tracks.combine(yes, no, OR, self._budget)
            case "any":
                return self._exists(args[0], self.relation(args[3]))
            case "accepts":
                return self._accepts(Acceptor.read(term.data), args)
        value, modulus = (args[0].args[0], args[0].args[1].data) if args[0].op == "mod" else (args[0], 0)
        return self._test(value, None if term.op == "ge" else modulus)

    def _intersection(self, parts: Sequence[Term]) -> Reader:
        """The shallow parts come first: they are cheap, and may leave nothing for the others to exclude."""
        result = None
        for part in sorted(parts, key=lambda part: part.depth):
            relation = self.relation(part)
            result = relation if result is None else tracks.combine(result, relation, AND, self._budget)
            if result.is_empty:
                break
        return result or tracks.constant(1)


class BinaryCompiler(Compiler):
    """It builds the stream of each term once, too.

    The digits of t >> k come k places later than those of t, too late for a stream. But those of 2**k * (t >> k),
    which is t & -2**k, are in time. So each term has a *delay* k, and its stream gives 2**k times its value.
    """

    def __init__(self, forms: Forms, budget: Budget) -> None:
        super().__init__(forms, budget)
        self._streams: dict[tuple[Term, int], Reader] = {}
        self._delays: dict[Term, int] = {}

    def point(self, relation: Reader, order: Sequence[Term]) -> dict[Term, int] | None:
        return smallest_point(relation, order, self._budget)

    def _flag(self, variable: Term) -> Reader:
        return tracks.digit(variable)

    def _exists(self, variable: Term, relation: Reader) -> Reader:
        return binary.exists(variable, relation, self._budget)

    def _test(self, value: Term, modulus: int | None) -> Reader:
        delay = self._delay(value)
        total = self._sum(value, delay)
        return total.is_natural() if modulus is None else total.is_multiple(modulus << delay)

    def _accepts(self, acceptor: Acceptor, args: Sequence[Term]) -> Reader:
        return binary.accepts(acceptor, args, self._budget)

    def _delay(self, term: Term) -> int:
        if term not in self._delays:
            if term.op in _SUMS:  # each factor 2 of a weight makes up for one place of delay
                delays = [self._delay(leaf) - (w & -w).bit_length() + 1 for leaf, w in self._forms.of(term).parts()]
            elif term.op == "floordiv":
                delays = [self._delay(term.args[0]) + term.args[1].data.bit_length() - 1]
            else:
                delays = [self._delay(arg) for arg in term.args]
            self._delays[term] = max([0, *delays])
            if self._delays[term] > NUMBER_BITS:
                raise TooLarge(f"a shift is by more than {NUMBER_BITS:,} bits")
        return self._delays[term]

    def _sum(self, term: Term, delay: int) -> binary.Sum:
        """2**delay times the term, whose own delay is no longer."""
        form = self._forms.of(term)
        assert all((weight << delay) % (1 << self._delay(leaf)) == 0 for leaf, weight in form.parts())
        parts = [(weight << delay >> self._delay(leaf), self._leaf(leaf)) for leaf, weight in form.parts()]
        return binary.Sum(parts, form.offset << delay, self._budget)

    def _stream(self, term: Term, delay: int) -> Reader:
        """The digits of 2**delay times the term, whose own delay is no longer."""
        if (term, delay) not in self._streams:
            self._streams[term, delay] = self._build_stream(term, delay)
        return self._streams[term, delay]

    def _leaf(self, leaf: Term) -> Reader:
        return self._stream(leaf, self._delay(leaf))

    def _build_stream(self, term: Term, delay: int) -> Reader:
        if term.op in _SUMS or delay > self._delay(term):
            return self._sum(term, delay).digits()
        if term.op == "var":
            return tracks.digit(term)
        if term.op == "floordiv":
            mask = binary.Sum([], -1 << delay, self._budget).digits()
            return tracks.combine(self._leaf(term.args[0]), mask, AND, self._budget)
        left, right = (self._stream(arg, delay) for arg in term.args)
        return tracks.combine(left, right, _GATES[term.op], self._budget)
