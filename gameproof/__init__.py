"""The ways in that must work beside a user's own `proofs.py` or `algebra/`: the command, and the pytest plugin.

The Python API is `proofs`.
"""

import sys
from importlib import import_module
from pathlib import Path


def _import_our_own() -> None:
    """Import the two packages from beside this one, whatever stands before them on the path."""
    sys.path.insert(0, home := str(Path(__file__).resolve().parents[1]))
    try:
        import_module("algebra")
        import_module("proofs")
    finally:
        sys.path.remove(home)
