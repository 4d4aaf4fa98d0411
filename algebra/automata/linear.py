"""Integer terms as linear forms.

The *leaves* of a form are variables and terms of these shapes, whose integer arguments are again in linear form:

    xor, bitand, bitor
    floordiv by a constant above 1
    mod by a constant above 1 that is no power of two
    ite
"""

import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from math import prod

from algebra.automata.budget import ROUND, Budget
from algebra.errors import TooLarge
from algebra.limits import NUMBER_BITS
from algebra.terms.logic import total
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, apply, const, rebuild

BIT_OPERATORS = {"xor": operator.xor, "bitand": operator.and_, "bitor": operator.or_}


@dataclass(frozen=True, eq=False)
class Form:
    """offset + the sum of weight * leaf. No weight is 0."""

    weights: Mapping[Term, int]
    offset: int = 0

    def __add__(self, other: "Form | int") -> "Form":
        if isinstance(other, int):
            return Form(self.weights, self.offset + other)
        weights = dict(self.weights)
        for leaf, weight in other.weights.items():
            weights[leaf] = weights.get(leaf, 0) + weight
        return Form({leaf: weight for leaf, weight in weights.items() if weight}, self.offset + other.offset)

    def __mul__(self, factor: int) -> "Form":
        if max(map(int.bit_length, (self.offset, *self.weights.values()))) + factor.bit_length() > NUMBER_BITS:
            raise TooLarge(f"a coefficient has more than {NUMBER_BITS:,} bits")
        return Form({leaf: weight * factor for leaf, weight in self.weights.items() if factor}, self.offset * factor)

    def __neg__(self) -> "Form":
        return self * -1

    def __sub__(self, other: "Form | int") -> "Form":
        return self + -other

    def parts(self) -> list[tuple[Term, int]]:
        """The leaves with their weights, in an order that is the same in every run."""
        return sorted(self.weights.items(), key=lambda part: part[0].order)

    def without(self, leaf: Term) -> "Form":
        return self - Form({leaf: self.weights[leaf]})

    def term(self) -> Term:
        summands = [leaf if weight == 1 else apply("mul", const(weight), leaf) for leaf, weight in self.parts()]
        return total([*summands, const(self.offset)] if self.offset else summands)


def is_power_of_two(number: int) -> bool:
    return number > 0 and number.bit_count() == 1


def integer_subterms(term: Term) -> Iterator[Term]:
    """Each distinct subterm that is not inside a condition, parents first."""
    seen, stack = set(), [term]
    while stack:
        if (node := stack.pop()) not in seen and node.sort == INT:
            seen.add(node)
            yield node
            stack.extend(node.args)


class Forms:
    """The linear form of each integer term in the fragment, remembered."""

    def __init__(self, budget: Budget, binary: bool = True) -> None:
        self.binary = binary  # else powers of two are like any other divisor
        self._budget = budget
        self._known: dict[Term, Form] = {}

    def of(self, term: Term) -> Form:
        if term not in self._known:
            self._known[term] = form = self._convert(term)
            self._budget.spend(ROUND * (1 + len(form.weights)))
        return self._known[term]

    def replaced(self, term: Term, replacement: Callable[[Term], Term | None]) -> Form:
        """The form of a term after subterms outside its conditions are replaced, from the top down."""
        done: dict[Term, Term] = {}

        def visit(node: Term) -> Term:
            if node.sort != INT:
                return node
            if node not in done:
                self._budget.spend(ROUND // 2)
                other = replacement(node)
                done[node] = rebuild(node, [visit(arg) for arg in node.args]) if other is None else visit(other)
            return done[node]

        return self.of(visit(term))

    def modulo(self, form: Form, modulus: int) -> Form:
        """A congruent form with small weights. If m divides n, then x % n is congruent to x modulo m."""
        result = Form({}, form.offset)
        for leaf, weight in form.parts():
            inner = leaf.op == "mod" and leaf.args[1].data % modulus == 0
            result += (self.modulo(self.of(leaf.args[0]), modulus) if inner else Form({leaf: 1})) * weight
        half = (modulus - 1) // 2
        weights = {leaf: (w + half) % modulus - half for leaf, w in result.weights.items() if w % modulus}
        return Form(weights, result.offset % modulus)

    def _convert(self, term: Term) -> Form:
        op, args = term.op, term.args
        match op:
            case "const":
                return Form({}, term.data)
            case "var":
                return Form({term: 1})
            case "add":
                return sum([self.of(arg) for arg in args], Form({}))
            case "mul":
                (varying,) = [arg for arg in args if arg.op != "const"] or [const(1)]
                return self.of(varying) * prod(arg.data for arg in args if arg.op == "const")
            case "neg":
                return -self.of(args[0])
            case "invert":
                return -self.of(args[0]) - 1
            case "shl" | "shr":
                if args[1].data > NUMBER_BITS:
                    raise TooLarge(f"a shift is by more than {NUMBER_BITS:,} bits")
                form, power = self.of(args[0]), 1 << args[1].data
                return form * power if op == "shl" else self._quotient(form, power)
            case "floordiv":
                return self._quotient(self.of(args[0]), args[1].data)
            case "mod":
                return self._remainder(self.of(args[0]), args[1].data)
            case "abs":
                return self._choice(apply("ge", args[0], const(0)), self.of(args[0]), -self.of(args[0]))
            case "min" | "max":
                low, high = args if op == "min" else args[::-1]
                return self._choice(apply("le", *args), self.of(low), self.of(high))
            case "ite":
                return self._choice(args[0], self.of(args[1]), self.of(args[2]))
        return self._bitwise(op, self.of(args[0]), self.of(args[1]))

    def _choice(self, condition: Term, yes: Form, no: Form) -> Form:
        first, second = yes.term(), no.term()
        return yes if first is second else Form({apply("ite", condition, first, second): 1})

    def _bitwise(self, op: str, left: Form, right: Form) -> Form:
        if not left.weights and not right.weights:
            return Form({}, BIT_OPERATORS[op](left.offset, right.offset))
        return Form({apply(op, left.term(), right.term()): 1})

    def _quotient(self, form: Form, divisor: int) -> Form:
        """x // -m is -x // m."""
        if divisor < 0:
            return self._quotient(-form, -divisor)
        if all(weight % divisor == 0 for weight in form.weights.values()):
            return Form({leaf: weight // divisor for leaf, weight in form.weights.items()}, form.offset // divisor)
        return Form({apply("floordiv", form.term(), const(divisor)): 1})

    def _remainder(self, form: Form, modulus: int) -> Form:
        """x % -m is -(-x % m)."""
        if modulus < 0:
            return -self._remainder(-form, -modulus)
        form = self.modulo(form, modulus)
        if not form.weights:
            return form
        if self.binary and is_power_of_two(modulus):
            return self._bitwise("bitand", form, Form({}, modulus - 1))
        return Form({apply("mod", form.term(), const(modulus)): 1})
