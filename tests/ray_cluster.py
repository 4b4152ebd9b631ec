"""Start two Ray nodes on loopback, run `summarize --ray` on them, kill one of their workers midway, and stop them."""

import os
import subprocess
import sys
import time
from pathlib import Path

os.environ |= {
    "RAY_USAGE_STATS_ENABLED": "0",
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}  # the second means loopback only

os.environ["RAY_AUTH_MODE"] = "disabled"  # or Ray leaves a token in the home folder

import psutil
from ray._private.node import Node
from ray.cluster_utils import Cluster
from runs.test_runs import checkpointed
from support import command


def busy_workers():
    for child in psutil.Process().children(recursive=True):
        try:
            if child.cmdline()[0].startswith("ray::Map"):
                yield child
        except (psutil.Error, IndexError):
            continue


def main(source, output):
    # The dashboard process asks cloud metadata services who hosts it, even with usage statistics off.
    Node.start_api_server = lambda *args, **options: None
    node = {"num_cpus": 1, "object_store_memory": 200 << 20, "node_ip_address": "127.0.0.1"}
    cluster = Cluster(initialize_head=True, head_node_args=node | {"include_dashboard": False})
    try:
        cluster.add_node(**node)
        run = subprocess.Popen(command("summarize", source, "-o", output, "--ray", cluster.address))
        while run.poll() is None:
            if checkpointed(output) > 5000 and (worker := next(busy_workers(), None)):
                worker.kill()
                print("killed a worker")
                break
            time.sleep(0.02)
        run.wait()
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
