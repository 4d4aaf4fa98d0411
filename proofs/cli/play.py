"""The command that plays a game in the terminal."""

import inspect
import io
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Annotated, Any, TextIO

import typer

from proofs.catalogue import PlayOption, playable_games
from proofs.render.commands import INTERRUPTED, Json, print_json, time_allowed

app = typer.Typer()

_PROMPT = "> "
_LONGEST_READ = 1 << 16  # characters of one line


def _game_options() -> Iterator[inspect.Parameter]:
    """The options that the topics declare. The help of each begins with the games that have it."""
    games_with: dict[PlayOption, list[str]] = {}
    for name, game in playable_games().items():
        for option in game.options:
            games_with.setdefault(option, []).append(name)
    for option, games in games_with.items():
        flags = [f"--{name}" for name in (option.name, *option.aliases)]
        described = typer.Option(*flags, metavar=option.metavar, help=f"{', '.join(games)}: {option.help}")
        default = False if option.kind is bool else None
        annotation: Any = Annotated[option.kind | None, described]
        yield inspect.Parameter(option.name, inspect.Parameter.KEYWORD_ONLY, default=default, annotation=annotation)


def _with_game_options(command: Callable[..., int]) -> Callable[..., int]:
    """Typer reads a command's signature. In this one, the games' options take the place of `**options`."""
    *leading, timeout, json, _ = inspect.signature(command).parameters.values()
    vars(command)["__signature__"] = inspect.Signature([*leading, *_game_options(), timeout, json])
    return command


@app.command()
@_with_game_options
def play(
    game: Annotated[
        str | None, typer.Argument(metavar="[NAME|FILE]", help="A game's name, or a file with a [game] or [puzzle].")
    ] = None,
    start: Annotated[str | None, typer.Option(metavar="POSITION", help="Heaps, discs, a board or suits.")] = None,
    first: Annotated[str | None, typer.Option(metavar="you|machine", help="Who moves first.")] = None,
    side: Annotated[
        str | None, typer.Option(metavar="left|right", help="Yours, if the two have different moves.")
    ] = None,
    seed: Annotated[str | None, typer.Option(metavar="N", help="For the coin, or a start that is not given.")] = None,
    moves: Annotated[str | None, typer.Option(metavar="'A 2; why'", help="Lines to use in place of input.")] = None,
    *,
    timeout: Annotated[float | None, time_allowed("for a move")] = None,
    json: Json = False,
    **options: str | int | None,
) -> int:
    """Play against perfect play, and ask why a move was a mistake. With no name, list the games."""
    from proofs import playing
    from proofs.render.columns import columns

    if game is None:
        if json:
            print_json({"games": playing.GAMES})
        else:
            print(
                *columns([*playing.GAMES.items(), ("FILE", "any problem file with a [game] or a [puzzle]")]), sep="\n"
            )
        return 0
    arguments: dict[str, Any] = {
        "start": start,
        "first": first,
        "side": side,
        "seed": seed,
        "timeout": timeout,
        **options,
    }
    given = {name: value for name, value in arguments.items() if value is not None and value is not False}
    match = playing.play(game, **given)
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
    elif match.drawn:
        print("The game is left as a draw: best play goes on for ever.")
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
