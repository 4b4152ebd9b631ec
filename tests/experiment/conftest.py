import pytest
from support import write_corpus


@pytest.fixture
def corpus(tmp_path):
    write_corpus(tmp_path / "c.jsonl", 40)
    return tmp_path / "c.jsonl"
