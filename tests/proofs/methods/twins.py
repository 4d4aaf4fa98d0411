"""Tables of true claims, each with a change that makes it false.

A line is `variables | assumption | claim | old => new`, and the change may be in the assumption. A variable is a
natural number unless `:domain` follows it, and `?` marks those that are said to exist. C is `binomial`.
"""

import pytest

from algebra.limits import LIBRARY_SECONDS, Deadline, deep_stack
from proofs import Claim, Sequence
from proofs.auditing.forcing import brute_force
from proofs.checking.checker import Checker
from proofs.methods.arithmetic import by_arithmetic
from tests.counted import skip_if_late

SEQUENCES = [
    Sequence("F", initial={0: 0, 1: 1}, rule="F(n-1) + F(n-2)"),
    Sequence("P", initial={0: 0, 1: 1}, rule="2*P(n-1) + P(n-2)"),
    Sequence("L", initial={0: 2, 1: 1}, rule="L(n-1) + L(n-2)"),
    Sequence("R", initial={0: 1}, rule="R(n-1)*(4*n + 2)/n"),
    Sequence("K", initial={0: 1}, rule="sum(K(i)*K(n - 1 - i) for i in range(n))"),
]


def claim_of(line):
    declared, assume, holds = (part.strip() for part in line.replace("C(", "binomial(").split("|"))
    domains = {word.partition(":")[0]: word.partition(":")[2] or "nat" for word in declared.split()}
    forall = {name: domain for name, domain in domains.items() if name[0] != "?"}
    exists = {name[1:]: domain for name, domain in domains.items() if name[0] == "?"}
    using = [sequence for sequence in SEQUENCES if f"{sequence.name}(" in holds]
    return Claim(holds, forall=forall, exists=exists, assume=assume or None, using=using)


def twins(table):
    for line in filter(None, table.splitlines()):
        true, _, change = line.rpartition("|")
        old, new = (part.strip() for part in change.split("=>"))
        assert old in true
        before, _, after = true.rpartition(old)
        yield pytest.param(true, before + new + after, id=true.rpartition("|")[2].strip())


def is_proved_by_arithmetic(claim):
    """With no search, and none of the general methods."""
    deadline = Deadline(LIBRARY_SECONDS)
    with deep_stack():
        decider = Checker(LIBRARY_SECONDS).decider(claim, deadline)
        decider.context.blind = True
        decider.admit()
        theorem = by_arithmetic(decider.context, decider.statement.obligation, lambda goal: None)
    if theorem is None:
        skip_if_late(deadline)
    return theorem is not None


def has_counterexample(claim):
    with deep_stack():
        return brute_force(Checker(LIBRARY_SECONDS).decider(claim, Deadline(LIBRARY_SECONDS))) is not None
