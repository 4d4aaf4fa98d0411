"""Deciding a claim at its points: by a counterexample, or by trying all that could be one.

search    exact search, smallest point first
leaps     many points of that search as one compiled loop
hunt      counterexamples beyond the search, which engines and probes propose
finite    proof by exhaustion
pins      assumptions that leave a variable only a few values
"""
