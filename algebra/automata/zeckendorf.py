"""Integers as words of Zeckendorf digits: a letter of signs, and then the digits from the most significant.

With the sign 0 the digits spell x, and with the sign 1 they spell -1 - x. A *relation* accepts the words of the
points that satisfy it, with any number of leading zeros. What it does with two neighbouring ones on a track does not
matter: such words are removed before each quantifier, and before a point is read off.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from algebra.automata import tracks
from algebra.automata.budget import ROUND, Budget
from algebra.automata.compiler import Compiler
from algebra.automata.linear import Form, Forms
from algebra.automata.machines import Machine, shortest_word, table
from algebra.automata.subsets import determinise
from algebra.automata.tracks import AND, Reader
from algebra.errors import TooHard
from algebra.terms.acceptors import ZECKENDORF, Acceptor, columns, places
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, fresh, var, variables

_LARGE_OFFSET = 40  # beyond this a constant gets a track, or a sum would need a state for each number up to it

# The signs, the value of the digits so far, and their value if one more zero followed; or else the answer.
_Memory = tuple[int, int, int] | bool | None


class ZeckendorfCompiler(Compiler):
    def __init__(self, forms: Forms, budget: Budget) -> None:
        super().__init__(forms, budget)
        if not adder_is_right():
            raise TooHard("the Zeckendorf adder failed its check")

    def point(self, relation: Reader, order: Sequence[Term]) -> dict[Term, int] | None:
        """A point with the fewest digits."""
        relation = _canonical(relation, self._budget)
        word = shortest_word(relation.machine, self._budget)
        if word is None:
            return None
        point = {}
        for track, variable in enumerate(relation.tracks):
            size = sum((letter >> track & 1) * w for letter, w in zip(word[:0:-1], places(ZECKENDORF), strict=False))
            point[variable] = ~size if word[0] >> track & 1 else size
        return point

    def _flag(self, variable: Term) -> Reader:
        return linear(Form({variable: -1}, -1), None, self._budget)

    def _exists(self, variable: Term, relation: Reader) -> Reader:
        return exists(variable, relation, self._budget)

    def _test(self, value: Term, modulus: int | None) -> Reader:
        form = self._forms.of(value)
        if modulus or abs(form.offset) <= _LARGE_OFFSET:
            return linear(form, modulus, self._budget)
        track, word = fresh("constant", INT, [value]), list(columns([abs(form.offset)], ZECKENDORF))
        spelling = Acceptor(ZECKENDORF, frozenset([len(word)]), {(i, digit): i + 1 for i, digit in enumerate(word)})
        summed = linear(Form({**form.weights, track: 1 if form.offset > 0 else -1}), modulus, self._budget)
        return self._exists(track, tracks.combine(summed, self._accepts(spelling, [track]), AND, self._budget))

    def _accepts(self, acceptor: Acceptor, args: Sequence[Term]) -> Reader:
        """Its own states come after three others: before the signs, among the leading zeros, and rejected."""
        own, rows = tracks.transitions(acceptor, args, self._budget)
        steps = np.where(rows < 0, 2, rows + 3)
        steps = np.vstack([np.full_like(steps[0], 2), steps[0], np.full_like(steps[0], 2), steps])
        steps[:2, 0] = 1
        accepting = table([0, 0 in acceptor.accept, 0, *[state in acceptor.accept for state in range(len(rows))]])
        return tracks.followed(own, None, lambda at, x: (to := int(steps[at or 0, x]), accepting[to]), self._budget)


def linear(form: Form, modulus: int | None, budget: Budget) -> Reader:
    """The relation that the modulus divides a form in variables; for 0, that the form is 0; for None, at least 0.

    Let s(r) be the weighted sum of the digits so far, if r more are to come. It obeys Fibonacci's recurrence, so
    s(0) and s(1) fix it. So does g(r) = 1, 2, 3, 5, ..., and r digits are worth at most g(r) - 1. With `down` for the
    negative weights' total size, the form will be at least s(r) - down * (g(r) - 1) + offset. If s - down * g is not
    negative at r = 0 and 1, it is least at one of them, which gives a bound for every r. Likewise from above. Only
    finitely many pairs s(0), s(1) stay undecided, since s(1) is never far from the golden ratio times s(0).
    """
    own = tuple(variables(*form.weights))
    letters = range(1 << len(own))

    @cache
    def signed(signs: int) -> tuple[list[int], int, int, int]:
        """The weighted sum of each letter, the offset, and the totals of the positive and the negative weights."""
        budget.spend(ROUND + 100 * len(letters))
        totals, offset = [0], form.offset
        for track, variable in enumerate(own):
            negative, weight = signs >> track & 1, form.weights[variable]
            totals += [total + (-weight if negative else weight) for total in totals]
            offset -= weight * negative
        return totals, offset, max(totals), -min(totals)

    def advance(memory: _Memory, letter: int) -> tuple[_Memory, int]:
        if isinstance(memory, bool):
            return memory, memory
        signs, now, later = memory or (letter, 0, 0)
        totals, offset, up, down = signed(signs)
        if memory:
            now, later = later + totals[letter], now + later + 2 * totals[letter]
        if modulus:
            return (signs, now % modulus, later % modulus), (now + offset) % modulus == 0
        least, most = min(now - down, later - 2 * down), max(now + up, later + 2 * up)
        if least >= 0 and least + down + offset >= (0 if modulus is None else 1):
            return modulus is None, modulus is None
        if most <= 0 and most - up + offset < 0:
            return False, False
        return (signs, now, later), now + offset >= 0 if modulus is None else now + offset == 0

    return tracks.followed(own, None, advance, budget)


def _canonical(relation: Reader, budget: Budget) -> Reader:
    """The relation without the words that have two neighbouring ones. A state is the last letter, plus 2."""
    if not relation.tracks:
        return relation
    letters = np.arange(1 << len(relation.tracks))
    budget.require_room(len(letters) ** 2)
    digits = np.where(letters[:, None] & letters, 1, letters + 2)
    step = table(np.vstack([np.full_like(letters, 2), np.ones_like(letters), digits]))
    return tracks.combine(relation, Reader(relation.tracks, Machine(step, table(step != 1))), AND, budget)


def exists(variable: Term, relation: Reader, budget: Budget) -> Reader:
    """The witness may need more digits than the others, so any number of their zeros may follow their signs."""
    relation = _canonical(relation, budget) if variable in relation.tracks else relation
    if variable not in relation.tracks:
        return relation
    others, guesser = tracks.project(relation, variable)
    on_zero, first, outputs = guesser.step[:, 0].tolist(), [], []
    for signs, states in enumerate(guesser.step[0].tolist()):
        reached = set(states)
        while states:
            states = list({following for state in states for following in on_zero[state]} - reached)
            reached.update(states)
        budget.spend(ROUND + 200 * len(reached))
        first.append(list(reached))
        outputs.append(bool(guesser.accepts[0, signs] or guesser.accepts[first[-1], 0].any()))
    return tracks.minimal(others, determinise(guesser, budget, (first, outputs)), budget)


@cache
def adder_is_right() -> bool:
    """Whether the relation that `linear` derives for x + y = z obeys the two equations that define addition.

    They are x + 0 = x and x + (y + 1) = (x + y) + 1, on natural numbers. Zero and the successor come from the
    digits alone: canonical words of one length are in the order of their numbers.
    """
    budget = Budget()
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
        return both(less(a, b), tracks.complement(exists(between, both(less(a, between), less(between, b)), budget)))

    def adds(a: Term, b: Term, total: Term) -> Reader:
        return linear(Form({a: 1, b: 1, total: -1}), 0, budget)

    def same(where: Reader, left: Reader, right: Reader) -> bool:
        return _canonical(both(where, tracks.combine(left, right, tracks.XOR, budget)), budget).is_empty

    natural = both(*[by_digits((v,), [[1, 1]], 1) for v in (x, z1)])
    after = exists(z, both(adds(x, y, z), successor(z, z1)), budget)
    return same(
        both(natural, by_digits((y,), [[1, 2]], 1)), adds(x, y, z1), by_digits((x, z1), [[1, 2, 2, 1]], 1)
    ) and same(both(natural, successor(y, y1)), adds(x, y1, z1), after)
