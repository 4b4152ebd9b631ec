"""Rebuild src/zhaiyao/data/models/keyphrases.model from the `train` files that docs/keywords.md credits.

python scripts/build_keyphrases.py CORPORA

keyword_labels.jsonl has model-labelled keywords, as offsets, for news articles that the corpora leave without.
"""

import gzip
import json
import random
import sys
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from keyphrase_lexicon import build_lexicon, empty_lexicon

from zhaiyao import Document, __version__
from zhaiyao.analysis.batch import Analyzer
from zhaiyao.analysis.dictionary import segmenter_name
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.methods.keyphrases.lexicon import Lexicon
from zhaiyao.methods.keyphrases.ranking import PART
from zhaiyao.models.file import Learned, Model
from zhaiyao.training.keyphrases import KeyphraseTrainer, Labelled

HERE = Path(__file__).parent
NEWS = "zh/mainland-labelled"
# The share of its language's training that each labelled source has.
SOURCES = {
    "zh": {NEWS: 0.6, "keywords/zh-csl": 0.4},
    "en": {"en/cnn": 0.35, "keywords/en-inspec": 0.65},
    "other": {"en/cnn": 0.4, NEWS: 0.4, "keywords/en-inspec": 0.1, "keywords/zh-csl": 0.1},
}
# The most documents that a lexicon takes from each corpus.
LEXICON_SOURCES = {
    "zh": {
        "zh/mainland": 15_000,
        "zh/headlines-zaobao": 4000,
        "zh/headlines-cna": 3000,
        "zh/headlines-finance": 2200,
        "zh/headlines-xinhua": 500,
        "zh/peoples-daily": 1200,
        "zh/rfi": 1500,
        "zh/bbc": 500,
        "zh/ttnews": 500,
        "zh/cail": 300,
        "keywords/zh-csl": 1200,
    },
    "en": {
        "en/cnn": 800,
        "en/dailymail": 2300,
        "en/scisummnet": 400,
        "en/arxiv": 200,
        "en/pubmed": 100,
        "keywords/en-inspec": 1200,
    },
}
TITLED_SHARE = 0.3  # of the documents whose title is known, those that are given it apart from their text


@cache
def rows(corpora: Path, source: str, split: str = "train") -> list[dict[str, Any]]:
    with gzip.open(corpora / f"{source}.{split}.jsonl.gz") as lines:
        return [json.loads(line) for line in lines]


def count_lexicon(corpora: Path, language: str) -> Lexicon:
    """The labelled news is left out, so that it is as new to the lexicon as a user's text will be."""
    if language not in LEXICON_SOURCES:
        return empty_lexicon()
    labelled = {row["doc_id"] for split in ("train", "dev") for row in rows(corpora, NEWS, split)}
    documents = []
    for source, most in LEXICON_SOURCES[language].items():
        for row in rows(corpora, source)[:most]:
            if row["doc_id"] not in labelled:
                summary = row.get("reference_summary") or []
                references = [summary] if isinstance(summary, str) else summary
                documents.append(Document(row["raw_text"], row.get("title"), references=references))
    return build_lexicon(documents, language)


def labelled_rows(corpora: Path, source: str) -> list[dict[str, Any]]:
    lines = (HERE / "keyword_labels.jsonl").read_text().splitlines()
    spans = {
        label["doc_id"]: label["keywords"] for label in map(json.loads, lines) if label["corpus"] == source
    }
    found = []
    for row in rows(corpora, source):
        ours = [row["raw_text"][start:end] for start, end in spans.get(row["doc_id"], [])]
        if keywords := row.get("keywords") or ours:
            found.append(row | {"keywords": keywords})
    return found


def with_title(row: Mapping[str, Any], source: str) -> Document:
    """The sources have their titles inside their texts, each in its own way."""
    text = row["raw_text"]
    if source == "keywords/zh-csl":
        body, _, title = text.rpartition(" ")
    elif source == "keywords/en-inspec":
        title, _, body = text.partition("\n")
    elif source == "en/cnn":  # it has none, and the first highlight is much like one
        body = text
        title = row["reference_summary"].partition("\n")[0]
    else:
        start, end = (row["headline"] or [(0, 0)])[0]
        body = text[end:] if start < 10 else text
        title = text[start:end]
    return Document(body, title)


def examples(labelled: Mapping[str, list[dict[str, Any]]], shares: Mapping[str, float]) -> list[Labelled]:
    rng = random.Random(0)
    found = []
    for source, share in shares.items():
        language = "zh" if "zh" in source else "en"
        for row in labelled[source]:
            weight = share / len(labelled[source])
            found.append(Labelled(Document(row["raw_text"]), row["keywords"], language, weight))
            if rng.random() < TITLED_SHARE:
                found.append(Labelled(with_title(row, source), row["keywords"], language, weight))
    return found


def train_part(corpora: Path, language: str, lexicon: Lexicon, without: str = "") -> Learned:
    """`without` names a source whose labels are left out, which shows how well the part carries over to a new one."""
    shares = {source: share for source, share in SOURCES[language].items() if source != without}
    labelled = {source: labelled_rows(corpora, source) for source in shares}
    trainer = KeyphraseTrainer(lexicon, Analyzer())
    return trainer.train(examples(labelled, shares))


def main(corpora: Path) -> None:
    WORKLOAD.expect_no_end()
    parts = {}
    for language in SOURCES:
        parts[f"{PART}/{language}"] = train_part(corpora, language, count_lexicon(corpora, language))
    model = Model.build({"zhaiyao": __version__, "segmenter": segmenter_name()}, parts)
    (HERE.parent / f"src/zhaiyao/data/models/{PART}.model").write_bytes(model.data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
