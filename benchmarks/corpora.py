"""The command line on large files, each reader, and experiments."""

import csv
import json
import os
import tempfile
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import openpyxl
import peers
import pyarrow as pa
import pyarrow.parquet as pq
import rjieba
from harness import BIN, DATA, call, duration, heading, peak_megabytes, race, records, row, versus
from rouge_chinese import Rouge

import zhaiyao
from zhaiyao.files.corpora.reader import Corpus
from zhaiyao.scoring.settings import METRICS

command = partial(call, BIN / "zhaiyao")


def write_articles(path: Path, count: int) -> list[str]:
    rows = list(islice(cycle(records("zh/mainland", "train")), count))
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return [row["raw_text"] for row in rows]


def large_files(folder: Path) -> None:
    small, large, prepared, out = (folder / f"{name}.jsonl" for name in ("small", "large", "prepared", "out"))
    write_articles(small, 20_000)
    articles = write_articles(large, 200_000)
    heading("A corpus of 200,000 articles, for each article, on two cores")
    jobs = {
        "command": partial(command, "summarize", large, "-o", out),
        "library": lambda: sum(len(summary.text) for summary in zhaiyao.summarize_many(articles)),
    }
    times = race({name: (job, len(articles)) for name, job in jobs.items()}, 1)
    versus("`summarize -o`", times["command"], "`summarize_many`", times["library"])
    jobs = {
        "prepare": partial(command, "prepare", small, "-o", prepared),
        "raw": partial(command, "summarize", small, "-o", out, "-m", "textrank"),
        "ready": partial(command, "summarize", prepared, "-o", out, "-m", "textrank"),
    }
    times = race({name: (job, 20_000) for name, job in jobs.items()}, 1)
    versus("`prepare`, on 20,000", times["prepare"], "`textrank` on the raw file", times["raw"])
    versus("`textrank` on the prepared file", times["ready"], "on the raw file", times["raw"])
    few, many = (peak_megabytes(BIN / "zhaiyao", "summarize", path, "-o", out) for path in (small, large))
    row("peak memory", f"{many:.0f} MB", "20,000 articles", f"{few:.0f} MB", f"{many / few:.2f}×")


def readers(folder: Path) -> None:
    import docx

    rows = records("zh/mainland", "train")[:3000]
    table = [list(rows[0]), *([r["doc_id"], "".join(filter(str.isprintable, r["raw_text"]))] for r in rows)]
    write_articles(folder / "a.jsonl", len(rows))
    (folder / "a.json").write_text(json.dumps(rows, ensure_ascii=False), "utf-8")
    for name, encoding in (("a.csv", "utf-8"), ("gbk.csv", "gb18030")):
        with (folder / name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file).writerows(table)
    pq.write_table(pa.Table.from_pylist(rows), folder / "a.parquet")
    book, document = openpyxl.Workbook(), docx.Document()
    for cells in table:
        book.active.append(cells)
    book.save(folder / "a.xlsx")
    document.add_paragraph(table[1][1])
    document.save(folder / "a.docx")
    for name in ("a.txt", "a.md"):
        (folder / name).write_text(table[1][1], "utf-8")
    printer = [
        "chromium",
        "--headless",
        "--disable-background-networking",
        *["--no-sandbox"] * (os.geteuid() == 0),
    ]
    (folder / "p.html").write_text(f"<meta charset=utf-8><p>{table[1][1]}", "utf-8")
    call(*printer, f"--print-to-pdf={folder / 'a.pdf'}", folder / "p.html")
    ours = [
        folder / name
        for name in "a.jsonl a.json a.csv gbk.csv a.parquet a.xlsx a.txt a.md a.docx a.pdf".split()
    ]
    theirs = [DATA / "files" / name for name in ("lcsts.txt", "sogou.gb18030.dat", "stories", "page-*.html")]
    heading("Reading", ["file", "records", "for each"])
    for path in [*ours, *theirs]:
        count = len(list(Corpus.open([path])))
        row(
            f"`{path.name}`",
            count,
            duration(race({"": (lambda p=path: list(Corpus.open([p])), count)}, 3)[""]),
        )


def experiments(folder: Path) -> None:
    corpus, rows, summarize = DATA / "zh/rfi.dev.jsonl.gz", records("zh/rfi")[:800], peers.sumy("TextRank")
    environment = {"ZHAIYAO_LOG": str(folder / "runs.jsonl")}

    def peer() -> None:
        pairs = (
            [" ".join(rjieba.cut(text)) for text in (summarize(r["raw_text"]), r["reference_summary"])]
            for r in rows
        )
        Rouge().get_scores(*map(list, zip(*pairs, strict=True)))

    methods = "auto,tfidf,textrank,lsa,wsrank,lexrank,pacsum"
    everything = "-m", methods, "--metrics", ",".join(METRICS), "--report", folder / "report.html"
    grid = "-m", "wsrank", "--vary", "alpha=0.5..0.9", "--vary", "sentences=1..6"
    jobs = {
        "compare": partial(command, "compare", corpus, "--limit", 800, *everything, **environment),
        "sweep": partial(command, "sweep", corpus, "--limit", 800, *grid, **environment),
        "train": partial(command, "train", corpus, "-o", folder / "model"),
        "peer": peer,
    }
    times = race({name: (job, 1) for name, job in jobs.items()}, 1)
    heading("Experiments on 800 articles, start-up included")
    versus(
        "`compare`: 7 methods, 9 metrics, 2 units, the report",
        times["compare"],
        "sumy and rouge-chinese, 1 method",
        times["peer"],
    )
    versus("`sweep`: 30 points", times["sweep"], "that comparison", times["compare"])
    versus("`train`, on 983", times["train"], "that comparison", times["compare"])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for part in (large_files, readers, experiments):
            part(Path(folder))


if __name__ == "__main__":
    main()
