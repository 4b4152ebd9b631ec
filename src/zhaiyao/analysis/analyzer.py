"""The word lists that a batch is analysed with."""

from zhaiyao.analysis.keys import Table
from zhaiyao.analysis.terms import stop_table
from zhaiyao.analysis.words import Segmenter
from zhaiyao.languages import Language, default_stopwords


class Analyzer:
    """The word lists that turn text into terms. Stop words that are given replace those of every language."""

    def __init__(
        self, stopwords: frozenset[str] | None = None, user_words: frozenset[str] = frozenset()
    ) -> None:
        self.segmenter = Segmenter(user_words)
        self._stopwords = stopwords
        self._stop_tables: dict[Language, Table] = {}

    def stop_table(self, language: Language) -> Table:
        if language not in self._stop_tables:
            stopwords = default_stopwords(language) if self._stopwords is None else self._stopwords
            self._stop_tables[language] = stop_table(stopwords)
        return self._stop_tables[language]
