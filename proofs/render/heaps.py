"""What `heap` finds, in words."""

from collections.abc import Sequence

from proofs.heaps import Comparison, Period

_SHOWN = 36  # values


def _row(values: Sequence[int]) -> str:
    return " ".join(map(str, values[:_SHOWN])) + " ..." * (len(values) > _SHOWN)


def period_lines(found: Period) -> list[str]:
    if found.preperiod is None or found.period is None:
        values = found.values(min(found.heaps, _SHOWN))
        return [f"{found.game}: no period found, up to the heap of {found.heaps:,}.", f"first:     {_row(values)}"]
    values = found.values(found.preperiod + found.period - 1)
    if found.saltus is not None:  # what is proved is a formula, which does not say that these are least
        summary = f"period {found.period:,}, saltus {found.saltus:,}, pre-period {found.preperiod:,}"
    else:
        summary = f"period {found.period:,}, pre-period {found.preperiod:,}; both are least"
    return [
        f"{found.game}: {summary}.",
        *[f"first:     {_row(values[: found.preperiod])}"] * bool(found.preperiod),
        f"repeating: {_row(values[found.preperiod :])}",
    ]


def comparison_lines(found: Comparison) -> list[str]:
    games = " and ".join(found.games)
    if found.values:
        first, second = found.values
        return [f"{games} first differ at the heap of {found.difference:,}, with the values {first} and {second}."]
    extent = "at every heap" if found.verdict == "proved" else f"up to the heap of {found.heaps:,}"
    return [f"{games} have the same value {extent}."]
