"""When the evaluator hands a loop to machine code: a fold over a range, or the calls of a recursive function.

The code does what it can do exactly. An element or a call that overflows, has no value or decides a quantifier is
left to the evaluator, and so is all that is too short to repay compiling.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from algebra.errors import TooHard
from algebra.oracles import LOOPS
from algebra.terms.functions import Function, reachable
from algebra.terms.primitives import Value
from algebra.terms.solvers import code_of, oracle_for
from algebra.terms.tree import Term

WARM = 100_000  # steps of one evaluator, which take about as long as loading LLVM
HOT = 20_000  # further steps in one loop, which take about as long as compiling it
_START = 16  # steps, which take about as long as entering the code


def may_compile(*terms: Term) -> bool:
    """A function that has fast code of its own is left to that."""
    return not any(function.basis or oracle_for(function) for function in reachable(*terms))


class Shortcut:
    """For one fold or function, in one evaluator. `answered` is called whenever the code has given something."""

    def __init__(
        self,
        subject: Term | Function,
        spend: Callable[[int], None],
        tables: dict[Function, Any],
        answered: Callable[[], None],
    ) -> None:
        self._subject, self._spend, self._tables, self._answered = subject, spend, tables, answered
        self.is_possible = True
        self._loop: Any = None
        self._wait = HOT  # the steps to be taken here before the code is tried
        self._pause = _START  # the wait after it has next been of no help
        self._was_long = False  # its last run; if not, the next begins with the evaluator, and may end there

    def _is_due(self) -> bool:
        if self._wait > 0 or not self.is_possible:
            return False
        if self._loop is None:
            subject = self._subject
            try:
                if may_compile(subject if isinstance(subject, Term) else subject(*subject.parameters)):
                    self._loop = code_of(LOOPS)(subject, self._spend, self._tables)
            except (TooHard, RecursionError):
                pass
            self.is_possible = self._loop is not None
        return self.is_possible

    def _note(self, helped: bool) -> None:
        if helped:
            self._answered()
            self._pause = _START
        else:
            self._wait, self._pause = self._pause, 2 * self._pause

    def undone(
        self, elements: range, values: Sequence[Value], steps: Callable[[], int], totals: list[int]
    ) -> Iterator[int]:
        """The elements that the evaluator must do itself. What each run of the others comes to is put in `totals`."""
        element, end = elements.start, elements.stop
        entry = steps() + (0 if self._was_long else _START)
        while element < end:
            if steps() >= entry and self._is_due():
                before = steps()
                reached, total = self._loop.advance(element, end, values)
                self._was_long = steps() - before >= _START
                self._note(reached > element)
                totals += [total] * (reached > element)
                if (element := reached) == end:
                    return
            before = steps()
            yield element
            self._wait -= steps() - before
            element += 1

    def value(self, arguments: tuple[Value, ...], cost: int) -> Value:
        """The value of a call, or None if the evaluator must take these steps for it."""
        self._wait -= cost
        if not self._is_due():
            return None
        result = self._loop.call(arguments)
        self._note(result is not None)
        return result
