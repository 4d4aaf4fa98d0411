"""Proofs about games whose play need not end."""
