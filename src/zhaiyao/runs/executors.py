"""Where shards are worked on: this machine's threads, or a Ray cluster. Both keep the order."""

import logging
import os
import pickle
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from typing import Any

from zhaiyao.errors import ZhaiyaoError, needs
from zhaiyao.parallel import BATCH_CHARACTERS, batches, ordered_map
from zhaiyao.runs.jobs import Item, Job, Shard, size_of

_SHARDS_PER_TASK = 8
_TASKS_PER_CORE = 8  # in one dataset; a run is many datasets, so the driver's memory stays flat


def on_threads(workers: int, job: Job, shards: Iterable[list[Item]]) -> Iterator[Shard]:
    return ordered_map(job, shards, workers)


def on_ray(address: str, job: Job, shards: Iterable[list[Item]]) -> Iterator[Shard]:
    """This process reads and writes, so the nodes need zhaiyao but none of the files."""
    os.environ.setdefault("RAY_USAGE_STATS_ENABLED", "0")
    with needs("ray", "--ray"):
        import ray.data
    try:
        ray.init(address=address, logging_level=logging.ERROR, log_to_driver=False)
    except (ConnectionError, ValueError, RuntimeError) as error:
        raise ZhaiyaoError(f"Cannot reach Ray at {address}: {str(error).splitlines()[0]}") from None
    try:
        context = ray.data.DataContext.get_current()
        context.execution_options.preserve_order, context.enable_progress_bars = True, False
        logging.getLogger("ray.data").setLevel(logging.CRITICAL)
        tasks = batches(shards, lambda shard: sum(map(size_of, shard)), _SHARDS_PER_TASK * BATCH_CHARACTERS)
        packed, job_ref = ({"task": pickle.dumps(task)} for task in tasks), ray.put(pickle.dumps(job))
        room = _TASKS_PER_CORE * max(1, int(ray.cluster_resources().get("CPU", 1)))
        while rows := list(islice(packed, room)):
            dataset = ray.data.from_items(rows, override_num_blocks=len(rows)).map(_work, fn_args=[[job_ref]])
            for row in dataset.iter_rows():
                if isinstance(done := pickle.loads(row["done"]), ZhaiyaoError):
                    raise done
                yield from done
    except ray.exceptions.RayError as error:
        reason = str(error).strip().splitlines()[-1]
        raise ZhaiyaoError(
            f"Ray failed: {reason} Once that is put right, the same command carries on."
        ) from None
    finally:
        ray.shutdown()


def _work(row: dict[str, bytes], job_refs: list[Any]) -> dict[str, bytes]:
    try:
        return {"done": pickle.dumps(list(map(_job(job_refs[0]), pickle.loads(row["task"]))))}
    except ZhaiyaoError as error:
        return {"done": pickle.dumps(error)}


@lru_cache(maxsize=1)
def _job(reference: Any) -> Job:
    import ray

    return pickle.loads(ray.get(reference))
