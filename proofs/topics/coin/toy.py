"""The book's toy and pictures: the chances of two players, and of three as they rotate."""

from fractions import Fraction
from typing import Any

from proofs.pages import pictures
from proofs.pages.toys import Data
from proofs.topics.coin import api as coin


def build(timeout: float) -> Data:
    def rows(players: int, rule: int, tails: Fraction) -> list[dict[str, Any]]:
        table = coin.table(24, tails, players=players, rule=rule)
        return [{"chances": [round(float(x), 6) for x in row.chances], "best": row.best} for row in table]

    biases = [Fraction(twelfths, 12) for twelfths in range(1, 12)]
    plots = {rule: coin.plot(24, "1/6", players=3, rule=rule) for rule in ("III", "II")}
    tables = {str(n): {str(rule): [rows(n, rule, q) for q in biases] for rule in (2, 3)} for n in (2, 3)}
    return {
        "toy": {"tails": list(map(str, biases)), "players": tables},
        "plots": {rule: pictures.inline(figure, f"chances-{rule}") for rule, figure in plots.items()},
    }
