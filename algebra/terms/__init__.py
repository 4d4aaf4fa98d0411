"""The expression language: one immutable tree, its exact meaning, and its translations."""
