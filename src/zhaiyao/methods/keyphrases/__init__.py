"""The words and phrases that a document is most about."""

import re
from numbers import Integral

from zhaiyao.analysis.batch import Batch
from zhaiyao.analysis.characters import INVISIBLE
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.methods.keyphrases.phrases import best_phrases
from zhaiyao.methods.keyphrases.wsrank import best_words
from zhaiyao.summary import Keyword
from zhaiyao.task import Task

KEYWORD_METHODS = {"auto": best_phrases, "wsrank": best_words}
_LINE_BREAK = re.compile(r"\s*[\r\n]\s*")


def find_keywords(task: Task, top: int, method: str = "auto") -> list[Keyword]:
    """Of a batch of one document, best first. The best scores 1."""
    if not isinstance(top, Integral) or top < 1:
        raise ZhaiyaoError(f"top must be a whole number, 1 or more; got {top!r}.")
    if not isinstance(method, str) or method not in KEYWORD_METHODS:
        raise unknown("keyword method", str(method), KEYWORD_METHODS)
    most = min(int(top), len(task.batch.documents[0].text))
    starts, ends, scores = KEYWORD_METHODS[method](task, most)
    found = list(zip(starts.tolist(), ends.tolist(), scores.tolist(), strict=True))
    highest = found[0][2] if found else 0.0
    return [
        _keyword(task.batch, start, end, score / highest if highest else 0.0) for start, end, score in found
    ]


def _keyword(batch: Batch, start: int, end: int, score: float) -> Keyword:
    """Its text is the source's, less any invisible character or line break that has got inside it."""
    offset = int(batch.characters.bounds[0])
    text = batch.documents[0].text[start - offset : end - offset]
    if not text.isalnum():
        kinds = batch.characters.kinds[start:end].tolist()
        visible = (character for character, kind in zip(text, kinds, strict=True) if kind != INVISIBLE)
        text = _LINE_BREAK.sub(" ", "".join(visible))
    return Keyword(text, score, start - offset, end - offset)
