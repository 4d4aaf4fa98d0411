"""Hints: data that guides a proof. A wrong hint can only make a proof fail."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

from algebra.errors import InputError
from algebra.language.reading import Expression, as_list
from algebra.source import quoted

if TYPE_CHECKING:
    from proofs.claims.claim import Claim

_MOST_EFFORT = 1_000


class Induction:
    """Induct on a measure: an integer expression, or several in lexicographic order.

    `at` lists the places where the hypothesis is used, each as new values for some variables. Without it they
    are read off the recursion of the functions in the claim.

    >>> hint = Induction("len(xs)", at=[{"xs": "xs[1:]", "total": "total + xs[0]"}])
    """

    def __init__(self, measure: Expression, *, at: Iterable[Mapping[str, Expression]] = ()) -> None:
        self.measure, self.at = as_list(measure), as_list(at)


class Instance:
    """Use a lemma at these values of its variables. A variable that is left out keeps its name."""

    def __init__(self, lemma: "Claim", /, **values: Expression) -> None:
        self.lemma, self.values = lemma, values


class Consider:
    """Terms that the proof needs and the claim does not mention.

    They are unfolded like the claim's own terms, lemmas are matched to them, and quantifiers are tried at them.
    """

    def __init__(self, *terms: Expression) -> None:
        self.terms = terms


class Effort:
    """Let Z3 work this many times as long on each goal of the claim. The claim's timeout still holds.

    With more than 1, the claim and its lemmas first go to Z3 as they stand. A counterexample found so is not shrunk.
    """

    def __init__(self, times: int) -> None:
        if type(times) is not int or not 1 <= times <= _MOST_EFFORT:
            raise InputError(f"Effort: an integer from 1 to {_MOST_EFFORT:,} is needed, not {quoted(times)}")
        self.times = times


Hint = Induction | Instance | Consider | Effort
