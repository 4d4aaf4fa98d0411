"""Claims that a game's first positions suggest."""

from tests.brute.meaning import attempt, compiled


def best_fit(names, formulas, values):
    """The first formula that gives most of these positions their values. It may be wrong later."""

    def misses(formula):
        function = compiled(formula, names)
        return sum(attempt(function, position) != value for position, value in values.items())

    return min(formulas, key=misses)


def stated(random, name, formula):
    """That the quantity has this formula, or something that follows: what holds, and what is assumed."""
    forms = [(f"{name} == ({formula})", "True")] * 6
    if name == "losing":
        forms += [("losing", formula), ("not losing", f"not ({formula})")]
    else:
        forms += [(f"losing == (({formula}) == 0)", "True"), (f"grundy <= ({formula})", "True")]
    return random.choice(forms)
