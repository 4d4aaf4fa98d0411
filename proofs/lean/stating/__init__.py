"""The part of a file that a referee reads. A mistake here could make Lean accept less than the claim says."""
