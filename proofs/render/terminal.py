"""Results on a terminal: a progress bar while they come, and then a table."""

from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from proofs.checking.batches import Batch
from proofs.claims.describing import details, expectation, one_line
from proofs.claims.result import Result
from proofs.render.progress import Counter

_COLOURS = {"proved": "green", "refuted": "red", "checked": "yellow", "unknown": "yellow", "invalid": "magenta"}
_STYLES = {"statement": "cyan", "finding": "", "aside": "dim"}


def with_progress(results: Iterable[Result], count: int) -> Iterator[Result]:
    with Counter("claims") as counter:

        def advance() -> None:
            counter.show(counter.done + 1, count)

        counter.show(0, count)
        if isinstance(results, Batch):  # it holds back those that end early
            results.advance = advance
            yield from results
            return
        for result in results:
            advance()
            yield result


def print_table(results: Sequence[Result], verbose: bool, title: str | None = None) -> None:
    table = Table(box=box.HORIZONTALS, show_lines=True, expand=True, title=title and Text(title), border_style="dim")
    table.add_column("verdict", no_wrap=True)
    table.add_column("claim", overflow="fold", ratio=1)
    table.add_column("seconds", justify="right", style="dim")
    for result in results:
        verdict = Text(result.verdict, f"bold {_COLOURS[result.verdict]}")
        lines = [Text.assemble((one_line(result.id), "bold"), (f"  {expectation(result)}", "dim"))]
        lines += [Text(one_line(line), _STYLES[kind]) for kind, line in details(result, verbose)]
        table.add_row(verdict, Text("\n").join(lines), f"{result.seconds:.2f}")
    Console().print(table)
