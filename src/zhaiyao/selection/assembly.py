"""From the chosen sentences of a batch to its Summary objects."""

from dataclasses import replace
from itertools import pairwise, repeat

import msgspec

from zhaiyao.jit import Flags
from zhaiyao.options import Options
from zhaiyao.rankers import Ranking
from zhaiyao.selection.budget import lengths
from zhaiyao.selection.fragment import best_clause
from zhaiyao.summary import Scored, Summary
from zhaiyao.text.batch import Analyzer, Batch
from zhaiyao.text.language import LANGUAGES


def assemble(text: Batch, ranking: Ranking, chosen: Flags, options: Options) -> list[Summary]:
    starts, ends, paragraphs, bounds = text.sentences
    rounds = repeat(0) if ranking.rounds is None else ranking.rounds.tolist()
    joined = text.display.join(chosen, bounds)
    rows = zip(joined, text.sources, text.texts, text.languages.tolist(), rounds, strict=False)
    places = zip(pairwise(bounds.tolist()), text.characters.bounds.tolist(), strict=False)
    reasons = ranking.forecast.reasons if ranking.forecast else None
    summaries = []
    for (shown, source, given, language, taken), ((a, b), offset) in zip(rows, places, strict=True):
        scored = Scored(
            offset,
            starts[a:b],
            ends[a:b],
            paragraphs[a:b],
            ranking.scores[a:b],
            chosen[a:b],
            None if reasons is None else reasons[a:b],
        )
        summary = Summary(
            shown, source, LANGUAGES[language], options.method, taken, source is not given, scored
        )
        summaries.append(summary if shown or a == b else _with_fragment(summary, text.analyzer, options))
    return summaries


def _with_fragment(summary: Summary, analyzer: Analyzer, options: Options) -> Summary:
    def tidied(clause: str) -> tuple[str, int]:
        batch = Batch([clause], analyzer, summary.language, markup=False)
        shown = batch.display.text.rstrip()
        return shown, int(lengths(batch, in_words=True)[0].sum()) if options.max_words else len(shown)

    best, limit = summary.ranking[0], options.max_chars or options.max_words or 0
    left, right = best_clause(best.text, lambda clause: tidied(clause)[1] <= limit)
    clause = best.text[left:right]
    fragment = msgspec.structs.replace(
        best, text=clause, start=best.start + left, end=best.start + right, fragment=True
    )
    return replace(summary, text=tidied(clause)[0], _fragment=fragment)
