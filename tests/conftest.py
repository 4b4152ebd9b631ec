import os

import pytest
from hypothesis import settings
from support import serving

# Kernels check no bounds in production, so the tests make them.
os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")
os.environ["PYTHONIOENCODING"] = "utf-8"
# The libraries that we integrate with must report nothing, whatever the developer's shell says.
for name in ("LANGSMITH_TRACING", "LANGSMITH_TRACING_V2", "LANGCHAIN_TRACING_V2"):
    os.environ[name] = "false"
os.environ["OTEL_SDK_DISABLED"] = "true"

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.register_profile("fuzz", deadline=None, max_examples=20_000, database=None)
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(autouse=True)
def own_log(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("ZHAIYAO_LOG", str(tmp_path_factory.mktemp("log") / "runs.jsonl"))


@pytest.fixture(scope="session")
def server():
    with serving() as (url, _):
        yield url
