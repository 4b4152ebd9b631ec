"""Write src/zhaiyao/data/default.model from the `train` files of the corpora that docs/model.md credits."""

import gzip
import json
import sys
from pathlib import Path

import numpy as np

from zhaiyao import Summarizer
from zhaiyao.model import Model
from zhaiyao.parallel import batches
from zhaiyao.training.frequencies import Frequencies


def main(data: Path) -> None:
    summarizer, arrays = Summarizer(stopwords=[]), {}
    for language, most in (("zh", 60_000), ("en", 25_000)):
        frequencies = Frequencies()
        for path in sorted((data / language).glob("*.train.jsonl.gz")):
            with gzip.open(path) as lines:
                for texts in batches((json.loads(line)["raw_text"] for line in lines), len):
                    documents = summarizer.analyze(texts, summarizer.options)
                    frequencies.add(documents.text.terms[documents.first_words], len(texts))
        keys, counts = frequencies.commonest(most)
        arrays[f"idf/{language}/keys"] = keys
        arrays[f"idf/{language}/frequencies"] = counts.astype(np.uint32)
        arrays[f"idf/{language}/documents"] = np.array([frequencies.documents])
    (Path(__file__).parents[1] / "src/zhaiyao/data/default.model").write_bytes(Model.build({}, arrays).data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
