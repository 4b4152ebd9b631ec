import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import httpx
import msgspec
import pytest
from support import EN, ZH, run, serving

import zhaiyao

CLIENT = httpx.Client(timeout=120, trust_env=False)  # making one loads every certificate


def post(server, path, **body):
    return CLIENT.post(f"{server}/v1/{path}", content=json.dumps(body))


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (ZH, {}),
        (EN, {"method": "wsrank:alpha=0.5", "max_words": 40}),
        (f"<p>{ZH}</p>", {"query": "白海豚", "sentences": 1}),
    ],
    ids=range(3),
)
def test_library_command_line_and_service_agree(server, text, options):
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    printed = json.loads(run("summarize", "--json", *flags, stdin=text.encode()).out)
    expected = zhaiyao.summarize(text, **options).to_dict()
    assert printed == expected
    assert post(server, "summarize", text=text, **options).json() == expected


def test_the_other_routes(server):
    many = post(server, "summarize/many", texts=[ZH, ""]).json()["summaries"]
    assert many == [zhaiyao.summarize(text).to_dict() for text in (ZH, "")]
    together = post(server, "summarize/together", texts=[ZH, EN], sentences=4).json()
    assert together == zhaiyao.summarize_together([ZH, EN], 4).to_dict()
    for method in ("auto", "wsrank"):
        keywords = post(server, "keywords", text=ZH, top=2, method=method).json()["keywords"]
        assert keywords == msgspec.to_builtins(zhaiyao.keywords(ZH, 2, method=method))
    assert (
        post(server, "rouge", candidate=ZH[:90], reference=[ZH]).json()
        == zhaiyao.rouge(ZH[:90], ZH).to_dict()
    )
    assert (
        post(server, "summarize", text="半个表情\ud83d也行。").json()["sentences"][0]["text"]
        == "半个表情\ud83d也行。"
    )
    assert CLIENT.post(f"{server}/v1/text", content=ZH.encode("gbk")).json()["text"] == ZH
    assert urlsplit(server).hostname == "127.0.0.1"


@pytest.mark.slow
def test_requests_batched_together_get_their_own_answers(server):
    asked = [{"text": ZH[n:], "sentences": 1 + n % 2} for n in range(40)]
    asked[8]["method"] = "oracle"
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda body: post(server, "summarize", **body), asked))
    assert answers.pop(8).status_code == 422
    assert [a.json() for a in answers] == [
        zhaiyao.summarize(**body).to_dict() for body in asked[:8] + asked[9:]
    ]


@pytest.mark.parametrize(
    ("body", "status", "message"),
    [
        (b'{"text": ', 400, "not valid JSON"),
        (b"\xff\xfe\xfd", 400, "not valid JSON"),
        (b"[" * 100_000, 422, "Expected `object`"),
        (b'{"text": 5}', 422, "Expected `str | object`"),
        (b'{"text": "a", "sentences": "3"}', 422, "sentences"),
        (b'{"text": "a", "sentences": 0}', 422, ">= 1"),
        (b'{"text": "a", "colour": 1}', 422, "unknown field `colour`"),
        (b'{"text": "a", "model": "a.model"}', 422, "unknown field `model`"),
        (b'{"text": "a", "method": "auto:model=a.model"}', 422, "Unknown option 'model'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_request_gets_a_plain_message(server, body, status, message):
    answer = CLIENT.post(f"{server}/v1/summarize", content=body)
    assert (answer.status_code, message in answer.json()["detail"]) == (status, True)


def opened(server, length):
    connection = socket.create_connection(("127.0.0.1", urlsplit(server).port), 60)
    connection.sendall(f"POST /v1/summarize HTTP/1.1\r\nHost: x\r\nContent-Length: {length}\r\n\r\n".encode())
    return connection


def test_a_large_body_is_refused_before_it_is_sent(server):
    with opened(server, 17 << 20) as connection:
        assert connection.recv(99).startswith(b"HTTP/1.1 413")
    chunks = (bytes(1 << 20) for _ in range(17))
    assert CLIENT.post(f"{server}/v1/summarize", content=chunks).status_code == 413


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGTERM")
def test_sigterm_lets_a_request_finish():
    body = json.dumps({"text": ZH}).encode()
    with serving() as (server, process), opened(server, len(body)) as connection:
        assert CLIENT.get(f"{server}/healthz").json()["status"] == "ok"
        process.terminate()
        time.sleep(0.5)
        connection.sendall(body)
        assert connection.recv(99).startswith(b"HTTP/1.1 200")


@pytest.mark.slow
def test_schemathesis_finds_no_server_error(server, tmp_path):
    if not os.environ.get("CI"):
        pytest.importorskip("schemathesis")
    checks = "--checks=not_a_server_error,response_schema_conformance,status_code_conformance"
    command = [
        sys.executable,
        "-m",
        "schemathesis.cli",
        "run",
        f"{server}/openapi.json",
        checks,
        "-n",
        "40",
        "--seed",
        "0",
    ]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr
    assert "generated" in done.stdout
