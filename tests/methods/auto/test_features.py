"""`auto`'s features against their definitions, written plainly."""

import math
from itertools import pairwise

import numpy as np
import pytest
from support import EN, ZH, random_document

import zhaiyao
from zhaiyao.analysis.characters import COMMA, DIGIT, OPEN, UPPER
from zhaiyao.analysis.cues import CUES, cue_table
from zhaiyao.analysis.ngrams import ngram_keys
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.borrowing import traits_of
from zhaiyao.methods.auto.features import SENTENCE_FEATURES, articles_of, describe
from zhaiyao.methods.auto.news.weights import read_news_weights
from zhaiyao.methods.auto.ngram_features import IDF_SCALE, KEEP_SCALE, KEEP_ZERO, SLOTS
from zhaiyao.methods.auto.trimming import trimmed
from zhaiyao.methods.auto.weights import read_constants

LEXICONS = np.random.default_rng(0).integers(20, 200, (2, SLOTS, 2), np.uint8)


def ngram_sets(batch, order):
    keys = ngram_keys(batch.tokens, order)
    return [set(keys[first:end].tolist()) - {0} for first, end in pairwise(batch.tokens.bounds)]


def overlap_features(sentences, s, lead, title, lexicon):
    def idf(ngrams, power=1):
        return sum((lexicon[key % SLOTS, 0] / IDF_SCALE) ** power for key in ngrams)

    def keep(key):
        return lexicon[key % SLOTS, 1] / KEEP_SCALE - KEEP_ZERO

    def cosine(a, b):
        return idf(a & b, 2) / math.sqrt((1 + idf(a, 2)) * (1 + idf(b, 2)))

    def recurrence(key):
        return 1 - 1 / sum(key in sentence for sentence in sentences)

    own = sentences[s]
    old = own & set().union(*sentences[:s])
    total = max(1, idf(own))
    return {
        "forward_centrality": math.sqrt(sum(cosine(own, other) for other in sentences[s + 1 :])),
        "backward_centrality": math.sqrt(sum(cosine(own, other) for other in sentences[:s])),
        "seeded_share": sum(idf([key]) * recurrence(key) for key in own - old) / total,
        "title_share": idf(own & title) / total,
        "lead_share": idf(own & sentences[lead]) / total,
        "new_share": idf(own - old) / total,
        "old_share": sum(idf([key]) * recurrence(key) for key in old) / total,
        "shared_share": idf([key for key in own if recurrence(key)]) / total,
        "mean_idf": idf(own) / len(own),
        "mean_keep": sum(map(keep, own)) / len(own),
        "recurring_keep": sum(keep(key) * recurrence(key) for key in own) / len(own),
        "recurrence": sum(map(recurrence, own)) / len(own),
        "title_weight": math.sqrt(idf(own & title)),
    }


def form_features(batch, s, lead):
    starts, ends, paragraphs, _ = batch.sentences
    lengths = np.diff(batch.tokens.bounds)
    kinds = batch.characters.kinds[starts[s] : ends[s]].tolist()
    offset = lengths[lead:s].sum()
    paragraph = max(0, paragraphs[s] - paragraphs[lead])
    marks = {"comma": COMMA, "digit": DIGIT, "capital": UPPER, "bracket": OPEN}
    return {
        "is_lead": s == lead,
        "is_second": s == lead + 1,
        "is_third": s == lead + 2,
        "is_before_lead": s < lead,
        "is_last": s == len(starts) - 1,
        "in_lead_paragraph": paragraph == 0,
        "opens_paragraph": s > 0 and paragraphs[s - 1] != paragraphs[s],
        "closes_paragraph": s + 1 < len(starts) and paragraphs[s + 1] != paragraphs[s],
        "nearness_to_lead": (1 + abs(s - lead)) ** -0.5,
        "share_before": math.sqrt(offset / (lengths.sum() + 1)),
        "length": math.sqrt(min(lengths[s], 150) / 50),
        "paragraph_density": math.sqrt(paragraphs[-1] / len(starts)),
        **{
            f"{name}_density": math.sqrt(kinds.count(kind) / (lengths[s] + 1)) for name, kind in marks.items()
        },
        "log_length": math.log1p(lengths[s]),
        "log_place": math.log1p(abs(s - lead)),
        "log_offset": math.log1p(offset + 30),
        "log_paragraph": math.log1p(paragraph),
        "log_sentences": math.log1p(len(starts)),
        "log_tokens": math.log1p(lengths.sum()),
    }


def in_context(name, own, lead):
    if name in own[0]:
        return [float(features[name]) for features in own]
    prefix, _, source = name.partition("_")
    values = in_context(source, own, lead)
    return {
        "relative": [value / max(*values, 1e-3) for value in values],
        "average": [np.mean(values)] * len(values),
        "lead": [values[lead]] * len(values),
        "previous": [0, *values[:-1]],
        "next": [*values[1:], 0],
    }[prefix]


@pytest.mark.parametrize(
    ("text", "title", "lead"),
    [(ZH, "", 1), (EN, "Insurers cut premiums", 1), (random_document(1)[0], "The harbour bridge", 0)],
    ids=["zh", "en", "random"],
)
def test_every_sentence_feature_is_its_definition(text, title, lead):
    summarizer = zhaiyao.Summarizer()
    batch = summarizer.analyze([zhaiyao.Document(text, title)], summarizer.options)
    lexicon = LEXICONS[0 if text is ZH else 1]
    own = [
        form_features(batch, s, lead) | {name: cues >> bit & 1 for bit, name in enumerate(CUES)}
        for s, cues in enumerate(batch.cues)
    ]
    for order, prefix in ((1, "unigram"), (2, "bigram")):
        sentences = ngram_sets(batch, order)
        headline = sentences[0] if lead else set()
        in_title = headline.union(*ngram_sets(batch.beside([title]), order))
        for s, features in enumerate(own):
            found = overlap_features(sentences, s, lead, in_title, lexicon)
            features |= {f"{prefix}_{name}": value for name, value in found.items()}
    reading = trimmed(batch, np.array([False]), Held(read_news_weights(None))).reading
    with_unigrams = [k._replace(unigram_weight=1) for k in read_constants(None)]
    traits = traits_of(batch.languages, with_unigrams)
    articles = articles_of(reading, traits, LEXICONS, cue_table())
    for name, row in zip(SENTENCE_FEATURES, describe(articles).x, strict=True):
        assert row == pytest.approx(in_context(name, own, lead), abs=5e-3), name
