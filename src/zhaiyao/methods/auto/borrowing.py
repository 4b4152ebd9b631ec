"""`auto` for a language that has no model, and borrows that of Chinese or English.

The networks carry over: they weigh place, length and overlap. The lexicon does not, since a foreign word would take
the statistics of whichever word shares its slot. A model of the user's may have learned the language, so it is used
as it was trained.
"""

from collections.abc import Sequence

import numpy as np

from zhaiyao.jit import Ints
from zhaiyao.jit.held import Held
from zhaiyao.languages import MODEL_LANGUAGES, Language
from zhaiyao.methods.auto.features import Traits
from zhaiyao.methods.auto.weights import Constants, Weights, read_weights
from zhaiyao.models.file import Model
from zhaiyao.task import Task


def with_stems(task: Task) -> Task:
    """Most languages inflect more than English, which hides the overlap of their sentences."""
    borrowers = _borrowers(task)
    return task.on(task.batch.stemmed(borrowers)) if borrowers else task


def weights_and_traits(task: Task) -> tuple[Held[Weights], Ints]:
    borrowers = _borrowers(task)
    weights = task.resources.held(_with_flat_lexicons if borrowers else read_weights)
    constants = weights.value.constants
    own = {
        run.language: traits_of(run.language, constants, run.language in borrowers) for run in task.batch.runs
    }
    return weights, np.array([own[language] for language in task.batch.languages])


def traits_of(language: Language, constants: Sequence[Constants], borrows: bool = False) -> tuple[int, ...]:
    """As a plain tuple, which NumPy reads far faster."""
    model = MODEL_LANGUAGES.index(language.model)
    lexicon = model + len(MODEL_LANGUAGES) * borrows
    has_unigrams = constants[model].unigram_weight > 0
    return tuple(Traits(model, lexicon, language.has_full_stop, language.phrases is not None, has_unigrams))


def _borrowers(task: Task) -> set[Language]:
    return {
        language
        for language, _, _ in task.batch.runs
        if language.code not in MODEL_LANGUAGES
        and language.model not in task.resources.load(_trained_languages)
    }


def _trained_languages(model: Model | None) -> set[str]:
    return {language for language in MODEL_LANGUAGES if model and model.own_part("auto", language)}


def _with_flat_lexicons(model: Model | None) -> Weights:
    """After the lexicons comes a copy of each, in which every n-gram has the median's statistics."""
    weights = read_weights(model)
    lexicons = weights.lexicons
    medians = np.median(lexicons[:, ::64], axis=1, keepdims=True).astype(np.uint8)  # slots are in no order
    return weights._replace(lexicons=np.concatenate([lexicons, medians.repeat(lexicons.shape[1], axis=1)]))
