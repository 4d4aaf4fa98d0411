"""The compiler for every numeration but binary, and the check of its adder."""

from collections.abc import Sequence
from functools import cache

from algebra.automata import tracks
from algebra.automata.budget import Budget
from algebra.automata.compiler import Compiler
from algebra.automata.linear import Forms
from algebra.automata.machines import Machine, shortest_word, table
from algebra.automata.tracks import AND, Reader
from algebra.automata.words import Words
from algebra.errors import TooHard
from algebra.terms.acceptors import Acceptor, Numeration
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, fresh, var

_LARGE_OFFSET = 40  # beyond this a constant gets a track, or a sum would need a state for each number up to it


class PositionalCompiler(Compiler):
    def __init__(self, numeration: str, forms: Forms, budget: Budget) -> None:
        super().__init__(forms, budget)
        self._name, self.words = numeration, Words(Numeration.named(numeration), budget)
        if not adder_is_right(self.words.numeration):
            raise TooHard(f"the adder on {numeration} digits failed its check")

    def point(self, relation: Reader, order: Sequence[Term]) -> dict[Term, int] | None:
        """A point with the fewest digits."""
        relation = self.words.canonical(relation)
        word = shortest_word(relation.machine, self._budget)
        if word is None:
            return None
        return {variable: self.words.number(word, track) for track, variable in enumerate(relation.tracks)}

    def _flag(self, variable: Term) -> Reader:
        return self.words.linear([(variable, -1)], -1, None)

    def _exists(self, variable: Term, relation: Reader) -> Reader:
        return self.words.exists(variable, relation)

    def _test(self, value: Term, modulus: int | None) -> Reader:
        form = self._forms.of(value)
        if modulus or abs(form.offset) <= _LARGE_OFFSET:
            return self.words.linear(form.parts(), form.offset, modulus)
        track, word = fresh("constant", INT, [value]), list(self.words.numeration.columns([abs(form.offset)]))
        spelling = Acceptor(self._name, frozenset([len(word)]), {(i, digit): i + 1 for i, digit in enumerate(word)})
        summed = self.words.linear([*form.parts(), (track, 1 if form.offset > 0 else -1)], 0, modulus)
        return self._exists(track, tracks.combine(summed, self._accepts(spelling, [track]), AND, self._budget))

    def _accepts(self, acceptor: Acceptor, args: Sequence[Term]) -> Reader:
        return self.words.accepts(acceptor, args)


@cache
def adder_is_right(numeration: Numeration) -> bool:
    """Whether the relation that `linear` derives for x + y = z obeys the two equations that define addition.

    They are x + 0 = x and x + (y + 1) = (x + y) + 1, on natural numbers. Zero and the successor come from the
    digits alone: canonical words of one length are in the order of their numbers.
    """
    budget = Budget()
    words = Words(numeration, budget)
    x, y, z, y1, z1, between = map(var, ("x", "y", "z", "y1", "z1", "between"))

    def both(*relations: Reader) -> Reader:
        first, *rest = relations
        return tracks.combine(first, both(*rest), AND, budget) if rest else first

    def by_digits(own: tuple[Term, ...], rows: list[list[int]], accepting: int) -> Reader:
        step = table([[1] + [2] * (len(rows[0]) - 1), rows[0], [2] * len(rows[0]), *rows[1:]])
        return Reader(own, Machine(step, table(step == accepting)))

    def less(a: Term, b: Term) -> Reader:
        return by_digits((a, b), [[1, 2, 3, 1], [3] * 4], 3)

    def successor(a: Term, b: Term) -> Reader:
        return both(less(a, b), tracks.complement(words.exists(between, both(less(a, between), less(between, b)))))

    def adds(a: Term, b: Term, total: Term) -> Reader:
        return words.linear([(a, 1), (b, 1), (total, -1)], 0, 0)

    def same(where: Reader, left: Reader, right: Reader) -> bool:
        return words.canonical(both(where, tracks.combine(left, right, tracks.XOR, budget))).is_empty

    natural = both(*[by_digits((v,), [[1, 1]], 1) for v in (x, z1)])
    after = words.exists(z, both(adds(x, y, z), successor(z, z1)))
    return same(
        both(natural, by_digits((y,), [[1, 2]], 1)), adds(x, y, z1), by_digits((x, z1), [[1, 2, 2, 1]], 1)
    ) and same(both(natural, successor(y, y1)), adds(x, y1, z1), after)
