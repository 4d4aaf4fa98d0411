"""Only an exhausted search says no."""

import pytest

from algebra.errors import TooHard
from algebra.games.mastermind import compiled, search
from algebra.games.mastermind.game import Position, Size
from algebra.limits import Deadline


def test_a_search_that_stops_is_not_a_failure(monkeypatch):
    position = Position(Size(2, 9), ((1, 2), (9, 8)), ())
    monkeypatch.setattr(search.Search, "guess", lambda *arguments: compiled.STOPPED)
    with pytest.raises(TooHard):
        search.can_finish(position, 20, Deadline())
    assert search.known(position).low == 1
