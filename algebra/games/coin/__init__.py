"""Coin-toss Nim: a biased coin decides whose move it is."""
