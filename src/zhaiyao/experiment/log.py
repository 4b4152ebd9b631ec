"""The experiment log: JSON Lines, a run on each line, appended under a lock."""

import os
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

import msgspec
import platformdirs
from filelock import FileLock

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.experiment.results import Result
from zhaiyao.files.output import json_line

FORMAT = 1


class Entry(msgspec.Struct):
    format: int
    number: int  # its line
    time: str
    result: Result


class _Versioned(msgspec.Struct):
    format: int


def log_path() -> Path:
    return Path(os.environ.get("ZHAIYAO_LOG") or platformdirs.user_data_path("zhaiyao") / "runs.jsonl")


def append(result: Result) -> int:
    path = log_path()
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{path}.lock"), path.open("a+b") as file:
        file.seek(0)
        number, last = 1, b"\n"
        for last in file:  # noqa: B007
            number += 1
        entry = Entry(FORMAT, number, datetime.now().astimezone().isoformat(" ", "seconds"), result)
        file.write(
            b"\n" * (not last.endswith(b"\n")) + json_line(entry)
        )  # a line that a crash cut short stays apart
    return number


def entries() -> Iterator[Entry | str]:
    """Each run, or why its line cannot be read."""
    if not (path := log_path()).exists():
        return
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            try:
                is_newer = msgspec.json.decode(line, type=_Versioned).format > FORMAT
                yield (
                    f"Run {number} was logged by a newer zhaiyao."
                    if is_newer
                    else msgspec.json.decode(line, type=Entry)
                )
            except (msgspec.DecodeError, UnicodeError):
                yield f"Line {number} of {path} is damaged."


def find(number: int) -> Result:
    for entry in entries():
        if isinstance(entry, Entry) and entry.number == number:
            return entry.result
    raise ZhaiyaoError(f"There is no run {number} in {log_path()}. `zhaiyao runs` lists them.")


def differences(a: Result, b: Result) -> list[tuple[str, object, object]]:
    """What differs in the conditions of two runs, then in their mean scores."""
    first, second = _facts(a), _facts(b)
    return [
        (name, first.get(name), second.get(name))
        for name in first | second
        if first.get(name) != second.get(name)
    ]


def _facts(result: Result) -> dict[str, object]:
    facts: dict[str, object] = {
        name: getattr(result, name) for name in ("version", "segmenter", "corpus_hash", "documents")
    }
    for name, value in msgspec.to_builtins(result.plan).items():
        facts |= (
            {f"{name}.{key}": item for key, item in value.items()}
            if isinstance(value, dict)
            else {name: value}
        )
    for system in result.systems:
        facts[f"{system.name}: its settings, model or word lists"] = system.digest
        facts |= {
            f"{system.name}: {key}": str(getattr(scores, result.plan.measure))
            for key, scores in system.scores.items()
        }
    for sweep in result.sweeps:
        facts |= {
            f"{sweep.method} at {point.label}": str(point.scores[result.keys[0]]) for point in sweep.points
        }
    return facts
