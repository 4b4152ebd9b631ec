"""A batch of documents, analysed as far as is asked for and no further."""

from collections import Counter
from collections.abc import Container, Iterator, Sequence

import numpy as np

from zhaiyao.analysis.analyzer import Analyzer as Analyzer
from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.counts import Counts, count
from zhaiyao.analysis.cues import cue_table, find_cues
from zhaiyao.analysis.detection import USUAL_LANGUAGES, LanguageRun, language_runs
from zhaiyao.analysis.display import Display, display
from zhaiyao.analysis.excerpts import Excerpts, whole
from zhaiyao.analysis.keys import EMPTY
from zhaiyao.analysis.layout import Layout
from zhaiyao.analysis.notes import Notes
from zhaiyao.analysis.scanning import scan
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.stored import Stored, stored_words
from zhaiyao.analysis.terms import terms_of
from zhaiyao.analysis.tokens import tokens_of
from zhaiyao.analysis.words import CutWords, Words, find_tokens, joined, spellings
from zhaiyao.document import Document
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.jit.held import Held
from zhaiyao.jit.workload import WORKLOAD
from zhaiyao.languages import Language, language_named
from zhaiyao.lazy import lazy


class Batch:
    def __init__(
        self,
        documents: Sequence[Document],
        analyzer: Analyzer,
        languages: str | Sequence[Language] | None = None,
        split_quotes: bool = True,
        stored: Sequence[Stored] | None = None,
    ) -> None:
        """`languages` is a code for all, or one for each document; else they are detected.

        `stored` stands in for splitting and segmenting.
        """
        self.documents = documents
        self.analyzer = analyzer
        if isinstance(languages, str):
            languages = [language_named(languages)] * len(documents)
        notes = Notes(documents)
        WORKLOAD.expect(notes.offsets[-1])
        self.scan, self.languages, self.numbering = scan(notes, languages, split_quotes, stored)
        self.is_joined = False  # see `as_one`
        self._stored = stored
        self._own_scan = self.scan  # a view may replace `scan` and `languages`, but words need the originals
        self._own_languages = self.languages

    # Python's view of the scan. Kernels that are given the scan itself need none of it.

    @lazy
    def characters(self) -> Characters:
        return self.scan.value.characters

    @lazy
    def sentences(self) -> Sentences:
        return self.scan.value.sentences

    @lazy
    def layout(self) -> Layout:
        return self.scan.value.layout

    @lazy
    def spaced(self) -> Flags:
        """Whether each sentence's language puts spaces between words."""
        return self.scan.value.spaced

    @lazy
    def bounds(self) -> Ints:
        """Document d has the sentences bounds[d] : bounds[d + 1]."""
        return self.sentences.bounds

    # For each document

    @lazy
    def sizes(self) -> Ints:
        return self.bounds[1:] - self.bounds[:-1]

    @lazy
    def runs(self) -> list[LanguageRun]:
        return language_runs(self.languages)

    @lazy
    def has_structure(self) -> bool:
        return any(document.structure for document in self.documents)

    def beside(self, texts: Sequence[str | None]) -> "Batch":
        """A batch of one more text for each document, such as its title or query, taken to be in its language."""
        return Batch([Document(text or "") for text in texts], self.analyzer, self.languages)

    @lazy
    def titles(self) -> "Batch | None":
        for document in self.documents:
            if document.title:
                return self.beside([document.title for document in self.documents])
        return None

    # For each sentence

    @lazy
    def owners(self) -> Ints:
        """The index of the sentence's document."""
        return np.arange(len(self.sizes)).repeat(self.sizes)

    @lazy
    def positions(self) -> Ints:
        """The index of the sentence within its document."""
        return np.arange(self.bounds[-1]) - self.bounds[self.owners]

    @lazy
    def has_phrases(self) -> Flags:
        """Whether the sentence's language has lists of cues and negations."""
        return np.array([language.phrases is not None for language in self.languages]).repeat(self.sizes)

    @lazy
    def in_structured_document(self) -> Flags:
        return np.array([bool(document.structure) for document in self.documents]).repeat(self.sizes)

    @lazy
    def cues(self) -> Ints:
        has_full_stop = np.array([language.has_full_stop for language in self.languages], np.int64)
        return find_cues(self.characters, self.sentences, self.tokens, has_full_stop, cue_table())

    # Words

    @lazy
    def words(self) -> Words:
        if self._stored:
            return stored_words(self.characters, self.sentences, self._stored)
        if not any(run.language.cut_words or run.language.find_inner_spaces for run in self._own_runs):
            return self.analyzer.segmenter(self.characters, self.sentences)
        return joined([self._words_of(run) for run in self._own_runs])

    @lazy
    def tokens(self) -> Words:
        """Like `words`, but each Han character or Vietnamese syllable is one, which needs no segmenter."""
        return self.held_tokens.value

    @lazy
    def held_tokens(self) -> Held[Words]:
        if self.numbering is not USUAL_LANGUAGES and self._cut_runs:
            return Held(joined([self._tokens_of(run) for run in self._own_runs]))
        return tokens_of(self.scan)

    def _words_of(self, run: LanguageRun) -> Words:
        if run in self._cut_runs:
            return self._cut_runs[run].words
        if find := run.language.find_inner_spaces:
            return self.analyzer.segmenter.join(self.characters, self._sentences_of(run), find)
        return self.analyzer.segmenter(self.characters, self._sentences_of(run))

    def _tokens_of(self, run: LanguageRun) -> Words:
        if run in self._cut_runs:
            return self._cut_runs[run].tokens
        return find_tokens(self.characters, self._sentences_of(run))

    def _sentences_of(self, run: LanguageRun) -> Sentences:
        return self._own_scan.value.sentences.of_documents(run.first, run.end)

    @lazy
    def _own_runs(self) -> list[LanguageRun]:
        return language_runs(self._own_languages)

    @lazy
    def _cut_runs(self) -> dict[LanguageRun, CutWords]:
        """The words of each run whose language has its own word cutter."""
        found = {}
        for run in self._own_runs:
            if run.language.cut_words:
                sentences = self._sentences_of(run)
                if len(sentences.starts):
                    found[run] = self.analyzer.segmenter.cut(
                        self.characters, sentences, run.language.cut_words
                    )
        return found

    @lazy
    def terms(self) -> Ints:
        """For each word, the key of its stem; EMPTY for a stop word."""
        terms = []
        for language, first, end in self.runs:
            words = self.words.of_sentences(self.bounds[first], self.bounds[end])
            terms.append(
                terms_of(self.characters, words, self.analyzer.stop_table(language), language.stemmer)
            )
        found = terms[0] if len(terms) == 1 else np.concatenate(terms)
        if self._cut_runs:
            function_words = np.concatenate([cut.function_words for cut in self._cut_runs.values()])
            found[np.isin(self.words.starts, function_words)] = EMPTY
        return found

    @lazy
    def counts(self) -> Counts:
        """How often each term occurs in each sentence."""
        return count(self.terms, self.words.bounds, self.bounds)

    def terms_in(self, d: int) -> list[int]:
        first, end = self.words.bounds[self.bounds[d : d + 2]]
        return [term for term in self.terms[first:end].tolist() if term != EMPTY]

    def spellings(self, words: Ints) -> Iterator[str]:
        """These words as the source writes them."""
        return spellings(self.characters.codes, self.characters.kinds, self.words, words)

    # Showing

    @lazy
    def whole_sentences(self) -> Excerpts:
        return whole(self.sentences, np.arange(self.bounds[-1]))

    @lazy
    def shown(self) -> Display:
        """Every sentence, tidied."""
        return self.display(self.whole_sentences)

    def display(self, excerpts: Excerpts) -> Display:
        return display(self.scan, excerpts)

    def rescaled(self, scores: Floats) -> Floats:
        """Each document's scores, from 0 for its worst sentence to 1 for its best."""
        least = np.full(len(self.sizes), np.inf)
        most = np.full(len(self.sizes), -np.inf)
        np.minimum.at(least, self.owners, scores)
        np.maximum.at(most, self.owners, scores)
        return (scores - least[self.owners]) / np.maximum(most - least, 1e-9)[self.owners]

    # Other views of the same sentences

    def with_analyzer(self, analyzer: Analyzer) -> "Batch":
        """The same batch with other stop words. Splitting and segmenting are not done again."""
        other = self._without("terms", "counts", "titles")
        other.analyzer = analyzer
        return other

    def stemmed(self, languages: Container[Language]) -> "Batch":
        """A copy whose tokens in these languages are stemmed, in titles too. Stop words keep their keys."""
        keys = self.tokens.keys.copy()
        for language, first, end in self.runs:
            if language in languages and language.stemmer:
                tokens = self.tokens.of_sentences(self.bounds[first], self.bounds[end])
                stems = terms_of(
                    self.characters, tokens, self.analyzer.stop_table(language), language.stemmer
                )
                start = self.tokens.bounds[self.bounds[first]]
                keys[start : start + len(stems)] = np.where(stems == EMPTY, tokens.keys, stems)
        other = self._without("cues", "tokens")
        other.held_tokens = Held(self.tokens._replace(keys=keys))
        other.titles = self.titles and self.titles.stemmed(languages)
        return other

    def narrowed(self, sentences: Sentences, tokens: Words, roles: Ints) -> "Batch":
        """A copy in which some sentences are shortened or have other roles."""
        other = self._without(
            "sentences", "layout", "tokens", "cues", "words", "terms", "counts", "whole_sentences", "shown"
        )
        other.scan = Held(
            self.scan.value._replace(sentences=sentences, layout=self.layout._replace(roles=roles))
        )
        other.held_tokens = Held(tokens)
        other.has_structure = True
        other._stored = None
        return other

    @lazy
    def main_language(self) -> Language:
        """The language that most sentences are in."""
        sentences = Counter[Language]()
        for language, first, end in self.runs:
            sentences[language] += int(self.bounds[end] - self.bounds[first])
        return sentences.most_common(1)[0][0]

    def as_one(self) -> "Batch":
        """The same sentences as those of one untitled document, in the main language."""
        one = self._without("sentences", "bounds", "sizes", "runs", "owners", "positions", "counts", "terms")
        sentences = self.sentences._replace(bounds=self.bounds[[0, -1]])
        number = np.array([self.numbering.index(self.main_language)])
        one.scan = Held(self.scan.value._replace(sentences=sentences, languages=number))
        one.has_phrases = self.has_phrases
        one.in_structured_document = self.in_structured_document
        one.cues = self.cues
        one.is_joined = True
        one.titles = None
        one.languages = [self.main_language]
        return one

    def _without(self, *computed: str) -> "Batch":
        """A shallow copy that will compute these lazy attributes again."""
        other = object.__new__(Batch)  # several times as quick as copy()
        vars(other).update(vars(self))
        for name in computed:
            vars(other).pop(name, None)
        return other
