"""Compiling integer and Boolean terms, in the exact evaluator's order of evaluation."""

from collections.abc import Iterator
from contextlib import contextmanager

from algebra.errors import TooHard
from algebra.rules.native.arithmetic import STRICT, Arithmetic
from algebra.rules.native.code import Operand
from algebra.rules.native.layout import WORDS
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import Term
from algebra.terms.written import items_of

# The variables' values, and the terms already computed on every path to the place being written.
Known = dict[Term, Operand]

_CONNECTIVES = ("and", "or", "not", "implies")
_MOST_ITEMS = 500  # LLVM cannot be stopped at a deadline, and its time grows as their square: 2 s for so many


class Expressions(Arithmetic):
    def value(self, term: Term, known: Known) -> Operand:
        """Write the code that computes a term. A condition gives 0 or 1."""
        if term not in known:
            known[term] = self._compute(term, known)
        return known[term]

    def require(self, condition: Term, known: Known, otherwise: str) -> None:
        """Go on if the condition holds, and to the label if not."""
        onward = self.code.label()
        self._branch(condition, known, onward, otherwise)
        self.code.place(onward)

    def _branch(self, term: Term, known: Known, yes: str, no: str) -> None:
        code = self.code
        if term.op == "not":
            self._branch(term.args[0], known, no, yes)
        elif term.op in _CONNECTIVES:
            for i, arg in enumerate(term.args):
                onward = code.label()
                if term.op == "and":
                    self._branch(arg, known, onward, no)
                elif term.op == "implies" and i == 0:
                    self._branch(arg, known, onward, yes)
                else:
                    self._branch(arg, known, yes, onward)
                code.place(onward)
                known = dict(known)
            code.goto(yes if term.op == "and" else no)
        else:
            code.branch(code.test("ne", self.value(term, known), 0), yes, no)

    def _compute(self, term: Term, known: Known) -> Operand:
        if term.sort not in (BOOL, INT):
            raise TooHard(f"a {term.sort} cannot be compiled")
        match term.op:
            case "const":
                return self.word(int(term.data))
            case "undefined":
                self.code.exit_if("true", self.undefined)
                return 0
            case "ite":
                return self._choose(term.args[0], term.args[1], term.args[2], known)
            case op if op in _CONNECTIVES:
                return self._choose(term, 1, 0, known)
            case "sum" | "prod" | "xored" | "all" | "any" if term.args[1].op == "range":
                return self._fold(term, known)
            case "call" if term.data.transparent and not term.data.group:
                return self._call(term, known)
            case "add":
                return self._sum(term.args, known)
            case "floor" | "ceil" | "whole" if term.args[0].op == "div":
                return self._rounded(term.op, *[self.value(arg, known) for arg in term.args[0].args])
            case "member":
                return self.member(self.value(term.args[0], known), *self._items(term.args[1], known))
            case "mex":
                return self.mex(*self._items(term.args[0], known))
            case op if op in STRICT:
                return STRICT[op](self, *[self.value(arg, known) for arg in term.args])
        raise TooHard(f"`{term.op if term.data is None else term.data}` cannot be compiled")

    def word(self, constant: int) -> Operand:
        if constant not in WORDS:
            raise TooHard("a constant does not fit in 64 bits")
        return constant

    def _sum(self, terms: tuple[Term, ...], known: Known) -> Operand:
        total = self.value(terms[0], known)
        for term in terms[1:]:
            if term.op == "neg":
                total = self.subtract(total, self.value(term.args[0], known))
            else:
                total = self.add(total, self.value(term, known))
        return total

    def _rounded(self, how: str, dividend: Operand, divisor: Operand) -> Operand:
        floor, rest = self.divide(dividend, divisor)
        inexact = self.code.test("ne", rest, 0)
        if how == "whole":
            self.code.exit_if(inexact, self.undefined)
        return self.code.op("add", floor, self.code.number(inexact)) if how == "ceil" else floor

    def _choose(self, condition: Term, yes: Term | int, no: Term | int, known: Known) -> Operand:
        code = self.code
        result, labels, after = code.variable(), (code.label(), code.label()), code.label()
        self._branch(condition, known, *labels)
        for label, arm in zip(labels, (yes, no), strict=True):
            code.place(label)
            code.store(result, arm if isinstance(arm, int) else self.value(arm, dict(known)))
            code.goto(after)
        code.place(after)
        return code.load(result)

    @contextmanager
    def kept(self, fold: Term, known: Known) -> Iterator[tuple[Known, str]]:
        """Loop over the elements that meet a fold's condition. The body is given the label that ends the loop."""
        variable, source, condition, _ = fold.args
        low, high = (self.value(end, known) for end in source.args)
        skip = self.code.label()
        with self.count(low, high) as (element, done):
            inside = {t: value for t, value in known.items() if variable not in t.free} | {variable: element}
            self.require(condition, inside, skip)
            yield inside, done
            self.code.enter(skip)

    def gather(self, op: str, total: Operand, item: Operand) -> Operand:
        if op == "xored":
            return self.code.op("xor", total, item)
        return self.add(total, item) if op == "sum" else self.multiply(total, item)

    def _fold(self, term: Term, known: Known) -> Operand:
        code = self.code
        neutral = int(term.op in ("prod", "all"))
        result = code.variable(neutral)
        with self.kept(term, known) as (inside, done):
            item = self.value(term.args[3], inside)
            if term.sort == BOOL:
                code.store(result, item)
                code.goto_if(code.test("ne", item, neutral), done)
            else:
                code.store(result, self.gather(term.op, code.load(result), item))
        return code.load(result)

    def _call(self, term: Term, known: Known) -> Operand:
        """Arguments come first: putting them into the body would hide an undefined one that it does not use."""
        function = term.data
        inside = dict(zip(function.parameters, [self.value(arg, known) for arg in term.args], strict=True))
        self.require(function.guard, inside, self.code.exit(self.undefined))
        return self.value(function.body, inside)

    def _items(self, collection: Term, known: Known) -> list[Operand]:
        """The elements of a list or a set that is written out."""
        items, rest = items_of(collection)
        if rest.op != "empty":
            raise TooHard(f"a {collection.sort} can be compiled only if it is written out")
        if len(items) > _MOST_ITEMS:
            raise TooHard(f"a {collection.sort} of over {_MOST_ITEMS} items cannot be compiled")
        return [self.value(item, known) for item in items]
