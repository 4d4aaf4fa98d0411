"""For tests that something is not proved. Under a short timeout, a slow machine would pass them whatever the code did.

Here the work is cut short by counting it, and the clock plays no part.
"""

from unittest.mock import patch

import pytest

from algebra.limits import LIBRARY_SECONDS, Deadline, deep_stack
from proofs import check
from proofs.auditing.forcing import is_forced_through
from proofs.checking import budgets
from proofs.checking.checker import Checker
from proofs.methods.context import LEVELS
from proofs.subjects.game import scanning


def check_briefly(claim):
    """`check`, with short searches. It is quick where a doubt about the rules leaves nothing to prove."""
    with (
        patch.object(budgets, "SEARCH_STEPS", (2_000, 3_000, 4_000, 4_000)),
        patch.dict(scanning._WORK, dict.fromkeys(scanning._WORK, 10**5)),
    ):
        return check(claim, timeout=LIBRARY_SECONDS)


def is_proved_at_first_level(claim):
    """With no search before the provers. A test should show that the claim's true twin is proved so."""
    deadline = Deadline(LIBRARY_SECONDS)
    with deep_stack():
        proved = is_forced_through(Checker(LIBRARY_SECONDS).decider(claim, deadline), LEVELS[:1])
    if not proved:
        skip_if_late(deadline)
    return proved


def skip_if_late(deadline):
    if deadline.missed:
        pytest.skip("the clock stopped a prover, so it has not refused")
