"""A result in a few sentences: which system is best, and whose scores cannot be trusted."""

from collections import defaultdict
from collections.abc import Callable

from zhaiyao.experiment.results import Result
from zhaiyao.experiment.tables import SIGNIFICANCE, TRAINED_MARK, Tables

Translate = Callable[[str], str]


def verdict(result: Result, _: Translate = str) -> list[str]:
    """Sentences that name the best system by the first metric, then any other winners by the other metrics."""
    key, *other_keys = result.keys
    tables = Tables(result, _)
    best = result.best(key)[0]
    rivals = [s.name for s in result.systems if not (s.is_oracle or s.trained_on or s is best)]
    if not rivals:
        return []
    p_values = {frozenset([p.first, p.second]): p.contests[key].difference.p_value for p in result.pairs}
    beaten = [name for name in rivals if p_values[frozenset([name, best.name])] < SIGNIFICANCE]
    level = [name for name in rivals if name not in beaten]
    mean = 100 * result.estimate(best, key).mean
    sentences = [_("Best by {0}: {1}, with {2:.2f}.").format(tables.score_name(key), best.name, mean)]
    if beaten:
        sentences.append(_("It is significantly ahead of {0}.").format(_(", ").join(beaten)))
    if level:
        sentences.append(_("It is not significantly ahead of {0}.").format(_(", ").join(level)))
    other_winners = defaultdict(list)
    for other in other_keys:
        if best not in result.best(other):
            other_winners[result.best(other)[0].name].append(tables.metric_name(other))
    for name, metrics in other_winners.items():
        sentences.append(_("Best by {0}: {1}.").format(_(", ").join(metrics), name))
    return sentences


def trained_on_warnings(result: Result, _: Translate = str) -> list[str]:
    counts = {system.name: system.trained_on for system in result.systems}
    for sweep in result.sweeps:
        others = [point for point in sweep.points if point.trained_on != counts[sweep.method]]
        counts |= {f"{sweep.method}:{point.label}": point.trained_on for point in others}
    text = _(
        "{0} was trained on {1:,} of these {2:,} documents. Its scores are too high, so it wins nothing here. "
        "Compare it on other documents."
    )
    return [
        f"{TRAINED_MARK} {text.format(name, count, result.documents)}"
        for name, count in counts.items()
        if count
    ]
