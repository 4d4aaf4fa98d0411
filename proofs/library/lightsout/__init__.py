"""Lights Out: Sato and Maeyama's paper, its missing Grundy rule, and the algebra of the puzzle."""
