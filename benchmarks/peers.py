"""The other summarizers, each set up once and then called from raw text to summary string."""

import logging
import re
import warnings
from collections.abc import Callable
from types import SimpleNamespace

with warnings.catch_warnings(action="ignore"):
    import jieba
import lede as _lede
from sumy.models.dom import ObjectDocumentModel, Paragraph, Sentence
from sumy.nlp.stemmers import Stemmer
from sumy.nlp.tokenizers import Tokenizer
from sumy.parsers.plaintext import PlaintextParser
from sumy.summarizers.edmundson import EdmundsonSummarizer
from sumy.summarizers.kl import KLSummarizer
from sumy.summarizers.lex_rank import LexRankSummarizer
from sumy.summarizers.lsa import LsaSummarizer
from sumy.summarizers.luhn import LuhnSummarizer
from sumy.summarizers.sum_basic import SumBasicSummarizer
from sumy.summarizers.text_rank import TextRankSummarizer
from sumy.utils import get_stop_words

jieba.setLogLevel(logging.ERROR)
warnings.filterwarnings("ignore", module="sumy")
SUMY = {
    "TextRank": TextRankSummarizer,
    "LSA": LsaSummarizer,
    "Luhn": LuhnSummarizer,
    "LexRank": LexRankSummarizer,
}
ALL_OF_SUMY = SUMY | {"Edmundson": EdmundsonSummarizer, "SumBasic": SumBasicSummarizer, "KL": KLSummarizer}


def _sumy_summarizer(method: str, language: str) -> Callable[..., tuple]:
    stems = language == "english" and method != "SumBasic"  # which fails with both stems and stop words
    summarizer = ALL_OF_SUMY[method](Stemmer(language)) if stems else ALL_OF_SUMY[method]()
    summarizer.stop_words = get_stop_words(language)
    if method == "Edmundson":  # it has no lists of its own
        summarizer.null_words = summarizer.stop_words
        summarizer.bonus_words = ["重要", "关键", "important", "significant"]
        summarizer.stigma_words = ["也许", "例如", "perhaps", "hardly"]
    return summarizer


def sumy(method: str, sentences: int = 3) -> Callable[[str], str]:
    tokenizer = Tokenizer("chinese")
    summarizer = _sumy_summarizer(method, "chinese")
    return lambda text: "".join(
        map(str, summarizer(PlaintextParser.from_string(text, tokenizer).document, sentences))
    )


def sumy_english(method: str, sentences: int = 3) -> Callable[[list[str]], str]:
    """For English that is already split. sumy's own English tokenizer needs NLTK data from the network."""
    tokenizer = SimpleNamespace(to_words=lambda text: re.findall(r"[A-Za-z][A-Za-z'-]*", text))
    summarizer = _sumy_summarizer(method, "english")

    def summarize(lines: list[str]) -> str:
        paragraph = Paragraph([Sentence(line, tokenizer) for line in lines if line.strip()])
        return " ".join(map(str, summarizer(ObjectDocumentModel([paragraph]), sentences)))

    return summarize


def sumy_lines(method: str, lines: list[str], sentences: int) -> str:
    return sumy_english(method, sentences)(lines)


def lede(text: str) -> str:
    return str(_lede.summarize(text, max_length=450))
