"""Check theorems about combinatorial games and puzzles.

>>> from proofs import Claim, Sequence, check
>>> T = Sequence("T", index="n", initial={0: 0}, rule="2*T(n-1) + 1")
>>> check(Claim("T(n) == 2**n - 1", forall={"n": "nat"}, using=[T])).verdict
'proved'
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from algebra.errors import InputError
    from algebra.language.automata import Automaton
    from algebra.language.declarations import Definition, Sequence
    from algebra.language.formulas import Formula
    from proofs.auditing.audits import audit
    from proofs.certificates.replay import replay
    from proofs.certificates.writing import write_certificate
    from proofs.checking.checker import assert_proved, check
    from proofs.checking.closed_forms import closed_form
    from proofs.claims.claim import Claim
    from proofs.claims.hints import Consider, Effort, Induction, Instance
    from proofs.claims.result import Result, Source
    from proofs.discovery.formulas import discover
    from proofs.explanations import explain
    from proofs.files.problems import check_file
    from proofs.files.tables import table
    from proofs.lean.exporting import export_lean
    from proofs.library import verify
    from proofs.pages.building import book
    from proofs.subjects.game.game import Game
    from proofs.subjects.moves import Move
    from proofs.subjects.puzzle.puzzle import Puzzle
    from proofs.sweeps.running import sweep

# Each name is imported when it is first used, so that `gameproof --help` need not wait for the checker.
_HOMES = {
    "algebra.language.automata": "Automaton",
    "algebra.errors": "InputError",
    "proofs.auditing.audits": "audit",
    "proofs.certificates.replay": "replay",
    "proofs.certificates.writing": "write_certificate",
    "proofs.checking.checker": "assert_proved check",
    "proofs.claims.claim": "Claim",
    "proofs.checking.closed_forms": "closed_form",
    "proofs.discovery.formulas": "discover",
    "algebra.language.declarations": "Definition Sequence",
    "algebra.language.formulas": "Formula",
    "proofs.explanations": "explain",
    "proofs.files.problems": "check_file",
    "proofs.subjects.game.game": "Game",
    "proofs.subjects.moves": "Move",
    "proofs.pages.building": "book",
    "proofs.subjects.puzzle.puzzle": "Puzzle",
    "proofs.files.tables": "table",
    "proofs.claims.hints": "Consider Effort Induction Instance",
    "proofs.lean.exporting": "export_lean",
    "proofs.library": "verify",
    "proofs.claims.result": "Result Source",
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
    "export_lean",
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
