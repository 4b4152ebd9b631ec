"""`pytest` runs the quick tests, with kernels as plain Python. `pytest --full` runs all of them, compiled."""

import os

import pytest
from hypothesis import settings
from support import serving

from zhaiyao.jit.workload import WORKLOAD

# Kernels check no bounds in production, so the tests make them.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ["PYTHONIOENCODING"] = "utf-8"
# The libraries that we integrate with must report nothing, whatever the developer's shell says.
for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"):
    os.environ[name] = "false"
os.environ["OTEL_SDK_DISABLED"] = "true"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=20, database=None)
settings.register_profile("full", settings.get_profile("quick"), max_examples=150)
settings.register_profile("fuzz", deadline=None, max_examples=20_000, database=None)


def pytest_addoption(parser):
    parser.addoption("--full", action="store_true", help="compile the kernels, and run the slow tests too")


def pytest_configure(config):
    is_full = config.getoption("--full")
    settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "full" if is_full else "quick"))
    if is_full:
        WORKLOAD.expect_no_end()  # a command that a test starts still decides for itself, as for a user
    else:
        os.environ.setdefault("ZHAIYAO_KERNELS", "plain")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--full"):
        config.hook.pytest_deselected(items=[item for item in items if _is_slow(item)])
        items[:] = [item for item in items if not _is_slow(item)]


def _is_slow(item):
    return item.get_closest_marker("slow") is not None


@pytest.fixture(autouse=True)
def own_log(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ZHAIYAO_LOG", str(tmp_path_factory.mktemp("log") / "runs.jsonl"))


@pytest.fixture(scope="session")
def server():
    with serving() as (url, _):
        yield url
