"""A count on standard error while long work goes on: one line on a terminal, and a line now and then in a log."""

import sys
import time
from typing import Self

_TERMINAL_SECONDS, _LOG_SECONDS = 0.25, 5.0


class Counter:
    def __init__(self, things: str) -> None:
        self.done, self._things = 0, things
        self._on_terminal = sys.stderr.isatty()
        self._started = self._shown = time.monotonic()
        self._width = 0

    def show(self, done: int, total: int | None = None) -> None:
        self.done, now = done, time.monotonic()
        if now - self._shown >= (_TERMINAL_SECONDS if self._on_terminal else _LOG_SECONDS):
            line = f"{done:,}{f' of {total:,}' if total else ''} {self._things} in {now - self._started:.0f} s"
            self._shown, self._width = now, max(self._width, len(line))
            sys.stderr.write(f"\r{line:{self._width}}" if self._on_terminal else f"{line}\n")
            sys.stderr.flush()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._on_terminal and self._width:
            print(f"\r{'':{self._width}}", end="\r", file=sys.stderr, flush=True)
