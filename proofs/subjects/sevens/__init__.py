"""Sevens with hidden hands, as the subject of claims."""
