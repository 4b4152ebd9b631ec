"""Splitting beside pySBD and sentencex, and what the other languages get: detection and `auto` against `lead`."""

import runpy
from collections.abc import Callable
from functools import partial
from importlib.metadata import distribution

import numpy as np
import pysbd
import sentencex
from harness import duration, heading, race, records, row, texts

import zhaiyao

OTHER = "ar de es fr ja ko ru vi".split()
METRICS = ["rouge1", "rouge2"]

SPLITTERS: dict[str, Callable[[str, str], list[str]]] = {
    "zhaiyao": lambda _, text: [span.text for span in zhaiyao.split_sentences(text)],
    "pySBD": lambda language, text: pysbd.Segmenter(language).segment(text),
    "sentencex": sentencex.segment,
}


def golden_rules() -> list[tuple[str, list[str]]]:
    """Each text with its sentences. pySBD's distribution has them."""
    path = distribution("pysbd").locate_file("benchmarks/english_golden_rules.py")
    return runpy.run_path(str(path))["GOLDEN_EN_RULES"]


def splitting() -> None:
    rules = golden_rules()
    heading(
        "Splitting", ["splitter", f"Golden Rules, of {len(rules)}", "an English article", "a Chinese one"]
    )
    times = []
    for language, name in ("en", "en/cnn"), ("zh", "zh/rfi"):
        articles = texts(name)[:50]
        jobs = {peer: partial(split_all, split, language, articles) for peer, split in SPLITTERS.items()}
        times.append(race({peer: (job, len(articles)) for peer, job in jobs.items()}, 3))
    for peer, split in SPLITTERS.items():
        passed = sum([part.strip() for part in split("en", text)] == wanted for text, wanted in rules)
        row(peer, passed, *(duration(taken[peer]) for taken in times))


def split_all(split: Callable[[str, str], list[str]], language: str, articles: list[str]) -> None:
    for article in articles:
        split(language, article)


def f1(summaries: list[zhaiyao.Summary], references: list[str]) -> np.ndarray:
    scores = zhaiyao.rouge_many([summary.text for summary in summaries], references, METRICS)
    return np.array([100 * scores[metric].f1.mean() for metric in METRICS])


def other_languages() -> None:
    heading(
        "Other languages, at 3 sentences",
        ["set", "documents", "language right", "gain over `lead` in ROUGE-1", "in ROUGE-2", "an article"],
    )
    right = []
    gains = []
    for code in OTHER:
        articles = texts(f"other/{code}")
        references = [record["reference_summary"] for record in records(f"other/{code}")]
        auto, lead = (list(zhaiyao.summarize_many(articles, method=method)) for method in ("auto", "lead"))
        own = [summary.language == code for summary in auto]
        right += own
        gains.append(f1(auto, references) - f1(lead, references))
        some = articles[:20]
        seconds = race({code: (lambda some=some: list(map(zhaiyao.summarize, some)), len(some))}, 1)[code]
        row(f"`other/{code}`", len(own), sum(own), *(f"{gain:+.1f}" for gain in gains[-1]), duration(seconds))
    row("**all**", len(right), sum(right), *(f"**{gain:+.2f}**" for gain in np.mean(gains, axis=0)), "")


def main() -> None:
    splitting()
    other_languages()


if __name__ == "__main__":
    main()
