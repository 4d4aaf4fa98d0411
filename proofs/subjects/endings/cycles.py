"""Play that comes back to a position. Engines may suggest a cycle, but it is made only of moves that were evaluated."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping

from algebra.closure import components
from algebra.rules.graph import Position
from algebra.terms.domains import Domain
from algebra.terms.logic import conj, disj, equal, negate
from algebra.terms.sorts import INT
from algebra.terms.tree import Term, substitute, var
from proofs.methods.context import LEVELS
from proofs.methods.searching.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.endings.samples import Samples

_STEPS_A_POSITION = 400  # of the evaluator, on average; where positions have many moves, fewer of them are searched
_SHORTCUT_POSITIONS = 300  # searched for a shorter way back, once there is one


def cycle_near(samples: Samples, starts: Iterable[Position], most: int) -> list[Position]:
    """A shortest cycle through the smallest position that is seen on one, among the `most` nearest the starts.

    Its first position is also its last. It is empty if there is none.
    """
    evaluator = samples.context.evaluator
    last_step = evaluator.steps + most * _STEPS_A_POSITION
    graph: dict[Position, list[Position]] = {}
    pending = deque(starts)
    goal = len(pending)
    while pending and len(graph) < most and evaluator.steps < last_step:
        while pending and len(graph) < goal and evaluator.steps < last_step:
            if (position := pending.popleft()) not in graph:
                graph[position] = sorted(samples.options(position), key=samples.order)
                pending += graph[position]
        if returning := _on_cycles(graph):
            return _shortened(samples, _way_back(min(returning, key=samples.order), lambda p: graph.get(p, [])))
        goal = min(2 * goal, most)
    return []


def _on_cycles(graph: Mapping[Position, list[Position]]) -> list[Position]:
    groups = components(graph, lambda position: [option for option in graph[position] if option in graph])
    return [position for group in groups for position in group if len(group) > 1 or position in graph[position]]


def _shortened(samples: Samples, cycle: list[Position]) -> list[Position]:
    """The search may have stopped before it came to a shorter way."""
    shorter = _way_back(cycle[0], samples.options, _SHORTCUT_POSITIONS)
    return shorter if 0 < len(shorter) < len(cycle) else cycle


def _way_back(
    start: Position, options: Callable[[Position], list[Position]], most: int | None = None
) -> list[Position]:
    """By a breadth-first search, which gives up once it has met `most` positions."""
    before: dict[Position, Position] = {}
    pending = deque([start])
    while pending and start not in before and (most is None or len(before) < most):
        position = pending.popleft()
        new = [option for option in options(position) if option not in before]
        before |= dict.fromkeys(new, position)
        pending += new
    if start not in before:
        return []
    way = [start, before[start]]
    while way[-1] != start:
        way.append(before[way[-1]])
    return way[::-1]


def cycle_of_length(samples: Samples, length: int) -> list[Position]:
    """Ask an engine for so many moves that end where they began, however far out that is."""
    rules = samples.rules
    kept = [x for place, x in enumerate(rules.coordinates) if all(p[place] is x for m in rules.moves for p in m.parts)]
    choices = list(dict.fromkeys(k for move in rules.moves for k in move.choose))
    own = {**rules.domains, **dict.fromkeys(choices, Domain(INT))}
    turns = [{v: v if v in kept else var(f"{v.data}'{turn}", v.sort) for v in own} for turn in range(length)]

    def leads(names: dict[Term, Term], following: dict[Term, Term]) -> Term:
        ways = []
        for move in rules.moves:
            for condition, part in move.onward:
                pairs = zip(part, rules.coordinates, strict=True)
                arrives = [equal(substitute(term, names), following[x]) for term, x in pairs if x not in kept]
                ways.append(conj(substitute(conj(move.when, condition), names), *arrives))
        return conj(substitute(rules.where, names), disj(*ways))

    returns = conj(*map(leads, turns, [*turns[1:], turns[0]]))
    domains = {names[v]: domain for names in turns for v, domain in own.items()}
    hunt = Hunt(samples.context, Statement(negate(returns), domains))
    if not isinstance(found := hunt.ask(LEVELS[0]), dict):
        return []
    *_, found = found, *hunt.shrink(found)
    points = [{v: found[name] for v, name in names.items()} for names in turns]
    starts = [rules.position(point) for point in points if [m for m in rules.moves if samples.replay(m, point)]]
    return cycle_near(samples, starts, _SHORTCUT_POSITIONS)
