"""Solutions of scoring Nim, as text."""

from collections.abc import Iterator, Sequence

from algebra.counts import either
from algebra.games.scoring import solver as scoring
from algebra.terms.text import value_text
from proofs.render.columns import columns
from proofs.topics.shared.words import tied


def moves_text(moves: Sequence[scoring.Move], heaps: Sequence[int]) -> str:
    return "take " + either(str(move.take) + f" from heap {move.heap}" * (len(heaps) > 1) for move in moves)


def payoff_lines(solution: scoring.Solution) -> Iterator[str]:
    yield f"With bonus {value_text(solution.bonus)}, the mover's score less the other's is {solution.payoff}."
    yield f"Best: {moves_text(solution.best, solution.heaps)}{tied(solution.best)}."
    rows = [(moves_text([move], solution.heaps), str(payoff)) for move, payoff in solution.moves.items()]
    yield from columns([("move", "payoff"), *rows])


def graph_lines(pieces: Sequence[scoring.Piece], heaps: Sequence[int]) -> Iterator[str]:
    def stretch(piece: scoring.Piece) -> str:
        if piece.high is None:
            return "any N" if piece.low is None else f"N >= {piece.low}"
        return f"N <= {piece.high}" if piece.low is None else f"{piece.low} <= N <= {piece.high}"

    def line(piece: scoring.Piece) -> str:
        if piece.slope < 0:
            return f"{piece.constant} - N" if piece.constant else "-N"
        return "N" + f" {'+' if piece.constant > 0 else '-'} {abs(piece.constant)}" * (piece.constant != 0)

    rows = [(stretch(piece), line(piece), moves_text(piece.best, heaps) + tied(piece.best)) for piece in pieces]
    yield from columns([("bonus", "payoff", "best"), *rows])
    if len(pieces) > 1:
        yield "Where two stretches meet, the moves of both are best, and others may tie."
