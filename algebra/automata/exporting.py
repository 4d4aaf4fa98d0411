"""Declared automata that are worked out, not learned: for a condition, and for the slope of a numeration.

Like a learned automaton, each is only a guess until it is proved.
"""

import itertools
from collections.abc import Callable, Hashable, Sequence

from algebra.automata import tracks
from algebra.automata.budget import Budget
from algebra.automata.learning import Guess, Prefix, corner, fullness, next_columns, spelled, tidied
from algebra.automata.linear import Forms
from algebra.automata.lowering import to_core
from algebra.automata.positional import PositionalCompiler
from algebra.errors import TooHard
from algebra.limits import tick
from algebra.terms.acceptors import Acceptor, Numeration
from algebra.terms.logic import conj
from algebra.terms.tree import ZERO, Term, apply, variables

_MOST_TRANSITIONS = 60_000
_LENGTHS = 4  # of the completions that tell two prefixes apart: a recurrence of order 2, and a sign that may alternate


class _Timed(Budget):
    """This work is done in the prover's own process, so it must look at the clock itself."""

    def spend(self, units: int) -> None:
        tick()
        super().spend(units)


def acceptor_of(condition: Term, numbers: Sequence[Term], numeration: str, states: int) -> Acceptor:
    """It accepts the natural numbers that meet a condition of the fragment. Raises TooHard past the budget."""
    budget = _Timed(states)
    forms = Forms(budget, binary=False)
    compiler = PositionalCompiler(numeration, forms, budget)
    core = to_core(conj(*[apply("ge", x, ZERO) for x in numbers], condition), forms, budget)
    relation, words = compiler.relation(core), compiler.words
    for variable in variables(core):
        if variable not in numbers:
            relation = words.exists(variable, relation)
    machine = tracks.widen(words.canonical(relation), tuple(numbers), budget)
    step, output, period = machine.step.tolist(), machine.output.tolist(), words.numeration.period
    reached: dict[Prefix, tuple[int, bool]] = {(): (step[0][0], bool(output[0][0]))}

    def state_after(prefix: Prefix) -> tuple[int, bool]:
        if prefix not in reached:
            state = reached[prefix[:-1]][0]
            for slot in words.slots:
                if slot.place == -len(prefix) % period:
                    letter = sum((digit >> slot.shift & 1) << track for track, digit in enumerate(prefix[-1]))
                    reached[prefix] = step[state][letter], bool(output[state][letter])
                    state = step[state][letter]
        return reached[prefix]

    return _explored(numeration, len(numbers), state_after)


def slope_acceptor(numeration: str, ceiling: Callable[[int], int]) -> Acceptor:
    """It accepts x and y if y < ceiling(x), the ceiling of x times the continued fraction behind Ostrowski's digits.

    That is a weighted sum of the digits of x, but for a 1 that depends on the last of them which is not zero. So all
    that matters of a prefix shows in ceiling(x) - y, when zeros of a few lengths follow it.
    """
    system = Numeration.named(numeration)

    def state_after(prefix: Prefix) -> tuple[Hashable, bool]:
        worths = list(itertools.islice(system.places(), len(prefix) + _LENGTHS * system.period))
        lengths = range(-len(prefix) % system.period, _LENGTHS * system.period, system.period)
        corners = [corner(prefix, worths[more:], 2) for more in lengths]
        gaps = tuple(ceiling(x) - y for x, y in corners)
        for sign in (1, -1):
            if all(sign * gap >= worths[more] for gap, more in zip(gaps, lengths, strict=True)):
                return sign, sign > 0
        return gaps, gaps[0] > 0

    return _explored(numeration, 2, state_after)


def _explored(numeration: str, count: int, state_after: Callable[[Prefix], tuple[Hashable, bool]]) -> Acceptor:
    """`state_after` says what matters of a prefix, and whether it is accepted if it has whole periods."""
    system = Numeration.named(numeration)
    prefixes: list[Prefix] = []
    guess, numbers, transitions = Guess([], []), dict[Hashable, int](), 0

    def number(prefix: Prefix) -> int:
        (state, accepted), phase = state_after(prefix), len(prefix) % system.period
        value = int(accepted and phase == 0)
        found = numbers.setdefault((state, value, phase, fullness(system, prefix, count)), len(prefixes))
        if found == len(prefixes):
            prefixes.append(prefix)
            guess.values.append(value)
        return found

    number(())
    for prefix in prefixes:
        columns = next_columns(system, prefix, count)
        if (transitions := transitions + len(columns)) > _MOST_TRANSITIONS:
            raise TooHard(f"an automaton needs more than {_MOST_TRANSITIONS:,} transitions")
        guess.next.append({spelled(column): number((*prefix, column)) for column in columns})
    return tidied(guess, system).acceptor(numeration)
