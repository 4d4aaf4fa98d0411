"""Compiling what statements have beyond the rules of games: quotients, comprehensions, and recursive functions.

A recursive function becomes a helper that returns a Status, and leaves its value in the state. It keeps its values
in a table where a later entry may take the place of an earlier one, which is then worked out again.
"""

from collections.abc import Callable
from enum import IntEnum, auto
from functools import reduce

from algebra.errors import TooHard
from algebra.rules.native.arithmetic import STRICT
from algebra.rules.native.code import Code, Operand
from algebra.rules.native.expressions import Expressions, Known
from algebra.terms.functions import Function
from algebra.terms.signatures import COMPARISONS
from algebra.terms.sorts import BOOL, INT, REAL
from algebra.terms.tree import Term

MOST_FUNCTIONS = 8
MOST_PARAMETERS = 6
_DEEPEST = 128  # calls on the machine's stack, of which a thread may have little
_SPREAD = 0x9E3779B1  # odd, so that the rows of a table of two arguments start far apart

_Quotient = tuple[Operand, Operand]  # the denominator is positive; they may have a common factor


class Status(IntEnum):
    DONE = 0
    REFUSED = 1  # there is no value, or it does not fit a word, or an inner loop is too long
    NEEDS = 2  # the call that TASK and ARGUMENTS name should be made first
    PAUSED = 3


class Field(IntEnum):
    FUEL = 0
    DEPTH = auto()
    RESULT = auto()
    ELEMENT = auto()  # of the outermost fold: the first that is not done
    END = auto()
    TOTAL = auto()  # of those that are done
    TASK = auto()  # 0 for the fold, or the number of a function
    ARGUMENTS = 7
    TABLES = ARGUMENTS + MOST_PARAMETERS  # the address of each function's
    VARIABLES = TABLES + MOST_FUNCTIONS  # the values of the fold's free variables


def entries(function: Function) -> int:
    """The length of its table. A sequence fills its table from one end, so only the part that it uses takes room."""
    return 1 << (22 if len(function.parameters) == 1 else 20)


def entry_words(function: Function) -> int:
    """Whether it is filled, the value, and the arguments."""
    return 2 + len(function.parameters)


class Statements(Expressions):
    """`functions` is shared by all the code of one module, and grows as calls are met. They count from 1."""

    def __init__(self, code: Code, functions: list[Function]) -> None:
        super().__init__(code, code.field(Field.FUEL), Status.REFUSED, Status.REFUSED)
        self._functions = functions

    def _compute(self, term: Term, known: Known) -> Operand:
        op, args = term.op, term.args
        if op == "call" and term.data.group:
            return self.recur(term.data, [self.value(arg, known) for arg in args])
        if op == "call" and term.sort in (INT, BOOL):
            return self._call(term, known)
        if op in COMPARISONS and REAL in (args[0].sort, args[1].sort):
            (a, b), (c, d) = (self._quotient(arg, known) for arg in args)
            return STRICT[op](self, self.multiply(a, d), self.multiply(c, b))
        if op in ("floor", "ceil", "whole"):
            return self._rounded(op, *self._quotient(args[0], known))
        if op == "mex":
            return self._mex(args[0], known)
        if op in ("least", "greatest") and term.sort == INT:
            return self._extreme("smin" if op == "least" else "smax", args[0], known)
        if op == "prime":
            return self._prime(self.value(args[0], known))
        return super()._compute(term, known)

    # Quotients

    def _quotient(self, term: Term, known: Known) -> _Quotient:
        if term.sort == INT or term in known:
            return self.value(term, known), 1
        if term.op == "const":
            return self.word(term.data.numerator), self.word(term.data.denominator)
        if term.op not in ("add", "mul", "neg", "div"):
            raise TooHard("of the reals, only quotients of integers can be compiled")
        parts = [self._quotient(arg, known) for arg in term.args]
        if term.op == "neg":
            return self.subtract(0, parts[0][0]), parts[0][1]
        if term.op == "div":
            return self._times(parts[0], self._reciprocal(parts[1]))
        return reduce(self._plus if term.op == "add" else self._times, parts)

    def _plus(self, x: _Quotient, y: _Quotient) -> _Quotient:
        return self.add(self.multiply(x[0], y[1]), self.multiply(y[0], x[1])), self.multiply(x[1], y[1])

    def _times(self, x: _Quotient, y: _Quotient) -> _Quotient:
        return self.multiply(x[0], y[0]), self.multiply(x[1], y[1])

    def _reciprocal(self, x: _Quotient) -> _Quotient:
        code = self.code
        code.exit_if(code.test("eq", x[0], 0), self.undefined)
        return self.multiply(x[1], code.select(code.test("slt", x[0], 0), -1, 1)), self.absolute(x[0])

    # Comprehensions

    def _each(self, items: Term, known: Known, visit: Callable[[Operand], None]) -> None:
        """Write the code that works out every item of a list or a set, and visits it."""
        if items.op in ("cons", "insert"):
            visit(self.value(items.args[0], known))
            self._each(items.args[1], known, visit)
        elif items.op in ("append", "union"):
            for part in items.args:
                self._each(part, known, visit)
        elif items.op in ("joined", "united") and items.args[1].op == "range":
            with self.kept(items, known) as (inside, _):
                self._each(items.args[3], inside, visit)
        elif items.op != "empty":
            raise TooHard(f"this {items.sort} cannot be compiled")

    def _mex(self, items: Term, known: Known) -> Operand:
        """A word has a bit for each value below 64, so a greater mex is refused."""
        code = self.code
        seen = code.variable(0)

        def visit(item: Operand) -> None:
            with code.when(code.test("ult", item, 64)):
                code.store(seen, code.op("or", code.load(seen), code.op("shl", 1, item)))

        self._each(items, known, visit)
        missing = code.op("xor", code.load(seen), -1)
        code.exit_if(code.test("eq", missing, 0), self.beyond)
        return code.intrinsic("cttz", missing, flag=True)

    def _extreme(self, better: str, items: Term, known: Known) -> Operand:
        code = self.code
        best, is_empty = code.variable(0), code.variable(1)

        def visit(item: Operand) -> None:
            is_first = code.test("ne", code.load(is_empty), 0)
            code.store(best, code.select(is_first, item, code.intrinsic(better, code.load(best), item)))
            code.store(is_empty, 0)

        self._each(items, known, visit)
        code.exit_if(code.test("ne", code.load(is_empty), 0), self.undefined)
        return code.load(best)

    def _prime(self, n: Operand) -> Operand:
        code = self.code
        result = code.variable(code.number(code.test("sge", n, 2)))
        root = self.isqrt(code.intrinsic("smax", n, 0))
        with self.count(2, code.op("add", root, 1)) as (divisor, done):
            code.store(result, code.number(code.test("ne", code.op("urem", n, divisor), 0)))
            code.goto_if(code.test("eq", code.load(result), 0), done)
        return code.load(result)

    # Recursive functions

    def number(self, function: Function) -> int:
        if function not in self._functions:
            sorts = {function.sort, *[parameter.sort for parameter in function.parameters]}
            if not sorts <= {INT, BOOL}:
                raise TooHard(f"{function.name} is not a function of integers")
            if len(self._functions) == MOST_FUNCTIONS or len(function.parameters) > MOST_PARAMETERS:
                raise TooHard("there are too many functions or parameters to compile")
            self._functions.append(function)
        return self._functions.index(function) + 1

    def recur(self, function: Function, arguments: list[Operand]) -> Operand:
        code = self.code
        status = code.call(f"@f{self.number(function)}", *arguments)
        code.exit_if(code.test("eq", status, int(Status.NEEDS)), Status.NEEDS)
        code.exit_if(code.test("ne", status, int(Status.DONE)), Status.REFUSED)
        return code.load(code.field(Field.RESULT))

    def define(self, function: Function) -> None:
        """Write the whole of the function's helper."""
        code, number, arguments = self.code, self.number(function), self.code.arguments
        place: Operand = 0
        for argument in arguments:
            place = code.op("add", code.op("mul", place, _SPREAD), argument)
        start = code.op("mul", code.op("and", place, entries(function) - 1), entry_words(function))
        entry = code.at(code.array(Field.TABLES + number - 1), start)

        missing = code.label()
        filled, stored, *keys = code.words(entry, entry_words(function))
        code.goto_if(code.test("eq", filled, 0), missing)
        for key, argument in zip(keys, arguments, strict=True):
            code.goto_if(code.test("ne", key, argument), missing)
        code.store(code.field(Field.RESULT), stored)
        code.goto(code.exit(Status.DONE))

        code.place(missing)
        code.store(code.field(Field.TASK), number)
        for i, argument in enumerate(arguments):
            code.store(code.field(Field.ARGUMENTS + i), argument)
        code.exit_if(code.test("sgt", code.increase(code.field(Field.DEPTH)), _DEEPEST), Status.NEEDS)
        code.exit_if(code.test("slt", code.increase(self.fuel, -1), 0), Status.NEEDS)
        known: Known = dict(zip(function.parameters, arguments, strict=True))
        self.require(function.guard, known, code.exit(self.undefined))
        value = self.value(function.body, known)
        code.increase(code.field(Field.DEPTH), -1)
        for i, word in enumerate([1, value, *arguments]):
            code.store(code.at(entry, i), word)
        code.store(code.field(Field.RESULT), value)
        code.goto(code.exit(Status.DONE))
