"""Scoring Nim: each stone taken is a point, and the last stone earns N more."""
