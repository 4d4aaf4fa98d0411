"""Deciding claims about a game: which formula to argue for, where to look for a counterexample, how to tell of it."""

import dataclasses
import itertools
from collections.abc import Callable, Iterator, Mapping

from algebra.automata import numeration_of
from algebra.errors import TooHard
from algebra.oracles import COMPILED
from algebra.rules.graph import Position, Rules, position_text
from algebra.source import quoted
from algebra.terms.acceptors import ZECKENDORF
from algebra.terms.definedness import has_value
from algebra.terms.domains import NAT, points
from algebra.terms.evaluate import Evaluator, Point
from algebra.terms.functions import inline, reachable
from algebra.terms.logic import conj, conjuncts, equal, negate, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.text import text, value_text
from algebra.terms.tree import TRUE, ZERO, Term, accepts, apply, fresh, replace, subterms
from proofs.claims.subject import Lead, Setting
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level, Strategy
from proofs.methods.descent import irrational_slopes, with_other_strictness
from proofs.methods.direct import directly, for_automata, operators
from proofs.methods.golden import on_digits
from proofs.methods.hunt import Hunt
from proofs.methods.instances import unfolding
from proofs.methods.lookups import by_cases
from proofs.methods.portfolio import prove
from proofs.methods.search import size_text
from proofs.statement import Statement
from proofs.subjects.game.argument import Argument
from proofs.subjects.game.distant import distant_counterexample
from proofs.subjects.game.rules import WellFormed

_WORK = {1: 3 * 10**7, 2: 3 * 10**8, 3: 10**10}  # moves that the compiled table may try, by the level's depth
_WORK_ON_A_LINE = 10**8  # with one coordinate, where more would mostly cost memory
_TRIAL_POSITIONS = 150
_TABLED_POSITIONS = 1_200
_LEARNED_POSITIONS = 400_000
_OPTIONS_SHOWN = 12


class Played(Setting):
    """Any game whose options can be listed."""

    def __init__(
        self,
        rules: Rules,
        where: Term,
        names: Mapping[str, Term],
        options: Callable[[Position, Evaluator], list[Position]],
    ) -> None:
        super().__init__(dict.fromkeys(rules.coordinates, NAT), where, names)
        self.rules, self.options = rules, options

    def outcome(self, context: Context, name: str, position: Position) -> int | None:
        value: int | None = context.value(self.names[name], dict(zip(self.variables, position, strict=True)), 2_000_000)
        return value

    def explain(self, context: Context, statement: Statement, point: Point) -> list[str]:
        position = tuple(point[variable] for variable in self.variables)
        name = next((name for name in reversed(list(self.names)) if self.names[name] in subterms(statement.body)), None)
        if name is None or (value := self.outcome(context, name, position)) is None:
            return []
        context.evaluator.allow(2_000_000)
        here, options = position_text(position), self.options(position, context.evaluator)
        if not options:
            return [f"{here} has no move, so it is a {'win in misere play' if self.rules.misere else 'loss'}"]
        if name == "losing" and not value:
            return [f"{here} is a win: move to {self._winning(context, options)}"]
        if name == "losing":
            replies = [self._reply(context, option) for option in options[:_OPTIONS_SHOWN]]
            head = f"{here} is a loss: each of its moves leaves the opponent a win"
        else:
            replies = [
                f"{position_text(q)} has value {self.outcome(context, name, q)}" for q in options[:_OPTIONS_SHOWN]
            ]
            head = f"{here} has Grundy value {value_text(value)}, the least that none of its options has"
        more = len(options) - len(replies)
        return [head, *[f"  {reply}" for reply in replies], *[f"  and {more:,} more"] * (more > 0)]

    def _winning(self, context: Context, options: list[Position]) -> str:
        return next((position_text(q) for q in options if self.outcome(context, "losing", q)), "a losing position")

    def _reply(self, context: Context, position: Position) -> str:
        context.evaluator.allow(2_000_000)
        options = self.options(position, context.evaluator)
        answer = f"moves to {self._winning(context, options)}" if options else "cannot move, and so wins"
        return f"after {position_text(position)}, the opponent {answer}"


class Ruled(Played):
    """A game whose rules are terms, so that claims about it can be proved."""

    def __init__(self, game: WellFormed, where: Term) -> None:
        names = {name: function(*game.rules.coordinates) for name, function in game.functions.items()}
        super().__init__(game.rules, where, names, game.rules.options)
        self.game = game
        self.conditions = tuple(fact for facts in game.facts for fact in facts)
        if game.measure is None:
            self.doubt = "play is not shown to end; `decreases` may help"
        self._solved: dict[str, tuple[Term, Theorem]] = {}  # formulas that are proved for every position
        parts = [simplify(inline(part)) for move in game.rules.moves for part in (move.when, *move.to)]
        self._readable = for_automata(*parts)  # by automata

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        used = [name for name, outcome in self.names.items() if outcome in subterms(statement.body)]
        if not used:
            return None
        context.tried["the argument on winning and losing moves"] = None
        golden = self._readable and on_digits(replace(inline(statement.holds), {self.names["losing"]: TRUE}))
        if not golden and (slopes := irrational_slopes(context, inline(statement.holds))):
            hints = dataclasses.replace(context.hints, facts=(*context.hints.facts, *slopes))
            context = dataclasses.replace(context, hints=hints)
        goal = rest = statement.obligation
        facts: list[Theorem] = []
        spoken_of = reachable(statement.body)
        for condition in filter(None, [has_value(f) for f in self.game.functions.values() if f in spoken_of]):
            facts += unfolding(condition(*self.variables))
            rest = replace(rest, {condition(*self.variables): TRUE})
        for name in used:
            if name == "losing" and "grundy" in used:
                zero = equal(self.names["grundy"], ZERO)
                solution = self._argue(context, name, zero, TRUE, level)
            else:
                attempts = (
                    self._argue(context, name, *guess, level)
                    for guess in self._guesses(context, statement, name, level)
                )
                solution = (None if context.blind else self._solved.get(name)) or next(filter(None, attempts), None)
            if solution is None:
                return self._one_way(context, statement, level, facts) if used == ["losing"] else None
            rest = replace(rest, {self.names[name]: solution[0]})
            facts.append(solution[1])
            if theorem := prove(context, rest, level):  # what remains does not mention this outcome
                return context.glue(goal, [theorem, *facts]) or directly(context, goal, level, [theorem, *facts])
        return None

    def needs_own_methods(self, statement: Statement) -> bool:
        return not {*subterms(statement.body)}.isdisjoint(self.names.values())

    def _one_way(self, context: Context, statement: Statement, level: Level, facts: list[Theorem]) -> Theorem | None:
        premise, conclusion = premise_and_conclusion(inline(statement.body))
        if conclusion not in (self.names["losing"], negate(self.names["losing"])) or not self._is_plain(premise):
            return None
        theorem = Argument(context, self.game, level).prove_one_way(premise, conclusion is self.names["losing"])
        return theorem and directly(context, statement.obligation, Level(0, level.effort, False), [theorem, *facts])

    def _argue(
        self, context: Context, name: str, formula: Term, region: Term, level: Level
    ) -> tuple[Term, Theorem] | None:
        argument = Argument(context, self.game, level, region)
        theorem = argument.prove(name, formula)
        if theorem and (moves := self._in_words(argument.winning)):
            context.remarks[:] = [f"a winning move is {moves}"]
        if theorem and region is TRUE and self._is_plain(formula):
            self._solved[name] = formula, theorem
        return (formula, theorem) if theorem else None

    def _in_words(self, strategy: Strategy) -> str:
        """Nothing, unless the proof names the choices."""
        values = [value for _, values in strategy for value in values]
        if not values or "choice" in operators(*values):
            return ""
        moves = [(self.rules.moves[number], values) for number, values in strategy]
        choices = [
            ", ".join(f"{k.data} = {text(simplify(v))}" for k, v in zip(m.choose, vs, strict=True)) for m, vs in moves
        ]
        return ", or ".join(
            f"{quoted(move.name)}{' with ' * bool(words)}{words}"
            for (move, _), words in zip(moves, choices, strict=True)
        )

    def _is_plain(self, term: Term) -> bool:
        return term.free <= self.variables.keys() and {*subterms(term)}.isdisjoint(self.names.values())

    def _guesses(self, context: Context, statement: Statement, name: str, level: Level) -> Iterator[tuple[Term, Term]]:
        """Formulas for the outcome, each with the region to prove it in: the claim's own, or its assumption."""
        outcome, given = self.names[name], {*conjuncts(inline(self.legal))}
        assumed = conj(
            *[part for part in conjuncts(inline(statement.assume)) if part not in given and self._is_plain(part)]
        )
        holds = by_cases(inline(statement.holds))
        sides = [side for node in subterms(holds) if node.op == "eq" and outcome in node.args for side in node.args]
        if name == "losing":
            parts = [node for node in subterms(holds) if node.sort == BOOL and self._is_plain(node)]
            sides += [form for part in [assumed, *parts[:3]] for form in (part, negate(part))]
        else:
            sides = [side if side.sort == INT else apply("floor", side) for side in sides]
        sides += map(with_other_strictness, sides[:])
        formulas = [side for side in dict.fromkeys(sides) if self._is_plain(side)]
        if name == "losing" and any(map(on_digits, formulas)) and (automaton := self._on_zeckendorf_digits(context)):
            formulas.insert(0, automaton)
        untried = formulas[: context.blind]
        for region in dict.fromkeys([TRUE, assumed]):
            yield from ((f, region) for f in formulas if f in untried or self._fits(context, outcome, f, region))

        if level is LEVELS[1] and (guess := self._conjecture(context, outcome)) and guess not in formulas:
            yield guess, TRUE
        wanted = level is LEVELS[1] and name == "losing" and numeration_of(holds) == ZECKENDORF
        if wanted and (automaton := self._on_zeckendorf_digits(context)):
            yield automaton, TRUE

    def _on_zeckendorf_digits(self, context: Context) -> Term | None:
        """An automaton for `losing` that one more digit of the table does not change, if automata read the rules."""
        from algebra.automata.learning import learn, side

        table = self.game.compiled["losing"].table() if self._readable else None
        count, earlier, digits = len(self.variables), None, 5
        while table and (size := side(ZECKENDORF, digits)) ** max(count, 2) <= _LEARNED_POSITIONS:
            guess = learn(table.box((size - 1,) * count, context.deadline), count, ZECKENDORF, digits)
            if guess and guess == earlier:
                return accepts(str(guess.acceptor(ZECKENDORF)), *self.variables)
            earlier, digits = guess, digits + 1
        return None

    def _conjecture(self, context: Context, outcome: Term) -> Term | None:
        """A claim that says less than who wins every position is often easiest to prove from one that does."""
        from algebra.discovery.conjectures import quick_conjecture

        first = itertools.islice(points(list(self.variables.values())), _TABLED_POSITIONS)
        everywhere = {position: dict(zip(self.variables, position, strict=True)) for position in first}
        values = {
            p: context.value(outcome, point) for p, point in everywhere.items() if context.value(self.legal, point)
        }
        return None if None in values.values() else quick_conjecture(self.rules, values, context.deadline)

    def _fits(self, context: Context, outcome: Term, formula: Term, region: Term) -> bool:
        """Whether the formula is right on the first positions, which is worth knowing before an engine is asked."""
        test = apply("implies", conj(self.legal, region), equal(outcome, formula))
        first = itertools.islice(points(list(self.variables.values())), _TRIAL_POSITIONS)
        return all(context.value(test, dict(zip(self.variables, p, strict=True))) is not False for p in first)

    def hunt(self, context: Context, statement: Statement, level: Level) -> Lead | str | None:
        if level is LEVELS[1] and not self.doubt and (lead := distant_counterexample(context, self.game, statement)):
            return lead
        return self._scan(context, statement, level) if statement.forall == self.variables else None

    def _scan(self, context: Context, statement: Statement, level: Level) -> Lead | str | None:
        name = "grundy" if self.names.get("grundy") in set(subterms(statement.body)) else "losing"
        if (table := self.game.compiled[name].table()) is None:
            return None
        unknowns = {outcome: fresh(name, outcome.sort, [statement.body]) for name, outcome in self.names.items()}
        condition = replace(statement.body, unknowns)
        kinds = {unknowns[outcome]: kind for kind, outcome in self.names.items() if unknowns[outcome] in condition.free}
        work = min(_WORK[level.depth], _WORK_ON_A_LINE) if len(self.variables) == 1 else _WORK[level.depth]
        try:
            scan = table.first_failure(condition, kinds, context.deadline, work)
        except TooHard:
            return None
        context.consulted.add(COMPILED)
        point = scan.suspect and dict(zip(self.variables, scan.suspect, strict=True))
        if point and Hunt(context, statement).fails_at(point):
            return Lead(point, smallest=True)
        return f"{size_text(statement)} < {scan.cleared}" if scan.cleared > 1 else None
