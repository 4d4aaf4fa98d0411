"""The argument about a puzzle, for an invariant that is made of equations and remainders."""

from collections.abc import Iterator
from itertools import combinations

from algebra.rules.arguments import Stressed
from algebra.rules.graph import Move, Rules
from algebra.terms.domains import inside
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, equal
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, subterms, variables
from proofs.claims.result import Origin
from proofs.composing.calculations import WEAK, remainder_in
from proofs.composing.goals import Goal, particular
from proofs.composing.polynomials import minus, written
from proofs.composing.samples import Samples
from proofs.composing.script import Chain, Draft, Line, Link, Note, Part, Say, all_of
from proofs.composing.signs import Signs
from proofs.composing.spelling import added
from proofs.methods.context import Context
from proofs.subjects.puzzle.invariants import ENOUGH
from proofs.subjects.puzzle.searching import outer_variables
from proofs.subjects.puzzle.setting import ExaminedPuzzle, condition_of

_MOST_PARTS = 3
_MOST_MOVES = 8


def by_invariant(origin: Origin, puzzle: ExaminedPuzzle, context: Context) -> Iterator[Draft]:
    rules, statement = puzzle.rules, origin.statement
    argued = next((each for each in origin.arguments.values() if ENOUGH in each.shown), None)
    if argued is None or len(rules.moves) > _MOST_MOVES or any(x.sort != INT for x in rules.coordinates):
        return
    given = conj(inline(argued.rules.legal), inline(rules.legal), inside(statement.forall), inline(statement.assume))
    parts = [part for part in conjuncts(inline(argued.region)) if part not in conjuncts(given)]
    if not 0 < len(parts) <= _MOST_PARTS or not all(part.op in WEAK and part.args[0].sort == INT for part in parts):
        return
    invariant, condition = conj(*parts), inline(condition_of(statement))
    domains = {**rules.domains, **outer_variables(statement)}
    known = conj(*[part for part in conjuncts(given) if part.free <= domains.keys()])
    samples = Samples.of(context, domains, conj(known, invariant))
    start = dict(zip(rules.coordinates, map(inline, puzzle.start), strict=True))
    first = particular(Goal(context, domains, known, invariant, {}), start, Signs(known))
    lines: list[Line] = [
        Say((Stressed("Invariant:"), " ", invariant)),
        Part((Stressed("Start:"),), first),
        Note(("Now suppose that the invariant holds before a move.",)),
    ]
    for move in rules.moves:
        ways = samples.with_move(move)
        kept = [_kept(rules, move, part, ways) for part in parts]
        if not all(kept):
            return
        steps: list[Line] = [Note((f"This is the move {move.does}.",))] * bool(move.does)
        for line in [line for each in kept for line in each or ()]:
            steps += [line] * (line not in steps)
        lines.append(Part((Stressed(f"Move {move.name}:"),), steps))
    facts = _remainders(parts, condition, samples)
    said: list[Line] = [Say(("We have ", *all_of(facts)), ("the invariant",))] * bool(facts)
    lines.append(Part((Stressed("End:"),), [*said, Say(("So ", condition), () if facts else ("the invariant",))]))
    yield Draft((argued.argument.idea,), [*lines, Note((argued.argument.ending,))])


def _kept(rules: Rules, move: Move, part: Term, ways: Samples) -> list[Line] | None:
    """By how much the move changes the number that this part of the invariant is about."""
    divided = remainder_in(part)
    before = divided[0] if divided else part.args[0]
    if not divided and inline(rules.after(move, part.args[1])) is not part.args[1]:
        return None
    after, kept = (inline(rules.after(move, term)) for term in (before, part))
    if after is before:
        return [Say(("We have ", part), ("the move does not change it",))]
    if divided and (choices := [k for k in move.choose if k in after.free]):
        multiples = [equal(apply("mod", k, divided[1]), ZERO) for k in choices]
        if minus(after, before).top and ways.all(conj(*multiples)):
            is_listed = all(len(ways.values(k)) <= _MOST_PARTS for k in choices)
            reason = ("the rule of the move",) if is_listed else ("the rule of the move, and the invariant",)
            rest: list[Line] = [] if kept in multiples else [Say(("So ", kept), ("the invariant",))]
            return [Say(("We have ", *all_of(multiples)), reason), *rest]
    change = written(minus(after, before).top)
    moved = before if change is ZERO else apply("add", before, change)
    lines: list[Line] = [Chain(after, [Link("eq", moved)])] * (after is not moved)
    if change is ZERO:
        return [*lines, Say(("So ", kept))]
    if divided:
        harmless = equal(apply("mod", change, divided[1]), ZERO)
    elif part.op != "eq":
        harmless = apply(WEAK[part.op], change, ZERO)
    else:
        return None
    if not ways.all(harmless):
        return None
    if change.free:
        lines.append(Say(("Also ", harmless), ("the rule of the move, and the invariant",)))
    return [*lines, Say(("So ", kept), () if change.free else ("as ", harmless))]


def _remainders(parts: list[Term], condition: Term, samples: Samples) -> list[Term]:
    """Those that the invariant fixes, of the claim's variables or else of their differences."""
    named = [v for v in variables(condition) if v.sort == INT]
    differences = [added(a, apply("neg", b)) for a, b in combinations(named, 2)]
    moduli = dict.fromkeys(node.args[1] for node in subterms(*parts) if node.op == "mod")
    for numbers in (named, differences):
        remainders = [apply("mod", number, modulus) for number in numbers for modulus in moduli]
        if fixed := [equal(each, const(values[0])) for each in remainders if len(values := samples.values(each)) == 1]:
            return fixed
    return []
