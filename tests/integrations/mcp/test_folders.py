import os
import sys

import pytest

from zhaiyao import ZhaiyaoError
from zhaiyao.integrations.mcp.folders import Folders

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="makes links and a pipe")


@pytest.fixture
def root(tmp_path):
    """A folder beside one that is not to be read, and whose name starts alike."""
    files = ["docs/a.txt", "docs/sub/b.md", "docs/.env", "docs/.git/c.txt", "docs-private/secret.txt"]
    for path in map(tmp_path.joinpath, files):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"This is {path.name}.")
    root = tmp_path / "docs"
    (root / "inner.txt").symlink_to("a.txt")
    (root / "outer.txt").symlink_to("../docs-private/secret.txt")
    (root / "env.txt").symlink_to(".env")
    (root / "door").symlink_to(tmp_path / "docs-private")
    (root / "loop.txt").symlink_to("loop.txt")
    os.mkfifo(root / "pipe.txt")
    return root


def test_what_is_listed_can_be_read(root):
    folders = Folders([root])
    assert {name: folders.read(name).text for name in folders.names()} == {
        "a.txt": "This is a.txt.",
        "inner.txt": "This is a.txt.",
        "sub/b.md": "This is b.md.",
    }
    assert folders.read("sub/../a.txt").text == folders.read(str(root / "a.txt")).text == "This is a.txt."


@pytest.mark.parametrize(
    "name",
    [
        "../docs-private/secret.txt",
        "../docs-private/absent.txt",
        "sub/../../docs-private/secret.txt",
        "{root}-private/secret.txt",
        "{root}/../docs-private/secret.txt",
        "outer.txt",
        "loop.txt/../outer.txt",
        "door/secret.txt",
        "door/../docs-private/secret.txt",
        *[
            ".env",
            "env.txt",
            ".git/c.txt",
            "loop.txt",
            "pipe.txt",
            "sub",
            "",
            "*.txt",
            "-",
            "a.txt\0",
            "a" * 5000,
        ],
    ],
    ids=lambda name: repr(name[:40]),
)
def test_anything_else_gets_one_and_the_same_refusal(root, name):
    with pytest.raises(ZhaiyaoError, match=r"There is no file .* in the folders that may be read"):
        Folders([root]).read(name.format(root=root))


@pytest.mark.parametrize(("swapped", "target"), [("sub", "docs-private"), ("sub/b.md", "docs-private/b.md")])
def test_a_link_made_after_the_check_is_not_followed(root, monkeypatch, swapped, target):
    (root.parent / "docs-private/b.md").write_text("Secret.")
    folders = Folders([root])
    check = folders._allowed

    def check_then_swap(path):
        real = check(path)
        (root / swapped).rename(root / "moved")
        (root / swapped).symlink_to(root.parent / target)
        return real

    monkeypatch.setattr(folders, "_allowed", check_then_swap)
    with pytest.raises(ZhaiyaoError, match="cannot be read"):
        folders.read("sub/b.md")


def test_a_detour_does_not_tell_what_exists_outside(root):
    for name in ("docs-private", "absent"):
        assert Folders([root]).read(f"../{name}/../docs/a.txt").text == "This is a.txt."


def test_a_changed_file_is_read_again(root):
    folders = Folders([root])
    assert folders.read("a.txt") is folders.read("a.txt")
    (root / "a.txt").write_text("It has changed since.")
    assert folders.read("a.txt").text == "It has changed since."


def test_several_folders_and_one_that_is_a_link(root):
    folders = Folders([root / "sub", root / "door"])
    assert folders.read("secret.txt").text == "This is secret.txt."
    (root / "door/b.md").write_text("Another.")
    with pytest.raises(ZhaiyaoError, match="Give its full path"):
        folders.read("b.md")
    assert [folders.read(name).text for name in folders.names()][:2] == ["This is b.md.", "Another."]
    with pytest.raises(ZhaiyaoError, match="not a folder"):
        Folders([root / "a.txt"])


def test_a_format_is_listed_under_each_of_its_names(tmp_path):
    names = ["a.docm", "a.htm", "a.markdown", "a.ppsx", "a.pptm", "a.xhtml"]
    for name in [*names, "a.doc"]:
        (tmp_path / name).touch()
    assert list(Folders([tmp_path]).names()) == names
