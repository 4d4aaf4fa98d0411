"""The papers' games: each one's rules, and beside them its fast solver."""
