"""Read a batch as news: find each article's own text, its headline, and where its main news is."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.excerpts import Excerpts
from zhaiyao.analysis.layout import Role
from zhaiyao.analysis.phrases import PhraseTable
from zhaiyao.analysis.splitting import Sentences
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Bytes, Flags, Floats, Ints, Singles, helper, kernel, signed
from zhaiyao.jit.held import Held
from zhaiyao.methods.auto.news.body import Body, Spans, Titles, append_parts, find_body, with_headlines
from zhaiyao.methods.auto.news.clause_features import Main, Prose, describe_clauses
from zhaiyao.methods.auto.news.clauses import find_clauses
from zhaiyao.methods.auto.news.connectives import pointer_table
from zhaiyao.methods.auto.news.context import describe_context
from zhaiyao.methods.auto.news.denials import denial_table, find_denials
from zhaiyao.methods.auto.news.doubts import Doubts, find_doubts
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.labelling import label
from zhaiyao.methods.auto.news.pieces import Pieces
from zhaiyao.methods.auto.news.references import Passage, find_antecedents
from zhaiyao.methods.auto.news.seams import Seams, kept_seams
from zhaiyao.methods.auto.news.weights import NewsWeights
from zhaiyao.methods.auto.news.wording import HashedText, hashed
from zhaiyao.models.network import predict


class Source(NamedTuple):
    """A batch, as a kernel can take it."""

    characters: Characters
    sentences: Sentences
    tokens: Words
    roles: Ints
    titles: Titles
    is_read: Flags  # for each document; one that is not read has no furniture


class PhraseTables(NamedTuple):
    pointers: PhraseTable
    denials: PhraseTable


class Reading(NamedTuple):
    characters: Characters
    is_read: Flags  # for each document
    body: Body
    titles: Titles
    prose: Prose
    main: Singles  # a row for each of Main, and a column for each clause
    seams: Seams
    # For each sentence
    roles: Ints  # with the furniture that was found
    news: Floats  # the chance that the main news starts in it
    doubts: Doubts
    antecedents: Ints
    denials: Ints


def phrase_tables() -> PhraseTables:
    return PhraseTables(pointer_table(), denial_table())


@kernel
def read(source: Source, model: Held[NewsWeights], phrases: PhraseTables) -> tuple[Held[Reading], Ints]:
    """Also a row for each stretch that is not the article's own: its sentence, start, end, and minus its label."""
    weights = model.value
    text = hashed(source.characters, source.sentences, source.tokens)
    labelled = label(text, source.roles, source.is_read, weights.table, weights.pieces)
    pieces = labelled.pieces
    labels = labelled.labels
    titles = with_headlines(source.titles, text, pieces, labels)
    clauses = find_clauses(labelled, source.roles)
    prose = Prose(text, clauses, describe_clauses(text, titles, clauses, weights.table))
    main = predict(weights.main, prose.x)
    body = find_body(text, pieces, labels)
    passage = Passage(text.folded, text.kinds, body.tokens, weights.table, phrases.pointers)
    bounds = source.sentences.bounds
    news = _news_by_sentence(bounds, clauses.bounds, main)
    seams = kept_seams(pieces, labelled.seams, labels)
    x = describe_context(text, pieces, labels, labelled.wording)
    doubts = find_doubts(labelled, seams, x, predict(weights.context, x))
    for d in range(len(source.is_read)):
        if not source.is_read[d]:  # as it would be in a batch of its own
            news[bounds[d] : bounds[d + 1]] = 0
    antecedents = find_antecedents(passage, bounds, source.roles)
    denials = find_denials(text.folded, body.tokens, bounds, news, phrases.denials)
    roles = source.roles.copy()
    for s in range(len(roles)):
        if body.is_furniture[s]:
            roles[s] = Role.FURNITURE
    reading = Reading(
        source.characters,
        source.is_read,
        body,
        titles,
        prose,
        main,
        seams,
        roles,
        news,
        doubts,
        antecedents,
        denials,
    )
    return Held(reading), _trims(text, pieces, labels)


@helper
def _news_by_sentence(sentence_bounds: Ints, clause_bounds: Ints, main: Singles) -> Floats:
    """Scales the clauses' chances, in place, so that the main news starts once in each document."""
    news = np.zeros(sentence_bounds[-1])
    for d in range(len(sentence_bounds) - 1):
        total = 1e-9
        for c in range(clause_bounds[sentence_bounds[d]], clause_bounds[sentence_bounds[d + 1]]):
            total += main[Main.STARTS, c]
        for s in range(sentence_bounds[d], sentence_bounds[d + 1]):
            for c in range(clause_bounds[s], clause_bounds[s + 1]):
                for row in range(len(main)):
                    main[row, c] /= total
                news[s] += main[Main.STARTS, c]
    return news


@helper
def _trims(text: HashedText, pieces: Pieces, labels: Bytes) -> Ints:
    trims = np.empty((np.count_nonzero(labels), 4), np.int64)
    count = 0
    for s in range(len(pieces.bounds) - 1):
        for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
            if labels[p] == BODY:
                continue
            if p == pieces.bounds[s] or labels[p] != labels[p - 1]:
                trims[count, 0] = s
                trims[count, 1] = pieces.starts[p]
                trims[count, 3] = -signed(labels[p])
                count += 1
            end = pieces.starts[p + 1] if p + 1 < pieces.bounds[s + 1] else text.sentences.ends[s]
            trims[count - 1, 2] = pieces.bracket_ends[p] or end
    return trims[:count]


@kernel
def without_insets(reading: Held[Reading], sentences: Ints) -> Excerpts:
    """These sentences as the article has them."""
    kinds = reading.value.characters.kinds
    body = reading.value.body
    room = len(sentences) + body.insets.bounds[-1]
    parts = Spans(np.empty(room, np.int64), np.empty(room, np.int64), np.zeros(len(sentences) + 1, np.int64))
    starts, ends, _, _ = body.sentences
    for e in range(len(sentences)):
        s = sentences[e]
        parts.bounds[e + 1] = append_parts(kinds, starts[s], ends[s], body.insets, s, parts, parts.bounds[e])
    count = parts.bounds[-1]
    return Excerpts(
        sentences, np.zeros(len(sentences), np.bool_), parts.bounds, parts.starts[:count], parts.ends[:count]
    )
