import pytest
from reading import prose, read_saved, shown, zipped
from support import SHARED, needs_corpora

import zhaiyao

CHAPTERS = {
    "rights": '<body epub:type="copyright-page"><p>Nobody may copy this book.</p></body>',
    "toc": "<body>" + '<p><a href="a">The sea</a></p>' * 3 + "</body>",
    "z 1": '<head><title/></head><body><h1>Chapter 1</h1><h2>The sea</h2><p><a id="p"/>It rose.</p></body>',
    "a2": "<body><p>退潮</p><p>海水退了。</p></body>",
}
ITEMS = "".join(f'<item id="{name}" href="{name.replace(" ", "%20")}.xhtml"/>' for name in sorted(CHAPTERS))
SPINE = "".join(f'<itemref idref="{name}"/>' for name in CHAPTERS)
BOOK = {
    "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
    "OPS/book.opf": f"""<package xmlns="http://www.idpf.org/2007/opf"><metadata><title>Tides</title></metadata>
        <manifest>{ITEMS}<item id="ncx" href="toc.ncx" media-type="application/x-dtbncx+xml"/></manifest>
        <spine>{SPINE}</spine></package>""",
    "OPS/toc.ncx": '<ncx><navPoint><navLabel><text>退潮</text></navLabel><content src="a2.xhtml#a"/></navPoint></ncx>',
    **{f"OPS/{name}.xhtml": f"<html>{content}</html>" for name, content in CHAPTERS.items()},
}


def test_chapters_come_in_reading_order(tmp_path):
    document = read_saved(tmp_path, "a.epub", zipped(BOOK))
    assert document.title == "Tides"
    assert shown(document) == [
        ("furniture", "Nobody may copy this book."),
        *[("contents", "The sea")] * 3,
        ("h1", "Chapter 1 The sea"),
        ("paragraph", "It rose."),
        ("h1", "退潮"),
        ("paragraph", "海水退了。"),
    ]


def test_a_locked_book_is_refused(tmp_path):
    locked = {"META-INF/encryption.xml": '<encryption><CipherReference URI="OPS/a2.xhtml"/></encryption>'}
    with pytest.raises(zhaiyao.ZhaiyaoError, match="DRM"):
        read_saved(tmp_path, "a.epub", zipped(BOOK | locked))


@needs_corpora
def test_a_real_books_licence_is_not_prose():
    assert "Gutenberg" not in "".join(prose(zhaiyao.read(SHARED / "files/en-book.epub")))
