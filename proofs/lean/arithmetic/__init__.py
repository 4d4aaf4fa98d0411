"""The closers for leaves on integers with no bit operators. Searches here only propose; Lean checks."""
