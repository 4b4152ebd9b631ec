"""Keywords: whole names and phrases, chosen by the learned model."""

import numpy as np

from zhaiyao.jit import Floats, Ints
from zhaiyao.methods.keyphrases.choice import choose
from zhaiyao.methods.keyphrases.prose import own_words
from zhaiyao.methods.keyphrases.ranking import load_weights, rank_phrases
from zhaiyao.methods.keyphrases.records import Records
from zhaiyao.methods.keyphrases.shortlist import SHORTLIST
from zhaiyao.models.resources import Resources
from zhaiyao.task import Task

_CANDIDATES_FOR_EACH = 6  # that is asked for; most are parts of a better one


def best_phrases(task: Task, top: int) -> tuple[Ints, Ints, Floats]:
    """The start, end and score of each, best first."""
    batch = task.batch
    language = batch.languages[0]
    words = own_words(batch, task.resources)
    weights = load_weights(task.resources, language)
    candidates, scores = rank_phrases(batch, words, weights, max(SHORTLIST, _CANDIDATES_FOR_EACH * top))
    if not task.resources.is_shipped:
        scores *= _change_of_idf(task, words, candidates)
    order = np.argsort(-scores, kind="stable")
    chosen, starts, ends = choose(
        batch.characters, words, candidates[order], batch.analyzer.stop_table(language), top
    ).T
    return starts, ends, scores[order[chosen]]


def _change_of_idf(task: Task, words: Records, candidates: Records) -> Floats:
    """√(the user's IDF of a phrase's words / the shipped IDF). The networks already weigh the general rarity."""
    language = task.batch.languages[0].model

    def totals(resources: Resources) -> Floats:
        running = np.cumsum(np.pad(resources.idf(language)(words["term"].copy()).clip(min=0), (1, 0)))
        return running[candidates["first"] + candidates["width"]] - running[candidates["first"]]

    return np.sqrt(totals(task.resources) / totals(Resources()))
