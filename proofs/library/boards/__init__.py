"""Puzzles and games that Nishimura's course names: the 15-puzzle, amidakuji, the queens and tic-tac-toe."""
