"""From what users write, in text or in SymPy, to terms and functions."""
