"""Showing that a position has a good move.

good_moves         the method, which tries the ways below among others
projected_moves    moves found one at a time from Z3's models, where the rules and the formula are linear
solved_moves       a move guessed by solving its conditions for the choice
symmetry           what is shown of one move holds of its twins
"""
