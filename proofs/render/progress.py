"""A count on standard error while long work goes on: a bar on a terminal, and a line now and then in a log."""

import sys
import time
from typing import Self

_LOG_SECONDS = 5.0


class Counter:
    def __init__(self, things: str) -> None:
        self.done, self._things = 0, things
        self._started = self._logged = time.monotonic()
        self._bar = None
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import BarColumn, Progress, SpinnerColumn, TimeElapsedColumn

            columns = (SpinnerColumn(), BarColumn(), "{task.description}", TimeElapsedColumn())
            self._bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
            self._task = self._bar.add_task("", total=None)

    def show(self, done: int, total: int | None = None) -> None:
        self.done, now = done, time.monotonic()
        count = f"{done:,}{f' of {total:,}' if total else ''} {self._things}"
        if self._bar:
            self._bar.update(self._task, completed=done, total=total, description=count)
        elif now - self._logged >= _LOG_SECONDS:
            self._logged = now
            print(f"{count} in {now - self._started:.0f} s", file=sys.stderr, flush=True)

    def __enter__(self) -> Self:
        if self._bar:
            self._bar.start()
        return self

    def __exit__(self, *error: object) -> None:
        if self._bar:
            self._bar.stop()
