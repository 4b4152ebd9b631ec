import os
from importlib.util import find_spec

_NEEDS = {
    "test_langchain.py": "langchain_core",
    "test_llama_index.py": "llama_index",
    "mcp/test_server.py": "mcp",
}

if not os.environ.get("CI"):
    collect_ignore = [test for test, library in _NEEDS.items() if not find_spec(library)]
