"""The book's toy: a strategy that finds a changed code."""

import itertools
from collections.abc import Mapping
from typing import Any

from algebra.errors import TooHard
from algebra.games.mastermind.game import Code, Size, score
from proofs.pages.toys import Data
from proofs.topics.mastermind import api as mastermind


def build(timeout: float) -> Data:
    solution = mastermind.solve(4, 6, changes=1, timeout=timeout)
    if solution.strategy is None or solution.at_most is None:
        raise TooHard("no strategy was found in the time")
    nodes: dict[str, int] = {}

    def shared(tree: Mapping[str, Any]) -> int:
        """Equal subtrees become one node, written as `1123 30:17 21:4`: the guess, and the node after each answer."""
        branches = [f"{said.replace(',', '')}:{shared(rest)}" for said, rest in sorted(tree.get("next", {}).items())]
        return nodes.setdefault(" ".join([tree["guess"], *branches]), len(nodes))

    root = shared(solution.strategy)
    return {
        "toy": {"nodes": list(nodes), "root": root, "most": solution.at_most},
        "least": solution.guesses is not None,
        "longest": _longest_play(solution.strategy, Size(4, 6), solution.at_most),
    }


def _longest_play(tree: Mapping[str, Any], size: Size, most: int) -> dict[str, Any] | None:
    """A secret, a turn and a change that make the strategy use all its guesses."""

    def nodes(node: Mapping[str, Any], secret: Code) -> list[Mapping[str, Any]]:
        guess = size.read(node["guess"], "the guess")
        return (
            [node] if guess == secret else [node, *nodes(node["next"]["{},{}".format(*score(secret, guess))], secret)]
        )

    for secret in (size.read("".join(pins), "the secret") for pins in itertools.permutations("362514", 4)):
        for turn, node in enumerate(nodes(tree, secret)[1:], 1):
            for changed in size.neighbours(secret):
                if turn + len(nodes(node, changed)) == most:
                    return {"secret": size.spell(secret), "turn": turn, "changed": size.spell(changed)}
    return None
