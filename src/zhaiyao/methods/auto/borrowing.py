"""`auto` for a language that has no model, and borrows that of Chinese or English.

The networks carry over: they weigh place, length and overlap. The lexicon does not, since a foreign word would take
the statistics of whichever word shares its slot. A model of the user's may have learned the language, so it is used
as it was trained.
"""

import numpy as np

from zhaiyao.jit import Bytes
from zhaiyao.languages import MODEL_LANGUAGES, Language
from zhaiyao.methods.auto.features import Articles, articles_of
from zhaiyao.methods.auto.trimming import Trimmed
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.models.file import Model
from zhaiyao.task import Task


def with_stems(task: Task) -> Task:
    """Most languages inflect more than English, which hides the overlap of their sentences."""
    borrowers = _borrowers(task)
    return task.on(task.batch.stemmed(borrowers)) if borrowers else task


def articles_in_any_language(task: Task, trimmed: Trimmed, lexicons: Bytes) -> Articles:
    articles = articles_of(trimmed, lexicons)
    if not (borrowers := _borrowers(task)):
        return articles
    shifts = np.array([len(lexicons) * (language in borrowers) for language in task.batch.languages])
    with_flat = task.resources.load(_with_flat_lexicons)
    return articles._replace(lexicons=with_flat, own_lexicons=articles.languages + shifts)


def _borrowers(task: Task) -> set[Language]:
    return {
        language
        for language, _, _ in task.batch.runs
        if language.code not in MODEL_LANGUAGES
        and language.model not in task.resources.load(_trained_languages)
    }


def _trained_languages(model: Model | None) -> set[str]:
    return {language for language in MODEL_LANGUAGES if model and model.own_part("auto", language)}


def _with_flat_lexicons(model: Model | None) -> Bytes:
    """The lexicons, and then for each a copy in which every n-gram has the median's statistics."""
    lexicons = read_weights(model).lexicons
    medians = np.median(lexicons[:, ::64], axis=1, keepdims=True).astype(np.uint8)  # slots are in no order
    return np.concatenate([lexicons, medians.repeat(lexicons.shape[1], axis=1)])
