"""Sentences and words that were found earlier, checked against their text and put back as arrays."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import INVISIBLE, JOINER, LINE_FEED, NON_JOINER, URL, Characters, encode
from zhaiyao.analysis.keys import SEED, extend
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words, with_plain_keys
from zhaiyao.errors import ZhaiyaoError
from zhaiyao.jit import Bytes, Codes, kernel, signed


class Stored(NamedTuple):
    spans: list[tuple[int, int, int]]  # the start, end and paragraph of each sentence
    tokens: Callable[[], list[list[str]]]  # decoded only if the method needs words


def stored_sentences(characters: Characters, stored: Sequence[Stored]) -> Sentences:
    sizes = [len(item.spans) for item in stored]
    spans = np.fromiter(chain.from_iterable(chain.from_iterable(item.spans for item in stored)), np.int64)
    starts, ends, paragraphs = spans.reshape(-1, 3).T.copy()
    starts += characters.bounds[:-1].repeat(sizes)
    ends += characters.bounds[:-1].repeat(sizes)
    inside = (ends < characters.bounds[1:].repeat(sizes)).all()
    are_in_order = (starts < ends).all() and (ends[:-1] <= starts[1:]).all()
    if not (inside and are_in_order) or (characters.kinds[starts] <= INVISIBLE).any():
        raise _damaged("spans")
    return Sentences(starts, ends, paragraphs, np.cumsum([0, *sizes], dtype=np.int64))


def stored_words(characters: Characters, sentences: Sentences, stored: Sequence[Stored]) -> Words:
    by_document = [item.tokens() for item in stored]
    if list(map(len, by_document)) != np.diff(sentences.bounds).tolist():
        raise _damaged("tokens")
    by_sentence = list(chain.from_iterable(by_document))
    bounds = np.cumsum([0, *map(len, by_sentence)], dtype=np.int64)
    spelled = encode("\n".join(chain(chain.from_iterable(by_sentence), [""])))
    starts, ends, keys = np.empty((3, bounds[-1]), np.int64)
    words = Words(starts, ends, keys, bounds)
    if not _locate(characters.codes, characters.folded, characters.kinds, sentences, spelled, words):
        raise _damaged("tokens")
    return with_plain_keys(characters, words)


def _damaged(field: str) -> ZhaiyaoError:
    return ZhaiyaoError(
        f"The prepared {field} do not match raw_text. If it was edited, run prepare on it again."
    )


@kernel
def _locate(
    codes: Codes, folded: Codes, kinds: Bytes, sentences: Sentences, spelled: Codes, out: Words
) -> bool:
    """Find each token in turn in its sentence. `spelled` has them all, each followed by a line feed."""
    at = 0
    for s in range(len(sentences.starts)):
        start = sentences.starts[s]
        for w in range(out.bounds[s], out.bounds[s + 1]):
            i = start
            n = at
            key = SEED
            while spelled[n] != LINE_FEED:
                if i >= sentences.ends[s]:
                    return False
                if codes[i] == spelled[n] and kinds[i] != URL:
                    key = extend(key, signed(folded[i]))
                    i += 1
                    n += 1
                elif n > at and (kinds[i] <= INVISIBLE or NON_JOINER <= codes[i] <= JOINER):
                    i += 1
                else:  # try one character further on
                    start += 1
                    i = start
                    n = at
                    key = SEED
            out.starts[w] = start
            out.ends[w] = i
            out.keys[w] = key
            start = i
            at = n + 1
    return at == len(spelled)
