"""The ways in that must work beside a user's own `proofs.py` or `algebra/`: the command, and the pytest plugin.

The Python API is `proofs`.
"""

import sys
from importlib.machinery import PathFinder
from importlib.util import module_from_spec
from pathlib import Path

_HOME = Path(__file__).resolve().parents[1]


def _import_our_own() -> None:
    """Import the two packages from beside this one. The path stays as it is, with the standard library first."""
    for name in ("algebra", "proofs"):
        if name not in sys.modules:
            spec = PathFinder.find_spec(name, [str(_HOME)])
            assert spec and spec.loader
            sys.modules[name] = module_from_spec(spec)
            spec.loader.exec_module(sys.modules[name])
