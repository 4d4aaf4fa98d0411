"""Sevens with hidden hands: the rank that X can make sure of, and claims about it. See docs/sevens.md."""

from proofs.topics.sevens.api import Ranking, Sevens, rank

__all__ = ["Ranking", "Sevens", "rank"]
