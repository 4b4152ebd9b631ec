"""A batch of documents, analysed as far as is asked for and no further."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np

from zhaiyao.analysis import characters, language, splitting, terms
from zhaiyao.analysis.cues import find_cues
from zhaiyao.analysis.display import Display, display
from zhaiyao.analysis.keys import EMPTY, Table
from zhaiyao.analysis.stored import Stored, stored_sentences, stored_words
from zhaiyao.analysis.words import Segmenter, Words, find_words, fingerprints, spellings
from zhaiyao.document import Document
from zhaiyao.jit import Ints
from zhaiyao.lazy import lazy


class Analyzer:
    """The settings that turn text into terms."""

    def __init__(
        self, stopwords: frozenset[str] = frozenset(), user_words: frozenset[str] = frozenset()
    ) -> None:
        self._stopwords = stopwords
        self.segmenter = Segmenter(user_words)

    @lazy
    def stop(self) -> Table:
        return terms.stop_table(self._stopwords)


class Batch:
    def __init__(
        self,
        texts: Sequence[str | Document],
        analyzer: Analyzer,
        lang: str | None = None,
        split_quotes: bool = True,
        stored: Sequence[Stored] | None = None,
    ) -> None:
        """`stored` stands in for splitting and segmenting. The texts that it goes with are already clean."""
        self.analyzer, self._stored = analyzer, stored
        self.documents = [Document(text) if isinstance(text, str) else text for text in texts]
        self.sources = [document.text for document in self.documents]
        self.characters = characters.read(self.sources)
        splitting.unwrap(self.sources, self.characters)
        if stored:
            self.sentences = stored_sentences(self.characters, stored)
        else:
            self.sentences = splitting.split(self.sources, self.characters, split_quotes)
        self.languages = language.detect(self.characters, lang)

    @lazy
    def words(self) -> Words:
        if self._stored:
            return stored_words(self.characters, self.sentences, self._stored)
        return self.analyzer.segmenter(self.characters, self.sentences)

    @lazy
    def tokens(self) -> Words:
        """Like `words`, but each Han character is one, which needs no segmenter."""
        return find_words(self.characters.folded, self.characters.kinds, self.sentences)

    @lazy
    def cues(self) -> Ints:
        return find_cues(self.characters, self.sentences, self.tokens)

    @lazy
    def terms(self) -> Ints:
        """For each word, the key of its stem; EMPTY for a stop word."""
        return terms.terms_of(self.characters, self.words, self.analyzer.stop)

    @lazy
    def display(self) -> Display:
        return display(self.characters, self.sentences, self.languages)

    @lazy
    def fingerprints(self) -> Ints:
        return fingerprints(self.words)

    def terms_in(self, d: int) -> list[int]:
        first, end = self.words.bounds[self.sentences.bounds[d : d + 2]]
        return [term for term in self.terms[first:end].tolist() if term != EMPTY]

    def with_stopwords_of(self, analyzer: Analyzer) -> "Batch":
        """Splitting and segmenting are not done again."""
        other = copy(self)
        vars(other).pop("terms", None)
        other.analyzer = analyzer
        return other

    def as_one(self) -> "Batch":
        """The same sentences as one document, in the language that most of them are in."""
        one = copy(self)
        one.display, one.languages = (
            self.display,
            np.bincount(self.languages, np.diff(self.sentences.bounds)).argmax(0, keepdims=True),
        )
        one.sentences = self.sentences._replace(bounds=self.sentences.bounds[[0, -1]])
        return one

    def spellings(self, words: Ints) -> Iterator[str]:
        """These words as the source writes them."""
        return spellings(self.characters.codes, self.characters.kinds, self.words, words)

    def shown(self, first: int, end: int) -> list[str]:
        """These sentences, tidied."""
        text, starts, lengths = self.display
        spans = zip(starts[first:end].tolist(), lengths[first:end].tolist(), strict=True)
        return [text[start : start + length] for start, length in spans]
