"""Goals with several divisions by constants, which Z3 finds easier once each variable is `m*q + r`."""

import math

from algebra.engines.smt import Z3
from algebra.terms.logic import conj, implies
from algebra.terms.sorts import INT
from algebra.terms.tree import ZERO, Term, apply, const, fresh, substitute, subterms, variables
from proofs import kernel
from proofs.kernel import Theorem
from proofs.methods.context import LINEAR, Context

_EFFORT = 40  # the remainders are bounded, so more work gets further, as it seldom does on the goal itself


def by_quotients(context: Context, goal: Term) -> Theorem | None:
    divisors = [node.args[1] for node in subterms(goal) if node.op in ("floordiv", "mod")]
    modulus = const(math.lcm(*[d.data for d in divisors if d.op == "const" and d.sort == INT and d.data > 0]))
    split, bounds, laws = goal, [], []
    values: dict[Term, Term] = {}
    for x in [x for x in variables(goal) if x.sort == INT]:
        q, r = (fresh(f"{x.data}'{part}", INT, [goal]) for part in "qr")
        values |= {q: apply("floordiv", x, modulus), r: apply("mod", x, modulus)}
        bounds += [apply("le", ZERO, r), apply("lt", r, modulus)]
        whole = apply("add", apply("mul", modulus, q), r)
        laws.append(kernel.law("equals", substitute(split, values), x, substitute(whole, values)))
        split = substitute(split, {x: whole})
    theorem = context.close(implies(conj(*bounds), split), [], Z3(LINEAR, _EFFORT))
    return None if theorem is None else context.glue(goal, [kernel.instantiate(theorem, values), *laws])
