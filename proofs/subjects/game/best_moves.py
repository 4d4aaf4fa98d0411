"""What the definitions say of the best move, in a form that engines can read: with no list, and no `max` of one."""

from algebra.errors import TooHard
from algebra.rules import best
from algebra.rules.best import Candidate, Contest
from algebra.rules.graph import Move
from algebra.terms import folds
from algebra.terms.functions import inline
from algebra.terms.logic import at, conj, disj, equal, implies
from algebra.terms.tree import ZERO, Term, apply, substitute, subterms
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods import derived
from proofs.methods.context import Context
from proofs.methods.facts.instances import unfolding
from proofs.methods.recursion import Facts


def best_moves(context: Context, contest: Contest, examined: Facts) -> Facts:
    """No way to move is worth more than the best. If there is one, a candidate is worth as much; else the best is 0."""
    return _BestMoves(context, contest, examined).facts()


class _BestMoves:
    def __init__(self, context: Context, contest: Contest, examined: Facts) -> None:
        self._context, self._examined = context, examined
        self._rules, self._worth, self._best = contest
        self._candidates = best.candidates(*contest)
        self._written_out = best.written_out(contest.rules)

    def facts(self) -> Facts:
        rules = self._rules
        given = unfolding(self._best) if self._best.op == "call" else []
        ties: list[list[Theorem]] = [[] for _ in rules.moves]
        for way in self._candidates:
            if way.number not in self._written_out:
                first = self._first_is_best(way)
                ties[way.number] = [first]
                given += self._greatest_is_met(rules.moves[way.number], first)
        attained = disj(*map(self._is_best, self._candidates))
        by_move = []
        for number, move in enumerate(rules.moves):
            goal = implies(move.when, conj(apply("le", self._worth(move), self._best), attained))
            laws = self._each_value(number, goal) if number in self._written_out else self._is_listed(move)
            by_move.append([self._shown(goal, [*given, *laws, *self._examined.by_move[number]]), *ties[number]])
        return Facts(by_move, [self._shown(disj(attained, equal(self._best, ZERO)), given)])

    def _shown(self, goal: Term, facts: list[Theorem]) -> Theorem:
        theorem = self._context.glue(inline(implies(self._rules.legal, goal)), facts)
        if theorem is None:
            raise TooHard("the best move could not be read off the definitions")
        return theorem

    def _is_best(self, way: Candidate) -> Term:
        return conj(way.when, equal(way.of(self._rules, self._worth), self._best))

    def _each_value(self, number: int, goal: Term) -> list[Theorem]:
        choose = self._rules.moves[number].choose
        return [law for way in self._written_out[number] for law in _equals(goal, choose, way.choices)]

    def _is_listed(self, move: Move) -> list[Theorem]:
        """What the move is worth is in the list of such worths, and so at most its greatest."""
        worths, worth = inline(best.worths(move, self._worth)), inline(self._worth(move))
        greatest = kernel.law("greatest", worths)
        laws = [greatest, kernel.law("member.step", worth, worths), *derived.arrival(worth, worths, *move.choose)]
        return [*laws, *derived.instances(_quantifier(greatest), worth)]

    def _greatest_is_met(self, move: Move, first: Theorem) -> list[Theorem]:
        worths = inline(best.worths(move, self._worth))
        choices, laws = derived.origin(apply("greatest", worths), worths, len(move.choose))
        return [kernel.law("greatest", worths), *laws, kernel.instantiate(first, move.chosen(choices))]

    def _first_is_best(self, way: Candidate) -> Theorem:
        """If some choices give the best, so do the candidate's, whose first is no later."""
        move = self._rules.moves[way.number]
        is_good = inline(conj(move.when, equal(self._worth(move), self._best)))
        laws = list(self._examined.by_move[way.number])
        good: tuple[Term, ...] = move.choose  # choices that are known to give the best
        for place, least in enumerate(map(inline, way.choices)):
            listed, (own, *later) = least.args[0].args[1], good[place:]
            bound = kernel.law("least", least.args[0])
            laws += [bound, *derived.arrival(own, listed, own), *derived.instances(at(listed, own)[0], *later)]
            laws += derived.instances(folds.over(_quantifier(bound), listed), own)
            (element,), origin = derived.origin(least, listed, 1)
            others, witnessed = derived.witnesses(at(listed, element)[0], len(later))
            good = (*map(inline, way.choices[: place + 1]), *others)
            rest = substitute(
                is_good, {k: term for k, term in move.chosen(good).items() if k is not move.choose[place]}
            )
            same = kernel.law("equals", rest, move.choose[place], element)
            laws += [*origin, *witnessed, kernel.instantiate(same, {move.choose[place]: least})]
            laws += [kernel.instantiate(fact, move.chosen(good)) for fact in self._examined.by_move[way.number]]
        no_later = apply("le", way.choices[0], move.choose[0])
        return self._shown(implies(is_good, conj(self._is_best(way), no_later)), laws)


def _quantifier(law: Theorem) -> Term:
    """In the law of `min` or `max`: that it bounds every item."""
    return next(node for node in subterms(law.term.args[1]) if node.op == "all")


def _equals(condition: Term, variables: tuple[Term, ...], values: tuple[Term, ...]) -> list[Theorem]:
    """What holds of these values holds of variables that equal them."""
    laws = []
    for variable, value in zip(variables, values, strict=True):
        laws.append(kernel.law("equals", condition, variable, value))
        condition = substitute(condition, {variable: value})
    return laws
