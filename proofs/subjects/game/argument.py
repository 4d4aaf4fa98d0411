"""The textbook arguments for a game, as inductions on its measure.

A set is the losing positions if no move leads from it into it, and from outside it some move leads in. A formula
gives the Grundy values if no move keeps its value, and each smaller value can be reached. Engines prove those
conditions, which do not mention `losing` or `grundy`; the rest is logic, checked by the kernel like any other step.
"""

from collections.abc import Callable, Sequence
from functools import partial

from algebra.rules.graph import option_values
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import at, conj, disj, equal, implies, negate
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, ZERO, Term, apply, fresh, substitute
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import Context, Level, Strategy
from proofs.methods.instances import unfolding
from proofs.methods.portfolio import prove
from proofs.subjects.game.exponents import COUNTS, Exponents, is_power, two_to
from proofs.subjects.game.rules import WellFormed
from proofs.subjects.game.strategies import GoodMove, choices, instances


class Declined(Exception):
    """One of the conditions was not proved."""


def _required(theorem: Theorem | None) -> Theorem:
    if theorem is None:
        raise Declined
    return theorem


class Argument:
    """Proves that `losing` or `grundy` equals a formula, at the legal positions of a region that no move leaves."""

    def __init__(self, context: Context, game: WellFormed, level: Level, region: Term = TRUE) -> None:
        self._context, self._game, self._level, self._rules = context, game, level, game.rules
        self._within = inline(region)
        self._region = conj(inline(game.rules.legal), self._within)
        self._about_moves = [list(facts) for facts in game.facts]  # each for all values of the move's choices
        self._facts: list[Theorem] = []
        self.winning: Strategy = ()  # moves of which one is good, wherever one must be
        self._followed: list[tuple[int, tuple[Term, ...]]] = []  # the moves after which the hypothesis is needed

    def prove(self, name: str, formula: Term) -> Theorem | None:
        outcome = self._game.functions[name](*self._rules.coordinates)
        if name == "grundy":
            conditions = partial(self._grundy_by_powers if formula.op in COUNTS else self._grundy, formula)
        elif "grundy" in self._game.functions and formula is equal(self._grundy_here(), ZERO):
            conditions = partial(self._zero)
        else:
            conditions = partial(self._losing, formula, negate(formula))
        return self._induct(outcome, equal(outcome, formula), conditions)

    def prove_one_way(self, condition: Term, loses: bool) -> Theorem | None:
        """That the positions which meet the condition are all losing, or all winning, whatever the others are.

        Those one move before them, or all of whose moves lead to them, are taken to have the other outcome.
        """
        rules, losing = self._rules, self._game.functions["losing"](*self._rules.coordinates)
        can_move = rules.can_move if rules.misere else TRUE
        ahead = [move.over("any" if loses else "all", rules.after(move, condition)) for move in rules.moves]
        lost, won = (condition, disj(negate(can_move), *ahead)) if loses else (conj(can_move, *ahead), condition)
        lost, won = inline(lost), inline(won)
        both = conj(implies(lost, losing), implies(won, negate(losing)))
        return self._induct(losing, both, partial(self._losing, lost, won))

    def _induct(self, outcome: Term, conclusion: Term, conditions: Callable[[], None]) -> Theorem | None:
        goal = implies(self._region, conclusion)
        try:
            self._for_every_move(TRUE, [self._rules.after(move, self._within) for move in self._rules.moves])
            conditions()
        except Declined:
            return None
        smaller, facts = [], [*unfolding(outcome), *self._facts]
        for number, values in dict.fromkeys(self._followed):
            move = self._rules.moves[number]
            chosen = dict(zip(move.choose, values, strict=True))
            smaller.append(
                {p: substitute(inline(to), chosen) for p, to in zip(self._rules.coordinates, move.to, strict=True)}
            )
            facts += [kernel.instantiate(fact, chosen) for fact in self._about_moves[number]]
        measure = self._game.measure or ()
        step = self._context.glue(implies(kernel.hypothesis(goal, measure, smaller), goal), facts)
        return step and kernel.induct(goal, measure, smaller, step)

    def _need(self, goal: Term) -> Theorem:
        return _required(prove(self._context, inline(goal), self._level))

    def _for_every_move(self, premise: Term, conclusions: Sequence[Term]) -> None:
        for facts, move, conclusion in zip(self._about_moves, self._rules.moves, conclusions, strict=True):
            facts.append(self._need(implies(conj(self._region, premise, move.when), conclusion)))

    def _some_move(self, premise: Term, target: Term, values: dict[Term, Term] | None = None) -> Strategy:
        found = GoodMove(self._context, self._rules, inline(conj(self._region, premise)), target, self._level).find()
        if found is None:
            raise Declined
        self._facts += [kernel.instantiate(fact, values or {}) for fact in found[0]]
        return tuple((number, tuple(substitute(k, values or {}) for k in ks)) for number, ks in found[1])

    def _losing(self, lost: Term, won: Term) -> None:
        rules = self._rules
        self._for_every_move(lost, [rules.after(move, won) for move in rules.moves])
        self.winning = self._some_move(conj(won, rules.can_move if rules.misere else TRUE), lost)
        self._follow_losing(self.winning)
        for number, values in self._some_move(lost, TRUE) if rules.misere else ():
            self._facts += instances(inline(rules.moves[number].over("any", TRUE)), values)
            self._followed.append((number, values))

    def _follow_losing(self, good: Strategy) -> Strategy:
        """Follow the good moves, and the moves that would lead to a losing position if any did. Gives the latter."""
        rules, losing = self._rules, self._game.functions["losing"]
        nodes = [inline(move.over("all", negate(losing(*move.to)))) for move in rules.moves]
        named = [choices(node, len(move.choose)) for node, move in zip(nodes, rules.moves, strict=True)]
        escapes = tuple(enumerate(values for values, _ in named))
        self._facts += [law for _, laws in named for law in laws]
        self._facts += [law for number, values in good for law in instances(nodes[number], values)]
        self._followed += [*good, *escapes]
        return escapes

    def _grundy(self, formula: Term) -> None:
        rules, options = self._rules, self._option_values()
        self._facts.append(self._need(implies(self._region, apply("ge", formula, ZERO))))
        self._for_every_move(TRUE, [apply("ne", rules.after(move, formula), formula) for move in rules.moves])
        value = fresh("value", INT, [*rules.coordinates, *[k for move in rules.moves for k in move.choose]])
        below, mex = conj(apply("le", ZERO, value), apply("lt", value, formula)), apply("mex", options)
        self._reaching(mex, self._some_move(below, equal(formula, value), {value: mex}))
        self._reached(formula)

    def _grundy_by_powers(self, formula: Term) -> None:
        """The same conditions, on 2 to the power of each value."""
        rules, lemmas, (x,) = self._rules, Exponents(self._context, formula.op, _required), formula.args
        taken = [*rules.coordinates, *[k for move in rules.moves for k in move.choose]]
        own, lower, mex = fresh("power", INT, taken), fresh("lower", INT, taken), apply("mex", self._option_values())
        here, powers = conj(is_power(own), lemmas.shows(x, own)), {own: two_to(formula), lower: two_to(mex)}
        self._facts += [self._need(implies(self._region, lemmas.suits(x))), *lemmas.about(x, mex)]
        for facts, move in zip(self._about_moves, rules.moves, strict=True):
            after = inline(rules.after(move, x))
            changed = implies(
                conj(self._region, here, move.when), conj(lemmas.suits(after), negate(lemmas.shows(after, own)))
            )
            facts += [kernel.instantiate(self._need(changed), powers), *lemmas.about(after, mex)]
        below = conj(here, is_power(lower), apply("lt", lower, own))
        self._reaching(mex, self._some_move(below, lemmas.shows(x, lower), powers))
        self._reached(formula)

    def _zero(self) -> None:
        """A position is losing just when its Grundy value is 0."""
        self._facts += unfolding(self._grundy_here())
        self._reaching(apply("mex", self._option_values()), self._follow_losing(self._reached(ZERO)))

    def _grundy_here(self) -> Term:
        return self._game.functions["grundy"](*self._rules.coordinates)

    def _option_values(self) -> Term:
        return inline(self._game.functions["grundy"].body).args[0]

    def _values_of(self, number: int) -> Term:
        return inline(option_values(self._rules.moves[number], self._game.functions["grundy"]))

    def _reaching(self, value: Term, strategy: Strategy) -> None:
        """If one of these moves reaches the value, it is among the options' values, which their mex is not."""
        self._facts.append(kernel.law("mex", self._option_values()))
        for number, values in strategy:
            node = self._values_of(number)
            for element in values:
                self._facts.append(gathered := kernel.law("gathered", node, value))
                self._facts += instances(gathered.term.args[1], [element])
                node = at(node, element)[1]
        self._followed += strategy

    def _reached(self, value: Term) -> Strategy:
        """If the value is among the options' values, as any below their mex is, then one of these moves reaches it."""
        self._facts.append(kernel.law("mex.below", self._option_values(), value))
        strategy = []
        for number, move in enumerate(self._rules.moves):
            node, values = self._values_of(number), []
            for _ in move.choose:
                gathered = kernel.law("gathered", node, value)
                values.append(folds.chosen(gathered.term.args[1]))
                self._facts += [gathered, kernel.law("witness", gathered.term.args[1])]
                node = at(node, values[-1])[1]
            strategy.append((number, tuple(values)))
        self._followed += strategy
        return tuple(strategy)
