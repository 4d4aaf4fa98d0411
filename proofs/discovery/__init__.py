"""Finding the statement as well as the proof: guesses from the table of a game, put to the checker."""
