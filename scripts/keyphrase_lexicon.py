"""Count the lexicon of `methods.keyphrases` in a corpus. scripts/build_keyphrases.py runs this."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from parts_of_speech import TAGGERS, Tagger
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from zhaiyao import Document
from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.characters import decode
from zhaiyao.analysis.keys import SEED, extend, room_for
from zhaiyao.jit import Flags, Floats, Ints
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.lexicon import (
    ALWAYS_CAPITALISED,
    COUNT_BITS,
    ENTRY_SIZE,
    STEP,
    TOPIC_SIZE,
    USAGE_SIZE,
    Lexicon,
    phrase_check,
    short_keys,
)
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.words import IS_CAPITALISED, IS_HAN, has, read_words

FEWEST_DOCUMENTS = 6  # for a word or a phrase to be listed
LONGEST_PHRASE = 3  # words
COMMON_NEIGHBOURS = 150
TAG_WEIGHT = 0.4  # of the dictionary's parts of speech, beside the neighbours


class Corpus(NamedTuple):
    """For each word of running text."""

    words: Records
    owners: Ints  # its document
    in_headline: Flags  # whether its document's title or summary has it
    spellings: dict[int, str]


def empty_lexicon() -> Lexicon:
    return _lexicon(np.empty(0, np.int64), np.empty((0, ENTRY_SIZE)), np.zeros(1, np.uint16))


def build_lexicon(documents: Sequence[Document], language: str) -> Lexicon:
    corpus = _read(documents, language)
    counter = WordCounter(corpus)
    has_headline = np.array([bool(document.title or document.references) for document in documents])
    is_cased = np.array([document.text != document.text.lower() for document in documents])
    columns = [
        counter.burstiness(),
        counter.headline_rate(has_headline),
        counter.foreignness(),
        counter.usage(TAGGERS[language]),
    ]
    standard = [counter.standardised(column) for column in columns]
    topics = counter.topics()
    capitals = ALWAYS_CAPITALISED * counter.capital_rate(is_cased)
    entries = np.column_stack(
        [counter.log_documents(), capitals, *standard, topics / topics[counter.listed].std()]
    )
    kept = np.flatnonzero(counter.is_kept)
    return _lexicon(counter.keys[kept], entries[kept], _phrase_table(*_phrases(corpus)))


def _lexicon(keys: Ints, entries: Floats, phrases: NDArray[np.uint16]) -> Lexicon:
    words, order = np.unique(short_keys(np.pad(keys, (1, 0))), return_index=True)
    steps = (np.pad(entries, ((1, 0), (0, 0)))[order] / STEP).round().clip(-127, 127)
    return Lexicon(words, steps.astype(np.int8), phrases)


def _phrase_table(keys: Ints, documents: Ints) -> NDArray[np.uint16]:
    table = np.zeros(room_for(len(keys)), np.uint16)
    order = np.argsort(-documents, kind="stable")
    slots, firsts = np.unique(keys[order] & len(table) - 1, return_index=True)
    kept = order[firsts]
    steps = (np.log(documents[kept]) / STEP).round().astype(np.int64)
    table[slots] = phrase_check(keys[kept]) << COUNT_BITS | steps
    return table


def _read(documents: Sequence[Document], language: str) -> Corpus:
    parts = []
    spellings: dict[int, str] = {}
    analyzer = Analyzer()
    for first in range(0, len(documents), 500):
        group = documents[first : first + 500]
        batch = Batch(group, analyzer, language)
        words = read_words(batch)
        owners = batch.owners.repeat(np.diff(batch.words.bounds))
        headlines = batch.beside([" ".join([d.title or "", *islice(d.references, 1)]) for d in group])
        headline_owners = headlines.owners.repeat(np.diff(headlines.words.bounds))
        in_headline = np.isin(words["key"] ^ owners, headlines.words.keys ^ headline_owners)
        parts.append((words, owners + first, in_headline))
        text = decode(batch.characters.folded)
        firsts = words[np.unique(words["key"], return_index=True)[1]]
        spellings |= {key: text[start:end] for key, start, end in firsts[["key", "start", "end"]].tolist()}
    return Corpus(*map(np.concatenate, zip(*parts, strict=True)), spellings)


class WordCounter:
    """Each statistic has a row for each distinct word, and then one for each prefix and each suffix."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        keys, firsts, self.ids = np.unique(corpus.words["key"], return_index=True, return_inverse=True)
        self.size = len(keys)
        self.spellings = [corpus.spellings[key] for key in keys.tolist()]
        self.is_han = has(corpus.words[firsts], IS_HAN)
        self.counts = np.bincount(self.ids)
        # A use is a word in a document.
        _, self.uses, self.use_counts = np.unique(
            corpus.owners * self.size + self.ids, return_index=True, return_counts=True
        )
        self.documents = np.bincount(self.ids[self.uses])
        self.listed = np.flatnonzero(self.documents >= FEWEST_DOCUMENTS)
        both = np.concatenate([corpus.words["prefix"][firsts], corpus.words["suffix"][firsts]])
        affixes, places, words_with_affix = np.unique(both, return_inverse=True, return_counts=True)
        self.affixes = sparse.csr_matrix((np.ones(len(both)), (places, np.tile(np.arange(self.size), 2))))
        self.keys = np.concatenate([keys, affixes])
        self.is_kept = np.concatenate([self.documents, words_with_affix]) >= FEWEST_DOCUMENTS

    def mean(self, totals: Floats, counts: Floats, prior_weight: float) -> Floats:
        """totals / counts, drawn towards the mean of the words that share a prefix or a suffix."""
        totals = totals.reshape(self.size, -1)
        weights = np.minimum(counts, 5) / np.maximum(counts, 1)  # so that common words do not decide
        weighted_totals = totals * weights[:, None]
        weighted_counts = counts * weights
        overall = weighted_totals.sum(axis=0) / max(weighted_counts.sum(), 1)
        affix_counts = self.affixes @ weighted_counts + 10
        by_affix = (self.affixes @ weighted_totals + 10 * overall) / affix_counts[:, None]
        prior = self.affixes.T @ by_affix / 2
        return np.vstack([(totals + prior_weight * prior) / (counts + prior_weight)[:, None], by_affix])

    def standardised(self, columns: Floats) -> Floats:
        listed = columns[self.listed]
        return (columns - listed.mean(axis=0)) / (listed.std(axis=0) + 1e-9)

    def _by_use(self, values: Floats) -> Floats:
        return np.bincount(self.ids[self.uses], values, self.size)

    def log_documents(self) -> Floats:
        return np.pad(np.log(self.documents), (0, len(self.keys) - self.size))

    def burstiness(self) -> Floats:
        return self.mean(self._by_use(np.log(self.use_counts)), self.documents, 4)

    def headline_rate(self, has_headline: Flags) -> Floats:
        chances = self._by_use(has_headline[self.corpus.owners[self.uses]])
        return self.mean(self._by_use(self.corpus.in_headline[self.uses]), chances, 6)

    def capital_rate(self, is_cased: Flags) -> Floats:
        words = self.corpus.words
        is_telling = is_cased[self.corpus.owners] & (words["before"] != Gap.SENTENCE) & ~has(words, IS_HAN)
        capitals = np.bincount(self.ids, is_telling & has(words, IS_CAPITALISED))
        return self.mean(capitals, np.bincount(self.ids, is_telling), 1)

    def foreignness(self) -> Floats:
        """Foreign names are the words beside a middle dot. A word is as foreign as its least foreign character."""
        words = self.corpus.words
        is_linked = np.zeros(self.size, bool)
        is_linked[self.ids[(words["before"] == Gap.LINK) | (words["after"] == Gap.LINK)]] = True
        uses: dict[str, list[bool]] = {}
        for w in np.flatnonzero(self.is_han & (self.documents < 100)):
            for character in self.spellings[w]:
                uses.setdefault(character, []).append(is_linked[w])
        rates = {character: sum(linked) / (len(linked) + 20) for character, linked in uses.items()}
        least = np.array([min(rates.get(character, 0) for character in word) for word in self.spellings])
        return self.mean(least, np.ones(self.size), 0.01)

    def usage(self, parts_of_speech: Tagger) -> Floats:
        """The main components of a word's neighbours: first as marks and common words, then as such vectors."""
        words = self.corpus.words
        sides = [(np.roll(self.ids, 1), words["before"]), (np.roll(self.ids, -1), words["after"])]
        tallies = np.hstack([self._tally(*side) for side in sides])
        direct = np.hstack(
            [np.sqrt(self.mean(tallies, self.counts, 3)), TAG_WEIGHT * self._tags(parts_of_speech)]
        )
        first_order = self.standardised(self._components(direct))
        second_order = [self._mean_neighbour(first_order[: self.size], *side) for side in sides]
        return self._components(np.hstack([0.3 * first_order, *second_order]))

    def _tally(self, neighbours: Ints, gaps: Ints) -> Floats:
        """A column for each common word, one for the other words, and one for each kind of mark."""
        ranks = np.minimum(np.argsort(np.argsort(-self.counts, kind="stable")), COMMON_NEIGHBOURS)
        columns = np.where(gaps == Gap.NONE, ranks[neighbours], COMMON_NEIGHBOURS + gaps.astype(int))
        width = COMMON_NEIGHBOURS + len(Gap)
        return np.bincount(self.ids * width + columns, minlength=self.size * width).reshape(self.size, width)

    def _tags(self, parts_of_speech: Tagger) -> Floats:
        tags = np.array([parts_of_speech(word) for word in self.spellings])
        return self.mean(tags, tags.sum(axis=1), 0.01)

    def _mean_neighbour(self, vectors: Floats, neighbours: Ints, gaps: Ints) -> Floats:
        touches = gaps <= Gap.LINK
        pairs = (self.ids[touches], neighbours[touches])
        counts = sparse.csr_matrix((np.ones(touches.sum()), pairs), (self.size, self.size)).sqrt()
        return self.mean(counts @ vectors, counts @ np.ones(self.size), 3)

    def _components(self, columns: Floats) -> Floats:
        weights = np.log(self.counts[self.listed])
        centred = columns - np.average(columns[self.listed], axis=0, weights=weights)
        listed = centred[self.listed]
        _, axes = np.linalg.eigh(listed.T @ (listed * weights[:, None]))
        return centred @ axes[:, : -USAGE_SIZE - 1 : -1]

    def topics(self) -> Floats:
        """The mean of the documents that have the word, in the space of latent semantic analysis."""
        pairs = (self.corpus.owners[self.uses], self.ids[self.uses])
        idf = np.log((pairs[0].max() + 1) / self.documents) * (self.documents >= FEWEST_DOCUMENTS)
        tfidf = sparse.csr_matrix((np.log1p(self.use_counts) * idf[pairs[1]], pairs))
        lengths = np.sqrt(tfidf.power(2) @ np.ones(self.size)) + 1e-6
        components, _, _ = randomized_svd(sparse.diags(1 / lengths) @ tfidf, TOPIC_SIZE + 1, random_state=0)
        documents = components[:, 1:]  # the first is what all documents have in common
        documents /= np.linalg.norm(documents, axis=1, keepdims=True) + 1e-9
        presence = sparse.csr_matrix((np.ones(len(self.uses)), pairs))
        return self.mean(presence.T @ (documents - documents.mean(axis=0)), self.documents, 3)


def _phrases(corpus: Corpus) -> tuple[Ints, Ints]:
    """The keys of the common runs of words, and how many documents have each."""
    terms = corpus.words["term"]
    keys = extend(SEED, terms)
    is_run = np.ones(len(terms), bool)
    found = []
    for step in range(1, LONGEST_PHRASE):
        keys = extend(keys, np.roll(terms, -step))
        is_run &= np.roll(corpus.words["before"], -step) <= Gap.LINK
        phrases, ids = np.unique(keys[is_run], return_inverse=True)
        uses = np.unique(corpus.owners[is_run] * len(phrases) + ids)
        documents = np.bincount(uses % len(phrases))
        found.append((phrases[documents >= FEWEST_DOCUMENTS], documents[documents >= FEWEST_DOCUMENTS]))
    phrases, documents = map(np.concatenate, zip(*found, strict=True))
    return phrases, documents
