"""Each case is a script of its own, with no main guard, because the test runner's threads would prevent a fork."""

import os
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from textwrap import dedent

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")

PRELUDE = """
import itertools, os, signal, subprocess, sys, threading, time
from pathlib import Path
from zhaiyao.parallel import processes

PARENT = os.getpid()

def where(batch):
    time.sleep(0.002)
    return os.getpid()

def run(function=where, batches=range(80), may_fork=True):
    return processes.map_on_processes(function, batches, 3, may_fork)

def children():
    return Path(f"/proc/self/task/{PARENT}/children").read_text().split()

def endless():
    results = run(batches=itertools.count())
    next(pid for _, pid in results if pid != PARENT)
    return results
"""


def command(script):
    return [sys.executable, "-W", "error", "-c", PRELUDE + dedent(script)]


def check(script):
    done = subprocess.run(command(script), capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
    return False


def test_a_long_job_is_shared_in_order_and_leaves_nothing_behind():
    printed = check("""
        print("once", end="")
        for _ in range(2):
            batches, pids = zip(*run())
            assert batches == tuple(range(80))
            assert len(set(pids)) == 3 and not children() and threading.active_count() == 1
    """)
    assert printed == "once"


@pytest.mark.parametrize(
    "preparation, arguments",
    [
        ("", "batches=range(10)"),
        ("", "may_fork=False"),
        ("threading.Thread(target=time.sleep, args=[60], daemon=True).start()", ""),
        ("sys.platform = 'darwin'", ""),
        ("processes._LARGEST_PARENT = 1 << 20", ""),
        ("os.fork = lambda: os.close(-1)", ""),
        ("", "batches=[lambda: 'cannot be pickled'] * 80"),
    ],
)
def test_where_a_child_cannot_help_this_process_does_the_work(preparation, arguments):
    check(f"{preparation}\nassert {{pid for _, pid in run({arguments})}} == {{PARENT}}")


def test_a_child_that_is_killed_loses_no_batch():
    check("""
        def square(n):
            if where(n) != PARENT and n > 40:
                os.kill(os.getpid(), signal.SIGKILL)
            return n * n
        assert list(run(square)) == [(n, n * n) for n in range(80)]
        assert not children()
    """)


def test_an_error_comes_after_the_results_before_it():
    check("""
        for results in (run(lambda n: where(n) / (60 - n)), run(batches=(n / (60 - n) for n in range(80)))):
            seen = []
            try:
                for result in results:
                    seen.append(result)
            except ZeroDivisionError:
                assert len(seen) == 60 and not children()
            else:
                sys.exit("no error")
    """)


def test_children_hold_no_pipe_open_and_end_with_the_iterator():
    check("""
        reader = subprocess.Popen(["cat"], stdin=subprocess.PIPE)
        results = endless()
        reader.communicate(timeout=30)
        assert len(children()) == 2
        del results
        assert not children()
    """)


@pytest.mark.parametrize("send, number", [(os.kill, signal.SIGKILL), (os.killpg, signal.SIGINT)])
def test_no_child_outlives_its_parent(send, number):
    script = """
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            results = endless()
            print(*children(), flush=True)
            for _ in results:
                pass
        except KeyboardInterrupt:
            pass
    """
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command(script), start_new_session=True, **pipes) as parent:
        pids = list(map(int, parent.stdout.readline().split()))
        send(parent.pid, number)
        assert parent.communicate(timeout=30)[1] == b""
    deadline = time.monotonic() + 30
    while any(map(is_running, pids)) and time.monotonic() < deadline:
        time.sleep(0.01)
    assert len(pids) == 2
    assert not any(map(is_running, pids))


def test_summaries_are_the_same_from_a_child(tmp_path):
    check(f"""
        import json, zhaiyao
        processes._FIRST_BATCHES = processes._FIRST_BATCHES_PER_WORKER = 0
        forks = []
        os.register_at_fork(before=lambda: forks.append(1))
        texts = [f"（记者王明）第{{n}}号桥今天通车。大桥全长三公里。" for n in range(8)]
        sizes = list(map(sys.getsizeof, texts))
        alone, shared = (list(zhaiyao.summarize_many(texts, workers=n)) for n in (1, 3))
        assert alone == shared
        assert all(summary.source is text for summary, text in zip(shared, texts))
        assert sizes == list(map(sys.getsizeof, texts))

        os.chdir({str(tmp_path)!r})
        Path("in.jsonl").write_text("".join(json.dumps(dict(text=text)) + "\\n" for text in texts))
        for n in (1, 2):
            zhaiyao.summarize_corpus("in.jsonl", f"{{n}}.jsonl", workers=n)
        assert Path("1.jsonl").read_bytes() == Path("2.jsonl").read_bytes()
        assert len(forks) == 3

        list(zhaiyao.summarize_many(texts, max_chars=20, length=len, workers=3))
        assert len(forks) == 3
    """)
