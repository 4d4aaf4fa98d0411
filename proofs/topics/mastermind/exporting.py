"""The route to Lean for claims that so many guesses suffice: a strategy tree, which Lean plays against every secret."""

import textwrap
from collections.abc import Iterator

from algebra.errors import InputError
from algebra.games.mastermind.game import MOST_GUESSES, Position, Size, Tree
from algebra.games.mastermind.search import can_finish, known
from algebra.limits import LEAN_SECONDS, Deadline
from algebra.terms.evaluate import Evaluator
from algebra.terms.tree import Term, subterms
from proofs.lean.routes.evaluation.points import at_counterexample
from proofs.lean.scripts import Script
from proofs.lean.stating.names import Declined
from proofs.lean.stating.theorems import Stated


def by_strategies(stated: Stated) -> Iterator[Script]:
    claim = at_counterexample(stated)
    calls = [term for term in subterms(claim) if term.op == "call" and term.data.name == "finishes"]
    if claim.free or any(call.free for call in calls):
        raise Declined(
            "only a strategy for a given game and number of guesses is exported; a lower bound, or a table, is not"
        )
    script = Script(stated, "strategy")
    for number, call in enumerate(calls, 1):
        words = textwrap.fill(" ".join(_words(_strategy(call))), 120, break_on_hyphens=False)
        script.parts.append(f'def breaker_{number} := readBreaker "\n{words}"')
        fact = f" : {stated.translator.proposition(call)}"
        script.theorem(f"finishes_{number}", fact, f"exact ⟨breaker_{number}, by native_decide⟩")
    facts = "".join(f", eq_true finishes_{number}" for number in range(1, len(calls) + 1))
    yield script.conclude(f"simp only [Claim{facts}] <;> decide +kernel")


def _strategy(call: Term) -> tuple[Tree, Size] | None:
    """None if there is no secret to find."""
    deadline = Deadline(LEAN_SECONDS)
    kept, changed, guesses, pins, colours = map(Evaluator(deadline).value, call.args)
    if not kept and not changed:
        return None
    try:
        size = Size(pins, colours)
    except InputError as error:
        raise Declined(str(error)) from None
    position = Position(size, kept, tuple(sorted({*changed}.difference(kept))) if kept else changed)
    is_fair = guesses > 0 and {*kept, *changed} <= {*size.codes()}
    if not is_fair or not can_finish(position, min(guesses, MOST_GUESSES), deadline):
        raise Declined(f"a lower bound is not exported: that {guesses} guesses do not suffice rests on a search")
    tree = known(position).tree
    assert tree is not None
    return tree, size


def _words(strategy: tuple[Tree, Size] | None, said: str = "0,0") -> Iterator[str]:
    """As `readBreaker` in rules.lean takes them."""
    if strategy:
        tree, size = strategy
        branches = tree.get("next", {})
        for answer, branch in branches.items():
            yield from _words((branch, size), answer)
        numbers = [*map(int, said.split(",")), *divmod(len(branches), 10), *size.read(tree["guess"])]
        yield "".join(chr(ord("a") + number) for number in numbers)
