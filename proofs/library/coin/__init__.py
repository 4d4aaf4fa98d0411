"""Coin-toss Nim: a coin decides whose move it is. Throughout, q is the chance of tails."""
