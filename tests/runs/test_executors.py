import os
import subprocess
import sys

import pytest
from support import ROOT, invoke, write_corpus

import zhaiyao

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("address", ["local", "auto"])
def test_a_local_run_starts_no_ray(tmp_path, monkeypatch, address):
    """A local Ray would ask the clouds' metadata services about its host, so it must not even be imported."""
    monkeypatch.setitem(sys.modules, "ray", None)
    monkeypatch.setitem(sys.modules, "ray.data", None)
    monkeypatch.setenv("RAY_ADDRESS", "local")
    write_corpus(tmp_path / "in.jsonl", 5)
    done = invoke("summarize", tmp_path / "in.jsonl", "--ray", address)
    assert done.out == invoke("summarize", tmp_path / "in.jsonl").out
    assert "this machine's cores" in done.err


def test_ray_on_two_nodes(tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("ray")
    write_corpus(tmp_path / "large.jsonl", 40_000)
    zhaiyao.summarize_corpus(tmp_path / "large.jsonl", tmp_path / "expected.jsonl")
    arguments = [sys.executable, ROOT / "tests/ray_cluster.py"]
    done = subprocess.run(arguments, cwd=tmp_path, capture_output=True, text=True, timeout=500)
    assert done.returncode == 0, done.stderr[-3000:]
