"""Terms: one immutable tree, its exact meaning, its normal form, and its text."""
