"""Definitions as their authors write them, in text, and their reading as functions."""
