"""From the chosen sentences of a batch to its Summary objects."""

from collections.abc import Sequence

from zhaiyao.jit import Flags, Ints
from zhaiyao.matrix.documents import Documents
from zhaiyao.options import Options
from zhaiyao.rankers import Ranking
from zhaiyao.selection.budget import lengths
from zhaiyao.selection.fragment import best_clause
from zhaiyao.summary import Sentence, Summary
from zhaiyao.text.batch import Batch
from zhaiyao.text.language import LANGUAGES


def assemble(
    documents: Documents, ranking: Ranking, order: Ints, chosen: Flags, options: Options
) -> list[Summary]:
    text, picks = documents.text, chosen.nonzero()[0]
    shown, starts, shown_lengths = text.display
    # Each sentence with its joint, and where it ends without that.
    pieces = [
        shown[start:end]
        for start, end in zip(starts[picks].tolist(), starts[picks + 1].tolist(), strict=True)
    ]
    own_lengths, indices = shown_lengths[picks].tolist(), documents.positions[picks].tolist()
    spans, ranks = text.spans, documents.positions[order]
    bounds, cuts = documents.bounds.tolist(), picks.searchsorted(documents.bounds).tolist()
    rounds = [0] * len(bounds) if ranking.rounds is None else ranking.rounds.tolist()
    summaries = []
    for d, language in enumerate(text.languages.tolist()):
        first, end, a, b = bounds[d], bounds[d + 1], cuts[d], cuts[d + 1]
        source, sentences = text.sources[d], indices[a:b]
        if b > a:
            pieces[b - 1] = pieces[b - 1][: own_lengths[b - 1]]
        joined = "".join(pieces[a:b])
        if b == a and end > first:
            best = int(order[first])
            joined, sentences = _fragment(text, d, best, best - first, float(ranking.scores[best]), options)
        described = source is not text.texts[d], LANGUAGES[language], options.method, rounds[d]
        table = spans[first:end], ranking.scores[first:end], ranks[first:end]
        summaries.append(Summary(joined, source, *described, *table, sentences))
    return summaries


def _fragment(
    text: Batch, d: int, s: int, index: int, score: float, options: Options
) -> tuple[str, Sequence[Sentence]]:
    def tidied(clause: str) -> tuple[str, int]:
        batch = Batch([clause], text.analyzer, LANGUAGES[text.languages[d]], markup=False)
        shown = batch.display.text.rstrip()
        return shown, int(lengths(batch, in_words=True)[0].sum()) if options.max_words else len(shown)

    limit = options.max_chars or options.max_words or 0
    start, end, paragraph = text.spans[s].tolist()
    left, right = best_clause(text.sources[d][start:end], lambda clause: tidied(clause)[1] <= limit)
    clause = text.sources[d][start + left : start + right]
    return tidied(clause)[0], [
        Sentence(clause, start + left, start + right, index, paragraph, score, fragment=True)
    ]
