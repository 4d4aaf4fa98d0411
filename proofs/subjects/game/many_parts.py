"""Grundy values where a move leaves three parts or more, whose XOR is too much for automata.

Each condition on the XOR is traded for a stronger one in plain arithmetic. The XOR of natural numbers is at most
their sum, and has its parity; and to reach a value it is often enough to leave two parts that are equal.
"""

from collections.abc import Sequence
from dataclasses import replace

from algebra.rules.arguments import Argument, EveryMove, SomeMove, Stressed
from algebra.rules.graph import Move, Rules
from algebra.terms.functions import inline
from algebra.terms.logic import conj, disj, equal, implies, nim_sum, total
from algebra.terms.tree import ONE, ZERO, Term, apply, const, var
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.closing.quotients import by_quotients
from proofs.methods.context import LEVELS, Context
from proofs.methods.direct import directly
from proofs.methods.recursion import Facts, Plan, Shown

MANY = 3

_BY_SUM = (
    " Where it leaves three parts or more, and perhaps two, the sum of their labels is smaller than the label, or "
    "differs from it in parity. Their XOR is at most that sum, and has its parity."
)
_BY_TWINS = (" Of such parts, the last two are made ", Stressed("equal"), ", so that their labels cancel.")


def by_arithmetic(context: Context, rules: Rules, textbook: Argument, formula: Term) -> Plan | None:
    not_negative, changes, reaches = textbook.conditions
    assert isinstance(changes, EveryMove) and isinstance(reaches, SomeMove)
    (wanted,) = textbook.values
    differs, targets = list(changes.conclusions), list(reaches.targets)
    theorems, lemmas = [], []
    for number, move in enumerate(rules.moves):
        labels = [inline(rules.at(formula, part)) for part in move.parts]
        theorem = _of_move(context, rules, move, differs[number]) if len(labels) < MANY else None
        by_sum = theorem is None and len(labels) > 1  # two parts as well may be too much for the automata
        if by_sum:
            differs[number] = _misses(labels, formula)
            twins = conj(*map(equal, *move.parts[-2:]), equal(*labels[-2:]))
            targets[number] = conj(twins, equal(nim_sum(labels[:-2]), wanted))
            theorem = _of_move(context, rules, move, differs[number])
        if theorem is None:
            return None
        theorems.append(theorem)
        lemmas.append(_lemmas(context, labels, formula) if by_sum else [])
    changes = replace(changes, says=(*changes.says, _BY_SUM), conclusions=tuple(differs))
    reaches = replace(reaches, says=(*reaches.says, *_BY_TWINS), targets=tuple(targets))
    argument = replace(textbook, conditions=(not_negative, changes, reaches))
    return Plan(argument, Facts(lemmas), shown=(Shown(changes, theorems),), is_shortcut=True)


def _misses(labels: Sequence[Term], value: Term) -> Term:
    odd = equal(apply("mod", total([*labels, value]), const(2)), ONE)
    return conj(*[apply("ge", label, ZERO) for label in labels], disj(apply("lt", total(labels), value), odd))


def _lemmas(context: Context, labels: Sequence[Term], formula: Term) -> list[Theorem]:
    """What the two stronger conditions say of the XOR. It is proved of variables, so that no division is in the way."""
    names, value = [var(f"label{i}") for i in range(len(labels))], var("value")
    whole = nim_sum(names)
    pairs = [(name, nim_sum(names[i + 1 :])) for i, name in enumerate(names[:-1])]
    laws = [kernel.law(law, *pair) for pair in pairs for law in ("xor", "xor.step")]
    missed = implies(_misses(names, value), apply("ne", whole, value))
    cancelled = implies(equal(*names[-2:]), equal(whole, nim_sum(names[:-2])))
    theorem = context.glue(conj(missed, cancelled), laws)
    values = dict(zip([*names, value], [*labels, formula], strict=True))
    return [kernel.instantiate(theorem, values)] if theorem else []


def _of_move(context: Context, rules: Rules, move: Move, conclusion: Term) -> Theorem | None:
    goal = inline(implies(conj(rules.legal, move.when), conclusion))
    theorem = directly(context, goal, LEVELS[0])
    if theorem is None and not context.falsifiable:
        return by_quotients(context, goal)
    return theorem
