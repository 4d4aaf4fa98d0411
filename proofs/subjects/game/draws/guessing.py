"""The sets and the ranks that a claim about a game with draws might be proved from. Each is only a guess."""

import dataclasses
import itertools
import random
from collections.abc import Callable, Iterator, Mapping, Sequence

from algebra.discovery.writing import cost, denied
from algebra.errors import TooHard
from algebra.rules.graph import SIDES, Position, Rules
from algebra.rules.ranks import Plays, fitting_rank, misfit, ranks_of
from algebra.rules.turns import TURN, turn_of
from algebra.rules.valuations.draws import DRAWN, LOST, WON
from algebra.rules.valuations.forcing import Forcing, Rank, Sets
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points, size
from algebra.terms.functions import inline
from algebra.terms.logic import conj, conjuncts, disj, equal, implies, negate, total
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import FALSE, TRUE, Term, replace, rewrite, substitute, subterms
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.digits.spelling import with_automata
from proofs.methods.lists.conjectures import usual_formulas
from proofs.methods.searching.hunt import Hunt
from proofs.statement import Statement
from proofs.subjects.endings.samples import constants_of
from proofs.subjects.game.formulas import assumed_of_position

_TABLED = {1: 500, 2: 2_000, 3: 6_000}  # positions, by the level's depth
_STEPS_A_POSITION = 500
_SMALL, _SCATTERED = 200, 60  # positions, to which a rank is fitted
_MOST_OPTIONS = 40  # of one such position, where the loser is to move
_FEW_OPTIONS = 4
_ROUNDS = 4  # of fitting a rank, and learning from where it fails
_PARTS_OFFERED = 8

Results = Mapping[Position, int]


def _turns(rules: Rules) -> list[dict[Term, Term]]:
    return [{TURN: turn_of(side)} for side in SIDES] if TURN in rules.domains else [{}]


def _by_turn(formulas: Sequence[Term]) -> Term:
    """One formula from those for each of the `_turns`."""
    first, last = formulas[0], formulas[-1]
    is_first = equal(TURN, turn_of(SIDES[0]))
    is_last = equal(TURN, turn_of(SIDES[1]))
    return first if first is last else disj(conj(is_first, first), conj(is_last, last))


def _legal_among(context: Context, rules: Rules, positions: Iterator[Position], count: int) -> list[Position]:
    legal = (p for p in itertools.islice(positions, 10 * count) if context.value(rules.legal, rules.point(p)))
    return list(itertools.islice(legal, count))


def demanded(game: ValuedGame, forcing: Forcing, statement: Statement) -> Sets | None:
    """Where the claim needs a position to be won, or not, or lost, or not; and what is one move before those."""
    given = set(conjuncts(inline(game.rules.where)))
    assumed = conj(*[part for part in conjuncts(inline(statement.assume)) if part not in given])
    body, found = implies(assumed, inline(statement.conclusion)), list[Sets]()
    turns = _turns(game.rules)
    pairs = [(substitute(forcing.is_won, turn), substitute(forcing.is_lost, turn)) for turn in turns]
    calls = [call for pair in pairs for call in pair if call in subterms(body)]
    cases = [dict(zip(calls, values, strict=True)) for values in itertools.product((TRUE, FALSE), repeat=len(calls))]
    cases = [case for case in cases if not any(case.get(won) is case.get(lost) is TRUE for won, lost in pairs)]
    if not calls or not game.is_plain(replace(body, cases[0])):
        return None

    def needs(call: Term, value: Term) -> Term:
        failing = [negate(replace(body, case)) for case in cases if case.get(call, value) is not value]
        return simplify(conj(*failing)) if failing else FALSE

    for pair in pairs:
        found.append(Sets(*[needs(call, value) for value in (TRUE, FALSE) for call in pair]))
    won, lost, not_won, not_lost = map(_by_turn, zip(*found, strict=True))

    def closed(first: Term, second: Term) -> tuple[Term, Term]:
        """The first has a move to the second, and all the second's moves lead to the first."""
        more = forcing.some_move(second) if second is not FALSE else FALSE
        return disj(first, more), disj(second, forcing.every_move(first) if first is not FALSE else FALSE)

    return Sets(*closed(won, lost), *reversed(closed(not_lost, not_won)))


def for_each_winner(rules: Rules, sets: Sets) -> list[Sets]:
    """The won and the lost positions. Left's wins and Right's are taken apart, since each may need its own rank."""
    if TURN not in rules.domains:
        return [Sets(sets.won, sets.lost)]

    def at(formula: Term, turn: dict[Term, Term]) -> Term:
        there = rewrite(substitute(formula, turn), _without_constants)
        return FALSE if simplify(there) is FALSE else conj(equal(TURN, turn[TURN]), there)

    return [Sets(at(sets.won, winner), at(sets.lost, loser)) for winner, loser in itertools.permutations(_turns(rules))]


def _without_constants(node: Term) -> Term:
    if node.op in ("and", "or"):
        return (conj if node.op == "and" else disj)(*node.args)
    return simplify(node) if node.sort == BOOL and not node.free else node


def where_it_breaks(context: Context, forcing: Forcing, sets: Sets) -> list[Position]:
    """The first positions whose moves are not as the sets say, with their options."""
    rules, found = forcing.rules, list[Position]()
    conditions = [
        implies(sets.won, forcing.some_move(sets.lost)),
        implies(sets.lost, forcing.every_move(sets.won)),
        implies(sets.not_won, forcing.every_move(sets.not_lost)),
        implies(sets.not_lost, forcing.some_move(sets.not_won)),
    ]
    for condition in conditions:
        hunt = Hunt(context, Statement(condition, rules.domains, inline(rules.where)))
        if condition is not TRUE and isinstance(point := hunt.ask(LEVELS[0]), dict):
            *_, point = point, *hunt.shrink(point)
            found += [rules.position(point), *(_options(context, rules, rules.position(point)) or ())[:_FEW_OPTIONS]]
    return sorted(set(found), key=lambda position: sum(map(size, position)))


def _options(context: Context, rules: Rules, position: Position) -> list[Position] | None:
    context.evaluator.allow(_STEPS_A_POSITION * 40)
    try:
        return rules.options(position, context.evaluator)
    except TooHard:
        return None


def tabled(context: Context, game: ValuedGame, level: Level) -> Results:
    """A position that stays undecided is taken to be drawn."""
    rules, retrograde, count = game.rules, game.retrograde, _TABLED[level.depth]
    assert retrograde
    positions = _legal_among(context, rules, points(list(rules.domains.values())), count)
    retrograde.explore(positions, context.deadline, count * _STEPS_A_POSITION)
    return {position: DRAWN if (result := retrograde.known(position)) is None else result for position in positions}


def classified(context: Context, game: ValuedGame, statement: Statement, results: Results) -> Sets | None:
    """Formulas for all three results: the claim's own conditions where they fit the table, and others fitted to it."""
    rules, holds = game.rules, inline(statement.holds)
    parts = [node for node in subterms(holds) if node.sort == BOOL and game.is_plain(node)]
    parts = [assumed_of_position(game, statement), *parts[:_PARTS_OFFERED]]
    parts += [formula for x in rules.coordinates if x.sort.inner for formula in usual_formulas(x, BOOL)]
    offered = list(dict.fromkeys(each for part in parts for each in (part, negate(part))))
    board = dataclasses.replace(rules, domains={x: domain for x, domain in rules.domains.items() if x is not TURN})
    found = []
    for turn in _turns(rules):
        count = len(board.coordinates)
        rows = {p[:count]: result for p, result in results.items() if not turn or p[-1] == turn[TURN].data}
        if (formulas := _sorted_out(context, board, rows, offered)) is None:
            return None
        found.append([formulas.get(result, FALSE) for result in (WON, LOST, DRAWN)])
    won, lost, drawn = map(_by_turn, zip(*found, strict=True))
    return Sets(won, lost, lost, won) if drawn is FALSE else Sets(won, lost, denied(won), denied(lost))


def _sorted_out(context: Context, rules: Rules, rows: Results, offered: Sequence[Term]) -> dict[int, Term] | None:
    """One result is told from the others, and then a second from the third."""
    kinds = [kind for kind in (LOST, DRAWN, WON) if kind in rows.values()]
    if len(kinds) <= 1:
        return dict.fromkeys(kinds, TRUE)
    for kind, formula in _telling(context, rules, rows, kinds, offered):
        rest = _sorted_out(context, rules, {p: result for p, result in rows.items() if result != kind}, offered)
        if rest is not None:
            return {kind: formula, **{other: _both(denied(formula), each) for other, each in rest.items()}}
    return None


def _both(first: Term, second: Term) -> Term:
    """Without an alternative of the first that the second rules out."""
    alternatives = first.args if first.op == "or" else (first,)
    return conj(disj(*[each for each in alternatives if denied(each) is not second]), second)


def _telling(
    context: Context, rules: Rules, rows: Results, kinds: Sequence[int], offered: Sequence[Term]
) -> Iterator[tuple[int, Term]]:
    for formula, kind in itertools.product(offered, kinds):
        if all(context.value(formula, rules.point(p)) == (result == kind) for p, result in rows.items()):
            yield kind, formula
    if all(x.sort == INT for x in rules.coordinates):
        from algebra.discovery.conjectures import quick_conjecture

        fitted = []
        for kind in kinds[:1] if len(kinds) == 2 else kinds:
            if found := quick_conjecture(rules, {p: result == kind for p, result in rows.items()}, context.deadline):
                fitted.append((kind, with_automata(context, found)))
        yield from sorted(fitted, key=lambda pair: cost(pair[1]))[:1]


class Ranking:
    """The ranks that might show these sets to be won and lost."""

    def __init__(self, context: Context, game: ValuedGame, forcing: Forcing, sets: Sets, hint: Sequence[Term]) -> None:
        self._context, self._game, self._forcing, self._sets, self._hint = context, game, forcing, sets, hint
        self._rules = rules = game.rules
        self._wins: dict[Position, Sequence[Position]] = {}
        self._losses: list[tuple[Position, Position]] = []
        self.warnings: list[str] = []
        written = [node for node in subterms(sets.won, sets.lost) if node.op == "const" and node.sort == INT]
        self._largest = max([*constants_of(rules), *[abs(node.data) for node in written]])

    def ranks(self, level: Level, table: Callable[[], Results]) -> Iterator[Rank]:
        """None is offered once a position is seen to break the argument, whatever the rank; but an audit gets one."""
        context, rules = self._context, self._rules
        if context.blind:
            yield Rank((total([x for x in rules.coordinates if x.sort == INT and x is not TURN]),), by_winner=True)
        positions = _legal_among(context, rules, points(list(rules.domains.values())), _SMALL)
        if not all(map(self._learn, [*positions, *self._scattered()])):
            return
        plays = Plays(self._wins, self._losses)
        if self._hint:
            yield from self._hinted(plays)
        for _ in range(_ROUNDS):
            if (rank := fitting_rank(rules, plays, self._value, self._tests(), self._largest + 1)) is None:
                break
            yield rank
            if (position := self._failure(rank, level)) is None:
                break
            if not self._learn(position):
                return
        if length := self._length(table()):
            yield from itertools.islice(ranks_of([length], plays, self._value), 1)

    def _hinted(self, plays: Plays) -> Iterator[Rank]:
        ranks = list(ranks_of(self._hint, plays, self._value))
        if not ranks:
            self.warnings.append(f"`decreases` is not a rank: {misfit(self._hint, plays, self._value)}")
        yield from ranks

    def _value(self, term: Term, position: Position) -> int | None:
        value: int | None = self._context.value(term, self._rules.point(position))
        return value

    def _scattered(self) -> list[Position]:
        rules, draw = self._rules, random.Random(0)
        if any(x.sort != INT for x in rules.coordinates):
            return []
        scales = (2, 8, 40, min(3 * self._largest + 1, 300))
        drawn = (tuple(draw.randrange(draw.choice(scales)) for _ in rules.coordinates) for _ in itertools.count())
        return _legal_among(self._context, rules, drawn, _SCATTERED)

    def _learn(self, position: Position) -> bool:
        """Take note of its moves. False if they are not as the sets say."""
        context, sets = self._context, self._sets
        is_won, is_lost = (self._value(each, position) for each in (sets.won, sets.lost))
        options = _options(context, self._rules, position) if is_won or is_lost else None
        if options is None:
            return True
        if not options:
            return not (
                is_lost if context.value(negate(self._forcing.may_lose), self._rules.point(position)) else is_won
            )
        if is_lost:
            options = options[:: len(options) // _MOST_OPTIONS + 1]
            self._losses += [(position, option) for option in options]
            return not is_won and all(self._value(sets.won, option) is not False for option in options)
        self._wins[position] = [option for option in options if self._value(sets.lost, option) is not False]
        return bool(self._wins[position])

    def _tests(self) -> list[Term]:
        rules = self._rules
        nodes = subterms(self._sets.lost, self._sets.won, *[inline(move.when) for move in rules.moves])
        tests = [node for node in nodes if node.op in ("eq", "ne", "le", "lt", "ge", "gt") and node.free]
        return [*[test for test in tests if self._game.is_plain(test)], inline(rules.can_move)]

    def _failure(self, rank: Rank, level: Level) -> Position | None:
        rules, sets, forcing = self._rules, self._sets, self._forcing
        for premise, by_winner in ((sets.lost, False), (conj(sets.won, forcing.may_lose), True)):
            targets = zip(rules.moves, forcing.kept(sets, rank, by_winner), strict=True)
            parts = [move.over("any" if by_winner else "all", target) for move, target in targets]
            holds = inline(implies(premise, disj(*parts) if by_winner else conj(*parts)))
            hunt = Hunt(self._context, Statement(holds, rules.domains, inline(rules.where)))
            if isinstance(point := hunt.ask(level), dict):
                return rules.position(point)
        return None

    def _length(self, table: Results) -> Term | None:
        """How many moves the win takes, if a formula fits the table."""
        from algebra.discovery.conjectures import quick_conjecture

        rules, retrograde, within = self._rules, self._game.retrograde, disj(self._sets.won, self._sets.lost)
        assert retrograde
        if any(x.sort != INT for x in rules.coordinates):
            return None
        decided = [p for p in table if p in retrograde.ends]
        lengths = {p: retrograde.ends[p].moves for p in decided if self._value(within, p)}
        return quick_conjecture(rules, lengths, self._context.deadline) if lengths else None
