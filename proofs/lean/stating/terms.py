"""A term as Lean text. A condition becomes a proposition, which is decidable if the evaluator could decide it.

Lean's functions are total, so the text keeps values and not undefinedness. Callers say apart where a term is defined.
Reals are written as `Rat`. That is exact for the operators here, as long as no variable ranges over them.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import NamedTuple

from algebra.terms import folds
from algebra.terms.functions import Function
from algebra.terms.logic import at, conj, within
from algebra.terms.sorts import BOOL, INT, REAL, Sort
from algebra.terms.tree import FOLDS, QUANTIFIERS, Term, fresh, subterms
from algebra.terms.written import items_of
from proofs.lean.stating.names import Declined, Names

LOOSE, IFF, IMPLIES, OR, AND, NOT, RELATION, BITS, SUM, PRODUCT, NEGATED, APPLIED, ATOM = range(13)

_RELATIONS = {"eq": "=", "ne": "≠", "lt": "<", "le": "≤", "gt": ">", "ge": "≥"}
_BIT_SIGNS = {"xor": "⊻", "bitand": "⊓", "bitor": "⊔"}
_ON_INTEGERS = {name: name for name in ("gcd", "lcm", "isqrt", "popcount", "v2", "factorial", "binomial")}
_ON_INTEGERS |= {"bit_length": "bitLength", "prime": "Prime"}
_ON_LISTS = {"least": "least", "greatest": "greatest", "sorted": "sorted", "mex": "mex", "tail": "List.tail"}
_LONGEST = 20_000  # nodes


class Text(NamedTuple):
    text: str
    level: int  # how tightly it binds
    is_typed: bool = True  # if not, it has only numerals, which Lean would take for natural numbers

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"


Meaning = Callable[[Sequence[Term]], Text]  # of a call, from its arguments


def type_of(sort: Sort) -> str:
    if sort.name == "set" and sort.inner != INT:
        raise Declined(f"a {sort} has no translation")
    if sort.inner:
        inner = type_of(sort.inner)
        return f"List ({inner})" if " " in inner else f"List {inner}"
    return {INT: "Int", REAL: "Rat", BOOL: "Bool"}[sort]


def applied(head: str, *args: Text) -> Text:
    return Text(" ".join([head, *[arg.at(ATOM) for arg in args]]), APPLIED if args else ATOM)


def negated(condition: Text) -> Text:
    if condition.level == NOT:  # it is a sign and then an application, or something in brackets
        return Text(condition.text.removeprefix("¬ "), APPLIED)
    return Text(f"¬ {condition.at(APPLIED)}", NOT)


class Translator:
    """`meanings` has the functions that are not defined by their bodies, such as a game's values."""

    def __init__(self, names: Names) -> None:
        self.names = names
        self.meanings: dict[Function, Meaning] = {}

    def name(self, variable: Term) -> str:
        return self.names.of(variable, variable.data)

    def binders(self, variables: Sequence[Term]) -> str:
        """As in ` (a b : Int) (xs : List Int)`, with a space before each."""
        runs: list[tuple[Sort, list[str]]] = []
        for variable in variables:
            if not runs or runs[-1][0] != variable.sort:
                runs.append((variable.sort, []))
            runs[-1][1].append(self.name(variable))
        return "".join(f" ({' '.join(names)} : {type_of(sort)})" for sort, names in runs)

    def proposition(self, term: Term, level: int = LOOSE) -> str:
        return self._checked(term, BOOL).at(level)

    def value(self, term: Term, sort: Sort | None = None) -> Text:
        """For a place whose type Lean knows. There a condition is a `Bool`."""
        sort = sort or term.sort
        if sort != BOOL:
            return self._checked(term, sort)
        if term.op in ("var", "const"):
            return Text(self.name(term) if term.op == "var" else str(term.data).lower(), ATOM)
        return applied("decide", self._checked(term, BOOL))

    def predicate(self, variable: Term, condition: Term) -> Text:
        return Text(f"fun{self.binders([variable])} => {self.proposition(condition)}", LOOSE)

    def typed(self, term: Term, sort: Sort | None = None) -> Text:
        """For a place whose type Lean must work out."""
        written = self.value(term, sort)
        return written if written.is_typed else Text(f"({written.text} : {type_of(sort or term.sort)})", ATOM)

    def _checked(self, term: Term, sort: Sort) -> Text:
        if term.size > _LONGEST:
            raise Declined("a formula is too long to write out")
        if term.sort == sort:
            return self._node(term, sort)
        if sort != REAL:
            raise Declined(f"a {term.sort} in place of a {sort} has no translation")
        if term.op in ("const", "add", "neg", "mul", "ite"):  # the cast goes to the leaves
            return self._node(term, sort)
        written = self.value(term)
        return Text(f"({written.text} : Rat)" if term.op == "var" else f"(({written.text} : Int) : Rat)", ATOM)

    def _node(self, term: Term, sort: Sort) -> Text:
        op = term.op
        if op == "var":
            return Text(f"{self.name(term)} = true", RELATION) if sort == BOOL else Text(self.name(term), ATOM)
        if op == "const":
            return _constant(term.data)
        if op == "call":
            return self._call(term.data, term.args)
        if op == "undefined":
            return Text("False", ATOM) if sort == BOOL else Text("default", ATOM, is_typed=False)
        if op == "ite":
            then, otherwise = (self._checked(arg, sort) for arg in term.args[1:])
            text = f"if {self.proposition(term.args[0])} then {then.at(IFF)} else {otherwise.text}"
            return Text(text, LOOSE, is_typed=sort == BOOL)
        if op in FOLDS:
            return self._fold(term)
        written = self._condition(term) or self._number(term, sort) or self._collection(term)
        if written is None:
            raise Declined(
                f"`{op}` has no translation, since Lean's core has no real numbers"
                if _is_real(term)
                else f"`{op}` has no translation"
            )
        return written

    def _call(self, function: Function, args: Sequence[Term]) -> Text:
        if function in self.meanings:
            return self.meanings[function](args)
        if function.about or function.transparent:
            raise Declined(f"`{function.name}` has no translation here")
        values = [self.value(arg, parameter.sort) for arg, parameter in zip(args, function.parameters, strict=True)]
        call = applied(self.names.of(function, function.name), *values)
        return Text(f"{call.text} = true", RELATION) if function.sort == BOOL else call

    def _condition(self, term: Term) -> Text | None:
        op, args = term.op, term.args
        if op in ("and", "or"):
            sign, level = (" ∧ ", AND) if op == "and" else (" ∨ ", OR)
            return Text(sign.join(self.proposition(arg, NOT) for arg in args), level)
        if op == "not":
            return negated(self._checked(args[0], BOOL))
        if op == "implies":
            return Text(f"{self.proposition(args[0], OR)} → {self.proposition(args[1], IMPLIES)}", IMPLIES)
        if op not in _RELATIONS:
            return None
        sort = REAL if REAL in (args[0].sort, args[1].sort) else args[0].sort
        if sort == BOOL:
            same = Text(f"{self.proposition(args[0], NOT)} ↔ {self.proposition(args[1], NOT)}", IFF)
        elif sort.name == "set":
            left, right = (self.typed(arg).at(APPLIED) for arg in args)
            same = Text(f"{left} ⊆ {right} ∧ {right} ⊆ {left}", AND)
        elif sort.mentions("set"):
            raise Declined(f"a {sort} has no translation")
        else:
            right_side = self.value(args[1], sort)
            left_side = self.value(args[0], sort) if right_side.is_typed else self.typed(args[0], sort)
            return Text(f"{left_side.at(BITS)} {_RELATIONS[op]} {right_side.at(BITS)}", RELATION)
        return same if op == "eq" else Text(f"¬ ({same.text})", NOT)

    def _number(self, term: Term, sort: Sort) -> Text | None:
        op, args = term.op, term.args
        if op == "add":
            parts = [self.value(args[0], sort)]
            text = parts[0].at(SUM)
            for arg in args[1:]:
                is_taken = arg.op == "neg" or (arg.op == "const" and arg.data < 0)
                parts.append(
                    self.value(arg.args[0], sort)
                    if arg.op == "neg"
                    else _constant(-arg.data)
                    if is_taken
                    else self.value(arg, sort)
                )
                text += f" {'-' if is_taken else '+'} {parts[-1].at(PRODUCT)}"
            return Text(text, SUM, any(part.is_typed for part in parts))
        if op in ("mul", "div"):
            return self._infix("*" if op == "mul" else "/", args, sort)
        if op == "neg":
            inner = self.value(args[0], sort)
            return Text(f"-{inner.at(APPLIED)}", SUM, inner.is_typed)
        if op in ("min", "max"):
            return applied(op, self.typed(args[0], sort), self.value(args[1], sort))
        if op == "abs":
            return applied("abs" if sort == INT else "absRat", self.value(args[0]))
        if op in ("floordiv", "mod"):
            return self._division(term)
        if op in ("floor", "ceil", "whole"):
            return applied("Rat.ceil" if op == "ceil" else "Rat.floor", self.value(args[0], REAL))
        if op in ("ipow", "pow"):
            return self._power(args[0], args[1], sort)
        if op in _BIT_SIGNS:
            left, right = map(self.value, args)
            first = left.text if args[0].op == op else left.at(APPLIED)
            return Text(f"{first} {_BIT_SIGNS[op]} {right.at(APPLIED)}", BITS)
        if op == "invert":
            return Text(f"-1 - {self.typed(args[0]).at(PRODUCT)}", SUM)
        if op in ("shl", "shr"):
            return Text(
                f"{self.value(args[0]).at(PRODUCT)} {'*' if op == 'shl' else '/'} 2 ** {self.value(args[1]).at(ATOM)}",
                PRODUCT,
            )
        if op in _ON_INTEGERS and all(arg.sort == INT for arg in args):
            return applied(_ON_INTEGERS[op], *map(self.value, args))
        return None

    def _infix(self, sign: str, args: Sequence[Term], sort: Sort) -> Text:
        first, *others = (self.value(arg, sort) for arg in args)
        text = f" {sign} ".join([first.at(PRODUCT), *[other.at(NEGATED) for other in others]])
        return Text(text, PRODUCT, any(part.is_typed for part in (first, *others)))

    def _division(self, term: Term) -> Text:
        """Lean's `/` and `%` are Python's only for a positive divisor."""
        dividend, divisor = term.args
        if REAL in (dividend.sort, divisor.sort):
            quotient = applied("Rat.floor", self._infix("/", term.args, REAL))
            if term.op == "floordiv":
                return quotient
            whole, part = self.value(dividend, REAL).at(SUM), self.value(divisor, REAL).at(PRODUCT)
            return Text(f"{whole} - {part} * ({quotient.text} : Rat)", SUM)
        if divisor.op == "const" and divisor.data > 0:
            return self._infix("%" if term.op == "mod" else "/", term.args, INT)
        return applied("Int.fmod" if term.op == "mod" else "Int.fdiv", self.value(dividend), self.value(divisor))

    def _power(self, base: Term, exponent: Term, sort: Sort) -> Text | None:
        if exponent.sort != INT:
            return None
        if exponent.op == "const" and exponent.data >= 0:
            return Text(f"{self.typed(base, sort).at(ATOM)} ^ {exponent.data}", NEGATED)
        if sort == INT:
            return Text(f"{self.value(base).at(ATOM)} ** {self.value(exponent).at(ATOM)}", NEGATED)
        return applied("rpow", self.value(base, REAL), self.value(exponent))

    def _collection(self, term: Term) -> Text | None:
        op, args = term.op, term.args
        if op in ("empty", "cons", "insert"):
            items, rest = items_of(term)
            written = "[" + ", ".join(self.value(item, term.sort.element).text for item in items) + "]"
            if rest.op == "empty":
                return Text(written, ATOM, is_typed=False)
            return Text(f"{written} ++ {self.value(rest, term.sort).at(APPLIED)}", SUM, is_typed=False)
        if op == "range":
            return applied("range", *map(self.value, args))
        if op == "member" and not args[0].sort.mentions("set"):
            return Text(
                f"{self.value(args[0], args[1].sort.element).at(BITS)} ∈ {self.typed(args[1]).at(BITS)}", RELATION
            )
        if not args or args[0].sort.inner is None:
            return None
        first, *others = self.typed(args[0]), *map(self.typed, args[1:])
        if op in _ON_LISTS:
            return applied(_ON_LISTS[op], first)
        if op in ("head", "index"):
            found = applied("item", first, *others or [Text("0", ATOM)])
            return Text(f"{found.text} = true", RELATION) if term.sort == BOOL else found
        if op in ("take", "drop"):
            return applied(f"List.{op}", applied("Int.toNat", *others), first)
        if op in ("append", "union"):
            return Text(f"{first.at(APPLIED)} ++ {others[0].at(APPLIED)}", SUM)
        if op in ("meet", "minus"):
            return applied(
                "List.filter", Text(f"(· {'∈' if op == 'meet' else '∉'} {others[0].at(APPLIED)})", ATOM), first
            )
        if op == "subset":
            return Text(f"{first.at(APPLIED)} ⊆ {others[0].at(APPLIED)}", RELATION)
        return Text(f"({applied('List.length', self._elements(args[0])).text} : Int)", ATOM) if op == "len" else None

    def _elements(self, source: Term) -> Text:
        """Each once, if it is a set."""
        return applied("List.eraseDups", self.typed(source)) if source.sort.name == "set" else self.typed(source)

    def _fold(self, term: Term) -> Text:
        variable, source = term.args[:2]
        if term.op == "choice":
            element = fresh(variable.data, variable.sort, [term])
            return applied("chosen", self.predicate(element, conj(within(element, source), *at(term, element))))
        name, each = self.name(variable), folds.part(term, variable)
        is_cast = any(node.sort.mentions("real") for node in subterms(each))  # Lean might take it for a `Rat` itself
        bound = self.binders([variable]).strip() if is_cast else name
        if term.op in QUANTIFIERS:
            sign = "∀" if term.op == "all" else "∃"
            if source.op == "range":
                ends = map(self.value, source.args)
                return applied(
                    "Every" if term.op == "all" else "Some",
                    *ends,
                    Text(f"fun {bound} => {self.proposition(each)}", LOOSE),
                )
            if any(node.op in FOLDS for node in subterms(source)):  # Lean would not see that `∀ k ∈ ...` is decidable
                test = Text(f"fun {bound} => decide ({self.proposition(each)})", LOOSE)
                return Text(f"{applied(f'List.{term.op}', self.typed(source), test).text} = true", RELATION)
            if source.op != "everything":
                return Text(f"{sign} {name} ∈ {self.typed(source).at(BITS)}, {self.proposition(each)}", LOOSE)
            if variable.sort.mentions("real"):
                raise Declined(OVER_THE_REALS)
            return Text(f"{sign} {name} : {type_of(variable.sort)}, {self.proposition(each)}", LOOSE)
        part = Text(f"fun {bound} => {self.typed(each, term.sort).text}", LOOSE)
        if term.op in ("sum", "prod") and source.op == "range":
            return applied(term.op, *map(self.value, source.args), part)
        if term.op in ("joined", "united"):
            return applied("List.flatMap", part, self._elements(source))
        combine, unit = {"sum": ("(· + ·)", 0), "prod": ("(· * ·)", 1), "xored": ("bitXor", 0)}[term.op]
        start = Text(f"({unit} : {type_of(term.sort)})", ATOM)
        return applied("List.foldr", Text(combine, ATOM), start, applied("List.map", part, self._elements(source)))


OVER_THE_REALS = "it is about all real numbers, and Lean's core could state it only of the rationals"


def _constant(value: bool | int | Fraction) -> Text:
    if isinstance(value, bool):
        return Text(str(value), ATOM)
    if isinstance(value, Fraction):
        return Text(f"({value.numerator} / {value.denominator} : Rat)", ATOM)
    return Text(
        hex(value) if abs(value).bit_length() > 10_000 else str(value), ATOM if value >= 0 else SUM, is_typed=False
    )


def _is_real(term: Term) -> bool:
    return term.sort == REAL or any(arg.sort == REAL for arg in term.args)
