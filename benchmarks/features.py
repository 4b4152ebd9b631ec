"""Every feature, on inputs of four sizes from sources that nothing was tuned on, beside a floor."""

import json
import tempfile
from functools import partial
from pathlib import Path

import httpx
import rjieba
from harness import BIN, call, duration, heading, one_core, race, records, row, texts
from service import serving

import zhaiyao
from zhaiyao.methods import METHODS
from zhaiyao.scoring.settings import METRICS

QUESTION = "疫苗何時開打"
CORPUS = texts("zh/headlines-cna")
INPUTS = {"tweet": CORPUS[1][:120], "article": CORPUS[0], "book": "\n".join(texts("zh/bbc"))[:300_000]}
COLUMNS = [
    "tweet (120 characters)",
    f"article ({len(CORPUS[0])})",
    "book (300,000)",
    "corpus, for each article",
]
SETTINGS = {f"`{method}`": {"method": method} for method in METHODS}
SETTINGS |= {
    f"`auto`, `{name}={value}`": {name: value}
    for name, value in [
        ("max_chars", 50),
        ("max_chars", 150),
        ("max_words", 100),
        ("ratio", 0.2),
        ("trim", False),
    ]
}
SETTINGS |= {
    "`textrank`, `ratio=0.2`": {"method": "textrank", "ratio": 0.2},
    "`auto`, a query": {"query": QUESTION},
}


def timed(job: object, count: int = 1, rounds: int = 5) -> str:
    return duration(race({"": (job, count)}, rounds)[""])


def across_sizes(name: str, one: object, many: object = None) -> None:
    many = many or (lambda articles: list(map(one, articles)))
    cells = [timed(partial(one, text), rounds=3 if size == "book" else 41) for size, text in INPUTS.items()]
    row(name, *cells, timed(partial(many, CORPUS), len(CORPUS), 3))


def library() -> None:
    heading("The library, on one core", ["feature", *COLUMNS])
    across_sizes("floor: `rjieba.cut`", lambda text: len(rjieba.cut(text)))
    for name, options in SETTINGS.items():
        many = lambda articles, options=options: list(zhaiyao.summarize_many(articles, workers=1, **options))  # noqa: E731
        across_sizes(name, partial(zhaiyao.summarize, **options), many)
    across_sizes(
        "`summarize_together`",
        lambda text: zhaiyao.summarize_together(text.split("\n\n")),
        zhaiyao.summarize_together,
    )
    across_sizes(
        "`compress`",
        lambda text: zhaiyao.compress(text, QUESTION),
        lambda articles: list(zhaiyao.compress_many(articles, [QUESTION] * len(articles), workers=1)),
    )
    for function in (zhaiyao.keywords, zhaiyao.split_sentences, zhaiyao.clean):
        across_sizes(f"`{function.__name__}`", function)
    across_sizes("`clean`, HTML", lambda text: zhaiyao.clean("<p>" + text.replace("\n", "</p><p>")))


def metrics() -> None:
    rows = records("zh/bbc")
    pairs = [r["raw_text"][:200] for r in rows], [r["reference_summary"] for r in rows]
    spaced = [[" ".join(rjieba.cut(text)) for text in side] for side in pairs]
    heading(
        "ROUGE for each pair of a corpus, on one core",
        ["unit", *(metric.removeprefix("rouge") for metric in METRICS)],
    )
    for unit in ("char", "word", "space", "verbatim"):
        given = pairs if unit in ("char", "word") else spaced
        row(
            f"`{unit}`",
            *(
                timed(partial(zhaiyao.rouge_many, *given, [m], unit=unit, workers=1), len(rows))
                for m in METRICS
            ),
        )


def interfaces() -> None:
    heading("The command line and the service", ["feature", *COLUMNS])
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{size}.txt") for size in INPUTS]
        for path, text in zip(files, INPUTS.values(), strict=True):
            path.write_text(text, "utf-8")
        (corpus := Path(folder, "corpus.jsonl")).write_text(
            "".join(json.dumps({"text": text}) + "\n" for text in CORPUS * 10)
        )
        for arguments in ("summarize", "summarize --max-chars 50", "keywords", f"compress -q {QUESTION}"):
            command = partial(call, BIN / "zhaiyao", *arguments.split())
            cells = [timed(partial(command, path), rounds=1) for path in files]
            row(
                f"`zhaiyao {arguments}`",
                *cells,
                timed(partial(command, corpus), 10 * len(CORPUS), 1),
            )
    with (
        serving(BIN / "zhaiyao", "serve", "--port", 0) as (url, _),
        httpx.Client(base_url=url, trust_env=False) as client,
    ):

        def post(path: str, **body: object) -> None:
            client.post(f"/v1/{path}", json=body).raise_for_status()

        across_sizes("floor: `/healthz`", lambda _: client.get("/healthz"))
        across_sizes(
            "`/v1/summarize`",
            lambda text: post("summarize", text=text),
            lambda all_: post("summarize/many", texts=all_),
        )
        across_sizes("`/v1/keywords`", lambda text: post("keywords", text=text))
        across_sizes("`/v1/compress`", lambda text: post("compress", passages=[text], query=QUESTION))


def main() -> None:
    with one_core():
        library()
        metrics()
    interfaces()


if __name__ == "__main__":
    main()
