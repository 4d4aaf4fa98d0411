"""Where a command stores the evidence for its results."""

from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from proofs.claims.result import Result


class Folders(NamedTuple):
    certificates: Path | None
    lean: Path | None

    def made(self) -> "Folders":
        """Before the work, so that a bad folder is refused at once."""
        for folder, contents in zip(self, ("certificates", "Lean files"), strict=True):
            if folder:
                from proofs.certificates.writing import make_folder

                make_folder(folder, contents)
        return self

    def stored(self, result: "Result") -> "Result":
        """The result, with the names of its files."""
        if self.certificates:
            from proofs.certificates.writing import certified

            result = certified(result, self.certificates)
        if self.lean:
            from proofs.lean.exporting import export_lean

            result = export_lean(result, self.lean)
        return result
