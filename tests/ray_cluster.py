"""Start two Ray nodes on loopback, check three ways of using them, and stop them.

It works in the current folder, which holds large.jsonl and its summaries in expected.jsonl.
"""

import os
import re
import subprocess
import time
from pathlib import Path

os.environ |= {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",  # means loopback only, on any system
    "RAY_AUTH_MODE": "disabled",  # or Ray leaves a token in the home folder
}

import psutil
import pyarrow as pa
import pyarrow.parquet as pq
import ray.data
from ray._private.node import Node
from ray.cluster_utils import Cluster
from support import ROOT, checkpointed, command, write_corpus

import zhaiyao


def busy_workers():
    for child in psutil.Process().children(recursive=True):
        try:
            if child.cmdline()[0].startswith("ray::Map"):
                yield child
        except (psutil.Error, IndexError):
            continue


def check_a_run_that_loses_a_worker(address):
    output = Path("out.jsonl")
    killed = None
    with subprocess.Popen(command("summarize", "large.jsonl", "-o", output, "--ray", address)) as run:
        while run.poll() is None and not killed:
            if checkpointed(output) > 5000 and (killed := next(busy_workers(), None)):
                killed.kill()
            time.sleep(0.02)
    assert killed
    assert output.read_bytes() == Path("expected.jsonl").read_bytes()


def check_whose_session_ends(address):
    write_corpus(Path("small.jsonl"), 30)
    zhaiyao.summarize_corpus("small.jsonl", "ours.jsonl", ray=address)
    assert not ray.is_initialized()
    ray.init(address=address)
    settings = repr(ray.data.DataContext.get_current())
    held = ray.put("the caller's")
    zhaiyao.summarize_corpus("small.jsonl", "theirs.jsonl", ray=address)
    assert ray.get(held) == "the caller's"
    assert repr(ray.data.DataContext.get_current()) == settings
    assert Path("theirs.jsonl").read_bytes() == Path("ours.jsonl").read_bytes()
    ray.shutdown()


def check_the_recipe_in_the_docs(address):
    rows = [*write_corpus(Path("small.jsonl"), 59), {"doc_id": "null", "raw_text": None}]
    Path("news").mkdir()
    for n in range(3):
        pq.write_table(pa.Table.from_pylist(rows[n::3]), f"news/{n}.parquet")
    (recipe,) = re.findall(r"```py\n(.*?)```", (ROOT / "docs/corpora.md").read_text("utf-8"), re.DOTALL)
    os.environ["RAY_ADDRESS"] = address
    exec(recipe.replace("/shared", str(Path.cwd())), {"__name__": "__main__"})
    found = {row["doc_id"]: row["summary"] for row in pq.read_table("summaries").to_pylist()}
    assert found == {
        row["doc_id"]: zhaiyao.summarize(row["raw_text"] or "", max_chars=100).text for row in rows
    }


def main():
    # The dashboard process asks cloud metadata services who hosts it, even with usage statistics off.
    # So does the search for a TPU, on a machine that has one. If Ray renames the method, this must fail.
    assert callable(Node.start_api_server)
    Node.start_api_server = lambda *args, **options: None
    node = {
        "num_cpus": 1,
        "resources": {"TPU": 0},
        "object_store_memory": 200 << 20,
        "node_ip_address": "127.0.0.1",
    }
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        cluster.add_node(**node)
        check_a_run_that_loses_a_worker(cluster.address)
        check_whose_session_ends(cluster.address)
        check_the_recipe_in_the_docs(cluster.address)
    finally:
        ray.shutdown()
        cluster.shutdown()


if __name__ == "__main__":
    main()
