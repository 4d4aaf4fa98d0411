"""One heap whose moves are those of an octal code: its values are the code's, and so the periodicity theorem holds.

The code is read off the first positions, and is only a guess. What is proved of the moves is linear arithmetic: each
is one of the code's, and each of the code's is among them. A move is seen as leaving two heaps, which may be empty.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from algebra.errors import TooHard, Undefined
from algebra.heaps.codes import Moves
from algebra.heaps.rules import VARIABLES, G, literals
from algebra.heaps.values import values_of
from algebra.rules.arguments import Argument, EveryMove, SomeMove, Stressed
from algebra.rules.graph import Move, Rules
from algebra.rules.valuations.grundy import Grundy
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import Domain
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, nim_sum, plus
from algebra.terms.simplify import simplify
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, const, fresh, substitute, subterms, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.methods.recursion import Facts
from proofs.subjects.game import periodicity
from proofs.subjects.game.periodicity import term_of

_LEAST_REACH = 8  # of a code that is looked for; the rules' own constants may raise it
_MOST_REACH = 60  # beyond this, listing the first positions' moves takes seconds
_LISTING_STEPS = 2_000_000

_N = VARIABLES["n"]
_A, _B, _V, _W, _X, _Y = (var(f"{name}'") for name in "abvwxy")
_ENDING = (
    "So the label, which is the value in that octal game, is the Grundy value. It repeats for so long that, by the "
    "periodicity theorem of Guy and Smith, it repeats for ever."
)


class Periodic(NamedTuple):
    """An octal code with a period that its first heaps prove."""

    code: Moves
    preperiod: int
    period: int
    formula: Term  # for its values, in the game's coordinate


def periodic(context: Context, rules: Rules, heaps: int) -> Periodic | None:
    """If the game splits and looks octal, and so many heaps are enough to prove a period."""
    code = code_of(context, rules)
    if code is None:
        return None
    table, known = values_of(code), 0
    while known < heaps:
        known = min(heaps, 64 + 2 * known)
        try:
            table.extend(known, context.deadline)
        except TooHard:
            return None
        if found := table.period(known):
            start, period = found
            values = table.between(0, start + period).tolist()
            return Periodic(code, start, period, _formula(rules.coordinates[0], values, start, period))
    return None


def code_of(context: Context, rules: Rules) -> Moves | None:
    """The octal code whose moves the first positions have."""
    if not rules.splits or len(rules.coordinates) != 1 or not rules.on_naturals:
        return None
    if any(len(move.parts) > 2 for move in rules.moves):
        return None
    nodes = subterms(*[simplify(inline(term)) for move in rules.moves for term in move.terms])
    constants = [abs(node.data) for node in nodes if node.op == "const" and node.sort == INT]
    reach = min(_MOST_REACH, _LEAST_REACH + max(constants, default=0))
    takes: list[set[int]] = [set(), set(), set()]  # by the number of heaps left
    left: dict[int, set[tuple[int, ...]]] = {}
    context.evaluator.allow(_LISTING_STEPS)
    with suppress(TooHard, Undefined):
        for n in range(reach + 4):
            if not context.evaluator.value(rules.legal, rules.point((n,))):
                continue
            ways = rules.ways((n,), context.evaluator)
            left[n] = {tuple(sorted(heap for (heap,) in way.parts if heap)) for way in ways}
            for option in left[n]:
                takes[len(option)].add(n - sum(option))
        code = Moves(*map(frozenset, takes[:3]))  # type: ignore[arg-type]
        is_code = code.reach <= reach and min(code.none | code.one, default=1) >= 1 and min(code.two, default=0) >= 0
        if is_code and all(options == _options(code, n) for n, options in left.items()):
            return code
    return None


def is_heap_value(formula: Term) -> bool:
    return formula.op == "call" and formula.data is _value(_N).data


def as_written(context: Context, game: ValuedGame, code: Moves, formula: Term) -> Theorem | None:
    """That a call of `heap_value` is the code's value, though its sets may be spelt in another way."""
    own = _value(game.rules.coordinates[0], code)
    return context.glue(equal(own, formula), [context.evaluate(conj(*map(equal, own.args[:3], formula.args[:3])))])


def _options(code: Moves, n: int) -> set[tuple[int, ...]]:
    options: set[tuple[int, ...]] = {()} if n in code.none else set()
    options |= {(n - k,) for k in code.one if k < n}
    return options | {(a, n - k - a) for k in code.two for a in range(1, (n - k) // 2 + 1)}


def _formula(n: Term, values: list[int], start: int, period: int) -> Term:
    cycle = [values[start + (rest - start) % period] for rest in range(period)]
    late = _looked_up(apply("mod", n, const(period)), cycle)
    return apply("ite", apply("lt", n, const(start)), _looked_up(n, values[:start]), late) if start else late


def _looked_up(index: Term, values: Sequence[int], first: int = 0) -> Term:
    """By halving, so that a long list makes a shallow term."""
    if len(set(values)) == 1:
        return const(values[0])
    half = len(values) // 2
    low, high = _looked_up(index, values[:half], first), _looked_up(index, values[half:], first + half)
    return apply("ite", apply("lt", index, const(first + half)), low, high)


def _value(heap: Term, code: Moves | None = None) -> Term:
    """With no code, in any heap game."""
    return substitute(term_of(f"heap_value({G}, n)"), {_N: heap, **(literals(code) if code else {})})


def _allows(n: Term, a: Term, b: Term, code: Moves | None = None) -> Term:
    """That a move may leave the heaps a and b, of n stones."""
    taken = apply("add", n, apply("neg", a), apply("neg", b))

    def takes(kind: str, least: int) -> Term:
        if code is None:
            return conj(apply("ge", taken, const(least)), apply("member", taken, VARIABLES[kind]))
        return disj(*[equal(taken, const(k)) for k in sorted(getattr(code, kind))])

    (no_a, no_b), (some_a, some_b) = ([apply(op, heap, ZERO) for heap in (a, b)] for op in ("eq", "gt"))
    return disj(
        conj(no_a, no_b, takes("none", 1)),
        conj(disj(conj(some_a, no_b), conj(no_a, some_b)), takes("one", 1)),
        conj(some_a, some_b, takes("two", 0)),
    )


def _same_pair(pair: Sequence[Term], other: Sequence[Term]) -> Term:
    return disj(conj(*map(equal, pair, other)), conj(*map(equal, pair, reversed(other))))


class _Lemmas(NamedTuple):
    """About the heap of n stones, in any heap game."""

    natural: Theorem  # its value is not negative, and that of the empty heap is 0
    swapped: Theorem  # v ^ w is x ^ y, if the pairs are the same
    changes: Theorem  # no move to a and b keeps its value
    reaches: Theorem  # a move to `pair` reaches the smaller value v
    pair: tuple[Term, Term]


@cache
def _lemmas() -> _Lemmas:
    context = periodicity.own_context()
    periodicity.admitted(context, f"heap_value({G}, n)")
    here = _value(_N)
    equation, mex = periodicity.unfolded(here)
    (options,), kinds = mex.args, periodicity.kinds(mex.args[0])
    same_xor = equal(nim_sum([_V, _W]), nim_sum([_X, _Y]))
    swap = implies(_same_pair((_V, _W), (_X, _Y)), same_xor)
    swapped = periodicity.required(context, directly(context, swap, LEVELS[0]))

    origins = [periodicity.origin(_V, kind) for kind in kinds]
    (k,), (j, a) = origins[1].elements, origins[2].elements
    unsplit = apply("ite", apply("member", _V, kinds[1]), apply("add", _N, apply("neg", k)), ZERO)
    splits = apply("member", _V, kinds[2])
    rest = apply("add", _N, apply("neg", j), apply("neg", a))
    pair = (apply("ite", splits, a, unsplit), apply("ite", splits, rest, ZERO))
    facts = [equation, kernel.law("mex", options), kernel.law("mex.below", options, _V)]
    facts += [*periodicity.origin(_V, options).laws, *[law for each in origins for law in each.laws]]
    smaller = conj(apply("le", ZERO, _V), apply("lt", _V, here))
    at_zero = [kernel.instantiate(fact, {_N: ZERO, _V: ZERO}) for fact in facts]
    is_natural = conj(apply("ge", here, ZERO), equal(_value(ZERO), ZERO))
    natural = periodicity.closed(context, is_natural, [*facts, *at_zero])

    def with_empty(heaps: Sequence[Term]) -> list[Theorem]:
        values = [_value(heap) for heap in heaps]
        return [natural, kernel.law("xor", *values)]

    reached = conj(_allows(_N, *pair), equal(nim_sum([_value(heap) for heap in pair]), _V))
    reaches = periodicity.closed(context, implies(smaller, reached), [*facts, *with_empty(pair)])

    taken = apply("add", _N, apply("neg", _A), apply("neg", _B))
    facts = [equation, kernel.law("mex", options), *derived.arrival(mex, options, mex), *with_empty([_A, _B])]
    facts += [law for kind in kinds[:2] for law in derived.arrival(mex, kind, taken)]
    facts += derived.arrival(mex, kinds[2], taken, _A)
    differs = apply("ne", nim_sum([_value(_A), _value(_B)]), here)
    changes = periodicity.closed(context, implies(_allows(_N, _A, _B), differs), facts)
    return _Lemmas(natural, swapped, changes, reaches, pair)


def _swap(swapped: Theorem, values: Sequence[Term], others: Sequence[Term]) -> Theorem:
    return kernel.instantiate(swapped, dict(zip((_V, _W, _X, _Y), (*values, *others), strict=True)))


def _padded(terms: Sequence[Term]) -> list[Term]:
    return [*terms, ZERO, ZERO][:2]


def _heaps(move: Move) -> list[Term]:
    return [inline(heap) for (heap,) in move.parts]


def as_code(game: ValuedGame, grundy: Grundy, code: Moves) -> tuple[Argument, Facts]:
    """The argument that the game has the values of the code, and its lemmas."""
    rules, lemmas = game.rules, _lemmas()
    (n,), label = rules.coordinates, _value(rules.coordinates[0], code)
    textbook = grundy.argument(rules, game.functions, label)
    at = {**literals(code), _N: n, _V: inline(game.functions[grundy].body)}
    wanted = [substitute(heap, at) for heap in lemmas.pair]
    a, b = fresh("a", INT, rules.variables), fresh("b", INT, rules.variables)
    pairs = [_padded(_heaps(move)) for move in rules.moves]
    among = (Stressed("Every move is one of an octal game."), " An empty heap counts as no heap.")
    every = (Stressed("Every move of that octal game is allowed."), " Let it leave the heaps ", a, " and ", b, ".")
    conditions = (
        EveryMove("octal", among, TRUE, tuple(_allows(n, pair[0], pair[1], code) for pair in pairs)),
        SomeMove("complete", every, _allows(n, a, b, code), tuple(_same_pair(pair, (a, b)) for pair in pairs)),
    )
    argument = replace(
        textbook,
        conditions=conditions,
        values={a: wanted[0], b: wanted[1]},
        idea="The moves are those of an octal game, whose values have a period.",
        ending=_ENDING,
    )
    by_move = []
    for move, pair in zip(rules.moves, pairs, strict=True):
        values = _padded([_value(heap, code) for heap in _heaps(move)])
        swaps = [_swap(lemmas.swapped, values, [_value(heap, code) for heap in heaps]) for heaps in (pair, wanted)]
        changes = kernel.instantiate(lemmas.changes, {**at, _A: pair[0], _B: pair[1]})
        by_move.append([changes, kernel.law("xor", *values), *swaps])
    return argument, Facts(by_move, [kernel.instantiate(lemma, at) for lemma in (lemmas.natural, lemmas.reaches)])


def closed_form(context: Context, n: Term, found: Periodic) -> Theorem | None:
    """That the code's values are the formula's: by evaluation to the end of the first period, and then by induction."""
    code, start, period, formula = found
    evaluator, agree = Evaluator(context.deadline), equal(_value(n, code), formula)
    instance = kernel.instantiate(periodicity.for_every_game(), literals(code, s=start, p=period, t=code.reach))
    window, repeats = instance.term.args
    earlier = plus(n, -period)
    facts = [instance, *derived.instances(repeats, earlier)]
    try:
        facts.append(kernel.evaluate(window, {}, evaluator, bare=True))
        facts.append(kernel.evaluate(agree, {n: Domain(INT, 0, start + period - 1)}, evaluator, bare=True))
    except (kernel.Fails, TooHard):
        return None
    return derived.induction(context, implies(apply("ge", n, ZERO), agree), [n], [{n: earlier}], facts)
