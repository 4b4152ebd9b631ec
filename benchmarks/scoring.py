"""ROUGE beside the Rust packages, `rouge-score` and the Perl, from raw strings."""

import os
import sys
import tempfile
import tracemalloc

os.environ["RAYON_NUM_THREADS"] = "1"

import fast_rouge
from harness import ROOT, duration, heading, one_core, race, records, row, texts, versus
from rouge_score import rouge_scorer as google
from rouge_score_rs import rouge_scorer, tokenizers

import zhaiyao

METRICS = ["rouge1", "rouge2", "rougeL"]


def pairs(name: str) -> tuple[list[str], list[str]]:
    leads = [summary.text for summary in zhaiyao.summarize_many(texts(name, "train"), method="lead")]
    return leads, [record["reference_summary"] for record in records(name, "train")]


def beside_packages() -> None:
    c, r = pairs("en/dailymail")
    zh_c, zh_r = pairs("zh/rfi")
    rust = rouge_scorer.RougeScorer(METRICS)
    slow = google.RougeScorer(METRICS)
    chinese = rouge_scorer.RougeScorer(METRICS, tokenizer=tokenizers.CharacterTokenizer())
    stemming = rouge_scorer.RougeScorer(METRICS, use_stemmer=True)
    best = race(
        {
            "en": (lambda: zhaiyao.rouge_many(c, r, workers=1), len(c)),
            "rouge-score-rs": (lambda: rust.score_batch(r, c), len(c)),
            "rouge-rust": (lambda: fast_rouge.score_batch_flat(r, c), len(c)),
            "stem": (lambda: zhaiyao.rouge_many(c, r, workers=1, stem=True), len(c)),
            "stem rs": (lambda: stemming.score_batch(r, c), len(c)),
            "zh": (lambda: zhaiyao.rouge_many(zh_c, zh_r, workers=1), len(zh_c)),
            "zh rs": (lambda: chinese.score_batch(zh_r, zh_c), len(zh_c)),
            "call": (lambda: list(map(zhaiyao.rouge, c[:300], r)), 300),
            "google": (lambda: list(map(slow.score, r[:300], c)), 300),
        },
        rounds=15,
    )
    for peer in ("rouge-score-rs", "rouge-rust"):
        versus("1, 2 and L, English", best["en"], peer, best[peer])
    versus("the same, stemmed", best["stem"], "rouge-score-rs", best["stem rs"])
    versus("1, 2 and L, Chinese", best["zh"], "rouge-score-rs", best["zh rs"])
    versus("a `rouge` call for each", best["call"], "rouge-score", best["google"])


def beside_perl() -> None:
    sys.path.append(str(ROOT / "tests"))
    import perl

    c, r = (side[:500] for side in pairs("en/dailymail"))
    with tempfile.TemporaryDirectory() as folder:
        perl.write_pairs(folder, [(ours, [theirs]) for ours, theirs in zip(c, r, strict=True)])
        for metric, flags in (("rougeW", "-x -w 1.2"), ("rougeSU4", "-x -2 4 -u")):
            jobs = {"ours": lambda m=metric: zhaiyao.rouge_many(c, r, [m], workers=1)}
            jobs["perl"] = lambda f=flags: perl.run_perl(folder, f)
            best = race({name: (job, len(c)) for name, job in jobs.items()}, 3)
            versus(f"`{metric}`", best["ours"], "ROUGE-1.5.5", best["perl"])


def long_texts() -> None:
    book = "".join(texts("zh/mainland", "train")[:200])
    job = (lambda: zhaiyao.rouge(book[:50_000], book[50_000:100_000], ["rougeL"])), 1
    seconds = race({"ours": job})["ours"]
    tracemalloc.start()
    job[0]()
    row(
        "L, two texts of 50,000 characters",
        f"{duration(seconds)}, {tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB",
        "",
        "",
        "",
    )
    tracemalloc.stop()


def main() -> None:
    heading("ROUGE for one pair, on one core")
    with one_core():
        beside_packages()
        beside_perl()
        long_texts()


if __name__ == "__main__":
    main()
