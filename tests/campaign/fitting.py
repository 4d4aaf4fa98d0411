"""Claims that a game's first positions suggest."""

import itertools
from fractions import Fraction

from tests.brute.meaning import attempt, compiled


def best_fit(names, formulas, values):
    """The first formula that gives most of these positions their values. It may be wrong later."""

    def misses(formula):
        function = compiled(formula, names)
        return sum(attempt(function, position) != value for position, value in values.items())

    return min(formulas, key=misses)


def by_cases(names, keys, values):
    """For each value but 0, the condition that it is taken, from the first key that tells the positions apart best."""

    def fit(key):
        place, table = eval(f"lambda {', '.join(names)}: {key}"), {}
        return sum(table.setdefault(place(*p), value) != value for p, value in values.items()), key, table

    _, key, table = min(map(fit, keys), key=lambda found: found[0])
    return {v: " or ".join(f"({key}) == {k}" for k in table if table[k] == v) for v in sorted({*table.values()} - {0})}


def by_period(truths):
    """A condition on n that holds at just these numbers, with the least sum of a period and a start for it."""

    def among(term, members):
        return f"{term} in {members}" if len(members) > 1 else f"{term} == {members[0]}" if members else "False"

    def repeats(start, period):
        return all(truths.get(n + period, truth) == truth for n, truth in truths.items() if n >= start)

    shapes = ((start, size - start) for size in itertools.count(1) for start in range(size))
    start, period = next(shape for shape in shapes if repeats(*shape))
    early = among("n", [n for n in range(start) if truths.get(n)])
    later = among(f"n % {period}", sorted(n % period for n in range(start, start + period) if truths.get(n)))
    return f"{early} if n < {start} else {later}" if start else later


def _progression(values, index):
    """A formula in the index, if the differences are a geometric sequence."""
    steps = [Fraction(b - a) for a, b in itertools.pairwise(values)]
    if len(set(steps)) == 1:
        return f"{values[0]} + {steps[0]}*{index}" if steps[0] else str(values[0])
    ratio = steps[1] / steps[0] if steps[0] else 0
    if ratio not in (0, -1) and all(b == a * ratio for a, b in itertools.pairwise(steps)):
        size = steps[0] / (ratio - 1)
        return f"{values[0] - size} + {size}*({ratio})**{index}"
    return None


def by_progressions(values):
    """A formula in m by remainders, after some first values. If none fits, it is the first values alone."""
    for period, start in itertools.product([1, 2, 3, 4, 5, 6, 8], range(7)):
        index = f"((m - {start})//{period})" if start else f"(m//{period})"
        cases = [_progression(values[start + r :: period], index) for r in range(period)]
        if all(cases):
            early = [f"{value} if m == {m}" for m, value in enumerate(values[:start])]
            later = [f"{case} if m % {period} == {(start + r) % period}" for r, case in enumerate(cases[:-1])]
            return " else ".join([*early, *later, cases[-1]]), "True"
    return " else ".join([*[f"{value} if m == {m}" for m, value in enumerate(values[:6])], "0"]), "m <= 5"


def stated(random, name, formula):
    """That the quantity has this formula, or something that follows: what holds, and what is assumed."""
    forms = [(f"{name} == ({formula})", "True")] * 6
    if name == "losing":
        forms += [("losing", formula), ("not losing", f"not ({formula})")]
    else:
        forms += [(f"losing == (({formula}) == 0)", "True"), (f"grundy <= ({formula})", "True")]
    return random.choice(forms)
