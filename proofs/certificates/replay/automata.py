"""Deciding conditions on integers by finite automata, on the digits of a base or on Ostrowski's.

Each variable has a track. A word is a column of signs, and then the digits from the most significant, each written out
in bits. With the sign 1 the digits spell -1 - x, and a condition is true. The automaton of a condition accepts the
words of the points that satisfy it, with any number of leading zeros. Words with other digits than the greedy ones, or
with part of a period of the numeration, stand for nothing: they go before a track is guessed, and at the end.

The moves of a state are a decision diagram, which asks for the digits that matter and ends in the next state.
"""

import itertools
import math
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache, reduce
from typing import Any, NamedTuple

from .logic import both, deny, share, within
from .normal import normal
from .terms import COMPARISONS, ONE, ZERO, Term, const, make, read_automaton, read_numeration
from .values import digits

Diagram = int  # its place among the nodes
Digits = tuple[int, ...]
_GATES = {"xor": operator.xor, "bitand": operator.and_, "bitor": operator.or_}
_SMALL = 16  # a larger constant gets a track, or a sum would need a state for each number up to it


class Automaton(NamedTuple):
    """State 0 is the start, and does not accept. Every state can be reached."""

    tracks: frozenset[Term]
    accepts: list[bool]
    moves: list[Diagram]


def valid(goal: Term, numeration: str, spend: Callable[[int], None]) -> bool | None:
    """Whether the condition holds for all values of its variables. None if that depends on a part that is not read."""
    reader = _Reader(numeration, spend)
    fails = any(reader.canonical(reader.relation(deny(normal(goal)))).accepts)
    return None if fails and reader.unread else not fails


class _Automata:
    def __init__(self, numeration: str, spend: Callable[[int], None]) -> None:
        self.numeration, self._report, self._work = numeration, spend, 0
        self._nodes: list[tuple[float, Any, Any]] = []  # (track, if 0, if 1), or for a leaf (inf, its value, None)
        self._places: dict[tuple[float, Any, Any], Diagram] = {}
        self._order: dict[Term, int] = {}
        self._quotients, self._earlier, self._before = read_numeration(numeration)
        self._bits = [  # of a period: the quotient at its place, its worth in the digit, and if it is the digit's first
            (a, 1 << i, i + 1 == (a - 1 + self._earlier).bit_length())
            for a in reversed(self._quotients)
            for i in reversed(range((a - 1 + self._earlier).bit_length()))
        ]
        self._greedy = cache(self._greedy_digits)

    def _spend(self) -> None:
        self._work += 1
        if self._work % 256 == 0:
            self._report(256)

    def _node(self, track: float, low: Any, high: Any = None) -> Diagram:
        if track < math.inf and low == high:
            return int(low)
        if (place := self._places.setdefault((track, low, high), len(self._nodes))) == len(self._nodes):
            self._nodes.append((track, low, high))
        return place

    def _zip(self, join: Callable[[Any, Any], Hashable]) -> Callable[[Diagram, Diagram], Diagram]:
        """Follow two diagrams at once, and join their leaves."""

        @cache
        def zipped(a: Diagram, b: Diagram) -> Diagram:
            (s, a0, a1), (t, b0, b1) = self._nodes[a], self._nodes[b]
            if s == t == math.inf:
                return self._node(s, join(a0, b0))
            self._spend()
            a0, a1 = (a0, a1) if s <= t else (a, a)
            b0, b1 = (b0, b1) if t <= s else (b, b)
            return self._node(min(s, t), zipped(a0, b0), zipped(a1, b1))

        return zipped

    def _map(self, change: Callable[[Any], Hashable]) -> Callable[[Diagram], Diagram]:
        zipped = self._zip(lambda leaf, _: change(leaf))
        return lambda diagram: zipped(diagram, diagram)

    def _explore(
        self, tracks: Iterable[Term], first: Diagram, moves: Callable[[Any], Diagram], accepts: Callable[[Any], object]
    ) -> Automaton:
        """The smallest automaton that does the same as one whose states are the leaves of these diagrams."""
        found: list[Any] = []

        def number(state: Hashable) -> int:
            found.append(state)
            return len(found)

        numbered = self._map(number)
        rows = [numbered(first)]
        for state in found:
            rows.append(numbered(moves(state)))
        accepting = [False, *[bool(accepts(state)) for state in found]]
        classes, count = [int(each) for each in accepting], 0
        while count < len({*classes}):  # split the classes until none can be
            count = len({*classes})
            renamed, kinds = self._map(classes.__getitem__), dict[tuple[bool, Diagram], int]()
            classes = [kinds.setdefault(kind, len(kinds)) for kind in zip(accepting, map(renamed, rows), strict=True)]
        renamed, members = self._map(classes.__getitem__), [*{kind: i for i, kind in enumerate(classes)}.values()]
        return Automaton(frozenset(tracks), [accepting[i] for i in members], [renamed(rows[i]) for i in members])

    def machine(
        self,
        tracks: Sequence[Term],
        begin: Callable[[Digits], Hashable],
        step: Callable[[Any, Digits], Hashable],
        accepts: Callable[[Any], object],
    ) -> Automaton:
        """`begin` reads the signs, and `step` the digits. The states "yes" and "no" are never left."""
        own = sorted({*tracks}, key=lambda track: (self._order.get(track, math.inf), tracks.index(track)))
        numbers = [self._order.setdefault(track, len(self._order)) for track in own]
        places = [own.index(track) for track in tracks]

        def diagram(after: Callable[[Digits], Hashable], known: Digits = ()) -> Diagram:
            if len(known) < len(own):
                return self._node(numbers[len(known)], diagram(after, (*known, 0)), diagram(after, (*known, 1)))
            self._spend()
            return self._node(math.inf, after(tuple([known[place] for place in places])))

        def moves(state: Any) -> Diagram:
            return self._node(math.inf, state) if state in ("yes", "no") else diagram(lambda read: step(state, read))

        return self._explore(
            own, diagram(begin), moves, lambda state: state == "yes" or (state != "no" and accepts(state))
        )

    def combine(self, connective: Callable[[bool, bool], bool], a: Automaton, b: Automaton) -> Automaton:
        def stuck(automaton: Automaton) -> dict[int, bool]:
            rows = enumerate(automaton.moves)
            return {i: automaton.accepts[i] for i, row in rows if self._nodes[row] == (math.inf, i, None)}

        # Once one of them settles the answer for good, the state of the other is of no account.
        left = {i for i, x in stuck(a).items() if connective(x, False) == connective(x, True)}
        right = {j for j, y in stuck(b).items() if connective(False, y) == connective(True, y)}
        paired = self._zip(lambda i, j: (i, 0) if i in left else (0, j) if j in right else (i, j))
        return self._explore(
            a.tracks | b.tracks,
            paired(a.moves[0], b.moves[0]),
            lambda pair: paired(a.moves[pair[0]], b.moves[pair[1]]),
            lambda pair: connective(a.accepts[pair[0]], b.accepts[pair[1]]),
        )

    def canonical(self, a: Automaton) -> Automaton:
        if self.numeration != "binary":
            for track in sorted(a.tracks, key=self._order.__getitem__) or [ZERO]:
                a = self.combine(operator.and_, a, self._greedy((track,) if a.tracks else ()))
        return a

    def _greedy_digits(self, tracks: Sequence[Term]) -> Automaton:
        """For at most one track. A digit that is as large as its quotient leaves no room at the next place."""

        def step(state: tuple[int, int, bool], read: Digits) -> Hashable:
            at, digit, full = state
            quotient, worth, _ = self._bits[at]
            at, digit = (at + 1) % len(self._bits), digit + worth * sum(read)
            if digit > (0 if full else quotient - 1 + self._earlier):
                return "no"
            return (at, digit, full) if worth > 1 else (at, 0, digit == quotient)

        return self.machine(
            tracks, lambda _: (0, 0, False), step, lambda state: state[0] == 0 and (self._before or not state[2])
        )

    def exists(self, track: Term, a: Automaton) -> Automaton:
        """A state is the set of those that some digits on the track lead to. It may be longer than the others."""
        a, guessed, united = self.canonical(a), self._order.get(track), self._zip(operator.or_)

        @cache
        def forget(diagram: Diagram) -> Diagram:
            asked, low, high = self._nodes[diagram]
            if asked == math.inf:
                return self._node(asked, frozenset([low]))
            low, high = forget(low), forget(high)
            return united(low, high) if asked == guessed else self._node(asked, low, high)

        def moves(states: frozenset[int]) -> Diagram:
            return reduce(united, [forget(a.moves[state]) for state in sorted(states)])

        def after_zeros(states: frozenset[int]) -> frozenset[int]:
            while True:
                later = states
                for _ in self._bits:
                    node = self._nodes[moves(later)]
                    while node[0] < math.inf:
                        node = self._nodes[node[1]]
                    later = node[1]
                if later <= states:
                    return states
                states |= later

        first = self._map(after_zeros)(forget(a.moves[0]))
        return self._explore(a.tracks - {track}, first, moves, lambda states: any(a.accepts[i] for i in states))

    def compare(self, weights: dict[Term, int], offset: int, test: Callable[[int, int], bool]) -> Automaton:
        """That `test(offset + the weighted sum, 0)` holds.

        The digits so far are worth u*q + v*p, where q is the worth of the last place read and p that of the next. So
        0 <= p <= q, and the digits to come add at least -down * (q - 1), where -down is the total of the negative
        weights. If u + min(v, 0) - down is not negative, the sum is then least for q = 1. That may show that it stays
        positive; and likewise, negative.
        """

        def begin(signs: Digits) -> Hashable:
            signed = tuple(-weight if sign else weight for weight, sign in zip(weights.values(), signs, strict=True))
            return signed, offset - sum(itertools.compress(weights.values(), signs)), 0, 0, 0

        def step(state: tuple[Digits, int, int, int, int], read: Digits) -> Hashable:
            return after(state, sum(itertools.compress(state[0], read)))

        @cache
        def after(state: tuple[Digits, int, int, int, int], column: int) -> Hashable:
            signed, constant, u, v, at = state
            quotient, worth, is_first = self._bits[at]
            if is_first:
                u, v = quotient * u + v, self._earlier * u
            u += worth * column
            up, down = sum(w for w in signed if w > 0), -sum(w for w in signed if w < 0)
            least, most = u + min(v, 0) - down, u + max(v, 0) + up
            sign = (least >= 0 and least + down + constant > 0) - (most <= 0 and most - up + constant < 0)
            if sign and worth == 1:
                return "yes" if test(sign, 0) else "no"
            return signed, constant, u, v, (at + 1) % len(self._bits)

        def accepts(state: tuple[Digits, int, int, int, int]) -> bool:
            _, constant, u, v, at = state
            return at == 0 and test(constant + u + self._before * v, 0)

        return self.machine([*weights], begin, step, accepts)

    def table(
        self, tracks: Sequence[Term], steps: dict[tuple[int, Digits], int], accept: set[int], sign: int
    ) -> Automaton:
        """Numbers of this sign, whose digits after the periods of zeros take these steps from 0 to acceptance."""
        blank = (0,) * len(tracks)
        start = 0, True, 0, blank  # the bit of the period, whether all were zeros, the state, and the column so far

        def step(memory: tuple[int, bool, int, Digits], read: Digits) -> Hashable:
            at, zeros, state, column = memory
            worth = self._bits[at][1]
            at, zeros = (at + 1) % len(self._bits), zeros and not any(read)
            column = tuple(digit + worth * bit for digit, bit in zip(column, read, strict=True))
            if worth == 1:
                state, column = steps.get((state, column), -1), blank
            if zeros and at == 0:
                return start
            return (at, zeros, state, column) if zeros or state >= 0 else "no"

        return self.machine(
            tracks,
            lambda signs: start if {*signs} == {sign} else "no",
            step,
            lambda memory: memory[0] == 0 and memory[2] in accept,
        )

    def gate(self, gate: Callable[[int, int], int], tracks: Sequence[Term]) -> Automaton:
        """That the third number is the first two, joined bit by bit. A sign flips the digits into two's complement."""

        def step(signs: Digits, read: Digits) -> Hashable:
            x, y, z = map(operator.xor, signs, read)
            return signs if gate(x, y) == z else "no"

        return self.machine(tracks, lambda signs: step(signs, (0, 0, 0)), step, bool)


def _variable(sort: str) -> Term:
    """It is unlike every other variable, whatever their names."""
    variable = Term("var", (), sort, "?", frozenset(), 1, 0)
    variable.free = frozenset([variable])
    return variable


def _form(term: Term, factor: int, form: dict[Term, int]) -> dict[Term, int]:
    """Add a multiple of the term to a weighted sum. The constant is the weight of ONE."""
    varying = [arg for arg in term.args if arg.op != "const"]
    if term.op in ("add", "neg"):
        for arg in term.args:
            _form(arg, -factor if term.op == "neg" else factor, form)
    elif term.op == "mul" and len(varying) <= 1:
        scale = math.prod(arg.data for arg in term.args if arg.op == "const")
        _form(varying[0] if varying else ONE, factor * scale, form)
    else:
        part, weight = (ONE, factor * term.data) if term.op == "const" else (term, factor)
        form[part] = form.get(part, 0) + weight
    return form


def _cases(term: Term) -> Sequence[Term] | None:
    """For a choice between two values: the test, the value if that holds, and the other."""
    op, args = term.op, term.args
    if op == "ite":
        return args
    if op in ("min", "max") and args[0].sort == args[1].sort == "int":
        return make("le" if op == "min" else "ge", *args), *args
    if op == "abs" and args[0].sort == "int":
        return make("ge", args[0], ZERO), args[0], make("neg", args[0])
    return None


class _Reader(_Automata):
    """P(t) holds just when some v has v == t and P(v). A part that cannot be read is left as a free variable."""

    def __init__(self, numeration: str, spend: Callable[[int], None]) -> None:
        super().__init__(numeration, spend)
        self.unread: dict[Term, Term] = {}  # what each of those variables stands for
        self.relation, self._definition = cache(self._relation), cache(self._define)
        self._track = cache(lambda term: term if term.op == "var" else _variable(term.sort))

    def _relation(self, term: Term) -> Automaton:
        op, args = term.op, term.args
        if op == "const":
            return self.compare({}, term.data, operator.ne)
        if op == "not":
            return self.combine(operator.ne, self.relation(const(True)), self.relation(args[0]))
        if op in ("and", "or"):
            parts = map(self.relation, sorted(args, key=lambda part: part.size))
            return reduce(lambda a, b: self.combine(getattr(operator, f"{op}_"), a, b), parts)
        if op == "ite":
            return self.relation(make("or", both(*args[:2]), both(deny(args[0]), args[2])))
        if op == "implies" or (op in ("eq", "ne") and args[0].sort == "bool"):
            connective = {"implies": lambda p, q: not p or q, "eq": operator.eq, "ne": operator.ne}[op]
            return self.combine(connective, *map(self.relation, args))
        if op in COMPARISONS and args[0].sort == args[1].sort == "int":
            form = _form(args[1], -1, _form(args[0], 1, {}))
            choices = [part for part in form if _cases(part)]
            if len(choices) == 1 and self.numeration != "binary":  # a sum on one more track would cost far more
                test, *values = _cases(choices[0]) or ()
                rest = [make("mul", const(weight), part) for part, weight in form.items() if part is not choices[0]]
                sums = [make("add", make("mul", const(form[choices[0]]), value), ZERO, *rest) for value in values]
                return self.relation(make("ite", test, *[make(op, each, ZERO) for each in sums]))
            if abs(offset := form.pop(ONE, 0)) > _SMALL:
                form[const(offset)], offset = 1, 0
            form = {part: weight for part, weight in form.items() if weight or part.op != "var"}
            weights = {self._track(part): weight for part, weight in form.items()}
            return self._about(form, self.compare(weights, offset, getattr(operator, op)))
        if op == "accepts" and (declared := read_automaton(term.data))[0] == self.numeration:
            return self._about(args, self.table([*map(self._track, args)], declared[1], declared[2], 0))
        if op in ("all", "any") and args[0].sort in ("int", "bool") and args[1].op in ("range", "everything"):
            item = _variable(args[0].sort)
            each = share(term, item)
            sought = self.relation(both(within(item, args[1]), each if op == "any" else deny(each)))
            if not any(item in self.unread.get(track, ZERO).free for track in sought.tracks):
                return self.combine(operator.ne, self.relation(const(op == "all")), self.exists(item, sought))
        if op != "var":
            self.unread[self._track(term)] = term
        return self.machine(
            [self._track(term)], lambda signs: "yes" if signs[0] else "no", max, bool
        )  # the sign decides

    def _about(self, terms: Iterable[Term], a: Automaton) -> Automaton:
        """From a relation of these terms' tracks to one of their variables."""
        for term in dict.fromkeys(terms):
            if definition := self._definition(term):
                a = self.exists(self._track(term), self.combine(operator.and_, a, definition))
            elif term.op != "var":
                self.unread[self._track(term)] = term
        return a

    def _define(self, term: Term) -> Automaton | None:
        """That the term's track holds its value."""
        op, args, track = term.op, term.args, self._track(term)

        if op == "const":
            word = digits([max(term.data, ~term.data)], self.numeration)
            return self.table([track], {(i, read): i + 1 for i, read in enumerate(word)}, {len(word)}, term.data < 0)
        if cases := _cases(term):
            return self.relation(make("ite", cases[0], make("eq", track, cases[1]), make("eq", track, cases[2])))
        if any(arg.sort != "int" for arg in args):
            return None
        if op in _GATES and self.numeration == "binary":
            return self._about(args, self.gate(_GATES[op], [*map(self._track, args), track]))
        if op in ("floordiv", "mod") and args[1].op == "const" and args[1].data:
            whole = make("mul", args[1], track if op == "floordiv" else make("floordiv", *args))
            rest = make("add", args[0], make("neg", whole))
            ends = (0, args[1].data) if args[1].data > 0 else (args[1].data + 1, 1)
            return self.relation(
                make("eq", track, rest) if op == "mod" else within(rest, make("range", *map(const, ends)))
            )
        return None if term in _form(term, 1, {}) else self.relation(make("eq", track, term))
