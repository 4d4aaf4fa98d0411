"""The kernel: the only code that makes a theorem, a proof or a refutation. It knows no game.

A theorem, written `|- term`, is a condition that holds for all values of its free variables. There are seven ways to
get one, in rules.py:

    law          a fact about a built-in function or a fold, from algebra/laws.py
    define       the equations of functions whose recursion is proved to end
    total        that such functions have a value wherever their guards hold
    instantiate  a theorem with terms put for its variables; unfolding a definition is this
    induct       well-founded induction
    evaluate     the exact evaluator finds it true at every point of a finite domain
    close        an engine finds that it follows from other theorems

One more rule works within evaluation, and is stated at `believed`: the value of a call may come from an oracle, the
fast code that algebra/oracles.py registers for that very definition.

`prove` and `refute`, in verdicts.py, turn theorems and points into verdicts on a statement. The methods that call
these rules can be wrong without harm: a rule that is not given the right premises raises Refused.
"""

from proofs.kernel.evidence import Fails, Proof, Refused, Refutation, Theorem
from proofs.kernel.rules import (
    EVALUATOR,
    close,
    define,
    evaluate,
    hypothesis,
    induct,
    instantiate,
    law,
    safety,
    termination,
    total,
)
from proofs.kernel.steps import (
    Close,
    Define,
    Engine,
    Evaluate,
    Induct,
    Instantiate,
    Law,
    Measures,
    Substitution,
    Total,
)
from proofs.kernel.verdicts import denial, lack, possibility, prove, refute

__all__ = [
    "EVALUATOR", "Close", "Define", "Engine", "Evaluate", "Fails", "Induct", "Instantiate", "Law", "Measures", "Proof",
    "Refused", "Refutation", "Substitution", "Theorem", "Total", "close", "define", "denial", "evaluate", "hypothesis",
    "induct", "instantiate", "lack", "law", "possibility", "prove", "refute", "safety", "termination", "total",
]  # fmt: skip
