"""A run that is stopped carries on."""

import os
import random
import subprocess
import sys
import time

import pytest
from support import checkpointed, command, read_lines, run, write_corpus

pytestmark = pytest.mark.slow

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and resource limits")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    folder = tmp_path_factory.mktemp("large")
    write_corpus(folder / "in.jsonl", 60_000)
    with (folder / "in.jsonl").open("r+b") as file:
        file.write(b"x")  # the first record is bad, and must still be reported after a resume
    run("summarize", folder / "in.jsonl", "-o", folder / "whole.jsonl")
    return folder / "in.jsonl", (folder / "whole.jsonl").read_bytes()


def kill_midway(arguments, output, delay=0.0):
    before = checkpointed(output)
    process = subprocess.Popen(command(*arguments), stderr=subprocess.DEVNULL)
    while checkpointed(output) == before and process.poll() is None:
        time.sleep(0.005)
    time.sleep(delay)
    process.kill()
    process.wait()


@posix
def test_a_run_killed_at_random_moments_finishes_the_same(large, tmp_path):
    rng = random.Random(0)
    output = tmp_path / "out.jsonl"
    arguments = "summarize", large[0], "-o", output, "--workers", 1
    for _ in range(20 if os.environ.get("CI") else 4):
        kill_midway(arguments, output, rng.uniform(0, 0.3))
        assert not output.exists()
        if checkpointed(output) > 40_000:  # on a fast machine, stop before the run can finish
            break
    done = run(*arguments)
    assert "Carrying on" in done.err
    assert (done.returncode, done.err.count("line 1:")) == (3, 1)
    assert output.read_bytes() == large[1]


@posix
def test_a_run_that_fills_the_disk_finishes_the_same(large, tmp_path):
    import resource

    def little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(large[1]) * 2 // 3,) * 2)

    arguments = "summarize", large[0], "-o", tmp_path / "out.jsonl"
    assert "the same command carries on" in run(*arguments, preexec_fn=little_room).err
    assert not (tmp_path / "out.jsonl").exists()
    assert "Carrying on" in run(*arguments).err
    assert (tmp_path / "out.jsonl").read_bytes() == large[1]


@posix
def test_changed_settings_or_input_start_afresh(tmp_path):
    source = tmp_path / "in.jsonl"
    output = tmp_path / "out.jsonl"
    write_corpus(source, 8000)
    kill_midway(["summarize", source, "-o", output], output)
    assert "afresh" in run("summarize", source, "-o", output, "-n", 1).err
    assert {len(row["sentences"]) for row in read_lines(output)} == {1}
    kill_midway(["summarize", source, "-o", output], output)
    source.write_bytes(source.read_bytes().replace(b'"d0"', b'"e0"'))
    assert "afresh" in run("summarize", source, "-o", output).err
    assert read_lines(output)[0]["doc_id"] == "e0"
