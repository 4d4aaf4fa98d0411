"""The two things that a lower layer asks of a higher one. proofs/__init__.py says who answers."""

from collections.abc import Callable
from typing import Any

library_claim: Callable[[str], Any]  # the Claim that has this id
notebook_html: Callable[[Any], str]  # how Jupyter shows a result, a game, a puzzle or a table
