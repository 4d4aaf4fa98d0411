"""Testing the checker against itself: false neighbours of a proved claim must not be proved."""
