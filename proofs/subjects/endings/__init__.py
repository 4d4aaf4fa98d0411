"""Whether all play ends.

samples     positions and moves that are found by evaluation, even where a position has infinitely many moves
cycles      play that comes back to a position
climbs      play that goes on for ever without coming back
measuring   a measure that every move lowers; failing that, a cycle or a climb
"""
