"""The service does no work for a client that has gone."""

import asyncio
import json
import socket
import threading
import time
from contextlib import contextmanager

import pytest
import uvicorn
from pdfs import pdf_of, text

import zhaiyao
from zhaiyao.cancellation import Cancelled, new_stop_flag, run_until
from zhaiyao.files.in_memory import read_bytes
from zhaiyao.server import listen
from zhaiyao.server.app import create_app
from zhaiyao.server.batcher import RequestBatcher
from zhaiyao.server.messages import OneText
from zhaiyao.server.workers import Workers


@contextmanager
def serving_here(summarizer):
    """On a thread, so that a test can watch the work. Gives the port, and the server's open connections."""
    server = uvicorn.Server(uvicorn.Config(create_app(summarizer), log_config=None))
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            yield listener.getsockname()[1], server.server_state.tasks
        finally:
            server.should_exit = True
            thread.join()


def send(port, first_word):
    body = json.dumps({"text": f"{first_word} is here." + " " * 40_000}).encode()
    connection = socket.create_connection(("127.0.0.1", port), 60)
    connection.sendall(
        b"POST /v1/summarize HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%s" % (len(body), body)
    )
    return connection


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.mark.slow
def test_running_work_stops_and_waiting_work_never_starts(caplog):
    started = []
    finished = []
    go_on = threading.Event()

    def score(sentences):
        started.append(sentences[0])
        go_on.wait(60)
        zhaiyao.split_sentences("A step that calls a kernel.")
        finished.append(sentences[0])
        return [1.0] * len(sentences)

    with serving_here(zhaiyao.Summarizer(score)) as (port, requests):
        leavers = [send(port, "Leaver") for _ in range(6)]
        wait_until(lambda: len(started) == 2 and len(requests) == 6)
        for connection in leavers:
            connection.close()
        wait_until(lambda: not requests)
        go_on.set()
        with send(port, "Stayer") as connection:
            assert connection.recv(99).startswith(b"HTTP/1.1 200")
    assert started == ["Leaver is here."] * 2 + ["Stayer is here."]
    assert finished == ["Stayer is here."]
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_a_batch_leaves_out_those_who_have_gone():
    seen = []

    def score(sentences):
        seen.extend(sentences)
        return [1.0] * len(sentences)

    async def ask():
        batcher = RequestBatcher(zhaiyao.Summarizer(score), Workers())
        batcher.submit(OneText(text="Leaver is here.")).cancel()
        return await batcher.submit(OneText(text="Stayer is here."))

    assert json.loads(asyncio.run(ask()))["summary"] == "Stayer is here."
    assert seen == ["Stayer is here."]


def test_reading_a_pdf_can_be_stopped_and_leaves_the_reader_usable():
    pdf = pdf_of([text("The ferry sails at noon.", 72, 700)]).encode()
    stop = new_stop_flag()
    stop[0] = 1
    with pytest.raises(Cancelled):
        run_until(stop, lambda: read_bytes("a.pdf", pdf))
    assert read_bytes("a.pdf", pdf).text == "The ferry sails at noon."


@pytest.mark.slow
@pytest.mark.parametrize(("metric", "repeats"), [("rougeL", 100_000), ("rougeW", 10_000)])
def test_a_score_that_would_take_minutes_stops_inside_its_kernel(metric, repeats, monkeypatch):
    stop = new_stop_flag()

    def set_soon():
        threading.Timer(0.3, stop.__setitem__, (0, 1)).start()
        return stop

    long = "大桥今天正式通车。\n" * repeats
    monkeypatch.setenv("ZHAIYAO_KERNELS", "compiled")
    zhaiyao.rouge("大桥通车", "大桥通车", [metric])
    monkeypatch.setattr("zhaiyao.scoring.scorer.stop_flag", set_soon)
    started = time.thread_time()
    with pytest.raises(Cancelled):
        run_until(stop, lambda: zhaiyao.rouge(long, [long] * 6, [metric]))
    assert time.thread_time() - started < 10
