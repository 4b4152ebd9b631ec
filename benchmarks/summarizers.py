"""Summaries beside the peers: throughput, one call, two workers, long documents and start-up."""

import multiprocessing
import os
import tempfile
from functools import partial
from pathlib import Path

import peers
import rjieba
from harness import (
    BIN,
    ROOT,
    Job,
    call,
    duration,
    heading,
    one_core,
    peak_megabytes,
    race,
    row,
    texts,
    versus,
)

import zhaiyao


def many(articles: list[str], method: str, workers: int = 1, **options: object) -> Job:
    summarize = partial(zhaiyao.summarize_many, articles, method=method, workers=workers, **options)
    return lambda: [summary.text for summary in summarize()], len(articles)


def in_two_processes(articles: list[str], method: str) -> Job:
    """The most that two cores can give: each process has half of the articles, and sends nothing back."""

    def run() -> None:
        halves = (many(articles[n::2], method)[0] for n in range(2))
        processes = [multiprocessing.get_context("fork").Process(target=half) for half in halves]
        for process in processes:
            process.start()
        for process in processes:
            process.join()

    return run, len(articles)


def each(function: object, articles: list[str]) -> Job:
    return lambda: list(map(function, articles)), len(articles)


def throughput() -> None:
    heading("One article, on one core")
    chinese, english = texts("zh/mainland", "train")[:600], texts("en/cnn")
    rivals = {
        "auto": "Luhn",
        "textrank": "TextRank",
        "wsrank": "TextRank",
        "lsa": "LSA",
        "lexrank": "LexRank",
    }
    jobs = {method: many(chinese, method) for method in rivals}
    jobs |= {peer: each(peers.sumy(peer), chinese) for peer in set(rivals.values())}
    jobs["call"] = each(partial(zhaiyao.summarize, method="textrank"), chinese)
    jobs["auto call"], jobs["en auto"] = each(zhaiyao.summarize, chinese), many(english, "auto")
    jobs["card"] = many(chinese, "auto", max_chars=100)
    jobs["rjieba"] = each(lambda text: len(rjieba.cut(text)), chinese)
    jobs |= {"en": many(english, "textrank"), "lede": each(peers.lede, english)}
    with one_core():
        best = race(jobs, rounds=9)
    for method, peer in rivals.items():
        versus(f"`{method}`", best[method], f"sumy {peer}", best[peer])
    versus("`auto`, `max_chars=100`", best["card"], "sumy Luhn", best["Luhn"])
    versus("`textrank`, a call for each", best["call"], "sumy TextRank", best["TextRank"])
    versus("`auto`, a call for each", best["auto call"], "sumy Luhn", best["Luhn"])
    versus("`textrank`", best["textrank"], "rjieba alone", best["rjieba"])
    versus("`textrank`, English", best["en"], "lede", best["lede"])
    versus("`auto`, English", best["en auto"], "lede", best["lede"])


def workers() -> None:
    heading("Two workers")
    articles = texts("zh/mainland", "train")
    for method in ("textrank", "auto"):
        jobs = {"one": many(articles, method), "two": many(articles, method, 2)}
        best = race(jobs | {"processes": in_two_processes(articles, method)}, 3)
        versus(f"`{method}`", best["two"], "one worker", best["one"])
        versus(f"`{method}`", best["two"], "two separate processes", best["processes"])


def long_documents() -> None:
    heading("One long document", ["method", "300,000 characters", "3 million", "ratio", "peak memory"])
    book = "\n".join(texts("zh/mainland", "train"))[:3_000_000]
    with tempfile.TemporaryDirectory() as folder, one_core():
        (path := Path(folder, "book.txt")).write_text(book, "utf-8")
        for method in ("auto", "textrank", "wsrank", "lsa"):
            short, long = race(
                {"short": many([book[:300_000]], method), "long": many([book], method)}, 3
            ).values()
            memory = peak_megabytes(BIN / "zhaiyao", "summarize", path, "-m", method)
            row(f"`{method}`", duration(short), duration(long), f"{long / short:.1f}×", f"{memory:.0f} MB")


def start_up() -> None:
    heading("The command line, on one article")
    article = ROOT / "examples/article.zh.txt"
    ours = partial(call, BIN / "zhaiyao", "summarize", article)
    sumy = os.environ.get("SUMY_COMMAND", BIN / "sumy")  # it starts sooner where SciPy is not installed
    theirs = partial(call, sumy, "text-rank", "--language=chinese", "--length=3", f"--file={article}")

    def first_run() -> None:
        with tempfile.TemporaryDirectory() as cache:
            ours(NUMBA_CACHE_DIR=cache)

    with one_core():
        best = race({"warm": (ours, 1), "sumy": (theirs, 1), "first": (first_run, 1)})
    versus("`summarize`", best["warm"], "sumy", best["sumy"])
    versus("its first run, with an empty cache", best["first"], "sumy", best["sumy"])


def main() -> None:
    throughput()
    workers()
    long_documents()
    start_up()


if __name__ == "__main__":
    main()
