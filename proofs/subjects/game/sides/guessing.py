"""A guess at the value of every position, from a table of canonical forms."""

import itertools
from collections.abc import Mapping
from contextlib import suppress

from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.canonical import CanonicalForms
from algebra.rules.forms import Cold, Form
from algebra.rules.graph import Position, Rules
from algebra.rules.valuations.simplicity import GameValue
from algebra.rules.valued import ValuedGame
from algebra.terms.domains import points
from algebra.terms.sorts import INT
from proofs.methods.context import Context

TABLED_POSITIONS = 1_200  # for a guess in passing; `discover` looks at more
_MOVES_A_POSITION = 100  # on average; where there are more, the table is smaller
_SHARE_OF_WORK = 0.05  # of what `discover` spends on a fit


def value_from_table(context: Context, game: ValuedGame) -> GameValue | None:
    if not can_be_fitted(game.rules):
        return None
    forms = first_forms(game.rules, TABLED_POSITIONS, context.deadline)
    values = {position: form.cold for position, form in forms.items() if form.cold}
    return fitted(game.rules, values, context.deadline, _SHARE_OF_WORK) if 0 < len(values) == len(forms) else None


def can_be_fitted(rules: Rules) -> bool:
    return rules.on_naturals and all(x.sort == INT for x in rules.coordinates)


def first_forms(rules: Rules, count: int, deadline: Deadline, past_hot: bool = False) -> dict[Position, Form]:
    """Of the legal positions among the smallest. Unless `past_hot`, they end at one that is no number plus nimber."""
    forms, found = CanonicalForms(rules, deadline, count * _MOVES_A_POSITION), dict[Position, Form]()
    with suppress(TooHard):
        for position in filter(forms.is_legal, itertools.islice(points(list(rules.domains.values())), count)):
            if form := forms.at(position):
                found[position] = form
            if form is None or not (form.cold or past_hot):
                break
    return found


def fitted(rules: Rules, values: Mapping[Position, Cold], deadline: Deadline, share: float = 1) -> GameValue | None:
    from algebra.discovery.conjectures import WORK, sample_of
    from algebra.discovery.dyadic import dyadic, whole

    sample = sample_of(rules, {position: value.nimber for position, value in values.items()})
    number = dyadic(sample, [value.number for value in values.values()], deadline, share * WORK)
    nimber = number and whole(sample, deadline, share * WORK)
    return GameValue(number, nimber) if number and nimber else None
