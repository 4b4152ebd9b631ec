"""Write src/zhaiyao/data/common_words.npz: the Han characters, and pairs of them, in common words that are not names.

Source: the dictionary of jieba (MIT licence), which gives each word's frequency and part of speech.
"""

from importlib.resources import files
from pathlib import Path

import numpy as np

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.keys import EMPTY, keys_of, table_of
from zhaiyao.analysis.ngrams import ngram_keys
from zhaiyao.document import Document

LEAST_FREQUENCY = 100
LEAST_FREQUENCY_ALONE = 20_000  # most single characters are also given names
NAME_TAGS = ("nr", "ns", "nt", "nz", "j")  # people, places, bodies, other names, and their abbreviations


def main() -> None:
    characters = []
    words = []
    for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines():
        word, frequency, tag = line.split()
        if tag.startswith(NAME_TAGS):
            continue
        if len(word) == 1 and int(frequency) >= LEAST_FREQUENCY_ALONE and tag != "q":
            characters.append(word)
        elif int(frequency) >= LEAST_FREQUENCY:
            words.append(Document(word))
    pairs = ngram_keys(Batch(words, Analyzer(), "zh").tokens, 2)
    keys = np.unique(np.concatenate([keys_of(characters), pairs[pairs != EMPTY]]))
    path = Path(__file__).parents[1] / "src/zhaiyao/data/common_words.npz"
    np.savez_compressed(path, keys=table_of(keys, np.ones_like(keys)).keys)


if __name__ == "__main__":
    main()
