"""Write src/zhaiyao/data/models/documents.model: digests of the documents that the shipped `auto` may have seen.

python scripts/build_training_documents.py CORPORA

They are all the documents with a reference in the `train` files that docs/model.md credits.
"""

import sys
from pathlib import Path

import zhaiyao
from zhaiyao.languages import MODEL_LANGUAGES
from zhaiyao.models import training_documents
from zhaiyao.models.file import Model


def main(corpora: Path) -> None:
    paths = [path for language in MODEL_LANGUAGES for path in (corpora / language).glob("*.train.jsonl.gz")]
    texts = (document.text for document in zhaiyao.read_corpus(paths) if document.references)
    target = Path(__file__).parents[1] / f"src/zhaiyao/data/models/{training_documents.PART}.model"
    target.write_bytes(Model.build({}, training_documents.as_parts(texts)).data)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
