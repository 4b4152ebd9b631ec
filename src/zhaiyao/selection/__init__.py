"""From scores to the chosen sentences: budgets, redundancy, and a fragment where nothing fits."""

from zhaiyao.jit import Flags
from zhaiyao.methods import Ranking
from zhaiyao.methods.auto.coverage import cover
from zhaiyao.options import Options
from zhaiyao.selection.budget import Measure, budget_for, trim
from zhaiyao.selection.greedy import representatives, select
from zhaiyao.task import Documents


def choose(
    documents: Documents, ranking: Ranking, options: Options, measure: Measure | None, distinct: bool = False
) -> Flags:
    """`distinct` bars near repeats outright, even where that leaves fewer sentences than were asked for."""
    budget = budget_for(documents, options, measure)
    by_meaning = ranking.forecast and documents.knowledge.embedder
    if (distinct or by_meaning) and options.redundancy != "off":
        budget = budget.barring(~representatives(documents, ranking.scores, budget, options))
    if ranking.forecast:
        chosen = cover(ranking.forecast, documents.bounds, budget, options)
    else:
        chosen = select(documents, ranking.scores, budget, options)
    if measure and not options.overshoot:
        trim(documents.text, ranking.scores, chosen, measure, budget.limit)
    return chosen
