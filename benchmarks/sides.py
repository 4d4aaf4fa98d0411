"""Canonical forms from the rules of three games, against the peers' own rulesets: `python -m benchmarks.sides`.

Times are CPU seconds, the least of three runs. Each run has a process to itself, since pycgt remembers all that it has
worked out. Imports are not timed, and examining the rules is shown apart. Any disagreement on a value is a failure.

cgt-py is under the AGPL, and is no dependency: it is left out unless it is installed, with anywidget. Of these games
it has only Domineering.
"""

import itertools
import multiprocessing
import time
from collections.abc import Callable, Iterable
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import pycgt
from pycgt.rulesets import domineering, toads_and_frogs

from algebra.limits import Deadline, deep_stack
from algebra.rules.canonical import CanonicalForms
from algebra.terms.evaluate import Evaluator
from proofs import Game, Move
from proofs.files.problems import game_of
from proofs.methods.context import Context

EXAMPLES = Path(__file__).parents[1] / "examples"

BOARDS = list(itertools.product(range(1, 5), repeat=2))
STRIPS = [strip for length in range(9) for strip in itertools.product((1, 0, -1), repeat=length)]
CAKES = list(itertools.product(range(1, 61), repeat=2))

CUTS = [
    Move(by="left", choose="k", when="0 < k < b", into=[["a", "k"], ["a", "b - k"]]),
    Move(by="right", choose="k", when="0 < k < a", into=[["k", "b"], ["a - k", "b"]]),
]
POSITIONS = {
    "domineering": [((1,) * (a * b), b) for a, b in BOARDS],
    "toads-and-frogs": [(strip,) for strip in STRIPS],
    "cutcake": CAKES,
}

Run = tuple[float, float, list[str]]  # the seconds to examine the rules and to find the values, and those in full


def in_full(games: Iterable[Any], left: str = "left", right: str = "right") -> list[str]:
    """With braces alone, so that no library's notation matters."""

    def written(game: Any) -> str:
        return "{" + "|".join(",".join(sorted(map(known, getattr(game, side)))) for side in (left, right)) + "}"

    known = cache(written) if left == "left" else written
    return list(map(known, games))


def timed(work: Callable[[], Any]) -> tuple[float, Any]:
    started = time.process_time()
    result = work()
    return time.process_time() - started, result


def ours(name: str) -> Run:
    cutcake = Game(position="a, b", where="a > 0 and b > 0", moves=CUTS)
    game, positions = game_of(cutcake if name == "cutcake" else EXAMPLES / f"{name}.toml"), POSITIONS[name]
    with deep_stack():
        examining, valued = timed(lambda: game.valued(Context(Deadline(), Evaluator())))
        seconds, forms = timed(lambda: list(map(CanonicalForms(valued.rules, Deadline()).at, positions)))
    return examining, seconds, in_full(form.game for form in forms)


@cache
def cake(a: int, b: int) -> pycgt.Game:
    """pycgt has no such ruleset. This shows what it costs to hold numbers as games."""
    left = [cake(a, k) + cake(a, b - k) for k in range(1, b)]
    return pycgt.game(left, [cake(k, b) + cake(a - k, b) for k in range(1, a)])


def by_pycgt(name: str) -> Run:
    if name == "domineering":
        seconds, games = timed(lambda: list(itertools.starmap(domineering.rectangle, BOARDS)))
    elif name == "cutcake":
        seconds, games = timed(lambda: list(itertools.starmap(cake, CAKES)))
    else:
        words = ["".join(".tf"[animal] for animal in strip) for strip in STRIPS]
        seconds, games = timed(lambda: list(map(toads_and_frogs.value, words)))
    return 0, seconds, in_full(map(pycgt.canonical, games))


def by_cgt_py(name: str) -> Run:
    from cgt_py import Domineering

    seconds, games = timed(lambda: [Domineering("|".join(["." * b] * a)).canonical_form for a, b in BOARDS])
    return 0, seconds, in_full(games, "left_options", "right_options")


def best(solver: Callable[[str], Run], name: str) -> Run:
    runs = []
    for _ in range(3):
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            runs.append(pool.apply(solver, (name,)))
    return min(run[0] for run in runs), min(run[1] for run in runs), runs[0][2]


def main() -> None:
    for name in POSITIONS:
        examining, seconds, values = best(ours, name)
        print(f"{name}: {len(values):,} positions in {seconds:.3f} s, after {examining:.3f} s to examine the rules")
        peers = {"pycgt": by_pycgt}
        if name == "domineering" and find_spec("cgt_py") and find_spec("anywidget"):
            peers["cgt-py"] = by_cgt_py
        for peer, solver in peers.items():
            _, theirs, expected = best(solver, name)
            if values != expected:
                raise SystemExit(f"{name}: {sum(map(str.__ne__, values, expected))} values differ from {peer}'s")
            print(f"  {peer}: {theirs:.3f} s; ours takes {seconds / theirs:.2f} times as long, and the values agree")


if __name__ == "__main__":
    main()
