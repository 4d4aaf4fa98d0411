"""Reasoning about lists of any length, without induction on the goal itself.

lemmas     what holds of every list and of every fold over one, each proved by induction when first needed
cuts       a list that is sliced, as segments and single items end to end
facts      the instances of those that a goal needs
closing    a goal, from these facts
"""
