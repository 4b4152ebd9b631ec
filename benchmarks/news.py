"""`auto` on news: how often it tells the main news, how often it shows furniture, and its gain in ROUGE-1."""

from typing import Any

import numpy as np
from harness import heading, records, row, texts

import zhaiyao

LIMITS = {
    "50 characters": {"max_chars": 50},
    "100 characters": {"max_chars": 100},
    "3 sentences": {"sentences": 3},
}
GENRES = {
    "hard news, against a summary": ["zh/ttnews", "zh/cail", "zh/solidot"],
    "hard news, against its headline": [
        f"zh/headlines-{name}" for name in ("xinhua", "zaobao", "cna", "finance")
    ],
    "news whose lead was cut out": ["zh/rfi", "zh/bbc"],
    "features": ["zh/peoples-daily", "zh/nyt", "zh/lexeval"],
    "meetings": ["zh/vcsum"],
    "English news": ["en/cnn", "en/dailymail"],
    "other English": ["en/scisummnet", "en/gum"],
}


def shown_letters(summary: zhaiyao.Summary, span: list[int]) -> tuple[int, int]:
    """How many of a span's letters and digits the summary shows, and how many it has."""
    parts = [part for sentence in summary.sentences for part in sentence.parts]
    letters = [i for i in range(*span) if summary.source[i].isalnum()]
    return sum(any(part.start <= i < part.end for part in parts) for i in letters), len(letters)


def tells_main_news(summary: zhaiyao.Summary, article: dict[str, Any]) -> bool:
    """It shows four fifths of one passage."""
    counts = (shown_letters(summary, span) for span in article["main"])
    return any(shown >= 0.8 * letters for shown, letters in counts)


def shows(summary: zhaiyao.Summary, spans: list[list[int]]) -> bool:
    return any(shown_letters(summary, span)[0] >= 3 for span in spans)


def shares(articles: list[dict[str, Any]], summaries: list[zhaiyao.Summary]) -> list[float]:
    """With the main news, with furniture, and with the headline."""
    pairs = list(zip(summaries, articles, strict=True))
    return [
        np.mean([tells_main_news(summary, article) for summary, article in pairs if article["main"]]),
        np.mean([shows(summary, article["furniture"]) for summary, article in pairs]),
        np.mean([shows(summary, article["headline"]) for summary, article in pairs]),
    ]


def labelled() -> None:
    articles = records("zh/mainland-labelled")
    heading(
        f"{len(articles)} model-labelled articles", ["limit", "method", "main news", "furniture", "headline"]
    )
    for name, limit in LIMITS.items():
        for method in ("auto", "lead"):
            summaries = list(
                zhaiyao.summarize_many(
                    [a["raw_text"] for a in articles], method=method, markup="text", **limit
                )
            )
            row(name, f"`{method}`", *(f"{share:.1%}" for share in shares(articles, summaries)))


def gain(name: str, ours: list[str], theirs: list[str]) -> float:
    """In ROUGE-1 F1 × 100."""
    references = [article["reference_summary"] for article in records(name)]
    scores = [zhaiyao.rouge_many(own, references, ["rouge1"])["rouge1"].f1.mean() for own in (ours, theirs)]
    return 100 * (scores[0] - scores[1])


def gains(name: str) -> list[float]:
    """Over `text[:n]` at two limits, and over `lead` at 3 sentences."""

    def summaries(**options: Any) -> list[str]:
        return [summary.text for summary in zhaiyao.summarize_many(texts(name), **options)]

    lengths = (50, 100) if name.startswith("zh") else (100, 200)
    over_prefix = [gain(name, summaries(max_chars=n), [text[:n] for text in texts(name)]) for n in lengths]
    return [*over_prefix, gain(name, summaries(), summaries(method="lead"))]


def by_genre() -> None:
    heading("Gain in ROUGE-1 F1", ["set", "50 characters (English 100)", "100 (200)", "3 sentences"])
    found = {}
    for genre, names in GENRES.items():
        found |= {name: gains(name) for name in names}
        row(
            f"**{genre}**", *(f"**{mean:+.1f}**" for mean in np.mean([found[name] for name in names], axis=0))
        )
        for name in names:
            row(f"`{name}`", *(f"{own:+.1f}" for own in found[name]))
    news = [own for name, own in found.items() if name.startswith("zh") and name != "zh/vcsum"]
    row("**all Chinese news**", *(f"**{mean:+.1f}**" for mean in np.mean(news, axis=0)))


def main() -> None:
    labelled()
    by_genre()


if __name__ == "__main__":
    main()
