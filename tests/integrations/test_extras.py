import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("library", "use", "extra"),
    [
        ("langchain_core", "import zhaiyao.integrations.langchain", "langchain"),
        ("llama_index", "import zhaiyao.integrations.llama_index", "llama-index"),
        ("mcp", "from zhaiyao.cli.mcp import mcp; mcp([])", "mcp"),
    ],
)
def test_a_missing_library_names_the_extra_to_install(library, use, extra):
    program = f"import sys; sys.modules[{library!r}] = None; {use}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert f'pip install ".[{extra}]"' in done.stderr
