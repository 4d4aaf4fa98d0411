"""X's rank in Sevens, as the fields of JSON and as text."""

from collections.abc import Iterator
from typing import Any

from algebra.games.sevens.advice import Ranking, deal_text, line_text
from algebra.games.sevens.positions import LETTERS

_CHOICES_PRINTED = 12


def fields_of(found: Ranking) -> dict[str, Any]:
    strategy: dict[str, Any] | None = None
    if found.order:
        strategy = {"order": [LETTERS[k] for k in found.order]}
    elif found.choices:
        choices = [choice._asdict() | {"suit": LETTERS[choice.suit]} for choice in found.choices]
        strategy = {"choices": choices, "complete": found.complete}
    return {
        "rank": found.rank,
        "wins": found.wins,
        "never_last": found.never_last,
        "strategy": strategy,
        "deal": found.deal and deal_text(found.deal),
        "line": found.deal and line_text(found.line),
    }


def lines(fields: dict[str, Any]) -> Iterator[str]:
    words = "X surely wins" if fields["wins"] else "X is never last" if fields["never_last"] else "X can be last"
    yield f"rank {fields['rank']}: {words}"
    strategy = fields["strategy"] or {}
    if order := strategy.get("order"):
        yield f"strategy: {'play in ' + ' if possible, else in '.join(order) if order[1:] else 'X never has a choice'}"
    if choices := strategy.get("choices"):
        yield "strategy: where X has a choice,"
        for choice in choices[:_CHOICES_PRINTED]:
            tops = [
                f", {LETTERS[k]}'s top with {' or '.join(map(str, s))}" for k, s in enumerate(choice["holders"]) if s
            ]
            hands = ",".join(map(str, choice["hands"]))
            yield f"  at {choice['suits']} with hands {hands}{''.join(tops)}: play in {choice['suit']}"
        if len(choices) > _CHOICES_PRINTED or not strategy["complete"]:
            yield f"  and so on; --json lists {'all' if strategy['complete'] else 'the first'} {len(choices)}"
    if fields["deal"]:
        yield f"no better with the deal {fields['deal']}: {fields['line']}"
