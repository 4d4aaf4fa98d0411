"""Long loops in statements, against the same loops in plain Python: `python -m benchmarks.loops`.

Times are CPU seconds of this process, compiling included. Each pair of values is checked to agree.
"""

import math
import time
from collections.abc import Callable

from algebra.language.linking import Linker, visible
from algebra.language.parser import parse
from algebra.limits import deep_stack
from algebra.terms.evaluate import Evaluator
from algebra.terms.functions import Function
from algebra.terms.tree import Term, const
from proofs import Sequence

DIVISORS = "sum(d for m in range(1, 6000) for d in range(1, m) if m % d == 0)"
SQUARES = "sum(1 for a in range(10**7) if isqrt(10**15 - a*a)**2 == 10**15 - a*a)"


def last_term(count: int) -> int:
    term = 1
    for n in range(1, count + 1):
        term = (term * term + n) % 1_000_003
    return term


def compare(name: str, term: Term, peer: Callable[[], int]) -> None:
    start = time.process_time()
    with deep_stack():
        value = Evaluator().value(term)
    middle = time.process_time()
    if peer() != value:
        raise SystemExit(f"{name}: the values differ")
    own, python = middle - start, time.process_time() - middle
    print(f"{name:<28} python {python:5.2f}   evaluator {own:5.2f}   ratio {python / own:5.1f}")


def main() -> None:
    compare(
        "divisors below 6,000",
        parse(DIVISORS),
        lambda: sum(d for m in range(1, 6000) for d in range(1, m) if m % d == 0),
    )
    compare(
        "10,000,000 square roots",
        parse(SQUARES),
        lambda: sum(1 for a in range(10**7) if math.isqrt(10**15 - a * a) ** 2 == 10**15 - a * a),
    )
    sequence = Sequence("T", initial={0: 1}, rule="(T(n - 1)**2 + n) % 1000003")
    function = Linker(visible([sequence])).meaning(sequence)
    assert isinstance(function, Function)
    compare("term 3,000,000 of a sequence", function(const(3_000_000)), lambda: last_term(3_000_000))


if __name__ == "__main__":
    main()
