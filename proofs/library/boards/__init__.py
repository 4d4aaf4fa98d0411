"""Puzzles that Nishimura's course names: the 15-puzzle, amidakuji and the queens."""
