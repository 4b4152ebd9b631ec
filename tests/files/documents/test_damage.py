"""A damaged file gives a sound Document or a clear refusal. HYPOTHESIS_PROFILE=fuzz tries many more."""

import io
import re
import zipfile

import pptx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pdfs import lines, pdf_of, ruled, text
from reading import FILES, read_saved, shown, zipped
from support import ROOT

import zhaiyao

PIECES = [
    *"< > </ /> & &#0; &#xD800; ' \" = - 0 -1 1e99 99999999999 nan ( ) [ ] | #".split(),
    *"``` --> \\ %1 。 第一章 目录 1.1".split(),
    *["", " ", "\n", "\n\n", "\t", "\r", "\0", "\ufffe", "\xad", "<tr>", "<pre>", "<h1>", "<rt>"],
]
TOKEN = re.compile(rb"<[^<>]{1,200}>|\w+|.", re.DOTALL)
CUES = "1\n00:00:01,000 --> 00:00:03,000\n- <i>The tide</i>\n潮水\n\n2\n00:00:03,000 --> 00:00:05,000\n(bell)\nrose.\n"


def unzipped(content, wanted):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if re.search(wanted, name)}


def deck():
    slides = pptx.Presentation()
    slide = slides.slides.add_slide(slides.slide_layouts[1])
    slide.shapes.title.text = "Tides"
    slide.placeholders[1].text = "Gates close at three metres."
    slide.shapes.add_table(2, 2, 0, 0, 99, 99).table.cell(0, 0).text = "票价"
    slide.notes_slide.notes_text_frame.text = "It was tested."
    slides.save(saved := io.BytesIO())
    return unzipped(saved.getvalue(), r"^_rels|presentation\.xml|[sS]lide1\.xml")


def report():
    prose = [
        "The harbour was closed for a week in March, and the well-",
        "known ferry ran late all through the",
    ]
    page = text("1 Results", 50, 780, 16, "bold") + lines(prose * 2, 50, 740) + lines(prose * 2, 320, 740)
    page += (
        ruled([["项目", "金额"], ["收入", "1,200"]], 50, 600) + text("目 录", 50, 400) + text("1", 300, 30)
    )
    return pdf_of([page, page], [("1 Results", 1)]).encode()


SAMPLES = {
    "a.pdf": report(),
    "a.docx": unzipped((FILES / "docx-table.docx").read_bytes(), r"^_rels|document\.xml|numbering"),
    "box.docx": unzipped((FILES / "docx-textbox.docx").read_bytes(), r"document\.xml$"),
    "a.pptx": deck(),
    "a.epub": {
        "META-INF/container.xml": b'<container><rootfile full-path="a.opf"/></container>',
        "a.opf": b'<package><manifest><item id="a" href="a.html"/></manifest>'
        b'<spine><itemref idref="a"/></spine></package>',
        "a.html": (FILES / "html-wiki.html").read_bytes(),
    },
    "a.html": (FILES / "div-paragraphs.html").read_bytes() + (FILES / "html-table.html").read_bytes(),
    "a.md": (ROOT / "tests/data/long/manual.en.md").read_bytes()[:1200],
    "a.txt": (ROOT / "tests/data/long/annual-report.zh.txt").read_text("utf-8")[:400].encode(),
    "a.srt": CUES.encode(),
    "a.vtt": f"WEBVTT\n\nNOTE a\n\n{CUES.replace(',', '.')}".encode(),
}


def damaged(content, rng):
    """With some tags, words or bytes dropped, repeated, moved or replaced."""
    if isinstance(content, dict):
        part = rng.choice(list(content))
        packed = zipped(content | {part: damaged(content[part], rng)})
        return damaged(packed, rng) if rng.random() < 0.1 else packed
    tokens = TOKEN.findall(content)
    for _ in range(rng.choice([1, 1, 2, 5, 20])):
        at = rng.randrange(len(tokens))
        tokens[at] = rng.choice([b"", tokens[at] * 2, rng.choice(tokens), rng.choice(PIECES).encode()])
    return b"".join(tokens)


@pytest.mark.parametrize("name", SAMPLES)
def test_the_samples_are_sound(tmp_path, name):
    sample = SAMPLES[name]
    assert shown(read_saved(tmp_path, name, zipped(sample) if isinstance(sample, dict) else sample))


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=settings().max_examples // 10)
@given(rng=st.randoms(use_true_random=True))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, name, rng):
    try:
        document = read_saved(tmp_path_factory.getbasetemp(), name, damaged(SAMPLES[name], rng))
    except zhaiyao.ZhaiyaoError as error:
        assert name in str(error)
        return
    shown(document)  # which checks that the blocks are in order
    summary = zhaiyao.summarize(document, 6)
    assert all(document.text[s.start : s.end] == s.text for s in summary.sentences)
    assert bool(summary.to_markdown()) == bool(summary.sentences)
