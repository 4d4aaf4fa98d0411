"""Showing results. Whatever a user wrote stays text."""
