"""Reading documents: a long PDF beside PDFium alone, how its cost grows, and the cost of looking at plain news."""

import sys
import tempfile
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import pypdfium2
from harness import DATA, duration, heading, peak_megabytes, race, row, texts

import zhaiyao
from zhaiyao.markup import parse

PDFS = ("zh-quarterly-report.pdf", "zh-paper-two-column-1.pdf", "en-paper-two-column-2.pdf")
SUMMARIZE = "import sys, zhaiyao; zhaiyao.summarize(zhaiyao.read(sys.argv[1]), 10)"


def repeated(name: str, pages: int, folder: Path) -> Path:
    """A real PDF's pages, over and over."""
    source = pypdfium2.PdfDocument(DATA / "files" / name)
    copy = pypdfium2.PdfDocument.new()
    copy.import_pages(source, [n % len(source) for n in range(pages)])
    path = folder / f"{pages}-{name}"
    copy.save(path)
    return path


def extract(path: Path) -> list[str]:
    with pypdfium2.PdfDocument(path) as pdf:
        return [page.get_textpage().get_text_bounded() for page in pdf]


def summarize(path: Path) -> object:
    return zhaiyao.summarize(zhaiyao.read(path), 10)


def beside_pdfium(folder: Path) -> None:
    heading("200 pages of PDF", ("pages from", "PDFium's text alone", "read and summarized", "ratio"))
    for name in PDFS:
        path = repeated(name, 200, folder)
        times = race(
            {job.__name__: (lambda job=job, path=path: job(path), 1) for job in (extract, summarize)}, 3
        )
        ratio = times["summarize"] / times["extract"]
        row(f"`{name}`", duration(times["extract"]), duration(times["summarize"]), f"{ratio:.2f}×")


def growth(folder: Path) -> None:
    heading("Ten times the pages", ("pages", "read and summarized", "peak memory"))
    for pages in 200, 2000:
        path = repeated(PDFS[0], pages, folder)
        seconds = race({"job": (lambda path=path: summarize(path), 1)}, 1)["job"]
        row(
            f"{pages:,}", duration(seconds), f"{peak_megabytes(sys.executable, '-c', SUMMARIZE, path):.0f} MB"
        )


def small_jobs(folder: Path) -> None:
    heading("Other costs", ("job", "time"))
    news = texts("zh/rfi")
    seconds = race({"job": (lambda: [parse(text).structure for text in news], len(news))})["job"]
    row("looking for markup and an outline in a news article", duration(seconds))
    bomb = folder / "bomb.docx"
    with zipfile.ZipFile(bomb, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", bytes(200 << 20))
    start = time.perf_counter()
    with suppress(zhaiyao.ZhaiyaoError):
        zhaiyao.read(bomb)
    row("refusing a DOCX that unpacks to 200 MB", duration(time.perf_counter() - start))


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for table in beside_pdfium, growth, small_jobs:
            table(Path(folder))


if __name__ == "__main__":
    main()
