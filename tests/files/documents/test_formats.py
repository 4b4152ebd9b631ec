import pytest
from reading import FILES, read_saved, zipped

import zhaiyao
from zhaiyao.files.corpora.formats import CORPORA

OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(99)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.doc", OLD_OFFICE, r"old Word or WPS file \(.doc\)"),
        ("a.EML", "From: a@example.com\n\nHello.", r"an email \(.eml\)"),
        ("mail", "Received: by host\nFrom: a@example.com\n\nHello.", "an email"),
        ("a.txt", r"{\rtf1 Hello.}", "rich text"),
        ("a.txt", zipped({"a": "b"}), "an archive"),
        ("a.docx", OLD_OFFICE, "has a password"),
        ("a.pptx", "plain", "damaged"),
        ("a.epub", zipped({"a": "b"}), "damaged"),
        ("a.csv", "text\na", "read_corpus"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_what_cannot_be_read_is_refused_by_name(tmp_path, name, content, message):
    with pytest.raises(zhaiyao.ZhaiyaoError, match=message):
        read_saved(tmp_path, name, content)


@pytest.mark.parametrize("path", ["missing.pdf", ".", "a\0b", "long " * 999, 5], ids=range(5))
def test_a_bad_path_is_a_clear_error(path):
    with pytest.raises(zhaiyao.ZhaiyaoError):
        zhaiyao.read(path)


@pytest.mark.parametrize("name", ["docx-ruby.docx", "pdf-number.pdf", "html-ad.html"])
def test_a_file_without_its_suffix_is_known_by_its_content(tmp_path, name):
    assert (
        read_saved(tmp_path, "download", (FILES / name).read_bytes()).text == zhaiyao.read(FILES / name).text
    )


def test_markup_overrides_the_name(tmp_path):
    assert read_saved(tmp_path, "a.txt", "# Tides").text == "# Tides"
    assert read_saved(tmp_path, "a.txt", "# Tides", markup="markdown").text == "Tides"
    assert read_saved(tmp_path, "a.md", "# Tides", markup="text").text == "# Tides"


def test_an_archive_past_the_limit_is_refused_unopened(tmp_path):
    bomb = zipped({"part.xml": bytes(101 << 20)})
    for name in "a.docx", "a.pptx", "a.epub":
        with pytest.raises(zhaiyao.ZhaiyaoError, match="over 100 MB"):
            read_saved(tmp_path, name, bomb)


@pytest.mark.parametrize("suffix", [kind for kind in CORPORA if kind.startswith(".")])
def test_every_kind_of_table_is_sent_to_read_corpus(tmp_path, suffix):
    with pytest.raises(zhaiyao.ZhaiyaoError, match="Use read_corpus"):
        read_saved(tmp_path, f"a{suffix}", zipped({"xl/workbook.xml": ""}))
