"""The quality of queries and of summaries of several documents. With --embed, also what embeddings add."""

import random
import sys

import peers
from harness import heading, records, row

import zhaiyao

MODEL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def finds_the_article(summarizer: zhaiyao.Summarizer, trials: int) -> str:
    """Five articles, and the headline of one as the query."""
    rng, articles, found = random.Random(0), records("zh/headlines-zaobao"), 0
    for _ in range(trials):
        five, wanted = rng.sample(articles, 5), rng.randrange(5)
        summary = summarizer.summarize_together(
            [a["raw_text"] for a in five], 1, query=five[wanted]["reference_summary"]
        )
        found += summary.sentences[0].document == wanted
    return f"{found / trials:.1%}"


def f1(summaries: list[str], rows: list[dict]) -> str:
    scores = zhaiyao.rouge_many(summaries, [r["reference_summary"] for r in rows], ["rouge1", "rouge2"])
    return " / ".join(f"{100 * score.f1.mean():.1f}" for score in scores.values())


def together() -> None:
    topics = records("en/opinosis")
    reviews = [topic["raw_text"].splitlines() for topic in topics]
    heading("`en/opinosis`, each review a document: ROUGE-1 / 2 F1", ["method", "2 sentences", "3", "5"])
    for method in ("auto", "textrank", "lead"):
        row(
            f"`{method}`",
            *(
                f1([zhaiyao.summarize_together(r, n, method=method).text for r in reviews], topics)
                for n in (2, 3, 5)
            ),
        )
    row(
        "sumy LexRank", *(f1([peers.sumy_lines("LexRank", r, n) for r in reviews], topics) for n in (2, 3, 5))
    )
    heading("The headline finds its article among five", ["method", "share of 1,000 trials"])
    for method in ("auto", "textrank", "lead"):
        row(f"`{method}`", finds_the_article(zhaiyao.Summarizer(method), 1000))


def embeddings() -> None:
    from sentence_transformers import SentenceTransformer

    encode, known = SentenceTransformer(MODEL).encode, {}

    def embed(sentences: list[str]) -> list:
        if new := [sentence for sentence in sentences if sentence not in known]:
            known.update(zip(new, encode(new), strict=True))
        return [known[sentence] for sentence in sentences]

    heading("With and without embeddings: ROUGE-1 / 2 F1", ["job", "words", "embeddings"])
    for name, count in (("zh/rfi", 150), ("en/cnn", 60)):
        rows = records(name)[:count]
        for method in ("textrank", "pacsum", "auto"):
            runs = (
                zhaiyao.summarize_many([r["raw_text"] for r in rows], method=method, embed=f)
                for f in (None, embed)
            )
            row(f"`{method}`, {count} of `{name}`", *(f1([s.text for s in run], rows) for run in runs))
    row(
        "the headline finds its article, 60 trials",
        *(finds_the_article(zhaiyao.Summarizer(embed=f), 60) for f in (None, embed)),
    )


if __name__ == "__main__":
    embeddings() if "--embed" in sys.argv else together()
