"""The service under load on loopback, beside sumy behind the same server. Needs `wrk`."""

import json
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil
from harness import BIN, duration, heading, row, texts

SCRIPT = """
local bodies, n = {}, 0
for line in io.lines("%s") do bodies[#bodies + 1] = line end
request = function() n = n + 1; return wrk.format("POST", "/v1/summarize", nil, bodies[n %% #bodies + 1]) end
"""


def serve_sumy() -> None:
    import peers
    from fastapi import FastAPI, Request

    from zhaiyao.server import listen, run

    app, summarize, listener = FastAPI(), peers.sumy("TextRank"), listen("127.0.0.1", 0)

    @app.post("/v1/summarize")
    async def answer(request: Request) -> dict[str, str]:  # on the event loop, which is fastest for it
        return {"summary": summarize((await request.json())["text"])}

    summarize("先加载词典。")
    print(f"Serving on http://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
    run(app, listener)


@contextmanager
def serving(*command: object) -> Iterator[tuple[str, psutil.Process]]:
    with subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, text=True) as process:
        try:
            yield (
                next(line.split()[-1] for line in process.stderr if line.startswith("Serving")),
                psutil.Process(process.pid),
            )
        finally:
            process.terminate()


def load(url: str, script: Path, seconds: int) -> tuple[float, int]:
    """Requests a second, and errors."""
    output = subprocess.check_output(
        ["wrk", "-t1", "-c32", f"-d{seconds}s", "--timeout=10s", "-s", script, url], text=True
    )
    errors = "".join(re.findall(r"(?:Socket errors|Non-2xx or 3xx responses):(.*)", output))
    return float(re.search(r"Requests/sec:\s+(\S+)", output)[1]), sum(map(int, re.findall(r"\d+", errors)))


def beside_a_book(url: str, articles: list[str]) -> None:
    book = json.dumps({"text": "\n".join(articles)[:3_000_000]}, ensure_ascii=False).encode()
    with ThreadPoolExecutor(1) as pool, httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
        huge, waits = pool.submit(client.post, "/v1/summarize", content=book), []
        while not huge.done():
            waits += [
                client.get("/healthz").elapsed,
                client.post("/v1/summarize", json={"text": articles[0]}).elapsed,
            ]
            time.sleep(0.01)
        longest = duration(max(waits).total_seconds())
        taken = duration(huge.result().raise_for_status().elapsed.total_seconds())
    print(f"\nWhile 3 million characters took {taken}, no other request waited over {longest}.")


def main() -> None:
    articles = texts("zh/mainland", "train")
    heading(
        "The service, with 32 connections",
        ["server", "seconds", "requests a second", "errors", "memory before and after"],
    )
    with tempfile.TemporaryDirectory() as folder:
        bodies, script = Path(folder, "bodies"), Path(folder, "post.lua")
        bodies.write_text(
            "".join(json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in articles[:2000]),
            "utf-8",
        )
        script.write_text(SCRIPT % bodies)
        servers = {
            "sumy TextRank": (15, sys.executable, __file__, "sumy"),
            "zhaiyao": (60, BIN / "zhaiyao", "serve", "--port", 0),
        }
        for name, (seconds, *command) in servers.items():
            with serving(*command) as (url, process):
                load(url, script, 3)
                before, (rate, errors) = process.memory_info().rss, load(url, script, seconds)
                row(
                    name,
                    seconds,
                    f"{rate:,.0f}",
                    errors,
                    f"{before >> 20} MB, {process.memory_info().rss >> 20} MB",
                )
                if name == "zhaiyao":
                    beside_a_book(url, articles)


if __name__ == "__main__":
    serve_sumy() if "sumy" in sys.argv else main()
