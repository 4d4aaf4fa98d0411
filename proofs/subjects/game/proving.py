"""Proving a claim about a game: put a proved formula for each quantity that it names, and prove what is left."""

import dataclasses
import itertools
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple
from weakref import WeakSet

from algebra.automata import numeration_of
from algebra.engines.digits import Automata
from algebra.rules.arguments import Argument, Scan
from algebra.rules.best import Contest, followed
from algebra.rules.turns import TURN
from algebra.rules.valuations import Quantity
from algebra.rules.valuations.lengths import LENGTHS
from algebra.rules.valuations.valuation import OfOptions, by_calling
from algebra.rules.valued import ValuedGame
from algebra.terms.definedness import has_value, sure
from algebra.terms.functions import Function, callees, inline
from algebra.terms.logic import conj, conjuncts, implies, negate, premise_and_conclusion
from algebra.terms.simplify import simplify
from algebra.terms.text import text
from algebra.terms.tree import TRUE, ZERO, Term, apply, replace, rewrite, subterms
from proofs import kernel
from proofs.claims.subject import Candidate
from proofs.kernel import Theorem
from proofs.methods.context import LEVELS, Context, Level
from proofs.methods.derived import agreement
from proofs.methods.direct import directly, for_automata
from proofs.methods.facts.instances import unfolding
from proofs.methods.lists.closing import by_looking_ahead
from proofs.methods.portfolio import prove
from proofs.methods.recursion import Argued, Facts, Plan, Recursion
from proofs.statement import Statement
from proofs.subjects.game.admitting import admit_by_moves
from proofs.subjects.game.best_moves import best_moves
from proofs.subjects.game.formulas import Guess, guesses
from proofs.subjects.game.remarks import named_moves
from proofs.subjects.game.special import AIDS, Aid
from proofs.subjects.game.stealing import by_stealing

_LONGEST_TOLD = 60  # nodes of a formula, in a sentence


class Solved(NamedTuple):
    formula: Term
    argued: Argued  # that a quantity equals it


class GameProver:
    """It serves all the claims about one game, and remembers the formulas that it proved for every position."""

    def __init__(self, game: ValuedGame, facts: Facts, aids: Sequence[Aid] = AIDS) -> None:
        self._game, self._facts, self._aids = game, facts, aids
        self._known: dict[Quantity, Facts] = {}
        self.everywhere: tuple[dict[Term, Term], Theorem] | None = None  # formulas for several values, with one proof
        self._remembered: dict[Quantity, Solved] = {}
        self.false: WeakSet[Statement] = WeakSet()  # those that an engine denied, with the proved formulas put in
        self.warnings: list[str] = []  # about hints that a proof found to be wrong

    def admit(self, context: Context, term: Term) -> None:
        """Have the kernel admit those of the term's functions that the general method would find hard."""
        for quantity in self._game.mentioned(term):
            admit_by_moves(context, self._game, quantity, self._facts)

    def suspect(self, context: Context, statement: Statement, level: Level) -> Candidate | str | None:
        """A counterexample that this kind of play has its own way to find, or how far there is none."""
        return None

    def solution(self) -> tuple[dict[Term, Term], Theorem] | None:
        """Formulas for who wins every position, with their proof, if a claim has led to some."""
        solved = self._remembered.get(outcome := self._game.valuation.outcome)
        return self.everywhere or (solved and ({self._game.here(outcome): solved.formula}, solved.argued.theorem))

    def remembered(self) -> list[Argued]:
        """The arguments for the formulas that it has proved for every position."""
        return [solved.argued for solved in self._remembered.values()]

    def facts(self, context: Context, quantity: Quantity) -> Facts:
        """What an argument about the quantity may take as known of the moves."""
        if quantity not in self._known:
            contests = quantity.contests(self._game.rules, by_calling(self._game.functions))
            self._known[quantity] = sum((best_moves(context, each, self._facts) for each in contests), self._facts)
        return self._known[quantity]

    def prove(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        game, goal = self._game, statement.obligation
        quantities = game.mentioned(statement.body)
        if not quantities:
            return None
        context = self._with_special_facts(context, statement)

        if game.rules.splits and quantities != [game.valuation.adds_by_xor]:
            return self._by_values(context, statement, level)

        rest, facts = with_values(game, goal)
        for quantity in quantities:
            follows = quantity in game.valuation.quantities and quantity is not game.valuation.finest
            if follows and game.valuation.finest in quantities:
                solved = self._from_finest(context, quantity, level)
            else:
                solved = self._solve(context, statement, quantity, level)
            if solved is None:
                partly = self.partly(context, statement, level)
                if partly is None and any(each in LENGTHS for each in quantities):
                    return self._together(context, statement, quantities, level)
                if partly is None and game.rules.has_lists:
                    return by_looking_ahead(context, goal, level, facts)
                return partly
            function, proved = game.functions[quantity], solved.argued.theorem
            context.gaps.clear()
            context.gaps[statement] = _left_open(quantity, solved.formula)
            while calls := _innermost_calls(rest, function):
                rest = replace(rest, {call: function.at(solved.formula, call.args) for call in calls})
                facts += [self._at(proved, call) for call in calls]
            left = game.mentioned(rest)
            if left and quantity not in left and all(each in self._remembered for each in left):
                continue
            prover = partial(prove, context, rest, level)
            if function in callees(rest):  # under a fold
                context = dataclasses.replace(context, lemmas=[*context.lemmas, proved])
                prover = partial(self._under_folds, context, statement, rest, function, solved, level)
            if theorem := prover():
                return context.glue(goal, [theorem, *facts]) or directly(context, goal, level, [theorem, *facts])
        return None

    def proved_results(self, context: Context) -> Term | None:
        """With draws: a proved formula for the result of each position that is played, if one is found."""
        return None

    def _together(
        self, context: Context, statement: Statement, quantities: Sequence[Quantity], level: Level
    ) -> Theorem | None:
        """A claim about how long play lasts, with no formula: it is assumed wherever a move that matters leads."""
        game, (goal, met) = self._game, with_values(self._game, statement.obligation)
        facts, scans, contests = self._facts, list[Scan](), list[Contest]()
        for quantity in quantities:
            facts += self.facts(context, quantity)
            contests += quantity.contests(game.rules, by_calling(game.functions))
            scans += quantity.scans(game.rules, game.functions, ZERO) if isinstance(quantity, OfOptions) else ()
        natural = [apply("ge", game.here(quantity), ZERO) for quantity in quantities if quantity in LENGTHS]
        argument = Argument(
            conclusion=conj(goal, *natural),
            unfolded=tuple(map(game.here, quantities)),
            scans=tuple(scans),
            followed=followed(contests),
            idea="If the claim holds one move away, the definitions give it here.",
            ending="Suppose that the claim holds at every position one move away. With the definitions, it then holds "
            "here too. Working up from the end of play, it holds everywhere.",
        )
        argued = Recursion(context, game.rules, facts, level).prove(argument)
        return None if argued is None else context.glue(statement.obligation, [argued.theorem, *met])

    def _under_folds(
        self, context: Context, statement: Statement, goal: Term, function: Function, solved: Solved, level: Level
    ) -> Theorem | None:
        """Put the formula for the calls within `all` and `any`. In other folds, it serves only as a lemma."""
        condition = has_value(function)

        def plain(node: Term) -> Term:
            if node.op != "call" or node.data not in (function, condition):
                return node
            if node.data is condition:
                return function.at(sure(function.guard), node.args)
            return function.at(solved.formula, node.args)

        def facts(call: Term) -> list[Theorem]:
            return list(unfolding(call)) if call.data is condition else [self._at(solved.argued.theorem, call)]

        restated = rewrite(goal, plain)
        agree = agreement(goal, restated, facts)
        if agree is None or self._game.mentioned(restated):
            return prove(context, goal, level)
        theorem = None
        if for_automata(simplify(restated)):  # they read quantifiers, and instances of these would only swell the goal
            theorem = context.close(restated, [], Automata(level.states, numeration=numeration_of(restated)))
            if theorem is None and context.falsifiable:
                self.false.add(statement)
                return None
        theorem = theorem or prove(context, restated, level)
        return (theorem and context.glue(goal, [theorem, *agree])) or prove(context, goal, level)

    def _at(self, theorem: Theorem, call: Term) -> Theorem:
        coordinates = self._game.rules.coordinates
        position = call.args[-len(coordinates) :]
        if position == coordinates:
            return theorem
        return kernel.instantiate(theorem, dict(zip(coordinates, position, strict=True)))

    def _by_values(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        """Where moves split, who wins is defined by the Grundy value. Misere play has no argument."""
        game, outcome = self._game, self._game.functions[self._game.valuation.outcome]
        calls = {call: outcome.at(outcome.body, call.args) for call in _innermost_calls(statement.body, outcome)}
        restated = dataclasses.replace(
            statement, holds=replace(statement.holds, calls), assume=replace(statement.assume, calls)
        )
        if game.mentioned(restated.body) != [game.valuation.adds_by_xor]:
            return None
        theorem = self.prove(context, restated, level)
        if theorem is None:
            return None
        facts = [fact for call in calls for fact in unfolding(call)]
        facts += with_values(game, conj(statement.obligation, restated.obligation))[1]
        return context.glue(statement.obligation, [theorem, *facts])

    def argue(self, context: Context, quantity: Quantity, guess: Guess, level: Level) -> Argued | None:
        """That the quantity equals the formula, in a region that no move leaves."""
        game = self._game
        textbook = quantity.argument(game.rules, game.functions, guess.formula)
        if textbook is None:
            return None
        plans = filter(None, (aid.plan(context, game, quantity, guess.formula) for aid in self._aids))
        for plan in itertools.chain(plans, [Plan(textbook, Facts.none(game.rules))]):
            recursion = Recursion(context, game.rules, self.facts(context, quantity) + plan.facts, level, guess.region)
            argued = recursion.prove(plan.argument, plan.shown)
            if argued or not plan.is_shortcut:
                break
        if argued is None or plan.sequel is None:
            return argued
        goal = implies(inline(conj(game.rules.legal, guess.region)), textbook.conclusion)
        theorem = context.glue(goal, [argued.theorem, plan.sequel])
        return None if theorem is None else dataclasses.replace(argued, theorem=theorem)

    def _with_special_facts(self, context: Context, statement: Statement) -> Context:
        holds = inline(statement.holds)
        facts = [fact for aid in self._aids for fact in aid.facts(context, self._game, holds)]
        if not facts:
            return context
        hints = dataclasses.replace(context.hints, facts=(*context.hints.facts, *facts))
        return dataclasses.replace(context, hints=hints)

    def _solve(self, context: Context, statement: Statement, quantity: Quantity, level: Level) -> Solved | None:
        """An audit has the claim's own formula argued even if one is remembered, and only then gets that one."""
        remembered = self._remembered.get(quantity)
        untried = guesses(context, self._game, statement, quantity, level, self._aids)
        for guess in untried if context.blind or not remembered else ():
            if argued := self.argue(context, quantity, guess, level):
                if remarks := named_moves(argued):
                    context.remarks[:] = remarks
                if guess.region is TRUE:
                    self._remembered[quantity] = Solved(guess.formula, argued)
                return Solved(guess.formula, argued)
        if remembered:
            context.arguments[remembered.argued.theorem] = remembered.argued
        return remembered

    def _from_finest(self, context: Context, quantity: Quantity, level: Level) -> Solved | None:
        game, valuation = self._game, self._game.valuation
        argument = valuation.relation(game.rules, game.functions, quantity)
        if argument is None:
            return None
        argued = Recursion(context, game.rules, self.facts(context, quantity), level).prove(argument)
        formula = valuation.from_finest(quantity, game.here(valuation.finest))
        return None if argued is None else Solved(formula, argued)

    def partly(self, context: Context, statement: Statement, level: Level) -> Theorem | None:
        """For a claim about one quantity, where no formula for all positions was proved."""
        game = self._game
        quantity, *others = game.mentioned(statement.body)
        premise, conclusion = premise_and_conclusion(inline(statement.body))
        if others or not game.is_plain(premise):
            return None
        argued, is_won = None, negate(simplify(conclusion)) is game.here(game.valuation.outcome)
        if is_won and level is not LEVELS[-1]:
            argued = by_stealing(context, game, self._facts, premise, level)
        argument = quantity.partial_argument(game.rules, game.functions, premise, conclusion)
        if argument and not argued:
            argued = Recursion(context, game.rules, self.facts(context, quantity), level).prove(argument)
        if argued is None:
            return None
        facts = with_values(game, statement.obligation)[1]
        return directly(context, statement.obligation, Level(0, level.effort, False), [argued.theorem, *facts])


def _left_open(quantity: Quantity, formula: Term) -> str:
    written = text(formula) if formula.size < _LONGEST_TOLD and TURN not in formula.free else ""
    which = f"`{quantity.name}` is proved to be {written}" if written else "A formula for the game's values is proved"
    return f"{which}. What is open is that this gives the claim. A lemma in `uses` about it could close that."


def spelled_out(statement: Statement, *games: ValuedGame) -> Statement:
    """With the games' own abbreviations replaced by what they stand for. A user's stay, since they have guards."""
    own = {each for game in games for each in game.functions.values() if each.transparent}

    def spelled(node: Term) -> Term:
        if node.op != "call" or node.data not in own:
            return node
        function: Function = node.data
        return function.at(rewrite(function.body, spelled), node.args)

    holds, assume = (rewrite(term, spelled) for term in (statement.holds, statement.assume))
    return dataclasses.replace(statement, holds=holds, assume=assume)


def with_values(game: ValuedGame, goal: Term) -> tuple[Term, list[Theorem]]:
    """The goal without its demands that the quantities be defined, and the facts that meet them."""
    met, known = {}, set(conjuncts(sure(game.rules.legal)))
    for function in game.functions.values():
        condition = has_value(function)
        for call in _innermost_calls(goal, condition) if condition else []:
            needed = conjuncts(function.at(sure(function.guard), call.args))
            is_here = call.args[-len(game.rules.coordinates) :] == game.rules.coordinates
            met[call] = conj(*[part for part in needed if not (is_here and part in known)])
    return replace(goal, met), [fact for call in met for fact in unfolding(call)]


def _innermost_calls(term: Term, function: Function) -> list[Term]:
    """The calls that have none within them, and that mention no variable of a fold."""
    calls = [node for node in subterms(term) if node.op == "call" and node.data is function]
    return [call for call in calls if function not in callees(*call.args) and call.free <= term.free]
