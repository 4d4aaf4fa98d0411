"""Sevens with hidden hands: its rules as definitions, a plain reference over sets of deals, and a fast solver."""
