"""The kernel's theorems, translated step by step.

    route        the script for a claim
    derivation   a lemma for each rule that the proof uses
    facts        a lemma as applied to terms, and the fewest facts that a goal needs
    laws         the laws, from the preludes
    closing      `close`: the facts and the goal as linear arithmetic, with more facts until that is enough
    opaque       the facts about calls, powers and folds that the engines have without being told
    conflicts    why some comparisons cannot hold together, where that takes more than linear arithmetic
    products     such a reason as a sum of products
    remainders   the cases for a remainder of a polynomial

Z3 only chooses what to tell Lean, so a fault here can lose a proof but cannot make one.
"""
