"""The book's toy for any claims about Sevens."""

import html
from collections.abc import Sequence
from typing import Any

from algebra.games.sevens.advice import ranking
from algebra.games.sevens.positions import read_position
from algebra.limits import Deadline
from proofs.claims.result import Result
from proofs.explanations import statement_mathml
from proofs.pages.toys import NOTHING, Toy
from proofs.subjects.sevens.subject import Sevens


def counterexamples(subject: Sevens, results: Sequence[Result], timeout: float) -> Toy:
    """The counterexamples to claims about Sevens, played out."""
    cases: list[tuple[dict[str, Any], str]] = []
    for result in results:
        game = result.origin.claim.game if result.origin else None
        if not result.counterexample or not isinstance(game, Sevens):
            continue
        suits, hands, first = (result.counterexample[key] for key in ("suits", "hands", "first"))
        position = read_position(suits, hands, first)
        found = ranking(position, game.shown, Deadline(timeout))
        case = {"id": result.id, **position._asdict(), "rank": found.rank, "deal": found.deal, "line": found.line}
        cases.append((case, html.escape(result.title) if result.title else statement_mathml(result)))
    if not cases:
        return NOTHING
    cases.sort(key=lambda pair: not pair[0]["line"])
    return "sevens/toy.html", {"toy": {"cases": [case for case, _ in cases]}, "quotes": [quote for _, quote in cases]}
