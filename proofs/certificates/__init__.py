"""Certificates: `writing` stores the kernel's evidence, and `replay` checks it again with code of its own.

docs/certificates.md specifies the format. This module imports nothing, so that the replay loads no prover.
"""

from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from proofs.result import Result


def write(result: "Result", folder: str | Path) -> Path | None:
    """Store the certificate of a proved or refuted result in the folder. Other verdicts have none."""
    from proofs.certificates import writing

    return writing.store(result, Path(folder))
