"""A fold over a range, or a recursive function, in machine code. What it gives is exact; the rest it leaves undone."""

from collections.abc import Callable, Sequence

from algebra.errors import TooHard
from algebra.rules.native.code import Code
from algebra.rules.native.expressions import Known
from algebra.rules.native.layout import SLICE, WORD, WORDS, words
from algebra.rules.native.machine import Compiled
from algebra.rules.native.memory import Block
from algebra.rules.native.statements import Field, Statements, Status, entries, entry_words
from algebra.terms.functions import Function
from algebra.terms.primitives import Value
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import QUANTIFIERS, Term, variables

_FUEL_A_STEP = 32  # rounds of a compiled loop that take about as long as one step of the evaluator
_MOST_WAITING = 200_000  # calls that wait for a deeper one
_MOST_RESTARTS = 256  # of one call; past that, it may be losing its entries as fast as it makes them

_Task = tuple[int, ...]  # the words of Field.TASK and Field.ARGUMENTS
_FOLD: _Task = (0,)


class Loop:
    """Raises TooHard if it cannot be compiled. `spend` is told of the work, and may raise to stop it.

    `tables` has the values that each function is known to take, which the loops of one evaluator share.
    """

    def __init__(self, subject: Term | Function, spend: Callable[[int], None], tables: dict[Function, Block]) -> None:
        self._subject, self._spend = subject, spend
        self._functions: list[Function] = []
        main = Code("main")
        writer, calling = Statements(main, self._functions), main.label()
        if isinstance(subject, Term):
            main.goto_if(main.test("ne", main.load(main.field(Field.TASK)), 0), calling)
            _write_fold(writer, subject)
        else:
            writer.number(subject)
            main.goto(calling)
        helpers = []
        for function in self._functions:  # the list grows as their calls are met
            helpers.append(Code(f"f{writer.number(function)}", len(function.parameters)))
            Statements(helpers[-1], self._functions).define(function)
        main.place(calling)
        _write_calls(writer, self._functions)
        self._compiled = Compiled(main, *helpers)
        for function in self._functions:
            if function not in tables:
                tables[function] = Block(WORD * entry_words(function) * entries(function))
        self._tables = [tables[function] for function in self._functions]  # which must live as long as the code
        self._state = words([0] * (Field.VARIABLES + (len(subject.free) if isinstance(subject, Term) else 0)))
        for i, table in enumerate(self._tables):
            self._state[Field.TABLES + i] = table.address

    def advance(self, start: int, end: int, values: Sequence[Value]) -> tuple[int, int]:
        """The first element from `start` on that is left undone, and the sum, product or XOR of those before it.

        A quantifier leaves undone the element that decides it. `values` are those of `variables(fold)`.
        """
        assert isinstance(self._subject, Term)
        state, unit = self._state, int(self._subject.op == "prod")
        end = min(end, WORDS[-1])
        if not _are_words([start, end, *values]):
            return start, unit
        state[Field.ELEMENT : Field.TASK] = [start, end, unit]
        state[Field.VARIABLES :] = [*values]
        self._complete(_FOLD)
        return state[Field.ELEMENT], state[Field.TOTAL]

    def call(self, arguments: Sequence[Value]) -> Value:
        """The function's value, or None."""
        assert isinstance(self._subject, Function)
        if not _are_words(arguments) or not self._complete((1, *arguments)):
            return None
        result = self._state[Field.RESULT]
        return bool(result) if self._subject.sort == BOOL else result

    def _complete(self, task: _Task) -> bool:
        """Run the task, and before it each call that it turns out to need."""
        state, waiting = self._state, {task: 0}  # how often each has been started again
        while waiting:
            task = next(reversed(waiting))
            state[Field.FUEL], state[Field.DEPTH] = SLICE, 0
            state[Field.TASK : Field.TASK + len(task)] = [*task]
            element = state[Field.ELEMENT]
            status = self._compiled(state)
            self._spend(4 + (SLICE - state[Field.FUEL]) // _FUEL_A_STEP)
            if status == Status.DONE:
                waiting.popitem()
            elif status == Status.NEEDS:
                waiting[task] = waiting[task] + 1 if state[Field.ELEMENT] == element else 0
                count = len(self._functions[state[Field.TASK] - 1].parameters)
                needed = tuple(state[Field.TASK : Field.ARGUMENTS + count])
                if needed in waiting or waiting[task] > _MOST_RESTARTS or len(waiting) > _MOST_WAITING:
                    return False
                waiting[needed] = 0
            elif status != Status.PAUSED:
                return False
        return True


def _are_words(values: Sequence[Value]) -> bool:
    return all(isinstance(value, int) and WORDS.start <= value < WORDS.stop for value in values)


def _write_fold(writer: Statements, fold: Term) -> None:
    """ELEMENT and TOTAL change together, once an element is done, so the code may leave at any place."""
    code, (variable, _, condition, body) = writer.code, fold.args
    free = variables(fold)
    if not {body.sort, *[each.sort for each in free]} <= {INT, BOOL}:
        raise TooHard("only a fold of integers can be compiled")
    known: Known = dict(zip(free, code.words(code.field(Field.VARIABLES), len(free)), strict=True))
    counter, total, onward = code.field(Field.ELEMENT), code.field(Field.TOTAL), code.label()
    with code.loop() as done:
        known[variable] = code.load(counter)
        code.goto_if(code.test("sge", known[variable], code.load(code.field(Field.END))), done)
        code.exit_if(code.test("slt", code.increase(writer.fuel, -1), 0), Status.PAUSED)
        writer.require(condition, known, onward)
        item = writer.value(body, known)
        if fold.op in QUANTIFIERS:
            code.goto_if(code.test("eq", item, int(fold.op == "any")), done)
        else:
            code.store(total, writer.gather(fold.op, code.load(total), item))
        code.enter(onward)
        code.increase(counter)
    code.goto(code.exit(Status.DONE))


def _write_calls(writer: Statements, functions: Sequence[Function]) -> None:
    code = writer.code
    for function in functions:
        with code.when(code.test("eq", code.load(code.field(Field.TASK)), writer.number(function))):
            writer.recur(function, list(code.words(code.field(Field.ARGUMENTS), len(function.parameters))))
            code.exit_if("true", Status.DONE)
    code.goto(code.exit(Status.REFUSED))
