"""Read a batch as news: find each article's own text, its headline, and where its main news is."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.characters import Characters
from zhaiyao.analysis.cues import cue_table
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
from zhaiyao.methods.auto.news.doubts import Doubts, Flaws, find_doubts, find_flaws
from zhaiyao.methods.auto.news.furniture import BODY
from zhaiyao.methods.auto.news.labelling import label
from zhaiyao.methods.auto.news.links import count_linking, start_after
from zhaiyao.methods.auto.news.pieces import Pieces
from zhaiyao.methods.auto.news.references import NONE, Passage, References, find_references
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
    may_unlink: bool  # a sentence may be shown without its opening connective


class PhraseTables(NamedTuple):
    pointers: PhraseTable
    denials: PhraseTable
    cues: PhraseTable


class Reading(NamedTuple):
    characters: Characters
    is_read: Flags  # for each document
    body: Body
    titles: Titles
    prose: Prose
    main: Singles  # a row for each of Main, and a column for each clause
    flaws: Flaws
    # For each sentence
    roles: Ints  # with the furniture that was found
    news: Floats  # the chance that the main news starts in it
    doubts: Doubts
    links: Ints  # how many of its first tokens are a connective that it can do without
    references: References
    denials: Ints


def phrase_tables() -> PhraseTables:
    return PhraseTables(pointer_table(), denial_table(), cue_table())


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
    flaws = find_flaws(labelled, source.roles)
    x = describe_context(text, pieces, labels, labelled.wording)
    doubts = find_doubts(labelled, flaws, x, predict(weights.context, x))
    news = _news_by_sentence(bounds, clauses.bounds, doubts.stray, main)
    for d in range(len(source.is_read)):
        if not source.is_read[d]:  # as it would be in a batch of its own
            news[bounds[d] : bounds[d + 1]] = 0
    links = count_linking(passage, bounds, labelled.is_prose & source.may_unlink, phrases.cues)
    references = find_references(passage, bounds, source.roles, links)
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
        flaws,
        roles,
        news,
        doubts,
        links,
        references,
        denials,
    )
    return Held(reading), _trims(text, pieces, labels)


@helper
def _news_by_sentence(sentence_bounds: Ints, clause_bounds: Ints, strays: Floats, main: Singles) -> Floats:
    """Scales the clauses' chances, in place, so that the main news starts once in each document.

    A caption or a headline is worded like the main news, so a sentence that may be one gives way to the others.
    """
    news = np.zeros(sentence_bounds[-1])
    for d in range(len(sentence_bounds) - 1):
        sentences = range(sentence_bounds[d], sentence_bounds[d + 1])
        total = 1e-9
        for s in sentences:
            for c in range(clause_bounds[s], clause_bounds[s + 1]):
                total += main[Main.STARTS, c] * (1 - strays[s]) ** 2
        for s in sentences:
            scale = (1 - strays[s]) ** 2 / total
            for c in range(clause_bounds[s], clause_bounds[s + 1]):
                for row in range(len(main)):
                    main[row, c] *= scale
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


@kernel
def unlinked(reading: Held[Reading], excerpts: Excerpts) -> Excerpts:
    """Without the opening connective of each sentence whose previous one is not shown in full."""
    kinds = reading.value.characters.kinds
    tokens = reading.value.body.tokens
    links = reading.value.links
    parts = Spans(
        np.empty_like(excerpts.starts), np.empty_like(excerpts.ends), np.zeros_like(excerpts.bounds)
    )
    count = 0
    shown = NONE  # the end of the tokens of the last whole sentence
    for e, s in enumerate(excerpts.sentences):
        first = tokens.bounds[s]
        least = start_after(kinds, tokens.ends[first + links[s] - 1]) if links[s] and shown != first else 0
        last = excerpts.bounds[e + 1] - 1
        if least >= excerpts.ends[last]:  # under a tiny limit, it is all that is shown
            least = 0
        for p in range(excerpts.bounds[e], last + 1):
            parts.starts[count] = max(excerpts.starts[p], least)
            parts.ends[count] = excerpts.ends[p]
            count += int(least < excerpts.ends[p])
        parts.bounds[e + 1] = count
        shown = NONE if excerpts.fragments[e] else tokens.bounds[s + 1]
    return Excerpts(
        excerpts.sentences, excerpts.fragments, parts.bounds, parts.starts[:count], parts.ends[:count]
    )
