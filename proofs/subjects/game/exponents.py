"""Grundy values that count binary digits, such as `v2(n)`, are argued for as 2 to that power."""

from dataclasses import replace

from algebra.rules.arguments import Argument, EveryMove, Everywhere, SomeMove, Stressed
from algebra.rules.graph import Rules
from algebra.terms.functions import inline
from algebra.terms.logic import conj, negate
from algebra.terms.sorts import INT
from algebra.terms.tree import TRUE, Term, apply, fresh
from proofs.methods.context import Context
from proofs.methods.digits.counts import COUNTS, count_lemmas, is_power, two_to
from proofs.methods.recursion import Facts


def by_powers(context: Context, rules: Rules, textbook: Argument, formula: Term) -> tuple[Argument, Facts] | None:
    """The textbook's conditions for the Grundy value, on 2 to the power of each value; and the lemmas for that."""
    lemmas = count_lemmas(context, formula.op)
    if lemmas is None:
        return None
    least, shows = COUNTS[formula.op]
    (x,), (scan,) = formula.args, textbook.scans
    assert scan.taken is not None
    mex, afterwards = inline(scan.taken), [inline(there) for there in rules.after_each(x)]
    own, lower = fresh("power", INT, rules.variables), fresh("lower", INT, rules.variables)
    here = conj(is_power(own), shows(x, own))
    changed = tuple(conj(apply("ge", there, least), negate(shows(there, own))) for there in afterwards)
    changes = (Stressed("Every move changes the label."), " Here ", own, " is 2 to the power of the label.")
    reaches = (Stressed("Every smaller label can be reached."), " Here ", lower, " is 2 to the power of that label.")
    conditions = (
        Everywhere("has a label", (Stressed("Every position has a label."),), TRUE, apply("ge", x, least)),
        EveryMove("changes", changes, here, changed),
        SomeMove(
            "reaches",
            reaches,
            conj(here, is_power(lower), apply("lt", lower, own)),
            tuple(shows(there, lower) for there in afterwards),
        ),
    )
    argument = replace(textbook, conditions=conditions, values={own: two_to(formula), lower: two_to(mex)})
    return argument, Facts([lemmas.about(there, mex) for there in afterwards], lemmas.about(x, mex))
