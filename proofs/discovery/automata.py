"""Where no short formula says who wins: learn an automaton from the game's table, and prove it from the rules.

The table grows a digit at a time, in each numeration, until a guess obeys the rule that defines the values.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from algebra.automata.learning import learn, side
from algebra.errors import Endless, IllPosed, OutOfTime, TooHard, Undefined
from algebra.language.automata import Automaton
from algebra.limits import CLAIM_SECONDS, Deadline, deep_stack, positive_seconds
from algebra.rules.graph import LEFT
from algebra.rules.turns import TURN, turn_of
from algebra.rules.valuations import Quantity
from algebra.rules.valued import ValuedGame
from algebra.terms.acceptors import BINARY, ZECKENDORF, numeration_name
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import inline
from algebra.terms.logic import conjuncts, equal, negate
from algebra.terms.simplify import simplify
from algebra.terms.sorts import BOOL
from algebra.terms.tree import apply, subterms
from proofs.checking.checker import Checker
from proofs.claims.claim import Claim
from proofs.claims.result import Result
from proofs.discovery.outcomes import TOGETHER, who_wins
from proofs.methods.context import Context
from proofs.methods.digits.views import least_base
from proofs.render.discoveries import stating
from proofs.subjects.game.digits import obeys
from proofs.subjects.game.game import Game

_MOST_POSITIONS = 1_100_000
_LONGEST_SIDE = 1 << 15
_MOST_MOVES = 400_000_000  # an estimate, for one table
_MOST_VALUES = 16
_OUTCOME = "O"  # the name of an automaton for Left and Right
_LEARNING_SHARE = 0.6  # of the time; the rest is for the proof
_CONJECTURE_SECONDS = 4  # for a claim that automata could not settle


class _Guess(NamedTuple):
    formulas: dict[str, str]
    claim: Claim


@dataclass(frozen=True)
class Learned:
    automaton: Automaton
    formulas: dict[str, str]  # by the names of the quantities; each calls the automaton
    claim: Claim  # that they hold
    result: Result  # proved; or else the claim is a conjecture, and `checked`


def discover_automaton(game: Game, quantity: Quantity, *, timeout: float = CLAIM_SECONDS) -> Learned | None:
    """An automaton for one of the game's quantities. None if none fits, or the game is ill formed.

    For Left and Right it gives a number, which has 2 if Left wins moving first, and 1 if Right does.
    """
    deadline = Deadline(positive_seconds(timeout))
    context, guess, is_right = Context(deadline, Evaluator(deadline)), None, False
    with deep_stack(), suppress(OutOfTime, TooHard, IllPosed, Endless, Undefined), deadline.shortened(_LEARNING_SHARE):
        for guess, is_right in _conjectures(context, game, quantity):  # noqa: B007
            pass
    if guess is None or not deadline.remaining():
        return None
    formulas, claim = guess
    result = Checker(min(deadline.remaining(), timeout if is_right else _CONJECTURE_SECONDS)).check(claim)
    automaton = next(each for each in claim.using if isinstance(each, Automaton))
    return Learned(automaton, formulas, claim, result) if result.verdict in ("proved", "checked") else None


def _conjectures(context: Context, game: Game, quantity: Quantity) -> Iterator[tuple[_Guess | None, bool]]:
    """The best claim so far, and whether it obeys the rules. An unsettled one must have foretold a digit's table."""
    valued = game.valued(context)
    names = [variable.data for variable in valued.rules.coordinates]
    taken = {*names, *game.names}
    has_sides = valued.in_turns is not None
    name = _OUTCOME if has_sides else quantity.letter
    while name in taken:
        name += "_"
    earlier: dict[str, object] = {}
    standing: dict[str, _Guess] = {}
    for numeration, digits, values in _tables(context, valued, quantity):
        standing.pop(numeration, None)
        guess = learn(values, len(names), numeration, digits)
        if guess:
            is_a_set = quantity.sort == BOOL and not has_sides
            accept = [state for state, value in enumerate(guess.values) if value] if is_a_set else None
            listed = guess.values if accept is None else None
            rows = dict(enumerate(guess.next))
            automaton = Automaton(name, numeration=numeration, next=rows, accept=accept, values=listed)
            call = f"{name}({', '.join(names)})"
            formulas = {quantity.name: call}
            if has_sides:
                left, right = who_wins(game.valuation)
                formulas = {left.name: f"{call} >= 2", right.name: f"{call} % 2 == 1"}
            stated: dict[str, Any] = stating(formulas)
            claim = Claim(game=game, using=[automaton], name=TOGETHER if has_sides else quantity.name, **stated)
            if is_right := _obeys(context, valued, quantity, claim, numeration):
                yield _Guess(formulas, claim), True
                return
            if is_right is None and guess == earlier.get(numeration):
                standing[numeration] = _Guess(formulas, claim)
        earlier[numeration] = guess
        yield next(iter(standing.values()), None), False


def _obeys(context: Context, game: ValuedGame, quantity: Quantity, claim: Claim, numeration: str) -> bool | None:
    """Whether the automaton's value at each position is the one that its values at the options call for."""
    formula, *others = [inline(equation.args[1]) for equation in conjuncts(claim.draft.holds)]
    if played := game.in_turns:
        game, quantity = played, played.valuation.outcome
        formula = negate(apply("ite", equal(TURN, turn_of(LEFT)), formula, *others))
    return obeys(context, game, quantity, formula, numeration)


def _numerations(game: ValuedGame) -> list[str]:
    """Binary and Zeckendorf digits, and any base that the rules divide by."""
    nodes = subterms(*[simplify(inline(term)) for move in game.rules.moves for term in move.terms])
    divisors = [node.args[1].data for node in nodes if node.op == "floordiv" and node.args[1].op == "const"]
    bases = [numeration_name("base", [base]) for base in map(least_base, divisors) if base]
    return list(dict.fromkeys([BINARY, ZECKENDORF, *bases]))


def _tables(context: Context, game: ValuedGame, quantity: Quantity) -> Iterator[tuple[str, int, Sequence[int]]]:
    """The values at all positions of some number of digits, the smaller tables first."""
    dimension = len(game.rules.coordinates)
    table = game.in_turns.table(game.in_turns.valuation.outcome) if game.in_turns else game.table(quantity)
    sizes = sorted((side(each, digits), each, digits) for each in _numerations(game) for digits in range(3, 30))
    options = 1
    for size, numeration, digits in sizes:
        if not table or size > _LONGEST_SIDE or size**dimension > min(_MOST_POSITIONS, _MOST_MOVES // max(options, 1)):
            return
        values: Sequence[int] = table.box((size - 1,) * dimension + (1,) * bool(game.in_turns), context.deadline)
        if game.in_turns:
            losses = zip(values[::2], values[1::2], strict=True)
            values = [-1 if left < 0 else 3 - 2 * left - right for left, right in losses]
        if max(values) >= _MOST_VALUES:
            return
        yield numeration, digits, values
        if (last := next((i for i in reversed(range(len(values))) if values[i] >= 0), None)) is not None:
            context.evaluator.allow(2_000_000)
            corner = tuple(last // size**place % size for place in reversed(range(dimension)))
            options = len(game.options(corner, context.evaluator))
