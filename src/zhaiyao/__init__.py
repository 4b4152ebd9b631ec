"""zhaiyao (摘要): the key sentences of Chinese and English text, and ROUGE to score them."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from zhaiyao.errors import ZhaiyaoError
from zhaiyao.version import __version__

if TYPE_CHECKING:
    from zhaiyao.analysis.cleaning import clean
    from zhaiyao.api import (
        STOPWORDS,
        keywords,
        split_sentences,
        summarize,
        summarize_many,
        summarize_together,
    )
    from zhaiyao.blocks import Block
    from zhaiyao.compression.api import compress, compress_many
    from zhaiyao.compression.result import Compression, Passage
    from zhaiyao.document import Document
    from zhaiyao.experiment.api import compare, sweep
    from zhaiyao.files.documents import read
    from zhaiyao.runs.api import read_corpus, summarize_corpus
    from zhaiyao.scoring.results import RougeScores, Score
    from zhaiyao.scoring.scorer import rouge, rouge_many
    from zhaiyao.scoring.statistics import paired_test
    from zhaiyao.spans import Keyword, Omission, Sentence, Span
    from zhaiyao.summarizer import Summarizer
    from zhaiyao.summary import JointSummary, Summary
    from zhaiyao.training.api import train

__all__ = [
    "STOPWORDS",
    "Block",
    "Compression",
    "Document",
    "JointSummary",
    "Keyword",
    "Omission",
    "Passage",
    "RougeScores",
    "Score",
    "Sentence",
    "Span",
    "Summarizer",
    "Summary",
    "ZhaiyaoError",
    "__version__",
    "clean",
    "compare",
    "compress",
    "compress_many",
    "keywords",
    "paired_test",
    "read",
    "read_corpus",
    "rouge",
    "rouge_many",
    "split_sentences",
    "summarize",
    "summarize_corpus",
    "summarize_many",
    "summarize_together",
    "sweep",
    "train",
]

# Where the names live that are not in `api`. Importing them on first use keeps Numba out of `import zhaiyao`.
_HOMES = {
    **dict.fromkeys(("JointSummary", "Summary"), "summary"),
    **dict.fromkeys(("Keyword", "Omission", "Sentence", "Span"), "spans"),
    **dict.fromkeys(("RougeScores", "Score"), "scoring.results"),
    **dict.fromkeys(("rouge", "rouge_many"), "scoring.scorer"),
    **dict.fromkeys(("compare", "sweep"), "experiment.api"),
    **dict.fromkeys(("read_corpus", "summarize_corpus"), "runs.api"),
    "train": "training.api",
    **dict.fromkeys(("compress", "compress_many"), "compression.api"),
    **dict.fromkeys(("Compression", "Passage"), "compression.result"),
    "Block": "blocks",
    "Document": "document",
    "read": "files.documents",
    "paired_test": "scoring.statistics",
    "Summarizer": "summarizer",
    "clean": "analysis.cleaning",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in __all__:
            raise AttributeError(f"module 'zhaiyao' has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"zhaiyao.{_HOMES.get(name, 'api')}"), name)
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
