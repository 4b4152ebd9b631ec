"""From the chosen sentences of a batch to its Summary objects."""

from dataclasses import replace
from itertools import groupby, pairwise

import msgspec

from zhaiyao.analysis.batch import Analyzer, Batch
from zhaiyao.analysis.language import LANGUAGES
from zhaiyao.jit import Flags
from zhaiyao.methods import Ranking
from zhaiyao.options import Options
from zhaiyao.selection.budget import Measure, lengths, measured
from zhaiyao.selection.fragment import best_clause
from zhaiyao.summary import JointSummary, Scored, Sentence, Summary


def assemble(
    text: Batch, ranking: Ranking, chosen: Flags, options: Options, measure: Measure | None
) -> list[Summary]:
    summaries = _summaries(text, ranking, chosen, options)
    for d, summary in enumerate(summaries):
        if not summary.text and (ranked := summary.ranking):
            shown, clause = _fragment(ranked[0], summary.language, text.analyzer, options, measure)
            summaries[d] = replace(summary, text=shown, _fragment=clause)
    return summaries


def assemble_together(
    text: Batch, ranking: Ranking, chosen: Flags, options: Options, measure: Measure | None
) -> JointSummary:
    """Sentences are ordered by their place in their own document, so openings come before details.
    Neighbours stay together, because one may lean on the other."""
    parts = _summaries(text, ranking._replace(rounds=None), chosen, options)
    picked = [msgspec.structs.replace(s, document=d) for d, part in enumerate(parts) for s in part.sentences]
    runs = [
        [s for _, s in run]
        for _, run in groupby(enumerate(picked), lambda pair: (pair[1].document, pair[1].index - pair[0]))
    ]
    sentences = [s for run in sorted(runs, key=lambda run: run[0].index) for s in run]
    language, limit = LANGUAGES[text.as_one().languages[0]], options.max_chars or options.max_words

    def joined() -> str:
        return text.display.joined(text.sentences.bounds[s.document] + s.index for s in sentences)

    # In this order another sentence may be last, and the joints that are paid for may differ.
    while (
        sentences
        and limit
        and not options.overshoot
        and _length(joined(), language, text.analyzer, options, measure) > limit
    ):
        sentences.remove(min(sentences, key=lambda sentence: sentence.score))
    summary = JointSummary(joined(), sentences, language, options.method, parts)
    if not sentences and (ranked := summary.ranking):
        summary.text, clause = _fragment(ranked[0], language, text.analyzer, options, measure)
        summary.sentences = [clause]
    return summary


def _summaries(text: Batch, ranking: Ranking, chosen: Flags, options: Options) -> list[Summary]:
    starts, ends, paragraphs, bounds = text.sentences
    reasons, picks = ranking.forecast.reasons if ranking.forecast else None, chosen.nonzero()[0]
    cuts, picked, offsets = (
        picks.searchsorted(bounds).tolist(),
        picks.tolist(),
        text.characters.bounds.tolist(),
    )
    summaries = []
    for d, (a, b) in enumerate(pairwise(bounds.tolist())):
        own = picked[cuts[d] : cuts[d + 1]]
        own_reasons = None if reasons is None else reasons[a:b]
        scored = Scored(
            offsets[d],
            starts[a:b],
            ends[a:b],
            paragraphs[a:b],
            ranking.scores[a:b],
            {s - a: None for s in own},
            own_reasons,
        )
        shown, source = text.display.joined(own), text.sources[d]
        language, rounds = (
            LANGUAGES[text.languages.item(d)],
            0 if ranking.rounds is None else ranking.rounds.item(d),
        )
        summaries.append(
            Summary(shown, source, language, options.method, rounds, text.documents[d].extracted, scored)
        )
    return summaries


def _fragment(
    best: Sentence, language: str, analyzer: Analyzer, options: Options, measure: Measure | None
) -> tuple[str, Sentence]:
    """The best clause of a sentence that is too long: as it is shown, and as a Sentence."""

    def tidied(clause: str) -> str:
        return Batch([clause], analyzer, language).display.text.rstrip()

    limit = options.max_chars or options.max_words or 0
    left, right = best_clause(
        best.text, lambda clause: _length(tidied(clause), language, analyzer, options, measure) <= limit
    )
    clause, start = best.text[left:right], best.start
    return tidied(clause), msgspec.structs.replace(
        best, text=clause, start=start + left, end=start + right, fragment=True
    )


def _length(shown: str, language: str, analyzer: Analyzer, options: Options, measure: Measure | None) -> int:
    if measure or not options.max_words:
        return measured(measure or len, shown)
    return int(lengths(Batch([shown], analyzer, language), in_words=True)[0].sum())
