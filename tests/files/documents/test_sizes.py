"""Each format just under and just over its limits, and small files that try to be large, under caps."""

import struct
import subprocess
import sys
import zlib

import pytest
from pdfs import lines, pdf_of
from reading import zipped

pytestmark = [pytest.mark.slow, pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")]

SENTENCE = "The ferry leaves at nine on every day of the week."  # 50 characters
MEGABYTE = 1 << 20
PROGRAM = """
import resource, sys, zhaiyao
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[2]),) * 2)
try:
    print("read", len(zhaiyao.read(sys.argv[1]).blocks))
except zhaiyao.ZhaiyaoError as error:
    print(error)
"""


def docx(body, **parts):
    return zipped({"word/document.xml": f"<document>{body}</document>", **parts})


def paragraphs(text, count):
    return f"<p><r><t>{text}</t></r></p>" * count


def epub(chapters, text):
    names = range(chapters)
    manifest = "".join(f'<item id="{n}" href="{n}"/>' for n in names)
    spine = "".join(f'<itemref idref="{n}"/>' for n in names)
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="opf"/></container>',
            "opf": f"<package><manifest>{manifest}</manifest><spine>{spine}</spine></package>",
            **dict.fromkeys(map(str, names), text),
        }
    )


def pptx_with_one_note(slides, note):
    def links(kind, targets):
        listed = (f'<link Id="{n}" Type="/{kind}" Target="{target}"/>' for n, target in enumerate(targets))
        return f"<links>{''.join(listed)}</links>"

    ids = "".join(f'<sldId r:id="{n}"/>' for n in range(slides))
    parts = {
        "ppt/presentation.xml": f'<deck xmlns:r="r"><sldIdLst>{ids}</sldIdLst></deck>',
        "ppt/_rels/presentation.xml.rels": links("slide", range(slides)),
        "ppt/note": f"<note>{note}</note>",
    }
    for n in range(slides):
        parts[f"ppt/{n}"] = f"<sld><sp><txBody><p><t>{SENTENCE}</t></p></txBody></sp></sld>"
        parts[f"ppt/_rels/{n}.rels"] = links("notesSlide", ["note"])
    return zipped(parts)


def packed_pdf(megabytes, rounds=1):
    stream = lines([SENTENCE], 50, 700).encode() + b" " * (megabytes * MEGABYTE)
    for _ in range(rounds):
        stream = zlib.compress(stream)
    head = f"<</Filter[{'/FlateDecode' * rounds}]/Length {len(stream)}>>stream\n".encode()
    return pdf_of(["x"]).encode().replace(b"<</Length 1>>stream\nx", head + stream)


def page(body):
    menu = '<p><a href="a">Menu</a></p>' * 9
    return f"<html><body>{menu}{body}</body></html>"


def understated_docx():
    """Its directory says that it unpacks to a kilobyte."""
    content = bytearray(docx(" " * 300 * MEGABYTE))
    struct.pack_into("<I", content, content.rindex(b"PK\x01\x02") + 24, 1000)
    return bytes(content)


# How to make a file of a size, a size under the limit, one over it, and what the refusal says.
LIMITS = {
    "pages.pdf": (lambda n: pdf_of([lines([SENTENCE], 50, 700)] * n), 20_000, 20_001, "20,000 pages"),
    "page.pdf": (lambda n: pdf_of([lines([SENTENCE] * n, 50, 60_000)]), 3800, 3900, "200,000 characters"),
    "packed.pdf": (packed_pdf, 99, 100, "100 MB"),
    "bytes.docx": (lambda n: docx(paragraphs(SENTENCE, 1), film=bytes(n * MEGABYTE)), 99, 100, "100 MB"),
    "elements.docx": (lambda n: docx(paragraphs("Go.", n)), 999_999, 1_000_000, "3,000,000 elements"),
    "text.docx": (lambda n: docx(paragraphs(SENTENCE * 20, n)), 19_900, 20_001, "20,000,000 characters"),
    "notes.pptx": (lambda n: pptx_with_one_note(n, "<a/>" * 99_000), 30, 31, "3,000,000 elements"),
    "text.epub": (lambda n: epub(n, f"<p>{SENTENCE * 20}</p>" * 99), 200, 203, "20,000,000 characters"),
    "elements.html": (lambda n: page("<p>The ferry is late.</p>" * n), 499_900, 500_000, "500,000 elements"),
    "attributes.html": (
        lambda n: page(f"<p{''.join(f' a{k}=1' for k in range(n))}>Go."),
        1000,
        1001,
        "1,000",
    ),
    "depth.html": (lambda n: page("<div>" * n + SENTENCE), 4990, 5001, "5,000 tags"),
    "tables.md": (
        lambda n: ("|a" * 99 + "\n" + "|-" * 99 + "\n" + "a\n" * 99 + "\n") * n,
        33,
        36,
        "elements",
    ),
    "text.srt": (lambda n: f"00:01,0 --> 00:02,0\n{SENTENCE}\n\n" * n, 277_000, 278_000, "20,000,000"),
}
ANY_SIZE = {
    "rendered.md": lambda: f"{SENTENCE[2:]}\n\n" * 40_000,
    "in place.md": lambda: f"{SENTENCE[2:]}\n\n" * 400_000,
    "one long address.md": lambda: f"[a]: {'x' * 100_000}\n\n" + "[a] " * 20_000,
    "unclosed bold.html": lambda: page("<p>" + "".join(f"<b id={n}>" for n in range(2000)) + "<p>Go." * 9000),
    "unclosed link.html": lambda: page(f'<p><a href="{"x" * 200_000}">' + "<p>Go." * 9000),
}


def outcome(path, content, seconds):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    done = subprocess.run([sys.executable, "-c", PROGRAM, path, str(seconds)], capture_output=True, text=True)
    path.unlink()
    assert done.returncode == 0, done.stderr[-600:]
    return done.stdout


@pytest.mark.parametrize("name", LIMITS)
def test_just_under_a_limit_is_read(tmp_path, name):
    make, under, _, _ = LIMITS[name]
    assert outcome(tmp_path / name, make(under), seconds=90).startswith("read ")


@pytest.mark.parametrize("name", LIMITS)
def test_just_over_a_limit_is_refused_quickly(tmp_path, name):
    make, _, over, message = LIMITS[name]
    assert message in outcome(tmp_path / name, make(over), seconds=10)


@pytest.mark.parametrize("name", ANY_SIZE)
def test_these_stay_within_the_caps(tmp_path, name):
    assert outcome(tmp_path / name, ANY_SIZE[name](), seconds=30).startswith("read ")


def test_a_false_size_and_packing_twice_hide_nothing(tmp_path):
    assert "damaged" in outcome(tmp_path / "a.docx", understated_docx(), seconds=3)
    assert "100 MB" in outcome(tmp_path / "a.pdf", packed_pdf(101, rounds=2), seconds=3)
