"""Rebuild the shipped `lexicon`: the commonest words, their IDF, and small vectors for their meanings.

python scripts/build_lexicon.py CORPORA

It needs torch and transformers. Each word goes through the teacher by itself, and the vectors are then reduced
by principal components. The teacher is under the Apache License 2.0. Run build_evidence.py afterwards.
"""

import gzip
import json
import re
import sys
from collections import Counter
from itertools import groupby, islice
from math import log
from pathlib import Path
from typing import NamedTuple

import numpy as np
import rjieba

from zhaiyao.analysis.characters import fold
from zhaiyao.analysis.keys import keys_of
from zhaiyao.analysis.terms import stem
from zhaiyao.methods.query.evidence.lexicon import DIMENSIONS
from zhaiyao.models.file import EVERY_LANGUAGE, Learned, Model
from zhaiyao.training.questions import read_questions

TEACHER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
LEVELS = 2.5  # to a standard deviation; so few that the file compresses to under half
UNSEEN_IDF = 9.5
STEMS = 20_000
CHARACTERS = 4_000
HAN_WORDS = 16_000
# How many documents of each set are read, beside the passages of the questions.
CHINESE = {"mainland": 4000, "bbc": 500, "peoples-daily": 500, "headlines-cna": 1500, "ttnews": 500}
ENGLISH = {"cnn": 800, "dailymail": 2300, "scisummnet": 350, "pubmed": 100, "qmsum": 85}
MODELS = Path(__file__).parents[1] / "src/zhaiyao/data/models"


class Entry(NamedTuple):
    stem: str
    word: str  # its commonest form
    idf: float


def passages_of(corpora: Path, language: str, sets: dict[str, int], size: int) -> list[str]:
    """IDF is counted over passages of a search result's size, in characters."""
    passages = []
    for name, count in sets.items():
        with gzip.open(corpora / language / f"{name}.train.jsonl.gz") as lines:
            for line in islice(lines, count):
                text = json.loads(line)["raw_text"]
                passages += re.findall(rf"(?s).{{1,{size}}}[A-Za-z]*", text)[:8]
    for path in sorted(corpora.glob(f"questions/{language}-*.train.json.gz")):
        passages += sorted({passage.text for case in read_questions(path) for passage in case.passages})
    return list(map(fold, passages))


def english_entries(passages: list[str]) -> list[Entry]:
    words = Counter[str]()
    stems = Counter[str]()
    for passage in passages:
        found = sorted(set(re.findall("[a-z]+(?:'[a-z]+)?", passage)))
        words.update(found)
        stems.update(sorted(set(stem(found, "english"))))
    rarest_first = [word for word, _ in reversed(words.most_common())]
    forms = dict(zip(stem(rarest_first, "english"), rarest_first, strict=True))
    return [Entry(name, forms[name], log(len(passages) / count)) for name, count in stems.most_common(STEMS)]


def chinese_entries(passages: list[str]) -> list[Entry]:
    characters = Counter[str]()
    pairs = Counter[str]()
    words = Counter[str]()
    for passage in passages:
        characters.update(sorted(set(re.findall("[一-鿿]", passage))))
        pairs.update(set(re.findall("(?=([一-鿿]{2}))", passage)))
        words.update(sorted({word for word in rjieba.cut(passage, False) if word in pairs}))
    counts = characters.most_common(CHARACTERS) + [
        (word, pairs[word]) for word, _ in words.most_common(HAN_WORDS)
    ]
    return [Entry(word, word, log(len(passages) / count)) for word, count in counts]


def embed(words: list[str]) -> np.ndarray:
    """Unit vectors, less their mean, which says only what language they are in."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    teacher = AutoModel.from_pretrained(TEACHER).eval()
    tokens = AutoTokenizer.from_pretrained(TEACHER)(words)["input_ids"]
    vectors = np.empty((len(words), teacher.config.hidden_size), np.float32)
    by_length = sorted(range(len(words)), key=lambda w: len(tokens[w]))
    with torch.inference_mode(), torch.autocast("cpu", torch.bfloat16):
        for _, group in groupby(enumerate(by_length), lambda pair: (pair[0] // 256, len(tokens[pair[1]]))):
            rows = [w for _, w in group]
            states = teacher(torch.tensor([tokens[w] for w in rows])).last_hidden_state
            vectors[rows] = states.float().mean(axis=1).numpy()
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    return vectors - vectors.mean(axis=0)


def reduced(vectors: np.ndarray) -> np.ndarray:
    """Half whitened, so that the first few components do not decide every cosine."""
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    small = vectors @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25
    small /= np.linalg.norm(small, axis=1, keepdims=True)
    return np.rint(small * LEVELS * DIMENSIONS**0.5).astype(np.int8)


def main(corpora: Path) -> None:
    languages = [
        english_entries(passages_of(corpora, "en", ENGLISH, 750)),
        chinese_entries(passages_of(corpora, "zh", CHINESE, 400)),
    ]
    vectors = reduced(np.concatenate([embed([entry.word for entry in entries]) for entries in languages]))
    entries = [entry for entries in languages for entry in entries]
    arrays = {
        "keys": keys_of([entry.stem for entry in entries]),
        "idf": np.array([UNSEEN_IDF, *(entry.idf for entry in entries)], np.float16),
        "vectors": np.concatenate([np.zeros_like(vectors[:1]), vectors]),
    }
    (MODELS / "lexicon.model").write_bytes(
        Model.build({}, {f"lexicon/{EVERY_LANGUAGE}": Learned(arrays)}).data
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
