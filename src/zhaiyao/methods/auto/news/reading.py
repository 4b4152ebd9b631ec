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
from zhaiyao.methods.auto.news.clauses import Clauses, find_clauses
from zhaiyao.methods.auto.news.furniture import BODY, SEAM_CAUTION, Output, label_pieces
from zhaiyao.methods.auto.news.piece_features import describe_pieces
from zhaiyao.methods.auto.news.pieces import Pieces, find_pieces
from zhaiyao.methods.auto.news.references import Passage, find_antecedents
from zhaiyao.methods.auto.news.weights import NewsWeights
from zhaiyao.methods.auto.news.wording import HashedText, WordingWeights, hashed
from zhaiyao.models.network import Network, predict_columns

_SEAM_DOUBT = 0.7  # the chance that the least likely seam that is cut at is misplaced


class Source(NamedTuple):
    """A batch, as a kernel can take it."""

    characters: Characters
    sentences: Sentences
    tokens: Words
    roles: Ints
    titles: Titles
    is_read: Flags  # for each document; one that is not read has no furniture


class Reading(NamedTuple):
    characters: Characters
    is_read: Flags  # for each document
    body: Body
    titles: Titles
    prose: Prose
    main: Singles  # a row for each of Main, and a column for each clause
    # For each sentence
    roles: Ints  # with the furniture that was found
    news: Floats  # the chance that the main news starts in it
    doubts: Floats  # the chance that it is left with furniture or a headline, or starts at a false seam
    antecedents: Ints


class Labelled(NamedTuple):
    text: HashedText
    pieces: Pieces
    chances: Singles  # the furniture network's
    labels: Bytes
    titles: Titles
    clauses: Clauses


@kernel
def label(source: Source, table: WordingWeights, furniture: Network) -> Labelled:
    text = hashed(source.characters, source.sentences, source.tokens)
    pieces = find_pieces(text, table)
    chances = predicted(furniture, describe_pieces(text, pieces, table))
    labels = label_pieces(text, source.roles, source.is_read, pieces, chances)
    titles = with_headlines(source.titles, text, pieces, labels)
    return Labelled(text, pieces, chances, labels, titles, find_clauses(text, source.roles, pieces, labels))


@kernel
def read(source: Source, model: Held[NewsWeights], pointers: PhraseTable) -> tuple[Held[Reading], Ints]:
    """Also a row for each stretch that is not the article's own: its sentence, start, end, and minus its label."""
    weights = model.value
    text, pieces, chances, labels, titles, clauses = label(source, weights.table, weights.furniture)
    prose = Prose(text, clauses, describe_clauses(text, titles, clauses, weights.table))
    main = predicted(weights.main, prose.x)
    body = find_body(text, pieces, labels)
    passage = Passage(text.folded, text.kinds, body.tokens, weights.table, pointers)
    bounds = source.sentences.bounds
    news = _news_by_sentence(bounds, clauses.bounds, main)
    doubts = _doubts(pieces, labels, chances)
    for d in range(len(source.is_read)):
        if not source.is_read[d]:  # as it would be in a batch of its own
            news[bounds[d] : bounds[d + 1]] = 0
            doubts[bounds[d] : bounds[d + 1]] = 0
    antecedents = find_antecedents(passage, bounds, source.roles)
    roles = source.roles.copy()
    for s in range(len(roles)):
        if body.is_furniture[s]:
            roles[s] = Role.FURNITURE
    reading = Reading(
        source.characters, source.is_read, body, titles, prose, main, roles, news, doubts, antecedents
    )
    return Held(reading), _trims(text, pieces, labels)


@helper
def predicted(network: Network, x: Singles) -> Singles:
    chances = np.empty((len(network.output), x.shape[1]), np.float32)
    predict_columns(network, x, 0, x.shape[1], chances)
    return chances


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
def _doubts(pieces: Pieces, labels: Bytes, chances: Singles) -> Floats:
    doubts = np.zeros(len(pieces.bounds) - 1)
    for s in range(len(doubts)):
        for p in range(pieces.bounds[s], pieces.bounds[s + 1]):
            if labels[p] == BODY:
                doubt = min(1.0, chances[Output.FURNITURE, p] + chances[Output.HEADLINE, p])
                if p > pieces.bounds[s] and labels[p - 1] != BODY and not pieces.marks[p]:
                    doubt = max(doubt, _SEAM_DOUBT * (1 - chances[Output.CHANGE, p] / SEAM_CAUTION) ** 2)
                doubts[s] = max(doubts[s], doubt)
    return doubts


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
