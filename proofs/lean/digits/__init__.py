"""Leaves that a checker on binary digits decides. It is verified in Lean, and Lean's kernel runs it.

reading     a condition as a formula, with the proof that the formula implies it
lemmas      the steps of that proof
circuits    formulas, and what becomes of them when a digit is read
search      the certificate
closing     the tactics
"""
