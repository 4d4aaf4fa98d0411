"""Pictures of scoring Nim and of coin-toss Nim. Matplotlib is imported only when one is drawn."""

import itertools
import textwrap
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

from algebra.errors import InputError
from algebra.games.coin.solver import Solved
from algebra.games.scoring.solver import Position, graph, solve
from algebra.games.takeaway import Number, Take
from algebra.source import printable
from proofs.files.writing import replacing
from proofs.render.takeaway import PLAYERS, coin_title, moves_text, rules_text, stones_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

FORMATS = ("png", "svg", "pdf")

_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")  # Okabe and Ito's
_DASHES = ("-", "--", ":", "-.")
_MARKERS = "osD^vP"
_MOST_MARKED = 80  # points on a line
_MOST_NAMED = 12  # lines in a legend


def _figure(rows: int, title: str) -> tuple["Figure", list["Axes"]]:
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(9, 2 + 2.6 * rows), dpi=120, layout="constrained")
    figure.suptitle(textwrap.shorten(title, 100, placeholder=" ..."))
    axes = list(figure.subplots(rows, 1, sharex=True, squeeze=False).flat)
    for each in axes:
        each.grid(color="#e4e4e4")
        each.set_axisbelow(True)
        each.spines[["top", "right"]].set_visible(False)
        each.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], nbins=14))
    return figure, axes


def _legend(axes: "Axes", title: str) -> None:
    handles, labels = axes.get_legend_handles_labels()
    if len(labels) > _MOST_NAMED:
        title += f" ({_MOST_NAMED} of {len(labels)})"
    axes.legend(
        handles[:_MOST_NAMED], labels[:_MOST_NAMED], title=title, frameon=False, loc="upper left", bbox_to_anchor=(1, 1)
    )


def payoff_plot(stones: int | Iterable[int], bonus: Number | None = None, *, take: Take | None = None) -> "Figure":
    """The payoff against the bonus, coloured by the best moves. A bonus that is given is marked."""
    position = Position.read(stones, take)
    heaps, take = position.heaps, position.take or "any"
    pieces, marked = graph(heaps, take=take), None if bonus is None else solve(heaps, bonus, take=take)
    corners = [piece.low for piece in pieces if piece.low is not None] + ([marked.bonus] if marked else [])
    low, high = min(corners or [Fraction(0)]), max(corners or [Fraction(0)])
    margin = max(Fraction(2), (high - low) / 10)
    figure, (axes,) = _figure(1, f"Scoring Nim: {stones_text(heaps)}, {rules_text(position.take)}")
    axes.axhline(0, color="#777777", linewidth=0.8)
    for number, best in enumerate(sorted({piece.best for piece in pieces}, key=lambda best: (len(best), best))):
        xs, ys = [], []
        for piece in (piece for piece in pieces if piece.best == best):
            ends = low - margin if piece.low is None else piece.low, high + margin if piece.high is None else piece.high
            xs += [*map(float, ends), float("nan")]
            ys += [*[float(piece.constant + piece.slope * x) for x in ends], float("nan")]
        label = textwrap.fill(textwrap.shorten(moves_text(best, heaps), 90, placeholder=" ..."), 32)
        dashes = _DASHES[(number // len(_COLOURS) * 2 + (len(best) > 1)) % len(_DASHES)]
        axes.plot(xs, ys, dashes, color=_COLOURS[number % len(_COLOURS)], linewidth=2.2, label=label)
    if marked:
        axes.plot(float(marked.bonus), float(marked.payoff), "o", color="black", label=f"N = {float(marked.bonus):g}")
    axes.set(xlabel="bonus N", ylabel="mover's score less the other's")
    _legend(axes, "best move")
    return figure


def chances_plot(stones: int, tails: Number, *, players: int = 2, rule: int | str = 3, take: Take = (1, 2)) -> "Figure":
    """Against the number of stones: each player's chance to win, and the mover's after each of his moves."""
    from matplotlib.ticker import PercentFormatter

    game = Solved(stones, tails, players, rule, take)
    rows = game.rows()
    figure, (top, bottom) = _figure(2, f"Coin-toss Nim: {coin_title(game)}")
    seats = {PLAYERS[seat]: {row.stones: row.chances[seat] for row in rows} for seat in range(game.players)}
    moves = {f"take {k}": {row.stones: row.moves[k] for row in rows if k in row.moves} for k in game.take}
    for axes, curves in (top, seats), (bottom, moves):
        axes.axhline(1 / game.players, color="#777777", linewidth=0.8)
        styles = zip(itertools.cycle(_COLOURS), itertools.cycle(_MARKERS), itertools.cycle(_DASHES))
        for (label, curve), (colour, marker, dashes) in zip(curves.items(), styles, strict=False):
            style = dashes + marker * (len(rows) <= _MOST_MARKED)
            ys = list(map(float, curve.values()))
            axes.plot(list(curve), ys, style, color=colour, markersize=5, fillstyle="none", linewidth=1.2, label=label)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.set_ylim(-0.04, 1.04)
    top.set(ylabel="chance to win, before A tosses")
    bottom.set(xlabel="stones", ylabel="chance after heads and a move")
    _legend(top, "player")
    _legend(bottom, "move")
    return figure


def picture_format(path: Path, option: str = "--plot") -> str:
    if (suffix := path.suffix.lower()[1:]) not in FORMATS:
        raise InputError(f"{option}: {printable(str(path))} should end in .png, .svg or .pdf")
    return suffix


def save(figure: "Figure", path: Path) -> None:
    kind = picture_format(path)
    with replacing(path) as file:
        figure.savefig(file.buffer, format=kind)
