"""An automaton as a user declares it: a name for claims to use."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from algebra.errors import InputError
from algebra.language.declarations import Declaration
from algebra.language.reading import as_list, as_mapping, place
from algebra.language.scope import Scope
from algebra.limits import AUTOMATON_STATES
from algebra.source import did_you_mean, plain, quoted
from algebra.terms.acceptors import BINARY, DIGITS, LONGEST_PERIOD, ZECKENDORF, Acceptor, Numeration, numeration_name
from algebra.terms.domains import Domain
from algebra.terms.functions import Function
from algebra.terms.sorts import BOOL, INT, Sort
from algebra.terms.tree import ZERO, Term, accepts, apply, const, var

_MOST_NUMBERS = 8
_MOST_VALUES = 64


class Automaton(Declaration):
    """A finite automaton that reads the digits of some numbers side by side, from the most significant.

    `numeration` is "binary", "zeckendorf", a base such as "base 3", or the period of a continued fraction, such as
    "ostrowski 1 2". States are numbered, and it starts in 0. `next` gives for each state where each column of digits
    leads; leading zeros are not read. With `accept`, it is the condition that it ends in one of those states. With
    `values`, it is the integer listed for the state in which it ends. Where a transition is missing, or a number is
    negative, it is false or 0.

    >>> odious = Automaton("odious", numeration="binary", accept=[1], next={0: {"0": 0, "1": 1}, 1: {"0": 1, "1": 0}})
    >>> [n for n in range(9) if odious(n)]
    [1, 2, 4, 7, 8]
    """

    kind = "automaton"

    def __init__(
        self,
        name: str,
        *,
        numeration: str,
        next: Mapping[int, Mapping[str, int]],
        accept: Iterable[int] | None = None,
        values: Sequence[int] | None = None,
    ) -> None:
        super().__init__(name, ())
        with place(self.place):
            with place("numeration"):
                self.numeration = _numeration(numeration)
            with place("next"):
                self.next = _transitions(next, Numeration.named(self.numeration))
            self.states = 1 + max(state for (before, _), after in self.next.items() for state in (before, after))
            if (accept is None) == (values is None):
                raise InputError("it needs either `accept` or `values`")
            with place("values" if accept is None else "accept"):
                self.values = self._listed(values) if accept is None else self._accepting(accept)
        self.sort = INT if accept is None else BOOL
        self.variables = {var(f"x{i + 1}"): Domain(INT) for i in range(len(min(self.next)[1]))}

    def _accepting(self, accept: Any) -> tuple[int, ...]:
        chosen = set(map(_state, as_list(accept)))
        if max(chosen, default=0) >= self.states:
            raise InputError(f"there is no state {max(chosen)} in `next`")
        return tuple(int(state in chosen) for state in range(self.states))

    def _listed(self, values: Any) -> tuple[int, ...]:
        listed = tuple(_integer(value, "a whole number") for value in as_list(values))
        if len(listed) != self.states:
            raise InputError(
                f"one is needed for each of the states 0 to {self.states - 1}, but there are {len(listed)}"
            )
        if len(set(listed)) > _MOST_VALUES:
            raise InputError(f"at most {_MOST_VALUES} may be different")
        return listed

    def _acceptor(self, value: int) -> Acceptor:
        return Acceptor(self.numeration, frozenset(s for s, own in enumerate(self.values) if own == value), self.next)

    def head(self, sort: Sort, scope: Scope, recursive: bool) -> Function:
        return Function(self.name, list(self.variables), sort, transparent=True)

    def body(self, function: Function, scope: Scope, group: list[Function]) -> Term:
        if self.sort == BOOL:
            return accepts(str(self._acceptor(1)), *self.variables)
        body = ZERO
        for value in sorted(set(self.values) - {0}, reverse=True):
            body = apply("ite", accepts(str(self._acceptor(value)), *self.variables), const(value), body)
        return body

    def __call__(self, *numbers: int) -> int:
        if len(numbers) != len(self.variables) or not all(isinstance(number, int) for number in numbers):
            raise InputError(f"{self.place} reads {len(self.variables)} integers, not {quoted(numbers)}")
        value = sum(value for value in set(self.values) - {0} if self._acceptor(value).accepts(*numbers))
        return bool(value) if self.sort == BOOL else value

    def rows(self) -> dict[int, dict[str, int]]:
        """`next`, as it is given."""
        rows: dict[int, dict[str, int]] = {}
        for (state, column), following in sorted(self.next.items()):
            rows.setdefault(state, {})[column] = following
        return rows

    def _outputs(self) -> tuple[str, list[int]]:
        if self.sort == BOOL:
            return "accept", [state for state, value in enumerate(self.values) if value]
        return "values", list(self.values)

    def to_json(self) -> dict[str, Any]:
        """The arguments that make it again."""
        key, outputs = self._outputs()
        rows = {str(state): row for state, row in self.rows().items()}
        return {"name": self.name, "numeration": self.numeration, key: outputs, "next": rows}

    def to_toml(self) -> str:
        """Its table in a problem file."""
        key, outputs = self._outputs()
        name = self.name if self.name.isascii() else f'"{self.name}"'
        lines = [f"[automata.{name}]", f'numeration = "{self.numeration}"', f"{key} = {outputs}"]
        for state, row in self.rows().items():
            lines.append(f"next.{state} = {{ {', '.join(f'{column} = {to}' for column, to in row.items())} }}")
        return "\n".join(lines)


def _numeration(written: Any) -> str:
    words = plain(str(written)).lower().strip()
    if words in (BINARY, ZECKENDORF):
        return words
    if not (found := re.fullmatch(r"(base|ostrowski)[ \[]*([0-9]{1,9}(?:[ ,]+[0-9]{1,9})*)\]?", words)):
        raise InputError(
            f"{quoted(written)} is not `binary`, `zeckendorf`, a base such as `base 3`, or the period of a continued "
            f"fraction such as `ostrowski 1 2`.{did_you_mean(words, [ZECKENDORF])}"
        )
    name = numeration_name(found[1], [int(number) for number in re.findall("[0-9]+", found[2])])
    try:
        Numeration.named(name)
    except ValueError:
        if found[1] == "base":
            raise InputError(f"a base is one number from 2 to {len(DIGITS)}") from None
        raise InputError(f"a period has at most {LONGEST_PERIOD} quotients, from 1 to {len(DIGITS) - 1}") from None
    return name


def _integer(written: Any, needed: str) -> int:
    if isinstance(written, int) and abs(written) >= 10**18:
        raise InputError("a number has more than 18 digits")
    if not re.fullmatch(r"[-+]?[0-9]{1,18}", digits := plain(str(written))):
        raise InputError(f"{needed} is needed, not {quoted(written)}")
    return int(digits)


def _state(written: Any) -> int:
    if not 0 <= (state := _integer(written, "the number of a state")) < AUTOMATON_STATES:
        raise InputError(f"states are numbered from 0 to at most {AUTOMATON_STATES - 1:,}, so {state} is not one")
    return state


def _transitions(rows: Any, numeration: Numeration) -> dict[tuple[int, str], int]:
    top = DIGITS[max(map(numeration.top, range(numeration.period)))]
    result: dict[tuple[int, str], int] = {}
    for written, row in as_mapping(rows, "next.0 = { 00 = 0, 01 = 1 }").items():
        with place(f"state {(state := _state(written))}"):
            for key, following in as_mapping(row, "{ 00 = 0, 01 = 1 }").items():
                if not isinstance(key, str) or not re.fullmatch(f"[0-9a-z]{{1,{_MOST_NUMBERS}}}", column := plain(key)):
                    raise InputError(f'{quoted(key)} is not a column of 1 to {_MOST_NUMBERS} digits, such as "01"')
                if max(column) > top:
                    raise InputError(f"{quoted(key)} is not a column of this numeration, whose digits are 0 to {top}")
                if result and len(column) != len(first := next(iter(result))[1]):
                    raise InputError(f"the columns {first} and {column} differ in length; each number has one digit")
                if (state, column) in result:
                    raise InputError(f"the column {column} is given twice")
                result[state, column] = _state(following)
    if not result:
        raise InputError("at least one transition is needed, as in next.0 = { 00 = 0 }")
    return result
