"""Reasoning about lists of any length, without induction on the goal itself.

lemmas                 what holds of every list and of every fold over one, proved by induction when first needed
folding                the lemmas about one fold, which sums of games use too
cuts, changes          a list as segments and items end to end; a list with a few items changed
facts                  the instances of the lemmas that a goal needs
numbers, digits        the goal as one about integers, and one heap's part in an XOR
closing                a goal, from these
places, moves          a good move in a game on lists
existence              a claim with `exists`, as such a move
samples, conjectures   what guesses are tried on, and guesses at who wins
"""
