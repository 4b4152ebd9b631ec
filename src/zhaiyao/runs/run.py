"""A run over a corpus that survives being killed.

Output grows in a hidden folder beside its destination, with a checkpoint of how much is safely written.
It takes its real name only when it is whole.
"""

import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import IO

import msgspec
from filelock import FileLock, Timeout

from zhaiyao.analysis.words import segmenter_name
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.files.output import write_whole
from zhaiyao.files.parquet import write_parquet
from zhaiyao.parallel import batches
from zhaiyao.runs.jobs import Item, Job, Shard, size_of
from zhaiyao.version import __version__

Executor = Callable[[Job, Iterable[list[Item]]], Iterator[Shard]]

_CHECKPOINT_SECONDS = 0.25


class Tally(msgspec.Struct):
    """The checkpoint."""

    identity: str = ""
    items: int = 0
    empty: int = 0
    bad: int = 0
    sizes: tuple[int, int] = (0, 0)  # of the output and of the list of bad records

    def add(self, shard: Shard) -> None:
        self.items, self.empty, self.bad = (
            self.items + shard.items,
            self.empty + shard.empty,
            self.bad + len(shard.bad),
        )


def _check_any(tally: Tally) -> None:
    if tally.items == tally.bad:
        raise ZhaiyaoError(f"The input has no {'usable ' * bool(tally.bad)}records, so nothing was written.")


def identity_of(corpus: Corpus, job: Job, *more: object) -> str:
    """Changes with the input, and with anything else that the output depends on."""
    files = [source.identity() for source in corpus.sources]
    parts = (
        __version__,
        segmenter_name(),
        files,
        corpus.fields,
        job.kind,
        job.explain,
        job.summarizer.identity(),
        more,
    )
    return hashlib.sha256(ascii(parts).encode()).hexdigest()


def stream(
    items: Iterable[Item], job: Job, execute: Executor, out: IO[bytes], tell: Callable[[str], None]
) -> Tally:
    """With no file to write, there is nothing to resume."""
    tally = Tally()
    for shard in execute(job, batches(items, size_of)):
        out.write(shard.data)
        tally.add(shard)
        for problem in shard.bad:
            tell(problem)
    _check_any(tally)
    return tally


def run(
    items: Iterable[Item],
    job: Job,
    execute: Executor,
    output: Path,
    identity: str,
    tell: Callable[[str], None],
) -> Tally:
    with _workplace(output) as folder:
        paths, checkpoint = (folder / "output", folder / "bad-records"), folder / "checkpoint.json"
        tally = _resume(checkpoint, paths, identity, tell)
        with paths[0].open("ab") as data, paths[1].open("ab") as problems:

            def save() -> None:
                for file in (data, problems):
                    file.flush()
                    os.fsync(file.fileno())
                tally.sizes = data.tell(), problems.tell()
                write_whole(checkpoint, msgspec.json.encode(tally))

            data.write(b"" if tally.items else job.header)
            due = time.monotonic()
            for shard in execute(job, batches(islice(items, tally.items, None), size_of)):
                data.write(shard.data)
                for problem in shard.bad:
                    tell(problem)
                    problems.write(f"{problem}\n".encode("utf-8", "backslashreplace"))
                tally.add(shard)
                if (now := time.monotonic()) >= due:
                    save()
                    due = now + max(
                        _CHECKPOINT_SECONDS, 30 * (time.monotonic() - now)
                    )  # workers idle on a slow disk
            save()
        if tally.items == tally.bad:
            checkpoint.unlink()
        _check_any(tally)
        if output.suffix.lower() == ".parquet":
            write_parquet(paths[0], finished := folder / "output.parquet")
            finished.replace(output)
        else:
            paths[0].replace(output)
    return tally


@contextmanager
def _workplace(output: Path) -> Iterator[Path]:
    folder = output.with_name(f".{output.name}.partial")
    folder.mkdir(exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0):
            yield folder
    except Timeout:
        raise ZhaiyaoError(f"Another run is writing {output}. Wait for it, or choose another name.") from None
    except OSError as error:
        place = error.filename or output
        raise ZhaiyaoError(
            f"{place}: {error.strerror}. Once that is put right, the same command carries on."
        ) from None
    except ZhaiyaoError:
        if not (folder / "checkpoint.json").exists():
            shutil.rmtree(folder, ignore_errors=True)
        raise
    shutil.rmtree(folder, ignore_errors=True)


def _resume(checkpoint: Path, paths: tuple[Path, Path], identity: str, tell: Callable[[str], None]) -> Tally:
    """Cut the files back to the checkpoint, or to nothing if that is of no use."""
    tally = Tally(identity)
    with suppress(FileNotFoundError, msgspec.DecodeError):
        saved = msgspec.json.decode(checkpoint.read_bytes(), type=Tally)
        if saved.identity != identity:
            tell(
                "The input or the settings have changed since the unfinished run, so this one starts afresh."
            )
        elif saved.items and all(
            path.stat().st_size >= size for path, size in zip(paths, saved.sizes, strict=True)
        ):
            tally = saved
            tell(f"Carrying on after {tally.items:,} records.")
    if not tally.items:
        checkpoint.unlink(missing_ok=True)
    for path, size in zip(paths, tally.sizes, strict=True):
        path.touch()
        os.truncate(path, size)
    with paths[1].open(encoding="utf-8") as problems:
        for problem in problems:
            tell(problem.rstrip("\n"))
    return tally
