"""Write src/zhaiyao/data/common_words.npz: the Han characters, and pairs of them, in common words that are not names.

Source: the dictionary of jieba (MIT licence), which gives each word's frequency and part of speech.
"""

from importlib.resources import files
from itertools import pairwise
from pathlib import Path

import numpy as np

from zhaiyao.analysis.facts import CODE_BITS

LEAST_FREQUENCY = 100
LEAST_FREQUENCY_ALONE = 20_000  # most single characters are also given names
NAME_TAGS = ("nr", "ns", "nt", "nz", "j")  # people, places, bodies, other names, and their abbreviations


def main() -> None:
    common = set()
    for line in files("jieba").joinpath("dict.txt").read_text("utf-8").splitlines():
        word, frequency, tag = line.split()
        if tag.startswith(NAME_TAGS):
            continue
        if len(word) == 1 and int(frequency) >= LEAST_FREQUENCY_ALONE and tag != "q":
            common.add(ord(word))
        elif int(frequency) >= LEAST_FREQUENCY:
            common |= {ord(first) << CODE_BITS | ord(second) for first, second in pairwise(word)}
    path = Path(__file__).parents[1] / "src/zhaiyao/data/common_words.npz"
    np.savez_compressed(path, steps=np.diff(sorted(common), prepend=0))


if __name__ == "__main__":
    main()
