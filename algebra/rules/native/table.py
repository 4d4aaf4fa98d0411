"""The values of one game's positions, found by compiled code and remembered."""

import ctypes
import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from algebra.errors import Endless, TooHard, Undefined
from algebra.limits import Deadline, deep_stack
from algebra.rules.graph import Rules
from algebra.rules.native.cells import slot_finder
from algebra.rules.native.layout import SLICE, WORDS, Field, Layout, Status, words
from algebra.rules.native.machine import Compiled
from algebra.rules.native.memory import Memory, OutOfRoom
from algebra.rules.native.search import Search, frame_words
from algebra.rules.native.sweeps import box_filler, scanner
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.grundy import Grundy
from algebra.rules.valuations.losing import Losing
from algebra.terms.sorts import BOOL
from algebra.terms.tree import Term
from algebra.threads import per_thread

_SCANNERS = 16  # are kept for each table, since a claim is scanned again at each level of effort


@dataclass(frozen=True)
class Cleared:
    suspect: tuple[int, ...] | None  # the first legal position where the condition is false, undefined or too large
    cleared: int  # the condition holds at every legal position whose sum is below this


class Table:
    """Grundy values; or for `losing` in either kind of play, 1 for a losing position and 0 for a winning one.

    Without Grundy values a position's moves are tried in order only until one wins, so a fault in a later move
    goes unseen. Among the moves that are tried, a cycle raises Endless, and one that is undefined or leads to an
    illegal position raises Undefined. Rules that cannot be compiled, a number in them that passes 64 bits, and the
    memory cap raise TooHard. After any error the table is still good.

    Threads share the compiled code. Each has a memory of its own, so none waits for another.
    """

    def __init__(self, rules: Rules, quantity: Quantity) -> None:
        if not isinstance(quantity, Grundy | Losing):
            raise TooHard(f"`{quantity.name}` cannot be compiled")
        grundy, misere = isinstance(quantity, Grundy), isinstance(quantity, Losing) and quantity.misere
        if rules.splits and not grundy:
            raise TooHard("where moves split, only Grundy values are compiled")
        if not rules.on_naturals:
            raise TooHard("only positions that are tuples of natural numbers are compiled")
        if not rules.coordinates or any(len(move.bounds) != len(move.choose) for move in rules.moves):
            raise TooHard("a compiled game needs a coordinate, and bounds on every chosen variable")
        self._coordinates = rules.coordinates
        self._quantity = quantity
        layout = Layout(len(rules.coordinates), 4 if grundy else 1)
        with deep_stack():
            self._solve = Compiled(Search(rules, grundy, misere, layout).code, slot_finder(layout))
        self._own_memory = per_thread(partial(Memory, layout, frame_words(rules)))
        most = rules.domains[rules.coordinates[-1]].high
        last_most = most if most is not None and most in WORDS else None
        self._scanner = lru_cache(_SCANNERS)(partial(scanner, rules.coordinates, last_most))

    @property
    def _memory(self) -> Memory:
        return self._own_memory()

    def value(self, position: tuple[int, ...], deadline: Deadline) -> int:
        """The value of one position. Raises Undefined if it is not legal."""
        self._require_dimension(position)
        if not all(WORDS.start <= coordinate < WORDS.stop for coordinate in position):
            raise TooHard("a coordinate does not fit in 64 bits")
        with self._memory.search(position):
            value = self._run(self._solve, deadline)
        if value == Status.ILLEGAL:
            raise Undefined(f"{_show(position)} is not a legal position")
        return value

    def box(self, limits: tuple[int, ...], deadline: Deadline) -> "array[int]":
        """The values of all positions from zero up to these limits, in row-major order, with -1 for illegal ones."""
        self._require_dimension(limits)
        if min(limits) < 0:
            return array("i")
        extent = [limit + 1 for limit in limits]
        self._memory.require(8 * math.prod(extent))  # the answer, and the cells behind it
        self._memory.expect(extent, deadline)
        values = array("i", [0]) * math.prod(extent)
        job = words([values.buffer_info()[0], *extent])
        with self._memory.search([0] * len(limits)):
            self._run(box_filler(len(limits)), deadline, job=ctypes.addressof(job))
        return values

    def first_failure(self, condition: Term, value: Term, deadline: Deadline, work: int) -> Cleared:
        """Test a condition at the legal positions, by least sum and then lexicographically, until it may be false.

        The variable `value` stands for the position's own value in it. The scan also ends at the memory cap,
        and after about `work` steps: a step is a position visited, legal or not, a move tried, or a turn of a fold.
        Every scan begins at the origin, and a position with a known value costs one step.
        """
        if condition.sort != BOOL or value.sort != self._quantity.sort:
            raise ValueError(f"this table can test a condition on {self._quantity.name} only")
        with deep_stack():
            scan = self._scanner(condition, value)
        with self._memory.search([0] * len(self._coordinates)):
            try:
                suspected = self._run(scan, deadline, work=work) == Status.SUSPECT
            except OutOfRoom:
                suspected = False
            cursor = self._memory.position(0)
        return Cleared(cursor if suspected else None, sum(cursor))

    def _require_dimension(self, position: Sequence[int]) -> None:
        if len(position) != len(self._coordinates):
            raise ValueError(f"a position has {len(self._coordinates)} coordinates, but got {len(position)}")

    def _run(self, function: Compiled, deadline: Deadline, *, job: int = 0, work: int = WORDS[-1]) -> int:
        """Call a function, a slice at a time and with more memory when it asks, until it ends or the work is spent."""
        while work > 0:
            deadline.check()
            state, fuel = self._memory.state(), min(work, SLICE)
            state[Field.FUEL], state[Field.SOLVE], state[Field.JOB] = fuel, self._solve.address, job
            result = function(state)
            work -= fuel - state[Field.FUEL]
            if result == Status.STACK_FULL:
                self._memory.grow_stack(deadline)
            elif result == Status.SLOTS_FULL:
                self._memory.grow_store(deadline)
            elif result <= Status.CYCLE:
                raise self._fault(result, state[Field.DEPTH], deadline)
            elif result != Status.PAUSED:
                return result
        return Status.PAUSED

    def _fault(self, status: int, depth: int, deadline: Deadline) -> Exception:
        top = self._memory.position(depth)
        match status:
            case Status.CYCLE:
                return self._cycle(depth, deadline)
            case Status.STRAYED:
                source = _show(self._memory.position(depth - 1))
                return Undefined(f"a move leads from {source} to {_show(top)}, which is not a legal position")
            case Status.UNDEFINED_MOVE:
                return Undefined(f"a move from {_show(top)} is undefined")
            case Status.UNDEFINED_LEGALITY:
                return Undefined(f"whether {_show(top)} is a legal position is undefined")
        return TooHard(f"the rules at {_show(top)} are beyond compiled 64-bit arithmetic")

    def _cycle(self, depth: int, deadline: Deadline) -> Endless:
        """The cycle at the top of the stack, from its first position in the reporting order."""
        top = self._memory.position(depth)
        backwards = [top]
        while (position := self._memory.position(depth - len(backwards))) != top:
            deadline.check()
            backwards.append(position)
        cycle = backwards[::-1]
        first = cycle.index(min(cycle, key=lambda position: (sum(position), position)))
        return Endless([(self._quantity.name, position) for position in cycle[first:] + cycle[: first + 1]])


def _show(position: Sequence[int]) -> str:
    return f"({', '.join(map(str, position))})"
