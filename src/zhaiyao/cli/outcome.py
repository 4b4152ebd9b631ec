"""What a command says when it has gone through a corpus, and its exit status."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from zhaiyao.cli.terminal import tell

if TYPE_CHECKING:
    from zhaiyao.runs.run import Counts

BAD_RECORDS = 3  # the exit status of a run that finished, but without some records


def report(counts: "Counts", output: Path | None) -> None:
    if output:
        tell(f"Wrote {_counted(counts.written, 'record', 'records')} to {output}.")
    if counts.duplicates:
        tell(f"Removed {_counted(counts.duplicates, 'duplicate', 'duplicates')}.")
    if counts.empty:
        tell(f"Warning: {_counted(counts.empty, 'record has', 'records have')} an empty text.")
    exit_for(counts.bad)


def exit_for(bad: int) -> None:
    if bad:
        tell(f"{_counted(bad, 'bad record was', 'bad records were')} left out.")
        raise typer.Exit(BAD_RECORDS)


def _counted(count: int, singular: str, plural: str) -> str:
    return f"{count:,} {singular if count == 1 else plural}"
