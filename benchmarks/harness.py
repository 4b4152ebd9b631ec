"""Timing that is fair on a noisy machine: rivals take turns, and after a round to warm up, the medians count."""

import compileall
import gzip
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import zhaiyao
from zhaiyao.jit.workload import WORKLOAD

WORKLOAD.expect_no_end()  # this process times compiled kernels; the commands that it starts decide for themselves
# pip gives the peers their bytecode, but gives an editable install none.
compileall.compile_dir(Path(zhaiyao.__file__).parent, quiet=1)

ROOT = Path(__file__).parents[1]
DATA = Path(os.environ.get("ZHAIYAO_CORPORA", ROOT.parent / "shared/data"))
BIN = Path(sys.executable).parent

Job = tuple[Callable[[], object], int]  # a function, and how many items it handles


@cache
def records(name: str, split: str = "dev") -> list[dict[str, Any]]:
    with gzip.open(DATA / f"{name}.{split}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def texts(name: str, split: str = "dev") -> list[str]:
    return [record["raw_text"] for record in records(name, split)]


def race(jobs: Mapping[str, Job], rounds: int = 5) -> dict[str, float]:
    """Seconds for one item of each job."""
    times: dict[str, list[float]] = {name: [] for name in jobs}
    for _ in range(1 + rounds):
        for name, (job, count) in jobs.items():
            start = time.perf_counter()
            job()
            times[name].append((time.perf_counter() - start) / count)
    return {name: statistics.median(taken[1:]) for name, taken in times.items()}


@contextmanager
def one_core() -> Iterator[None]:
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def call(*command: object, **env: str) -> None:
    subprocess.run([str(part) for part in command], check=True, capture_output=True, env=os.environ | env)


def peak_megabytes(*command: object) -> float:
    """Through a small go-between, because a child starts out charged with its parent's memory."""
    code = (
        "import resource, subprocess as s, sys; s.run(sys.argv[1:], check=True, capture_output=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", code, *map(str, command)])) / 1024


def duration(seconds: float) -> str:
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{seconds * scale:.3g} {unit}"


def heading(title: str, columns: Sequence[str] = ("job", "zhaiyao", "beside", "its time", "ratio")) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def versus(job: str, ours: float, peer: str, theirs: float) -> None:
    row(job, duration(ours), peer, duration(theirs), f"{theirs / ours:.3g}×")
