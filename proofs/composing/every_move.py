"""Why no move leads from cold to cold, keeps a label, or gives more than it. Each function tries one reason."""

from collections.abc import Callable

from algebra.rules.graph import Move
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal, negate
from algebra.terms.tree import ZERO, Term, apply, const, replace
from proofs.composing.labelling import MOST_REMAINDERS, Labelling, collected, highest_power
from proofs.composing.polynomials import minus, written
from proofs.composing.samples import Samples, among
from proofs.composing.script import Line, Part, Say, Words, joined
from proofs.composing.spelling import letters, tidy, times

_RULE = ("the rule of the move",)


def lines_for(labelling: Labelling, move: Move, conclusion: Term, ways: Samples) -> list[Line] | None:
    """`ways` are positions, each with a way to make this move."""
    if move.outcomes:
        return _no_better(labelling, move, tidy(conjuncts(conclusion)[-1]), ways)
    return next(filter(None, (reason(labelling, move, ways) for reason in _REASONS)), None)


def _conclusion(labelling: Labelling, move: Move, reason: Words = ()) -> Say:
    if not labelling.is_kind:
        return Say(("So ", apply("ne", labelling.after(move, labelling.shown), labelling.shown)), reason)
    if len(labelling.position) > 1:
        return Say(("So ", negate(labelling.after(move, labelling.formula))), reason)
    return Say(("So ", labelling.after(move, labelling.position[0]), " is hot"), reason)


def _too_short(labelling: Labelling, move: Move, ways: Samples) -> list[Line] | None:
    """A move that is shorter than the modulus changes the remainder."""
    remainder, formula = labelling.remainder, labelling.formula
    if remainder is None or move.splits or not move.choose:
        return None
    if formula is not remainder and (formula.op != "eq" or formula.args[0] is not remainder or formula.args[1].free):
        return None
    before, modulus = remainder.args
    after = labelling.after(move, before)
    for change in (written(minus(*pair).top) for pair in ((before, after), (after, before))):
        is_short = conj(apply("lt", ZERO, change), apply("lt", change, modulus))
        if ways.all(is_short):
            reason = ("two numbers with the same remainder differ by a multiple of ", modulus)
            differs = Say(("So ", apply("ne", labelling.after(move, remainder), remainder)), reason)
            return [Say(("We have ", is_short), _RULE), differs, *[_conclusion(labelling, move)] * labelling.is_kind]
    return None


def _by_remainders(labelling: Labelling, move: Move, ways: Samples) -> list[Line] | None:
    """For each remainder of the position, those that the move can leave."""
    remainder, modulus = labelling.remainder, labelling.modulus
    if remainder is None or modulus is None or (labelling.is_kind and not labelling.is_periodic):
        return None
    before = remainder if labelling.is_kind else labelling.shown
    after = labelling.after(move, before)
    if not labelling.is_periodic:
        before, after = (apply("mod", term, const(modulus)) for term in (before, after))
    cases: list[Part] = []
    for r in ways.values(remainder):
        case = equal(remainder, const(r))
        here = ways.where(case)
        reached, own = here.values(after), here.values(before)
        if not {*reached}.isdisjoint(own):
            return None
        choices, reason = _choices(move, here, modulus, after)
        lines: list[Line] = [Say(("We have ", among(before, own)))] * (before is not remainder)
        lines += [*choices, Say(("So " if choices else "Then ", among(after, reached)), reason)]
        cases.append(Part(("Case ", case, ":"), [*lines, _conclusion(labelling, move)]))
    if len(cases) == 1:
        return [Say(("We have ", cases[0].heading[1])), *cases[0].lines]
    return list(cases)


def _no_better(labelling: Labelling, move: Move, bound: Term, ways: Samples) -> list[Line] | None:
    """In play for points: for each remainder of the position, what the move can give."""
    remainder, modulus, worth = labelling.remainder, labelling.modulus, bound.args[0]
    if remainder is None or modulus is None or not labelling.is_periodic:
        return None
    cases: list[Line] = []
    for r in ways.values(remainder):
        here = ways.where(case := equal(remainder, const(r)))
        choices, reason = _choices(move, here, modulus, worth)
        if not reason:
            if len(given := here.values(worth)) != 1:
                return None
            reason = (f"the left side is {given[0]}",)
        label = Say(("We have ", among(labelling.shown, here.values(labelling.shown))))
        cases.append(Part(("Case ", case, ":"), [label, *choices, Say(("So ", bound), reason)]))
    return cases


def _choices(move: Move, ways: Samples, modulus: int, after: Term) -> tuple[list[Line], Words]:
    """What the rule allows of the move's choice, and what each value of it gives."""
    if len(move.choose) != 1:
        return [], ()
    (k,) = move.choose
    met = ways.values(k)  # a large one suggests that larger positions have more
    is_few = len(met) <= min(len(ways.points) // 2, MOST_REMAINDERS // 2) and max(map(abs, met)) <= MOST_REMAINDERS
    seen = k if is_few else apply("mod", k, const(modulus))
    values = ways.values(seen)
    said: list[Line] = [Say(("Also ", among(seen, values)), _RULE)] * (is_few or len(values) < modulus)
    results = [ways.where(equal(seen, const(value))).values(after) for value in values]
    if len(values) == 1 or any(len(result) != 1 for result in results):
        return said, ()
    listed = [joined([(str(number),) for number in numbers]) for numbers in (values, [each[0] for each in results])]
    return said, ("for ", seen, " = ", *listed[0], " the left side is ", *listed[1])


def _undone(labelling: Labelling, move: Move, ways: Samples) -> list[Line] | None:
    """A label that is its own inverse is different for different heaps."""
    if labelling.is_kind or move.splits or len(labelling.position) != 1:
        return None
    (n,), label = labelling.position, labelling.shown
    undone = equal(labelling.rules.at(label, [label, *labelling.rules.coordinates[1:]]), n)
    if not labelling.samples.all(undone):
        return None
    differs = Say(("We have ", apply("ne", labelling.after(move, n), n)), _RULE)
    if label is n:
        return [differs]
    both = Say(("Also ", undone, " and ", labelling.after(move, undone)), ("by the cases of the formula",))
    return [differs, both, _conclusion(labelling, move, ("equal labels would give equal heaps",))]


def _between_powers(labelling: Labelling, move: Move, ways: Samples) -> list[Line] | None:
    """No power of two lies between one and its half."""
    if (number := labelling.power_of_two()) is None:
        return None
    after = collected(labelling.after(move, number))
    between = conj(apply("lt", after, number), apply("lt", number, times(const(2), after)))
    if not ways.all(between):
        return None
    p, power = next(letters("p", number, inline(move.when))), highest_power(number)
    return [
        Say(("Write ", equal(p, power))),
        Say(("Then ", equal(number, p)), ("the position is cold",)),
        Say(("So ", replace(between, {number: p})), _RULE),
        _conclusion(labelling, move, ("no power of 2 lies strictly between ", apply("div", p, const(2)), " and ", p)),
    ]


_REASONS: tuple[Callable[[Labelling, Move, Samples], list[Line] | None], ...] = (
    _too_short,
    _undone,
    _by_remainders,
    _between_powers,
)
