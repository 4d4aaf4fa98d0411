"""What `proofs.sevens` offers."""

from collections.abc import Iterable

from algebra.errors import InputError
from algebra.games.sevens.advice import Ranking, ranking
from algebra.games.sevens.positions import read_position
from algebra.source import quoted
from proofs import hooks
from proofs.subjects.sevens.subject import Sevens
from proofs.topics.sevens import words

__all__ = ["Ranking", "Sevens", "rank"]


def rank(
    suits: str | Iterable[str], hands: str | Iterable[int], first: int | str = 0, *, shown: bool = False
) -> Ranking:
    """The rank that X can make sure of, with one strategy for all deals, or if it is `shown` the deal.

    A suit is written from its first playable card, `X` for X's cards and `.` for the others'. `hands` are the sizes
    of seats 1, 2, ..., and X is seat 0. Raises InputError for a position that cannot be.

    >>> rank(["X.", "X.."], [1, 2]).rank, rank(["X.", "X.."], [1, 2], shown=True).rank
    (2, 1)
    """
    if not isinstance(shown, bool):
        raise InputError(f"shown: True or False is needed, not {quoted(shown)}")
    return ranking(read_position(suits, hands, first), shown)


def _summary(found: Ranking) -> hooks.Summary:
    title, *lines = words.lines(words.fields_of(found))
    return hooks.Summary(title, lines)


hooks.display_as(Ranking, _summary)
