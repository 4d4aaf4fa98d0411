"""Formulas for a game that automata can argue for: the claim's own in another spelling, or one from the table."""

import itertools
from functools import lru_cache

from algebra.automata import numeration_of, supports
from algebra.engines.digits import Automata
from algebra.errors import TooHard
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.acceptors import BINARY, Numeration
from algebra.terms.functions import inline
from algebra.terms.logic import implies
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL, INT
from algebra.terms.tree import Term, accepts, subterms
from proofs.methods.context import LEVELS, Context
from proofs.methods.digits import spelling
from proofs.methods.digits.proving import STATES
from proofs.methods.digits.quotients import is_quotient
from proofs.methods.direct import for_automata, operators

_FIRST_SIDE = 13  # a smaller table fits too many automata
_LONGEST_SIDE = 640
_LEARNED_POSITIONS = 800_000  # about a second of tabling
_MOST_NUMBERS = 3  # for one automaton in place of a whole formula


def numeration_for(context: Context, game: ValuedGame, holds: Term) -> str | None:
    """The digits on which automata can read the moves, and also the claim, which needs an automaton for that."""
    for part in subterms(inline(holds)):
        if game.is_plain(part) and part.sort in (BOOL, INT):
            numeration = spelling.numeration_needed(context, part)
            if numeration is None and part.op == "accepts":
                numeration = numeration_of(part)
            if numeration and _moves_are_read(context, game, numeration):
                return numeration
    return None


def respelled(context: Context, game: ValuedGame, formula: Term) -> Term:
    """The formula with automata in it, where they can read the moves too."""
    numeration = spelling.numeration_needed(context, formula)
    if numeration is None:
        partly = spelling.with_automata(context, formula)
        return partly if partly is not formula and _moves_are_read(context, game, BINARY) else formula
    spelled = spelling.on_digits(context, formula) if _moves_are_read(context, game, numeration) else None
    return formula if spelled is None else _as_one_automaton(game, spelled.term, numeration)


def _as_one_automaton(game: ValuedGame, formula: Term, numeration: str) -> Term:
    """The new spelling is long, and each move would have it read again."""
    domains = game.rules.domains
    numbers = tuple(x for x in domains if x in formula.free)
    are_natural = all(x.sort == INT and (low := domains[x].low) is not None and low >= 0 for x in numbers)
    if not operators(formula).isdisjoint(("xor", "bitand", "bitor")):
        return formula
    if formula.sort == BOOL and are_natural and 0 < len(formula.free) == len(numbers) <= _MOST_NUMBERS:
        return _exported(simplify(formula), numbers, numeration)
    return formula


@lru_cache(maxsize=16)
def _exported(formula: Term, numbers: tuple[Term, ...], numeration: str) -> Term:
    from algebra.automata.exporting import acceptor_of

    try:
        return accepts(str(acceptor_of(formula, numbers, numeration, STATES)), *numbers)
    except TooHard:
        return formula


def learned(context: Context, game: ValuedGame, quantity: Quantity, holds: Term) -> Term | None:
    """An automaton on the claim's own digits, from the table. It obeys the rules, or else is stable."""
    from algebra.automata.learning import learn, side

    numeration = numeration_for(context, game, holds) if quantity.sort == BOOL else None
    table = numeration and game.table(quantity)
    if not numeration or not table:
        return None
    coordinates, earlier, period = game.rules.coordinates, None, Numeration.named(numeration).period
    for digits in itertools.count(period, period):
        size = side(numeration, digits)
        if size > _LONGEST_SIDE or size ** len(coordinates) > _LEARNED_POSITIONS:
            break
        if size < _FIRST_SIDE:
            continue
        guess = learn(table.box((size - 1,) * len(coordinates), context.deadline), len(coordinates), numeration, digits)
        if guess:
            formula = accepts(str(guess.acceptor(numeration)), *coordinates)
            if guess == earlier or obeys(context, game, quantity, formula, numeration):
                return formula
        earlier = guess
    return None


def obeys(context: Context, game: ValuedGame, quantity: Quantity, formula: Term, numeration: str) -> bool | None:
    """Whether the value at each position is the one that the values at its options call for. None if unseen."""
    for condition in quantity.obeyed(game.rules, formula):
        goal = simplify(inline(implies(game.rules.legal, condition)))
        answer = Automata(LEVELS[1].states, numeration=numeration).decide(goal, context.deadline)
        if answer.status != "valid":
            return False if answer.status == "falsifiable" and for_automata(goal) else None
    return True


def _moves_are_read(context: Context, game: ValuedGame, numeration: str) -> bool:
    on_a_slope = Numeration.named(numeration).earlier  # a move that keeps a ratio may then keep a small one

    def is_read(term: Term) -> bool:
        nodes = subterms(simplify(inline(term)))
        as_it_is = all(supports(node, numeration) or (on_a_slope and is_quotient(node)) for node in nodes)
        return as_it_is or spelling.numeration_needed(context, term) == numeration

    return all(is_read(part) for move in game.rules.moves for part in move.terms)
