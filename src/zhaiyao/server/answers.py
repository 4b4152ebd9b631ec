"""What each route computes. Each turns a request into a call to the library, and nothing more."""

from msgspec.structs import asdict

from zhaiyao.compression import api as compression
from zhaiyao.scoring import scorer
from zhaiyao.server import messages as m
from zhaiyao.server.documents import as_text
from zhaiyao.summarizer import Summarizer


def summarize(summarizer: Summarizer, asked: m.OneText) -> object:
    """The key sentences of one text."""
    summary = summarizer.summarize(
        as_text(asked.text), title=asked.title, query=asked.query, **asked.options()
    )
    return summary.fields(asked.explain)


def summarize_many(summarizer: Summarizer, asked: m.SeveralTexts) -> object:
    """A summary of each text, in order."""
    summaries = summarizer.summarize_many(
        map(as_text, asked.texts), titles=asked.titles, workers=1, query=asked.query, **asked.options()
    )
    return {"summaries": [summary.fields(asked.explain) for summary in summaries]}


def summarize_together(summarizer: Summarizer, asked: m.SeveralTexts) -> object:
    """One summary of all the texts. Each sentence names its `document`."""
    summary = summarizer.summarize_together(
        map(as_text, asked.texts), titles=asked.titles, query=asked.query, **asked.options()
    )
    return summary.to_dict(asked.explain)


def compress(summarizer: Summarizer, asked: m.CompressRequest) -> object:
    """What answers the query in the passages. There may be nothing."""
    passages = asked.passages if isinstance(asked.passages, list) else [asked.passages]
    arguments = asdict(asked)
    arguments["passages"] = map(as_text, passages)
    return compression.compress(**arguments).to_dict()


def keywords(summarizer: Summarizer, asked: m.KeywordsRequest) -> object:
    """The names and phrases that a text is most about."""
    arguments = asdict(asked)
    arguments["text"] = as_text(asked.text)
    return {"keywords": summarizer.keywords(**arguments)}


def rouge(summarizer: Summarizer, asked: m.RougeRequest) -> object:
    """Precision, recall and F1 for each metric, and their `signature`."""
    return scorer.rouge(**asdict(asked)).to_dict()
