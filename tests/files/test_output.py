import errno
import os
import stat
import sys

import pytest

from zhaiyao import ZhaiyaoError
from zhaiyao.files.output import check_output, replacing, write_whole

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and permission bits")


@pytest.fixture
def corpus(tmp_path):
    (tmp_path / "news/may").mkdir(parents=True)
    (tmp_path / "news/may/a.jsonl").write_text("old")
    return tmp_path / "news/may/a.jsonl"


@pytest.mark.parametrize("given", ["news/may/a.jsonl", "news", "news/**/*.jsonl", "news/may/../may/a.jsonl"])
def test_an_input_is_known_however_it_was_named(tmp_path, corpus, given):
    with pytest.raises(ZhaiyaoError, match="also an input"):
        check_output(corpus, [None, ["a word"], "missing.txt", str(tmp_path / given)])
    check_output(corpus.with_name("new.jsonl"), [tmp_path / given])


@posix
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_an_input_is_known_through_a_link(tmp_path, corpus, link):
    link(corpus, tmp_path / "twin.jsonl")
    with pytest.raises(ZhaiyaoError, match="also an input"):
        check_output(tmp_path / "twin.jsonl", [tmp_path / "news"])


def test_a_file_on_standard_input_is_an_input(corpus, monkeypatch):
    with corpus.open() as stream, pytest.raises(ZhaiyaoError, match="also an input"):
        monkeypatch.setattr("sys.stdin", stream)
        check_output(corpus, ["-"])


@posix
def test_replacing_keeps_permissions_and_links(tmp_path, corpus):
    corpus.chmod(0o600)
    (tmp_path / "latest.jsonl").symlink_to(corpus)
    with replacing(tmp_path / "latest.jsonl") as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == 0o600
        file.write(b"new")
    assert (tmp_path / "latest.jsonl").is_symlink()
    assert (corpus.read_text(), stat.S_IMODE(corpus.stat().st_mode)) == ("new", 0o600)


def test_a_failed_write_leaves_the_old_file(corpus):
    with pytest.raises(TypeError):
        write_whole(corpus, None)
    assert [(path.name, path.read_text()) for path in corpus.parent.iterdir()] == [("a.jsonl", "old")]


@posix
def test_a_file_is_replaced_even_if_its_owner_cannot_be_kept(corpus, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EINVAL, "Invalid argument")  # as in a container that does not map the owner

    monkeypatch.setattr(os, "chown", refuse)
    write_whole(corpus, b"new")
    assert corpus.read_bytes() == b"new"
