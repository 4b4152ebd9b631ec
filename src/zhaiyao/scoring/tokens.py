"""Groups of texts as integer ids. A group is a candidate and then its references."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import decode
from zhaiyao.jit import Ints
from zhaiyao.lazy import lazy
from zhaiyao.scoring import units
from zhaiyao.scoring.characters import normalized, spaced_clusters
from zhaiyao.scoring.numbering import Numbered, list_words, numbered
from zhaiyao.scoring.scanning import FIRST_OFFSET
from zhaiyao.scoring.settings import Settings
from zhaiyao.scoring.stemming import stemmed

_ONE_SCOPE = np.array([0, 1], np.int64)


class Items(NamedTuple):
    """The tokens, or the n-grams, of groups of texts."""

    ids: Ints  # comparable within a group
    bounds: Ints  # text t has the items bounds[t] : bounds[t + 1]
    groups: Ints  # group g has the texts groups[g] : groups[g + 1]
    id_limit: int  # above every id


class Sentences(NamedTuple):
    cuts: Ints  # sentence s has the tokens cuts[s] : cuts[s + 1]
    bounds: Ints  # text t has the sentences bounds[t] : bounds[t + 1]


class Tokens:
    def __init__(self, texts: list[str], groups: Ints, settings: Settings) -> None:
        self._settings = settings
        self._texts = units.prepared(texts, settings)
        needs_words = settings.stem or settings.stopwords
        # Each distinct word is stemmed once, so for that the whole batch shares one numbering.
        scopes = groups[[0, -1]] if needs_words else groups
        found = numbered(self._texts, settings.unit, scopes)
        if found.needs_rewrite:
            self._texts = [spaced_clusters(normalized(text)) for text in self._texts]
            found = numbered(self._texts, settings.unit, scopes)
        self.bounds_with_stopwords = found.bounds
        if needs_words:
            found = _stemmed_and_filtered(found, settings)
        self._ends = found.ends
        self.items = Items(found.ids, found.bounds, groups, found.id_limit)

    @lazy
    def sentences(self) -> Sentences:
        starts = []
        bounds = [0]
        offset = FIRST_OFFSET
        for text in self._texts:
            starts.append(offset)
            starts += [offset + end for end in units.sentence_ends(text, self._settings)]
            bounds.append(len(starts))
            offset += len(text) + 1
        return Sentences(self._ends.searchsorted([*starts, offset], "right"), np.array(bounds, np.int64))


def _stemmed_and_filtered(tokens: Numbered, settings: Settings) -> Numbered:
    words = list_words(tokens.entries, tokens.ids, tokens.ends, tokens.id_limit)
    stems = numbered([decode(stemmed(words, settings.stem))], "verbatim", _ONE_SCOPE)
    result = tokens._replace(ids=stems.ids[tokens.ids], id_limit=stems.id_limit)
    if stopwords := units.stop_list(settings):
        is_stopword = np.array([word in stopwords for word in decode(words).split()], np.bool_)
        kept = np.flatnonzero(~is_stopword[tokens.ids])
        return result._replace(
            ids=result.ids[kept], ends=result.ends[kept], bounds=kept.searchsorted(result.bounds)
        )
    return result
