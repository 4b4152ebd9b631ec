"""Where shards are worked on: this machine's cores, or a Ray cluster. Both keep the order."""

import logging
import os
import pickle
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import lru_cache, partial
from itertools import islice
from typing import Any

from zhaiyao.errors import ZhaiyaoError, needs
from zhaiyao.files.corpora.records import AnyRecord
from zhaiyao.parallel import BATCH_CHARACTERS, batches, worker_count
from zhaiyao.parallel.processes import map_on_processes
from zhaiyao.runs.jobs import Job, Shard, size_of

Shards = Generator[Shard, None, None]
Executor = Callable[[Job, Iterable[list[AnyRecord]]], Shards]

_SHARDS_PER_TASK = 8
_TASKS_PER_CORE = 8  # in one dataset; a run is many datasets, so the driver's memory stays flat


def executor(workers: int | None, ray: str | None) -> Executor:
    """zhaiyao joins a Ray cluster, and never starts one.

    `ray.init("local")` runs the dashboard's process even with include_dashboard=False (Node.start_head_processes),
    and that asks the clouds' metadata services who hosts it, even with usage statistics off (UsageStatsHead.run).
    No public setting stops it, and on one machine Ray has nothing to add.
    """
    if not isinstance(ray, str | None):
        raise ZhaiyaoError(f'ray takes the address of a cluster, or "auto"; got {ray!r}.')
    address = ray
    if ray == "auto":
        address = os.environ.get("RAY_ADDRESS") or "auto"  # as ray.init does
    if address and address != "local":
        return partial(_on_ray, address)
    if address:
        logging.getLogger("zhaiyao").info("A local run needs no Ray, so it uses this machine's cores.")
    return partial(_on_this_machine, worker_count(workers))


def _on_this_machine(workers: int, job: Job, shards: Iterable[list[AnyRecord]]) -> Shards:
    with closing(map_on_processes(job, shards, workers, not job.summarizer.has_user_function)) as done:
        yield from (shard for _, shard in done)


def _on_ray(address: str, job: Job, shards: Iterable[list[AnyRecord]]) -> Shards:
    """This process reads and writes, so the nodes need zhaiyao but none of the files."""
    with _session(address) as ray:
        job_reference = ray.put(pickle.dumps(job))
        tasks = batches(shards, lambda shard: sum(map(size_of, shard)), _SHARDS_PER_TASK * BATCH_CHARACTERS)
        packed = ({"task": pickle.dumps(task)} for task in tasks)
        room = _TASKS_PER_CORE * max(1, int(ray.cluster_resources().get("CPU", 1)))
        while rows := list(islice(packed, room)):
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows))
            # A dataset has its own copy of the settings, so the caller's are untouched.
            dataset.context.execution_options.preserve_order = True
            dataset.context.enable_progress_bars = False
            for row in dataset.map(_work, fn_args=[[job_reference]]).iter_rows():
                if isinstance(done := pickle.loads(row["done"]), ZhaiyaoError):
                    raise done
                yield from done


@contextmanager
def _session(address: str) -> Iterator[Any]:
    """The caller's own session if there is one, which is left running. Otherwise one that ends with the run."""
    with needs("ray", "--ray"):
        import ray.data
    is_ours = not ray.is_initialized()
    if is_ours:
        os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
        try:
            ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
        except (ConnectionError, ValueError, RuntimeError) as error:
            raise ZhaiyaoError(f"Cannot reach Ray at {address}: {str(error).splitlines()[0]}") from None
    log = logging.getLogger("ray.data")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        yield ray
    except ray.exceptions.RayError as error:
        reason = str(error).strip().splitlines()[-1]
        raise ZhaiyaoError(
            f"Ray failed: {reason} Once that is put right, the same command carries on."
        ) from None
    finally:
        log.setLevel(level)
        if is_ours:
            ray.shutdown()


def _work(row: dict[str, bytes], job_references: list[Any]) -> dict[str, bytes]:
    try:
        return {"done": pickle.dumps(list(map(_job(job_references[0]), pickle.loads(row["task"]))))}
    except ZhaiyaoError as error:
        return {"done": pickle.dumps(error)}


@lru_cache(maxsize=1)
def _job(reference: Any) -> Job:
    import ray

    return pickle.loads(ray.get(reference))
