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
        tell(f"Wrote {counts.written:,} {'record' if counts.written == 1 else 'records'} to {output}.")
    if counts.duplicates:
        tell(f"Removed {counts.duplicates:,} {'duplicate' if counts.duplicates == 1 else 'duplicates'}.")
    if counts.empty:
        tell(
            f"Warning: {counts.empty:,} {'record has' if counts.empty == 1 else 'records have'} an empty text."
        )
    exit_for(counts.bad)


def exit_for(bad: int) -> None:
    if bad:
        tell(f"{bad:,} bad {'record was' if bad == 1 else 'records were'} left out.")
        raise typer.Exit(BAD_RECORDS)
