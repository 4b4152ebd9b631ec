"""The HTTP API and the web page."""

import gc
import logging
import socket

import uvicorn
from fastapi import FastAPI

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.server.app import create_app
from zhaiyao.summarizer import Summarizer
from zhaiyao.warmup import warm_up


def serve(summarizer: Summarizer, host: str, port: int) -> None:
    """Every kernel is compiled before the first request is answered."""
    listener = listen(host, port)
    warm_up()
    summarizer.check()
    gc.freeze()
    address = f"[{host}]" if ":" in host else host
    logging.getLogger("zhaiyao").info("Serving on http://%s:%d", address, listener.getsockname()[1])
    run(create_app(summarizer), listener)


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        raise ZhaiyaoError(
            f"Cannot listen on {host}, port {port}: {error.strerror}. Try another --port or --host."
        ) from None


def run(app: FastAPI, listener: socket.socket) -> None:
    config = uvicorn.Config(
        app, log_level="warning", access_log=False, proxy_headers=False, timeout_graceful_shutdown=60
    )
    uvicorn.Server(config).run([listener])
