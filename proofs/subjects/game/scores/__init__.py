"""Proving claims about play for points."""
