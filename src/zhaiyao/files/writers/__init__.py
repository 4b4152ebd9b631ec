"""Summaries as tables.

A table's columns are known only when every row is, and neither Parquet nor xlsx can be added to. So a run
spools JSON Lines, and a writer converts them last.
"""

from collections.abc import Callable
from importlib import import_module
from pathlib import Path

from zhaiyao.errors import needs
from zhaiyao.files.writers.spool import Spool

Writer = Callable[[Spool, Path], None]

TABLES = (".csv", ".xlsx", ".parquet")


def writer_for(suffix: str) -> Writer:
    """Fails at once if the format's library is missing."""
    with needs("files", f"Writing {suffix}"):
        return import_module(f"zhaiyao.files.writers{suffix}").write
