"""What one step may take as known of the functions in a link, as terms, each with the theorems that give it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from typing import NamedTuple

from algebra.engines.smt import Z3
from algebra.engines.smtlib import Encoding
from algebra.terms.logic import conj, conjuncts, equal, implies
from algebra.terms.simplify import difference, linear, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import ONE, ZERO, Term, apply, const, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context
from proofs.methods.digits.counts import COUNTS, count_lemmas
from proofs.methods.facts import families
from proofs.methods.facts.instances import Instances, apply_law, steps
from proofs.methods.induction import least_value
from proofs.methods.numbers.lemmas import same_remainder
from proofs.written.shapes import POWERS, is_product, normal, outside_unknowns, unknowns


class Premise(NamedTuple):
    term: Term
    theorems: Sequence[Theorem] = ()  # from which it follows by logic. There are none if the proof assumes it


def _each(theorems: Iterable[Theorem]) -> list[Premise]:
    return [Premise(theorem.term, [theorem]) for theorem in theorems]


def unfolded(*nodes: Term) -> list[Premise]:
    """One unfolding of each call, sum and factorial, and of those that lie between two of them."""
    own = [node for node in nodes if node.op not in POWERS]
    series = [node for node in own if node.op in ("sum", "prod") and node.args[1].op == "range"]
    own += [families.at_index(node, node.args[1].args[0]) for node in series if _is_short(node.args[1])]
    return _each(fact for node in dict.fromkeys([*own, *families.between(own)]) for fact in _unfoldings(node))


def _is_short(span: Term) -> bool:
    """As from k to k + 2. Such a sum is written out, down to the empty one."""
    return bool(span.free) and not difference(*span.args).free


def _unfoldings(node: Term) -> Iterator[Theorem]:
    yield from steps(node)
    if node.op in ("sum", "prod") and node.args[1].op == "range":
        yield kernel.law("take_out", node, node.args[1].args[0])


def of_powers(terms: Sequence[Term], given: Term) -> list[Premise]:
    """The laws of powers, and the signs of powers and factorials. The laws that bound those would prove too much."""
    nodes = unknowns(*map(simplify, terms))
    laws = list(families.power_laws(nodes, wide=False))
    for node in nodes:
        if node.op in POWERS and node.args[1].sort == INT:
            laws += [(f"{node.op}.sum", *node.args, part) for part in _parts_of(node.args[1], given)]
    found = _each(theorem for law in laws for theorem in apply_law(law))
    for node in dict.fromkeys([*nodes, *unknowns(*[simplify(premise.term) for premise in found])]):
        if node.op == "factorial":
            is_positive = implies(apply("ge", *node.args, ZERO), apply("ge", node, ONE))
            found.append(Premise(is_positive, apply_law(("factorial", *node.args))))
        elif node.op in POWERS and node.args[1].sort == INT:
            base, exponent = node.args
            found.append(Premise(_sign_of_power(node), apply_law((node.op, base, exponent))))
            if base.op != "const" or base.data < 0:
                found += _each(apply_law((f"{node.op}.parity", base, exponent)))
    return found


def _sign_of_power(power: Term) -> Term:
    base, exponent = power.args
    natural = apply("ge", exponent, ZERO)
    cases = [
        implies(conj(natural, apply("ge", base, ZERO)), apply("ge", power, ZERO)),
        implies(apply("gt", base, ZERO), apply("gt", power, ZERO)),
        implies(conj(natural, apply("ge", base, ONE)), apply("ge", power, ONE)),
    ]
    return implies(natural, conj(*cases)) if power.op == "ipow" else conj(*cases)


def _parts_of(exponent: Term, given: Term) -> Iterator[Term]:
    """Its least value, so that 2**k is at least 32 from k = 5 on; and its terms, for 2**(a + b)."""
    if len(exponent.free) == 1 and (least := least_value(min(exponent.free, key=str), given)) is not None:
        first = simplify(substitute(exponent, dict.fromkeys(exponent.free, const(least))))
        if first.op == "const" and first.data > 0:
            yield first
    varying = [atom for atom in linear(exponent) if atom is not ONE]
    if len(varying) > 1:
        yield varying[0]


def of_digits(context: Context, link: Term) -> list[Premise]:
    """What `2**bit_length(x)` and `2**v2(x)` are, in terms of the binary digits of x."""
    powers = [node for node in unknowns(simplify(link)) if node.op == "ipow" and node.args[0] is const(2)]
    counts = [node.args[1] for node in powers if node.args[1].op in COUNTS]
    lemmas = [(count, count_lemmas(context, count.op)) for count in counts]
    shown = [found.about(count.args[0], count)[0] for count, found in lemmas if found]
    return [Premise(implies(fact.term.args[0], conj(*conjuncts(fact.term.args[1])[1:])), [fact]) for fact in shown]


def of_spelling(context: Context, terms: Sequence[Term]) -> list[Premise]:
    """That `x**2` is `x*x`, and that `x*y/2` is half of `x*y`. Linear arithmetic has a name for each."""
    equations = []
    for node in filter(is_product, outside_unknowns(*map(simplify, terms))):
        product = normal(node)
        if product is not node and {*unknowns(product)} == {*unknowns(node)}:
            equations.append(equal(node, product))
        equations += _as_multiple_of_whole(product)
    return _each(filter(None, [context.close(each, [], Z3(Encoding(quantifiers=False))) for each in equations]))


def _as_multiple_of_whole(product: Term) -> list[Term]:
    if product.op != "mul" or product.sort == INT:
        return []
    fraction, *factors = product.args
    if fraction.op != "const" or len(factors) < 2 or any(factor.sort != INT for factor in factors):
        return []
    whole = apply("mul", *factors)
    # As the sum of its positive and negative parts, it is not merged with the fraction again.
    apart = apply("add", apply("max", whole, ZERO), apply("min", whole, ZERO))
    return [equal(product, apply("mul", fraction, apart))]


def of_values(context: Context, terms: Sequence[Term]) -> list[Premise]:
    """The value of each unknown that has no variable, such as `F(2)`."""
    found = []
    for node in unknowns(*map(simplify, terms)):
        if not node.free and node.sort.is_number and isinstance(value := context.value(node), int | Fraction):
            found.append(context.evaluate(equal(node, const(value))))
    return _each(filter(None, found))


def of_multiples(context: Context, terms: Sequence[Term]) -> list[Premise]:
    """Where a remainder is by an unknown: that a product which has it as a factor leaves none."""
    nodes = list(outside_unknowns(*map(simplify, terms)))
    found = []
    for divisor in dict.fromkeys(node.args[1] for node in nodes if node.op == "mod" and node.args[1].free):
        for product in [node for node in nodes if node.op == "mul" and node.sort == INT and divisor in node.args]:
            others = list(product.args)
            others.remove(divisor)
            found += same_remainder(context, product, ZERO, divisor, reduce(partial(apply, "mul"), others))
    return _each(found)


def of_lemmas(context: Context, link: Term) -> list[Premise]:
    """The claim's `uses`, where they match."""
    if not context.lemmas:
        return []
    facts = Instances(context, replace(LEVELS[0], depth=0), link, laws=False).facts
    return _each(fact for fact in facts if fact.premises and fact.premises[0] in context.lemmas)
