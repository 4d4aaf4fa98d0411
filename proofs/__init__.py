"""Check theorems about combinatorial games and puzzles."""
