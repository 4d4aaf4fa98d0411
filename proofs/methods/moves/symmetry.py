"""Using a game's symmetries: what is shown of one move holds of its twins, and a position may be put in order."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from algebra.engines.projection import is_linear
from algebra.engines.smt import Z3
from algebra.rules.graph import Rules
from algebra.rules.symmetries import Exchange, Symmetry, exchanges, generators
from algebra.terms.logic import conj, equal
from algebra.terms.simplify import simplify
from algebra.terms.tree import Term, apply, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import LINEAR, Context, Level

MANY = 3  # coordinates; with two, it is plainer to go through both cases
_LARGE = 120  # nodes of a goal; smaller ones are proved sooner than a symmetry is found
_RENAMING_EFFORT = 30  # a formula that is symmetric as it is written takes next to none
_NODES_AN_EFFORT = 6  # Z3 decides a linear goal in the end, so a large one gets more of its work


def _nodes(term: Term) -> int:
    return sum(1 for _ in subterms(term))


def is_large(rules: Rules, term: Term) -> bool:
    """Whether it is a long formula in many numbers, as one with a copy for each rotation is."""
    return len(rules.coordinates) >= MANY and not rules.has_lists and _nodes(term) > _LARGE


def by_renaming(context: Context, goal: Term, facts: Sequence[Theorem]) -> Theorem | None:
    """A goal that says what the facts do, if some formulas are symmetric."""
    return context.close(goal, facts, Z3(LINEAR, _RENAMING_EFFORT))


def at_length(context: Context, goal: Term, level: Level) -> Theorem | None:
    """A goal in linear arithmetic, with an effort that grows with its size."""
    return context.close(goal, [], Z3(LINEAR, level.effort * (1 + _nodes(goal) // _NODES_AN_EFFORT)))


def for_every_move(
    context: Context, rules: Rules, goals: Sequence[Term], level: Level, prove: Callable[[Term], Theorem | None]
) -> Iterator[tuple[int, Theorem]]:
    """Each move's number with its goal proved, until one fails. A large goal is taken from a twin's, if it can be."""
    are_large = any(is_large(rules, goal) for goal in goals)
    symmetries = generators(exchanges(rules)) if are_large else []
    proved: dict[int, Theorem] = {}
    for number, goal in enumerate(goals):
        if number in proved:
            continue
        theorem = None
        if are_large and is_linear(simplify(goal)) and not context.hints.given:
            theorem = at_length(context, goal, level)
            if theorem is None and context.falsifiable:
                return
        theorem = theorem or prove(goal)
        if theorem is None:
            return
        proved[number], reached = theorem, [number]
        for known in reached:
            yield known, proved[known]
            for twin, renaming in [symmetry.twins[known] for symmetry in symmetries]:
                if twin in proved:
                    continue
                if theorem := by_renaming(context, goals[twin], [kernel.instantiate(proved[known], renaming)]):
                    proved[twin] = theorem
                    reached.append(twin)


def keeping(context: Context, rules: Rules, condition: Term) -> list[Exchange]:
    """The exchanges that are made of symmetries of this condition too."""

    def keeps(symmetry: Symmetry) -> bool:
        return by_renaming(context, equal(condition, rules.at(condition, symmetry.image)), []) is not None

    return exchanges(rules, keeps) if len(rules.coordinates) >= MANY else []


def in_order(made: Sequence[Exchange]) -> Term:
    """What the exchanges let one assume of a position, but for what follows from the rest."""
    pairs = [(each.place, each.other) for each in made]
    implied = {(x, z) for x, y in pairs for middle, z in pairs if y is middle}
    return conj(*[apply("le", *pair) for pair in pairs if pair not in implied])


def without_loss(
    context: Context,
    rules: Rules,
    goal: Term,
    made: Sequence[Exchange],
    ordered: Theorem,
    carried: Mapping[tuple[Term, ...], Theorem],
) -> Theorem | None:
    """The goal, from a theorem that it holds of positions that are `in_order`.

    For each symmetry's image, a theorem is `carried`: that the goal follows from the goal there. A position that is
    not in order has an image that comes before it in the dictionary, so this is an induction.
    """
    smaller, facts = [], [ordered]
    for exchange in made:
        position = rules.coordinates
        for symmetry in reversed(exchange.steps):
            there = dict(zip(rules.coordinates, position, strict=True))
            facts.append(kernel.instantiate(carried[symmetry.image], there))
            position = tuple(there[x] for x in symmetry.image)
        smaller.append(dict(zip(rules.coordinates, position, strict=True)))
    return derived.induction(context, goal, rules.coordinates, smaller, [*{f.term: f for f in facts}.values()])
