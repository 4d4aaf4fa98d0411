"""Guesses at what the positions of a game of Left and Right equal: a number, and perhaps a nimber."""

import math
from collections.abc import Iterator

from algebra.discovery.conjectures import conjecture, sample_of
from algebra.discovery.writing import written
from algebra.errors import TooHard
from algebra.limits import Deadline
from algebra.rules.graph import Position, Rules, position_text
from algebra.terms.tree import TRUE, ZERO
from proofs.claims.claim import VALUE_KEYS
from proofs.subjects.game.sides.guessing import can_be_fitted, first_forms, fitted

_FIRST_POSITIONS, _MOST_POSITIONS = 3_000, 100_000
_FITTING_SHARE = 0.5  # of the time that is left
_RAREST = 10  # a formula is sought if at least one position in so many is a number plus a nimber


class ValueGuesser:
    def __init__(self, rules: Rules, deadline: Deadline) -> None:
        if not can_be_fitted(rules):
            raise TooHard("a formula for values is sought only where each coordinate is a natural number")
        self._rules, self._deadline, self._count = rules, deadline, _FIRST_POSITIONS
        self.lack = ""  # why the last guess was none

    def guesses(self) -> Iterator[dict[str, str]]:
        """Each as the keys of a claim. If not all positions have such values, `assume` says which do."""
        while self._count <= _MOST_POSITIONS:
            with self._deadline.shortened(_FITTING_SHARE):
                keys = self._guess()
            if keys is None:
                return
            yield keys

    def include(self, position: Position) -> None:
        """Make the next table reach well beyond this counterexample."""
        self._count = max(2 * self._count, math.comb(2 * sum(position) + len(position), len(position)))

    def _guess(self) -> dict[str, str] | None:
        rules, deadline = self._rules, self._deadline
        forms = first_forms(rules, self._count, deadline, past_hot=True)
        values = {position: form.cold for position, form in forms.items() if form.cold}
        self.lack = f"no short formula was found that fits the {len(forms):,} smallest positions"
        others = [position for position in forms if position not in values]
        if others:
            self.lack += f"; {position_text(others[0])} is no number plus a nimber, but {forms[others[0]].text}"
        if not values or len(values) * _RAREST < len(forms):
            return None
        region = conjecture(sample_of(rules, {position: position in values for position in forms}), deadline)
        value = fitted(rules, values, deadline) if region else None
        if region is None or value is None:
            return None
        number, nimber = VALUE_KEYS
        keys = {} if region is TRUE else {"assume": written(region)}
        keys[number] = written(value.number)
        return keys if value.nimber is ZERO else {**keys, nimber: written(value.nimber)}
