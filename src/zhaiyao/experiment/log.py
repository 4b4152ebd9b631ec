"""The experiment log: JSON Lines, a run on each line, appended under a lock.

Format 2 only adds fields to format 1, so the same structs read both.
"""

import os
from collections.abc import Iterable, Iterator
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

import msgspec
import platformdirs
from filelock import FileLock

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment.results import Result
from zhaiyao.files.output import check_output, json_line

FORMAT = 2


class Entry(msgspec.Struct):
    format: int
    number: int  # its line
    time: str
    result: Result


class Change(NamedTuple):
    name: str
    first: object
    second: object


class _Versioned(msgspec.Struct):
    format: int


def log_path() -> Path:
    return Path(os.environ.get("ZHAIYAO_LOG") or platformdirs.user_data_path("zhaiyao") / "runs.jsonl")


def check_is_no_input(inputs: Iterable[object]) -> None:
    """Refuse a log file that is also an input. A log that cannot be written only causes a warning, later."""
    path = log_path()
    if path.is_file() and os.access(path, os.W_OK):
        try:
            check_output(path, inputs)
        except ZhaiyaoError:
            raise ZhaiyaoError(
                f"The log, {path}, is also an input. Set ZHAIYAO_LOG to another file."
            ) from None


def append(result: Result) -> int:
    """Returns the run's number."""
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"), path.open("a+b") as file:
        file.seek(0)
        number = 1
        for line in file:
            number += 1
            if not line.endswith(b"\n"):  # a crash cut the last line short
                file.write(b"\n")
                break
        time = datetime.now().astimezone().isoformat(" ", "seconds")
        file.write(json_line(Entry(FORMAT, number, time, result)))
    return number


def entries() -> Iterator[Entry | str]:
    """Each run, or why its line cannot be read."""
    if not (path := log_path()).exists():
        return
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                if msgspec.json.decode(line, type=_Versioned).format > FORMAT:
                    yield f"Run {number} was logged by a newer zhaiyao."
                else:
                    yield msgspec.json.decode(line, type=Entry)
            except (msgspec.DecodeError, UnicodeError):
                yield f"Line {number} of {path} is damaged."


def find(number: int) -> Result:
    for entry in entries():
        if isinstance(entry, Entry) and entry.number == number:
            return entry.result
    raise ZhaiyaoError(f"There is no run {number} in {log_path()}. `zhaiyao runs` lists them.")


def changed_conditions(first: Result, second: Result) -> list[Change]:
    return _changes(_conditions(first), _conditions(second))


def changed_scores(first: Result, second: Result) -> list[Change]:
    return _changes(_scores(first), _scores(second))


def _changes(first: dict[str, object], second: dict[str, object]) -> list[Change]:
    both = (Change(name, first.get(name), second.get(name)) for name in first | second)
    return [change for change in both if change.first != change.second]


def _conditions(result: Result) -> dict[str, object]:
    names = ("corpus_hash", "documents", "version", "segmenter", "stemmer")
    found: dict[str, object] = {name: getattr(result, name) for name in names}
    for name, value in msgspec.to_builtins(result.plan).items():
        if isinstance(value, dict):
            found |= {f"{name}.{key}": item for key, item in value.items()}
        else:
            found[name] = value
    found |= {f"signature.{unit}": signature for unit, signature in result.signatures.items()}
    for system in result.systems:
        what = "summaries" if system.name in result.plan.systems else "settings, model or word lists"
        found[f"{system.name}: its {what}"] = system.digest
    return found


def _scores(result: Result) -> dict[str, object]:
    found: dict[str, object] = {}
    for system in result.systems:
        found |= {f"{system.name}: {key}": str(result.estimate(system, key)) for key in result.keys}
    for sweep in result.sweeps:
        found |= {
            f"{sweep.method} at {point.label}": str(point.scores[result.keys[0]]) for point in sweep.points
        }
    return found
