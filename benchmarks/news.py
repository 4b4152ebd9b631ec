"""`auto` on news: how often it tells the main news, how often it shows furniture, and ROUGE-1 over `text[:n]`."""

from typing import Any

import numpy as np
from harness import heading, records, row

import zhaiyao

LIMITS = {
    "50 characters": {"max_chars": 50},
    "100 characters": {"max_chars": 100},
    "3 sentences": {"sentences": 3},
}
GENRES = {
    "hard news": "headlines-xinhua headlines-zaobao headlines-cna headlines-finance ttnews cail solidot".split(),
    "news whose lead was cut out": ["rfi", "bbc"],
    "features": ["peoples-daily", "nyt", "lexeval"],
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


def gain_over_prefix(articles: list[dict[str, Any]], summarizer: zhaiyao.Summarizer, length: int) -> float:
    """In ROUGE-1 F1 × 100."""
    texts = [article["raw_text"] for article in articles]
    references = [article["reference_summary"] for article in articles]
    ours = [summary.text for summary in summarizer.summarize_many(texts, max_chars=length)]
    scores = [
        zhaiyao.rouge_many(own, references, ["rouge1"])["rouge1"].f1.mean()
        for own in (ours, [text[:length] for text in texts])
    ]
    return 100 * (scores[0] - scores[1])


def over_prefix() -> None:
    heading("ROUGE-1 F1 over `text[:n]`", ["set", "50 characters", "100 characters"])
    summarizer = zhaiyao.Summarizer()
    everything = []
    for genre, names in GENRES.items():
        gains = [
            [gain_over_prefix(records(f"zh/{name}"), summarizer, length) for length in (50, 100)]
            for name in names
        ]
        for name, own in zip(names, gains, strict=True):
            row(f"`zh/{name}`", *(f"{gain:+.1f}" for gain in own))
        row(f"**{genre}**", *(f"**{gain:+.1f}**" for gain in np.mean(gains, axis=0)))
        everything += gains
    row("**all**", *(f"**{gain:+.1f}**" for gain in np.mean(everything, axis=0)))


def main() -> None:
    labelled()
    over_prefix()


if __name__ == "__main__":
    main()
