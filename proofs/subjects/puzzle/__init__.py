"""One-player puzzles: which states can be reached from a start."""
