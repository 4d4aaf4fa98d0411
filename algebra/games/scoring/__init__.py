"""Scoring Nim: each stone taken is a point, and the last move earns a bonus."""
