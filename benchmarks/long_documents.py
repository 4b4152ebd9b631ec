"""`auto` on long documents, against the best of three classic methods; and how its time grows with length.

With --unseen, each set is scored by networks that never saw its kind of document.
"""

import sys
from typing import Any

import numpy as np
from harness import DATA, ROOT, duration, heading, race, records, row, texts

import zhaiyao

RIVALS = ("lead", "lexrank", "pacsum")
SENTENCES = {"en/arxiv": 6, "en/pubmed": 6, "en/qmsum": 5, "en/multinews": 9}
OTHERS = {"zh/vcsum": 3, "other/de": 15, "other/ru": 4}
KINDS = (("en/arxiv", "en/pubmed", "en/scisummnet"), ("en/qmsum", "zh/vcsum"))
METRICS = ["rouge1", "rouge2"]


def without_kind_of(name: str) -> zhaiyao.Summarizer:
    sys.path.append(str(ROOT / "scripts"))
    from build_long_model import SOURCES, build

    for kind in KINDS:
        if name in kind:
            return zhaiyao.Summarizer(model=build(DATA, [source for source in SOURCES if source not in kind]))
    return zhaiyao.Summarizer()


def summary_of(record: dict[str, Any], summarizer: zhaiyao.Summarizer, sentences: int, method: str) -> str:
    if "documents" in record:
        return summarizer.summarize_together(record["documents"], sentences, method=method).text
    return summarizer.summarize(record["raw_text"], sentences, method=method).text


def gain(name: str, sentences: int, summarizer: zhaiyao.Summarizer) -> float:
    """Prints a row, and returns the gain in ROUGE-1 over the best rival."""
    references = [record["reference_summary"] for record in records(name)]
    scores = {}
    for method in (*RIVALS, "auto"):
        summaries = [summary_of(record, summarizer, sentences, method) for record in records(name)]
        scores[method] = zhaiyao.rouge_many(summaries, references, METRICS)
    best = max(RIVALS, key=lambda method: scores[method]["rouge1"].f1.mean())
    test = zhaiyao.paired_test(scores["auto"]["rouge1"].f1, scores[best]["rouge1"].f1)
    means = (
        " / ".join(f"{100 * own[metric].f1.mean():.1f}" for metric in METRICS) for own in scores.values()
    )
    row(
        f"`{name}`",
        sentences,
        *means,
        f"{100 * test.mean:+.1f} ({100 * test.low:+.1f} to {100 * test.high:+.1f})",
    )
    return 100 * test.mean


def quality(unseen: bool) -> None:
    columns = ["set", "sentences", *(f"`{method}`" for method in (*RIVALS, "auto")), "gain in ROUGE-1"]
    heading("Long documents, F1" + ", each kind left out of training" * unseen, columns)
    gains = [
        gain(name, sentences, without_kind_of(name) if unseen else zhaiyao.Summarizer())
        for name, sentences in SENTENCES.items()
    ]
    row("**mean**", *[""] * 5, f"**{np.mean(gains):+.2f}**")
    for name, sentences in OTHERS.items():
        gain(name, sentences, without_kind_of(name) if unseen else zhaiyao.Summarizer())


def large_budget() -> None:
    heading("The share of `max_chars=8000` used on longer texts", ["set", "texts", "least", "mean"])
    for name in "en/qmsum", "zh/vcsum":
        longer = [text for text in texts(name) if len(text) > 8000]
        shares = [len(summary.text) / 8000 for summary in zhaiyao.summarize_many(longer, max_chars=8000)]
        if shares:
            row(f"`{name}`", len(shares), f"{min(shares):.1%}", f"{np.mean(shares):.1%}")


def growth() -> None:
    heading(
        "Papers as the chapters of one book",
        ["budget", "10 chapters", "100 chapters", "ratio for each character"],
    )
    chapters = [f"Chapter {n}\n\n{text}" for n, text in enumerate(texts("en/arxiv", "train"), 1)]
    books = ["\n\n".join(chapters[:count]) for count in (10, 100)]
    for label, budget in {"10 sentences": {"sentences": 10}, "a fifth": {"ratio": 0.2}}.items():
        jobs = {
            book: (lambda book=book, budget=budget: zhaiyao.summarize(book, **budget), 1) for book in books
        }
        short, long = race(jobs, rounds=3).values()
        row(label, duration(short), duration(long), f"{long / len(books[1]) / (short / len(books[0])):.2f}")


if __name__ == "__main__":
    quality("--unseen" in sys.argv)
    if "--unseen" not in sys.argv:
        large_budget()
        growth()
