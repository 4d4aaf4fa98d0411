"""The data of each topic's toy and pictures. It comes from the games' rules and solvers; the scripts only show it."""

import html
import itertools
import random
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from algebra.errors import TooHard
from algebra.games import tricks
from algebra.games.mastermind.game import Code, Size, score
from algebra.games.sevens.advice import ranking
from algebra.games.sevens.positions import read_position
from algebra.language.linking import Linker, visible
from algebra.language.scope import Scope
from algebra.limits import Deadline
from algebra.terms.evaluate import Evaluator
from proofs import coin, hanoi, lightsout, mastermind, scoring
from proofs.claims.result import Result
from proofs.explanations import statement_mathml
from proofs.library.nim.few_heaps import THREE_HEAPS
from proofs.pages import boards, pictures, trials
from proofs.subjects.game.game import Game
from proofs.subjects.puzzle.puzzle import Puzzle
from proofs.subjects.sevens.subject import Sevens

Data = dict[str, Any]  # for a topic's template. What is under "toy" goes on to its script
Toy = tuple[str, Data]  # with the name of that template, which is empty if there is nothing to play


def of_numbers(subject: object, results: Sequence[Result], timeout: float) -> Toy:
    tried = trials.trials(results)
    return ("trials", tried) if tried["toy"] else ("", {})


def of_game(game: Game, results: Sequence[Result], timeout: float) -> Toy:
    board = boards.board(game, timeout)
    return "game", {"board": board, "toy": board.data()}


def of_puzzle(puzzle: Puzzle, results: Sequence[Result], timeout: float) -> Toy:
    return "puzzle", boards.walk(puzzle, timeout)


def _evaluate(expression: str) -> Any:
    return Evaluator().value(Linker(visible([tricks.card])).read("book", expression, Scope(), None))


def _binary(timeout: float) -> Data:
    return {"toy": {"cards": _evaluate("[card(5, i) for i in range(5)]")}}


def _xor(timeout: float) -> Data:
    return {"toy": {"table": _evaluate("[[a ^ b for b in range(16)] for a in range(16)]")}}


def _hanoi(timeout: float) -> Data:
    return {"toy": {str(n): [vars(hanoi.kth_move(n, k)) for k in range(1, 2**n)] for n in range(3, 8)}}


def _nim(timeout: float) -> Data:
    board = boards.board(THREE_HEAPS, timeout)
    return {"toy": {"losing": [position for position, lost in board.losing.items() if lost]}, "board": board}


def _scoring(timeout: float) -> Data:
    def piece(piece: scoring.Piece) -> dict[str, Any]:
        low, high = (end if end is None else float(end) for end in (piece.low, piece.high))
        return piece._asdict() | {"low": low, "high": high, "best": [move.take for move in piece.best]}

    plots = {m: pictures.widened(scoring.plot(m), 10) for m in (7, 19, 8, 20)}
    return {
        "toy": {"graphs": {str(m): list(map(piece, scoring.graph(m))) for m in range(1, 25)}},
        "plots": {m: pictures.inline(figure, f"payoff-{m}") for m, figure in plots.items()},
    }


def _coin(timeout: float) -> Data:
    def rows(rule: int, tails: Fraction) -> list[dict[str, Any]]:
        table = coin.table(24, tails, players=3, rule=rule)
        return [{"chances": [round(float(x), 6) for x in row.chances], "best": row.best} for row in table]

    biases = [Fraction(twelfths, 12) for twelfths in range(1, 12)]
    plots = {rule: coin.plot(24, "1/6", players=3, rule=rule) for rule in ("III", "II")}
    return {
        "toy": {"tails": list(map(str, biases)), "rules": {str(r): [rows(r, q) for q in biases] for r in (2, 3)}},
        "plots": {rule: pictures.inline(figure, f"chances-{rule}") for rule, figure in plots.items()},
    }


def _lightsout(timeout: float) -> Data:
    grid, draw = lightsout.Grid(5, 5), random.Random(7)
    effects, basis = grid.effects(), lightsout.quiet_patterns(grid).generators

    def scrambled(presses: int) -> list[int]:
        pressed = draw.sample(effects, presses)
        return [sum(light in effect for effect in pressed) % 2 for light in range(grid.lights)]

    starts = {"Easy": scrambled(3), "Harder": scrambled(7), "All on": [1] * 25, "One corner": [1] + [0] * 24}
    sums = [some for size in range(1, len(basis) + 1) for some in itertools.combinations(basis, size)]
    toy = {
        "effects": effects,
        "quiet": [[sum(column) % 2 for column in zip(*some, strict=True)] for some in sums],
        "starts": [
            {"name": name, "lit": lit, "presses": lightsout.solve(grid, lit).presses} for name, lit in starts.items()
        ],
    }
    return {"toy": toy, "classes": lightsout.classify(), **pictures.duel()}


def _mastermind(timeout: float) -> Data:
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


def of_sevens(subject: Sevens, results: Sequence[Result], timeout: float) -> Toy:
    """The counterexamples to claims about Sevens, played out."""
    cases: list[tuple[dict[str, Any], str]] = []
    for result in results:
        game = result.origin.claim.game if result.origin else None
        if not result.counterexample or not isinstance(game, Sevens):
            continue
        suits, hands, first = (result.counterexample[key] for key in ("suits", "hands", "first"))
        position = read_position(suits, hands, first)
        found = ranking(position, game.shown, Deadline(timeout))
        case = {"id": result.id, **position._asdict(), "rank": found.rank, "deal": found.deal, "line": found.line}
        cases.append((case, html.escape(result.title) if result.title else statement_mathml(result)))
    if not cases:
        return "", {}
    cases.sort(key=lambda pair: not pair[0]["line"])
    return "sevens", {"toy": {"cases": [case for case, _ in cases]}, "quotes": [quote for _, quote in cases]}


TOYS: dict[str, Callable[[float], Data]] = {
    "binary": _binary,
    "xor": _xor,
    "hanoi": _hanoi,
    "nim": _nim,
    "scoring": _scoring,
    "coin": _coin,
    "lightsout": _lightsout,
    "mastermind": _mastermind,
}
