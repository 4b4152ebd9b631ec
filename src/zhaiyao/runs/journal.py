"""An output that survives being killed.

It grows in a hidden folder beside its destination, with a checkpoint of how much is safely written.
It takes its real name only when it is whole.
"""

import logging
import os
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import msgspec
from filelock import FileLock, Timeout

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.output import put_in_place, target_of, write_whole
from zhaiyao.files.writers import Writer
from zhaiyao.files.writers.spool import Spool
from zhaiyao.runs.jobs import Shard

_log = logging.getLogger("zhaiyao")
_CHECKPOINT_SECONDS = 0.25
_WORK_PER_SAVE = 30  # workers idle while a slow disk saves, so saving gets a thirtieth of the time


class Tally(msgspec.Struct):
    """The counts so far, which are saved as the checkpoint."""

    identity: str = ""
    items: int = 0
    empty: int = 0
    bad: int = 0
    sizes: tuple[int, int] = (0, 0)  # of the output and of the list of bad records

    def add(self, shard: Shard) -> None:
        self.items += shard.items
        self.empty += shard.empty
        self.bad += len(shard.bad)
        for problem in shard.bad:
            _log.warning("%s", problem)

    def check_any(self) -> None:
        if self.items == self.bad:
            raise ZhaiyaoError(
                f"The input has no {'usable ' * bool(self.bad)}records, so nothing was written."
            )


class Journal:
    def __init__(self, folder: Path, data: IO[bytes], problems: IO[bytes], identity: str) -> None:
        self._folder = folder
        self._checkpoint = folder / "checkpoint.json"
        self._data = data
        self._problems = problems
        self._due = time.monotonic()
        self.tally = self._resume(identity)

    def add(self, shard: Shard) -> None:
        self._data.write(shard.data)
        self._problems.writelines(f"{problem}\n".encode("utf-8", "backslashreplace") for problem in shard.bad)
        self.tally.add(shard)
        if (start := time.monotonic()) >= self._due:
            self._save()
            self._due = start + max(_CHECKPOINT_SECONDS, _WORK_PER_SAVE * (time.monotonic() - start))

    def finish(self, output: Path, convert: Writer | None) -> None:
        self._save()
        self._data.close()
        if self.tally.items == self.tally.bad:
            self._checkpoint.unlink()  # there is nothing to carry on from
        self.tally.check_any()
        finished = Path(self._data.name)
        if convert:
            spool = Spool(finished)
            finished = self._folder / "table"
            convert(spool, finished)
            with finished.open("ab") as file:
                os.fsync(file.fileno())
        put_in_place(finished, output)

    def _save(self) -> None:
        for file in (self._data, self._problems):
            file.flush()
            os.fsync(file.fileno())
        self.tally.sizes = (self._data.tell(), self._problems.tell())
        write_whole(self._checkpoint, msgspec.json.encode(self.tally))

    def _resume(self, identity: str) -> Tally:
        """Cut the files back to the checkpoint, or to nothing if that is of no use."""
        files = (self._data, self._problems)
        tally = Tally(identity)
        with suppress(FileNotFoundError, msgspec.DecodeError):
            saved = msgspec.json.decode(self._checkpoint.read_bytes(), type=Tally)
            if saved.identity != identity:
                _log.info(
                    "The input or the settings have changed since the unfinished run, so this one starts afresh."
                )
            elif saved.items and all(
                file.tell() >= size for file, size in zip(files, saved.sizes, strict=True)
            ):
                tally = saved
                _log.info("Carrying on after %s records.", f"{tally.items:,}")
        if not tally.items:
            self._checkpoint.unlink(missing_ok=True)
        for file, size in zip(files, tally.sizes, strict=True):
            file.truncate(size)
            file.seek(size)
        with Path(self._problems.name).open(encoding="utf-8") as problems:
            for problem in problems:
                _log.warning("%s", problem.rstrip("\n"))
        return tally


@contextmanager
def journal(output: Path, identity: str) -> Iterator[Journal]:
    """`identity` changes with anything that the output depends on."""
    target = target_of(output)
    folder = target.with_name(f".{target.name}.partial")
    folder.mkdir(0o700, exist_ok=True)  # the output may be private, and gets its permissions last
    try:
        with (
            FileLock(folder / "lock", timeout=0),
            (folder / "output").open("ab") as data,
            (folder / "bad-records").open("ab") as problems,
        ):
            yield Journal(folder, data, problems, identity)
    except Timeout:
        raise ZhaiyaoError(f"Another run is writing {output}. Wait for it, or choose another name.") from None
    except OSError as error:
        advice = "Once that is put right, the same command carries on."
        raise ZhaiyaoError(f"{error.filename or output}: {error.strerror or error}. {advice}") from None
    except ZhaiyaoError:
        if not (folder / "checkpoint.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
        raise
    shutil.rmtree(folder, ignore_errors=True)
