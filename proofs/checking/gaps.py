"""The conditions that a proof left open, in the user's own terms, each with a position and a hint."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

from algebra.errors import OutOfTime, TooHard, Undefined
from algebra.limits import Deadline
from algebra.rules import turns
from algebra.rules.arguments import Condition, EveryMove, Everywhere, SomeMove
from algebra.rules.graph import Move, Rules, Way, move_text, position_text
from algebra.terms.domains import Domain, points
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, implies, negate
from algebra.terms.text import point_text, text
from algebra.terms.tree import Term, variables
from proofs.checking.deciding import Decider
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.methods.gaps import Gap, InInduction, OnMoves
from proofs.methods.moves.good_moves import good_move
from proofs.methods.recursion import CLOSED
from proofs.statement import Statement

_SECONDS = 2  # after the verdict
_POINTS = 2_000  # among which a position is sought
_EXAMPLES = 3  # of a good move, from which a reader might guess its formula
_MOST_MOVES = 3  # that are told of one condition
_LONGEST_FORMULA = 100  # characters


def open_conditions(decider: Decider, timeout: float) -> tuple[str, ...]:
    deadline, found = Deadline(min(timeout, _SECONDS)), list[str]()
    context = Context(deadline, Evaluator(deadline), decider.context.lemmas, decider.context.hints)
    with suppress(OutOfTime, TooHard), deadline.watched():
        for line in _lines(context, decider):
            found.append(line)
    return tuple(found)


def _lines(context: Context, decider: Decider) -> Iterator[str]:
    statement, gaps = decider.statement, decider.context.gaps
    if decider.setting.doubt:
        yield from filter(None, [decider.setting.lacks(statement)])
    elif decider.setting.needs_own_methods(statement):
        first = next((gap for gap in gaps.values() if _is_worth_telling(context, gap)), None)
        if isinstance(first, OnMoves):
            yield from _OnMoves(context, first).lines()
        elif sentence := first if isinstance(first, str) else decider.setting.lacks(statement):
            yield sentence
    elif statement.exists:
        names = ", ".join(variable.data for variable in statement.exists)
        example = ", ".join(f'{variable.data} = "..."' for variable in statement.exists)
        given = "the `witness` is not shown to work" if context.hints.witness else f"no formula for {names} was found"
        hint = "A lemma in `uses` about it" if context.hints.witness else f"`witness = {{ {example} }}`"
        yield f"That some {names} works: {given}. {hint} could close it."
    elif isinstance(gap := gaps.get(statement.obligation), InInduction):
        yield _in_induction(statement, gap)
    else:
        yield from _parts(context, statement)


def _is_worth_telling(context: Context, gap: Gap) -> bool:
    """A region that moves leave was only a guess, unless it is the user's invariant."""
    if isinstance(gap, OnMoves):
        return gap.condition.name != CLOSED or context.hints.invariant is not None
    return isinstance(gap, str)


def _in_induction(statement: Statement, gap: InInduction) -> str:
    n, claim = gap.counter.data, _short(statement.holds, statement.names) or "the claim"
    if not gap.is_step:
        return (
            f"The case {n} = {gap.start} of {claim}. The step of an induction on {n} is proved. "
            "That case as an earlier claim, named in `uses`, could close it."
        )
    return (
        f"The step of an induction on {n}, from {n} = {gap.start} on: that {claim}, if it holds for smaller {n}. "
        "A stronger claim, or a lemma in `uses` about what changes from one case to the next, could close it."
    )


def _parts(context: Context, statement: Statement) -> Iterator[str]:
    """Those of the claim's parts that an engine does not settle at once."""
    parts = conjuncts(statement.holds)
    for number, part in enumerate(parts):
        alone = Statement(part, statement.forall, conj(statement.assume, *parts[:number]))
        if len(parts) == 1 or directly(context, alone.obligation, LEVELS[0]) is None:
            said = _short(part, statement.names) or "the claim holds"
            yield f"That {said}: no induction fits it, and no engine settles it. A lemma in `uses` could close it."


def _short(term: Term, names: Mapping[Term, str] | None = None) -> str:
    """Nothing if it is long, or has a name that no user wrote."""
    written = text(term, names or {}) if term.size <= 2 * _LONGEST_FORMULA else ""
    return written if len(written) <= _LONGEST_FORMULA and "'" not in written else ""


class _OnMoves:
    def __init__(self, context: Context, gap: OnMoves) -> None:
        self._context, self._gap, self._rules = context, gap, gap.rules

    def lines(self) -> Iterator[str]:
        gap = self._gap
        yield from self._of(gap.condition, gap.shown)
        for condition in gap.later:
            yield f"{self._says(condition)} The proof stopped before it came to this."

    def _says(self, condition: Condition) -> str:
        words = "".join(part if isinstance(part, str) else text(part) for part in condition.says)
        labels = [label for label in self._gap.labels if label.word in words]
        if len(labels) == 2 and labels[1].term is negate(labels[0].term) and _short(labels[0].term):
            meant = [_short(labels[0].term), "any other"]
        else:
            meant = [_short(label.term) or (label.means and f"{label.means} by the formula") for label in labels]
        legend = "; ".join(f"{label.word}: {meaning}" for label, meaning in zip(labels, meant, strict=True) if meaning)
        return f"{words.removesuffix('.')} ({legend})." if legend else words

    def _of(self, condition: Condition, shown: set[int]) -> Iterator[str]:
        says, premise = self._says(condition), inline(conj(self._gap.given, condition.premise))
        if isinstance(condition, SomeMove):
            yield f"{says} {self._some_move(premise, condition.targets)}"
        elif isinstance(condition, Everywhere):
            yield f"{says} Another spelling of the formula could close it."
        elif isinstance(condition, EveryMove):
            numbers = [number for number in range(len(self._rules.moves)) if number not in shown]
            goals = {number: (self._rules.moves[number], inline(condition.conclusions[number])) for number in numbers}
            still = (
                (move, wanted)
                for number, (move, wanted) in goals.items()
                if number == numbers[0] or not self._is_plain(implies(conj(premise, inline(move.when)), wanted))
            )
            for move, wanted in itertools.islice(still, _MOST_MOVES):
                yield f"{says} {self._every_move(premise, move, wanted)}"

    def _is_plain(self, goal: Term) -> bool:
        return directly(self._context, goal, LEVELS[0]) is not None

    def _points(self, premise: Term, *terms: Term) -> Iterator[Point]:
        """The smallest that meet the premise. A condition may have variables besides the coordinates."""
        rules, choices = self._rules, {k for move in self._rules.moves for k in move.choose}
        others = [x for x in variables(premise, *terms) if x not in rules.domains and x not in choices]
        domains = {**rules.domains, **{x: Domain(x.sort) for x in others}}
        for values in itertools.islice(points(list(domains.values())), _POINTS):
            if self._context.value(premise, point := dict(zip(domains, values, strict=True))):
                yield point

    def _ways(self, point: Point) -> Iterator[tuple[Way, Point]]:
        self._context.evaluator.allow(50_000)
        with suppress(TooHard, Undefined):
            for way in list(self._rules.ways(self._rules.position(point), self._context.evaluator)):
                yield way, {**point, **dict(zip(way.move.choose, way.choices, strict=True))}

    def _every_move(self, premise: Term, move: Move, wanted: Term) -> str:
        made = (
            (way, at) for point in self._points(premise, wanted) for way, at in self._ways(point) if way.move is move
        )
        tried = list(itertools.islice(made, _POINTS // 10))
        name = move_text(move, ())
        for way, at in tried:
            if self._context.value(wanted, at) is False:
                return f"It fails for {name}, {self._leads(way, at)}. A formula for more positions could mend that."
        example = f", as {self._leads(*tried[0])}" if tried else ""
        return f"It is open for {name}{example}. A lemma in `uses` about the formula after that move could close it."

    def _some_move(self, premise: Term, targets: Sequence[Term]) -> str:
        context, rules = self._context, self._rules
        hinted = [good_move(rules, named, targets) for named in context.hints.strategy]
        wanted = dict(zip(rules.moves, map(inline, targets), strict=True))
        examples: list[tuple[Way, Point]] = []
        for point in self._points(premise, *targets):
            values = [(way, at, context.value(wanted[way.move], at)) for way, at in self._ways(point)]
            good = [(way, at) for way, at, value in values if value]
            if values and all(value is False for *_, value in values):
                return f"It fails at {self._where(point)}. A formula for more positions could mend that."
            is_covered = any(not way.choices for way, _ in good) or any(context.value(each, point) for each in hinted)
            examples += good[:1] if not is_covered else []
            if len(examples) == _EXAMPLES:
                break
        if not examples:
            named = "a move of the `strategy`" if hinted else "a move with no choice"
            return (
                f"At small positions {named} does it, but that is not proved of all. A lemma in `uses` could close it."
            )
        told = "; ".join(f"at {self._where(at)} it is {move_text(way.move, way.choices)}" for way, at in examples)
        move = examples[0][0].move
        table = ", ".join([f'move = "{move.name}"', *[f'{k.data} = "..."' for k in move.choose]])
        return f"No formula for the move is proved to do it: {told}. `strategy = [{{ {table} }}]` could close it."

    def _leads(self, way: Way, at: Point) -> str:
        chosen = point_text(dict(zip(way.move.choose, way.choices, strict=True)), " with ")
        parts = " + ".join(_board_text(self._rules, part) for part in way.parts) or "nothing"
        return f"from {self._where(at)} to {parts}{chosen}"

    def _where(self, point: Point) -> str:
        rules, position = self._rules, self._rules.position(point)
        mover = f" with {turns.apart(position)[1].title()} to move" if turns.TURN in rules.domains else ""
        others = {x: value for x, value in point.items() if x not in rules.variables}
        return _board_text(rules, position) + mover + point_text(others, " for ")


def _board_text(rules: Rules, position: tuple[object, ...]) -> str:
    return position_text(turns.apart(position)[0] if turns.TURN in rules.domains else position)
