"""Rebuild the shipped `long` from the `train` files of the corpora that docs/model.md credits.

python scripts/build_long_model.py CORPORA

Its features read the lexicon of `auto`, so run this after build_model.py.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import zhaiyao
from zhaiyao.methods.auto.long.weights import LANGUAGE, PART, Constants
from zhaiyao.models.file import Model
from zhaiyao.training.auto import Example
from zhaiyao.training.long import train_long

MOST = 120  # documents from one source, the longest
# The weight of each source. The longest news is here because a long feature is read as a long document too.
SOURCES = {
    "en/arxiv": 1.0,
    "en/pubmed": 1.0,
    "en/scisummnet": 0.6,
    "en/qmsum": 1.3,
    "zh/vcsum": 0.7,
    "en/dailymail": 0.3,
    "zh/lexeval": 0.3,
    "zh/nyt": 0.3,
}
# They were tuned on the training sets, each scored by networks fitted without its kind of document.
CONSTANTS = Constants(reference_words=27, limit_words=10, bigram_weight=1.5, reuse=0.7, theta=0.55)


def examples_of(corpora: Path, source: str) -> list[Example]:
    documents = [d for d in zhaiyao.read_corpus(corpora / f"{source}.train.jsonl.gz") if d.references]
    longest = sorted(documents, key=lambda document: -len(document.text))[:MOST]
    return [Example(d.text, d.references[0], weight=SOURCES[source] / len(longest)) for d in longest]


def build(corpora: Path, sources: Iterable[str]) -> Model:
    examples = [example for source in sources for example in examples_of(corpora, source)]
    return Model.build({}, {f"{PART}/{LANGUAGE}": train_long(examples, CONSTANTS, seed=0)})


if __name__ == "__main__":
    target = Path(__file__).parents[1] / f"src/zhaiyao/data/models/{PART}.model"
    target.write_bytes(build(Path(sys.argv[1]), SOURCES).data)
