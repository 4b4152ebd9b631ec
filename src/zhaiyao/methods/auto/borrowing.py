"""`auto` for a language that has no model, and borrows that of Chinese or English.

The networks carry over: they weigh place, length and overlap. The lexicon does not, since a foreign word would take
the statistics of whichever word shares its slot. A model of the user's may have learned the language, so it is used
as it was trained.
"""

from dataclasses import replace

import numpy as np

from zhaiyao.jit import Bytes
from zhaiyao.languages import MODEL_LANGUAGES, Language
from zhaiyao.methods.auto.features import Features, describe
from zhaiyao.methods.auto.trimming import Trimmed
from zhaiyao.methods.auto.weights import read_weights
from zhaiyao.models.file import Model
from zhaiyao.task import Task


def with_stems(task: Task) -> Task:
    """Most languages inflect more than English, which hides the overlap of their sentences."""
    borrowers = _borrowers(task)
    return replace(task, batch=task.batch.stemmed(borrowers)) if borrowers else task


def describe_any_language(task: Task, trimmed: Trimmed, lexicons: Bytes) -> Features:
    borrowers = _borrowers(task)
    if not borrowers:
        return describe(trimmed, lexicons)
    shifts = np.array([len(lexicons) * (language in borrowers) for language in task.batch.languages])
    return describe(trimmed, task.resources.load(_with_flat_lexicons), shifts)


def _borrowers(task: Task) -> set[Language]:
    trained = task.resources.load(_trained_languages)
    without_model = (run.language for run in task.batch.runs if run.language.code not in MODEL_LANGUAGES)
    return {language for language in without_model if language.model not in trained}


def _trained_languages(model: Model | None) -> set[str]:
    return {language for language in MODEL_LANGUAGES if model and model.own_part("auto", language)}


def _with_flat_lexicons(model: Model | None) -> Bytes:
    """The lexicons, and then for each a copy in which every n-gram has the median's statistics."""
    lexicons = read_weights(model).lexicons
    medians = np.median(lexicons[:, ::64], axis=1, keepdims=True).astype(np.uint8)  # slots are in no order
    return np.concatenate([lexicons, medians.repeat(lexicons.shape[1], axis=1)])
