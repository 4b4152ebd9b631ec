"""The functions that need no set-up."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.errors import ZhaiyaoError, unknown
from zhaiyao.inputs import Text, as_document
from zhaiyao.languages import STOPWORDS as STOPWORDS
from zhaiyao.languages import every_language
from zhaiyao.options import OPTION_NAMES
from zhaiyao.spans import Keyword, Span
from zhaiyao.summarizer import RESOURCES, Summarizer
from zhaiyao.summary import JointSummary, Summary

_KEYWORD_OPTIONS = ("method", "title", "language", "markup")


def summarize(text: Text, sentences: int | None = None, **options: Any) -> Summary:
    """The key sentences of a text: three, unless `sentences`, `ratio`, `max_chars` or `max_words` is given.

    Takes every keyword that `Summarizer` does.
    """
    return _summarizer(options).summarize(text, sentences=sentences, **options)


def summarize_many(
    texts: Iterable[Text], sentences: int | None = None, *, workers: int | None = None, **options: Any
) -> Iterator[Summary]:
    """A summary of each text, lazily and in order. `workers=None` uses every core."""
    return _summarizer(options).summarize_many(texts, sentences=sentences, workers=workers, **options)


def summarize_together(texts: Iterable[Text], sentences: int | None = None, **options: Any) -> JointSummary:
    """One summary of several documents about the same thing, with nothing said twice."""
    return _summarizer(options).summarize_together(texts, sentences=sentences, **options)


def keywords(text: Text, top: int = 10, **options: Any) -> list[Keyword]:
    """The names and phrases that the text is most about, best first.

    Takes the keywords of `Summarizer.keywords`, and the word lists and models that `Summarizer` does.
    """
    for name in options.keys() - {*_KEYWORD_OPTIONS, "split_quotes", *RESOURCES}:
        if name in (*OPTION_NAMES, "query"):
            raise ZhaiyaoError(f"{name} is for summaries, and has no effect on keywords. top= says how many.")
        raise unknown("option", name, ("top", *_KEYWORD_OPTIONS, "stopwords", "user_words", "idf", "model"))
    own = {name: options.pop(name) for name in _KEYWORD_OPTIONS if name in options}
    return (Summarizer(**options) if options else _default()).keywords(text, top, **own)


def split_sentences(text: Text, *, split_quotes: bool = True, language: str | None = None) -> list[Span]:
    """The sentences of a text, with offsets into that very string or a Document's text. Use `clean` first on HTML."""
    if not isinstance(language, str | None):
        raise unknown("language", language, every_language())
    document = as_document(text, "text" if isinstance(text, str) else None)
    batch = Batch([document], Analyzer(), language, split_quotes)
    spans = zip((batch.sentences.starts - 1).tolist(), (batch.sentences.ends - 1).tolist(), strict=True)
    return [Span(document.text[start:end], start, end) for start, end in spans]


def _summarizer(options: dict[str, Any]) -> Summarizer:
    """Takes out of `options` what only a new Summarizer can be given."""
    if not options:
        return _default()
    resources = {name: options.pop(name) for name in RESOURCES if name in options}
    if callable(options.get("method")):
        resources["method"] = options.pop("method")
    return Summarizer(**resources) if resources else _default()


@cache
def _default() -> Summarizer:
    return Summarizer()
