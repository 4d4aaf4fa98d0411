"""Laws that tie related terms together: 2**n with 2**(n - 3), cos(n*t) with cos((n - 1)*t)."""

import itertools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any

from algebra.terms.logic import plus
from algebra.terms.signatures import COMPARISONS
from algebra.terms.simplify import difference, from_linear, linear, offset, simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import FOLDS, ONE, Term, apply, const, rebuild
from proofs.methods.facts.matching import same_head

Law = tuple[Any, ...]  # its name, and then its arguments

_WIDEST_GAP = 12
_MOST_PAIRS = 12
_LARGE_MODULUS = 2_000  # Z3 needs the same help with these as with an unknown


def index_of(term: Term) -> Term | None:
    """The integer in which a term is defined by recursion, if there plainly is one."""
    if term.op in FOLDS:
        return term.args[1].args[1] if term.op != "choice" and term.args[1].op == "range" else None
    if term.op == "factorial" or (term.op == "call" and term.args and term.args[0].sort == INT):
        return term.args[0]
    return None


def at_index(term: Term, index: Term) -> Term:
    if term.op in FOLDS:
        return rebuild(term, [term.args[0], apply("range", term.args[1].args[0], index), *term.args[2:]])
    return rebuild(term, [index, *term.args[1:]])


def between(terms: Iterable[Term]) -> Iterator[Term]:
    """Where T(n) and T(n - 3) both occur: T(n), T(n - 1) and T(n - 2), which are to be unfolded to connect them."""
    families: dict[Hashable, list[tuple[int, Term]]] = defaultdict(list)
    for term in terms:
        if (index := index_of(term)) is not None and index.free:
            varying, shift = offset(index)
            families[at_index(term, varying)].append((int(shift), term))
    for members in families.values():
        for (low, _), (high, term) in itertools.pairwise(sorted(members, key=lambda member: member[0])):
            if high - low <= _WIDEST_GAP and (index := index_of(term)):
                yield from (simplify(at_index(term, plus(index, -step))) for step in range(high - low))


def power_laws(terms: Iterable[Term], wide: bool) -> Iterator[Law]:
    bases: dict[Term, list[Term]] = defaultdict(list)
    fractional: dict[tuple[Term, Term], list[Term]] = defaultdict(list)
    for term in terms:
        if term.op in ("pow", "ipow") and term.args[1].op != "const" and term.args[1].sort == INT:
            bases[term.args[0]].append(term)
        elif term.op == "pow" and term.args[1].free:
            fractional[term.args[0], offset(term.args[1])[0]].append(term.args[1])
    for (base, _), exponents in fractional.items():
        yield from (("pow.real_sum", base, exponent, exponents[0]) for exponent in exponents[1:])
    for base, powers in bases.items():
        ops = sorted({power.op for power in powers})
        if len(ops) > 1:
            yield from (("ipow.real", *power.args) for power in powers if power.op == "ipow")
        families: dict[Term, list[Term]] = defaultdict(list)
        for exponent in sorted(dict.fromkeys(power.args[1] for power in powers), key=lambda e: offset(e)[1]):
            families[offset(exponent)[0]].append(exponent)
        for op in ops:
            for varying, exponents in families.items():
                yield from ((f"{op}.sum", base, high, low) for low, high in itertools.pairwise(exponents))
                if wide and (part := _part_of(varying)) is not exponents[0]:
                    yield f"{op}.sum", base, exponents[0], part
            if wide:
                pairs = itertools.permutations([exponents[0] for exponents in families.values()], 2)
                yield from ((f"{op}.grows", base, a, b) for a, b in itertools.islice(pairs, _MOST_PAIRS))
            towers = itertools.permutations([power.args[1] for power in powers if power.args[1].op == "ipow"][:3], 2)
            yield from ((f"{op}.sum", base, a, b) for a, b in towers)  # in 2**2**n, the exponents differ by one of them


def _part_of(varying: Term) -> Term:
    atom, multiple = next(iter(linear(varying).items()))
    return from_linear({atom: Fraction(1 if multiple > 0 else -1)})


def remainder_laws(terms: Iterable[Term]) -> Iterator[Law]:
    """Remainders by an unknown are not linear, but two by the same unknown differ as their dividends do."""
    dividends: dict[Term, dict[Term, None]] = defaultdict(dict)
    for term in terms:
        if term.op in ("mod", "floordiv"):
            dividends[term.args[1]][term.args[0]] = None
    constants = [divisor for divisor in dividends if divisor.op == "const"][:3]
    for divisor in [divisor for divisor in dividends if divisor.op != "const" or divisor.data > _LARGE_MODULUS]:
        pairs = itertools.combinations(sorted(dividends[divisor], key=lambda term: term.depth), 2)
        yield from (("mod.shift", a, divisor, b) for a, b in itertools.islice(pairs, _MOST_PAIRS))
        if divisor.op != "const":
            yield from (("mod.divides", a, divisor, k) for a in list(dividends[divisor])[:3] for k in constants)


def mex_laws(terms: Sequence[Term]) -> Iterator[Law]:
    """A number that is tested against a set is in it if it lies below the set's mex."""
    sets = [term.args[0] for term in terms if term.op == "mex"]
    tests = [term.args for term in terms if term.op == "member"]
    pairs = ((values, item) for values in sets for item, items in tests if same_head(items, values))
    yield from (("mex.below", *pair) for pair in itertools.islice(pairs, _MOST_PAIRS))


def family_laws(terms: Sequence[Term], wide: bool) -> list[Law]:
    return [*power_laws(terms, wide), *angle_laws(terms), *order_laws(terms), *remainder_laws(terms), *mex_laws(terms)]


def order_laws(terms: Iterable[Term]) -> Iterator[Law]:
    """An `atan2` is known only by its sine and cosine, so it is compared with another angle through their cosines."""
    for term in terms:
        if term.op in COMPARISONS and "atan2" in (term.args[0].op, term.args[1].op):
            yield "angle.order", *term.args
            yield "angle.order", *reversed(term.args)


def angle_laws(terms: Iterable[Term]) -> Iterator[Law]:
    """Reduce each sine and cosine to those of a few basic angles, of which all the others are sums."""
    angles = list(dict.fromkeys(term.args[0] for term in terms if term.op in ("sin", "cos")))
    units: dict[Term, Fraction] = {}
    for angle in angles:
        for atom, multiple in linear(angle).items():
            old = units.get(atom, multiple)
            units[atom] = Fraction(
                math.gcd(old.numerator, multiple.numerator), math.lcm(old.denominator, multiple.denominator)
            )
    for angle in angles:  # the list grows as angles are split
        form = linear(angle)
        if len(angles) > 8 * _WIDEST_GAP or not form or form.keys() == {apply("pi")}:
            continue
        atom, multiple = min(form.items(), key=lambda item: item[0].op != "pi")
        whole = atom.op == "pi" or atom is ONE or abs(multiple) > _WIDEST_GAP * units[atom]
        part = from_linear({atom: multiple if whole else units[atom] * (1 if multiple > 0 else -1)})
        if part is not angle:
            parts = [part, difference(angle, part)]
            yield "angle.sum", *parts
        elif multiple < 0:
            parts = [difference(const(0), angle)]
            yield "angle.negative", *parts
        else:
            continue
        angles += [part for part in parts if part not in angles]
