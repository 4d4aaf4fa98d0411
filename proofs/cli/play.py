"""The command that plays a game in the terminal."""

import io
import sys
from collections.abc import Iterator
from contextlib import suppress
from typing import Annotated, TextIO

import typer

from proofs.cli.output import INTERRUPTED, Json, print_json, time_allowed

app = typer.Typer()

_PROMPT = "> "
_LONGEST_READ = 1 << 16  # characters of one line


@app.command()
def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="A game's name, or a file with a [game].")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="POSITION", help="Heaps, discs, a board or suits.")] = None,
    first: Annotated[str | None, typer.Option(metavar="you|machine", help="Who moves first.")] = None,
    seed: Annotated[str | None, typer.Option(metavar="N", help="For the coin, or a start that is not given.")] = None,
    moves: Annotated[str | None, typer.Option(metavar="'A 2; why'", help="Lines to use in place of input.")] = None,
    misere: Annotated[bool, typer.Option("--misere", help="nim: the last stone loses.")] = False,
    take: Annotated[str | None, typer.Option(metavar="1,3,4", help="scoring, coin: the moves.")] = None,
    bonus: Annotated[str | None, typer.Option(metavar="N", help="scoring: what the last move earns.")] = None,
    tails: Annotated[str | None, typer.Option(metavar="Q", help="coin: the chance of tails.")] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="coin: how many play.")] = None,
    rule: Annotated[str | None, typer.Option(metavar="I|II|III", help="coin: who tosses next.")] = None,
    pattern: Annotated[str | None, typer.Option(metavar="BOARD", help="lightsout, duel: what a press flips.")] = None,
    torus: Annotated[bool, typer.Option("--torus", help="lightsout, duel: patterns wrap round.")] = False,
    pins: Annotated[int | None, typer.Option(metavar="P", help="mastermind: 4 by default.")] = None,
    colours: Annotated[
        int | None, typer.Option("--colours", "--colors", metavar="C", help="mastermind: 6 by default.")
    ] = None,
    changes: Annotated[int | None, typer.Option(metavar="0|1", help="mastermind: 1 by default.")] = None,
    hands: Annotated[str | None, typer.Option(metavar="2,3", help="sevens: the opponents' cards.")] = None,
    timeout: Annotated[float | None, time_allowed("for a move")] = None,
    json: Json = False,
) -> int:
    """Play against perfect play, and ask why a move was a mistake. With no name, list the games."""
    given = {name: value for name, value in locals().items() if value is not None and value is not False}
    from proofs import playing
    from proofs.render.columns import columns

    if game is None:
        if json:
            print_json({"games": playing.GAMES})
        else:
            print(*columns([*playing.GAMES.items(), ("FILE", "any problem file with a [game]")]), sep="\n")
        return 0
    match = playing.play(**{name: value for name, value in given.items() if name not in ("moves", "json")})
    screen, status = sys.stderr if json else sys.stdout, 0
    lines = _echoed(iter(moves.split(";")), screen) if moves is not None else _input(screen)
    try:
        _say(match.opening, screen)
        while match.waiting and (line := next(lines, None)) is not None:
            _say(match.send(line), screen)
    except KeyboardInterrupt:
        print(file=screen)
        status = INTERRUPTED
    if json:
        print_json(match.to_json() | ({"error": "interrupted"} if status else {}))
    elif not match.over:
        print("The game is left unfinished.")
    return status


def _say(lines: list[str], screen: TextIO) -> None:
    from proofs.render.columns import wrapped

    print(*wrapped(lines, screen), sep="\n", end="\n" * bool(lines), file=screen, flush=True)


def _input(screen: TextIO) -> Iterator[str]:
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")
    if sys.stdin is None:
        return
    if not sys.stdin.isatty():
        yield from _echoed(iter(lambda: sys.stdin.readline(_LONGEST_READ), ""), screen)
        return
    editing = screen is sys.stdout and screen.isatty()
    if editing:
        with suppress(ImportError):
            import readline  # noqa: F401  # gives `input` its history and arrow keys
    with suppress(EOFError):
        while True:
            print(end=_PROMPT * (not editing), file=screen, flush=True)
            yield input(_PROMPT * editing)
    print(file=screen)


def _echoed(lines: Iterator[str], screen: TextIO) -> Iterator[str]:
    """So that the output reads like a session at the keyboard."""
    from algebra.source import plain, printable

    for line in lines:
        print(_PROMPT + printable(plain(line)[:100]), file=screen)
        yield line
