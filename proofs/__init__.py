"""Check theorems about combinatorial games and puzzles.

>>> from proofs import Claim, Sequence, check
>>> T = Sequence("T", index="n", initial={0: 0}, rule="2*T(n-1) + 1")
>>> check(Claim("T(n) == 2**n - 1", forall={"n": "nat"}, using=[T])).verdict
'proved'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from algebra.definitions.automata import Automaton
    from algebra.definitions.declarations import Definition, Formula, Sequence
    from algebra.errors import InputError
    from proofs.auditing.audits import audit
    from proofs.certificates.replay import replay
    from proofs.certificates.writing import write_certificate
    from proofs.checking import assert_proved, check
    from proofs.claim import Claim
    from proofs.closed_forms import closed_form
    from proofs.discovery.formulas import discover
    from proofs.explanations import explain
    from proofs.files.problems import check_file
    from proofs.games.game import Game
    from proofs.games.moves import Move
    from proofs.games.tables import table
    from proofs.hints import Consider, Effort, Induction, Instance
    from proofs.library import verify
    from proofs.pages.building import book
    from proofs.puzzles.puzzle import Puzzle
    from proofs.result import Result, Source
    from proofs.sweeps.running import sweep

# Each name is imported when it is first used, so that `gameproof --help` need not wait for the checker.
_HOMES = {
    "algebra.definitions.automata": "Automaton",
    "algebra.errors": "InputError",
    "proofs.auditing.audits": "audit",
    "proofs.certificates.replay": "replay",
    "proofs.certificates.writing": "write_certificate",
    "proofs.checking": "assert_proved check",
    "proofs.claim": "Claim",
    "proofs.closed_forms": "closed_form",
    "proofs.discovery.formulas": "discover",
    "algebra.definitions.declarations": "Definition Formula Sequence",
    "proofs.explanations": "explain",
    "proofs.files.problems": "check_file",
    "proofs.games.game": "Game",
    "proofs.games.moves": "Move",
    "proofs.pages.building": "book",
    "proofs.puzzles.puzzle": "Puzzle",
    "proofs.games.tables": "table",
    "proofs.hints": "Consider Effort Induction Instance",
    "proofs.library": "verify",
    "proofs.result": "Result Source",
    "proofs.sweeps.running": "sweep",
}

__all__ = [
    "Automaton",
    "Claim",
    "Consider",
    "Definition",
    "Effort",
    "Formula",
    "Game",
    "Induction",
    "InputError",
    "Instance",
    "Move",
    "Puzzle",
    "Result",
    "Sequence",
    "Source",
    "assert_proved",
    "audit",
    "book",
    "check",
    "check_file",
    "closed_form",
    "discover",
    "explain",
    "replay",
    "sweep",
    "table",
    "verify",
    "write_certificate",
]


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(module), name)
        raise AttributeError(f"module 'proofs' has no attribute {name!r}")
