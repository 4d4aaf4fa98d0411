"""The commands that compute with a game's rules."""

import typer

app = typer.Typer()
