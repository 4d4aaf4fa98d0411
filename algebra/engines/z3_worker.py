"""Z3, inside its worker."""

import z3


def solve(script: str, question: str) -> tuple[str, str]:
    """Z3's word on a script that ends in a check, and then its values if `sat`, or its reason if `unknown`."""
    context = z3.Context()  # a fresh one, so that an answer does not depend on the goals before it
    status: str = z3.Z3_eval_smtlib2_string(context.ref(), script).strip()
    follow_up = {"sat": question, "unknown": "(get-info :reason-unknown)"}.get(status)
    try:
        return status, z3.Z3_eval_smtlib2_string(context.ref(), follow_up) if follow_up else ""
    except z3.Z3Exception:
        return status, ""
