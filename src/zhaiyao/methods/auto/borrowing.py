"""`auto` for a language that has no model, and borrows that of Chinese or English.

The networks carry over: they weigh place, length and overlap. The lexicon does not, since a foreign word would take
the statistics of whichever word shares its slot. A model of the user's may have learned the language, so it is used
as it was trained.
"""

from collections.abc import Container, Iterable, Sequence

import numpy as np

from zhaiyao.analysis.detection import USUAL_LANGUAGES
from zhaiyao.jit import Ints
from zhaiyao.languages import MODEL_LANGUAGES, Language
from zhaiyao.methods.auto.features import Trait
from zhaiyao.methods.auto.weights import Constants, Weights, read_weights
from zhaiyao.models.file import Model
from zhaiyao.models.resources import Resources
from zhaiyao.task import Task


def with_stems(task: Task) -> Task:
    """Most languages inflect more than English, which hides the overlap of their sentences."""
    if task.batch.numbering is USUAL_LANGUAGES:
        return task
    borrowers = borrowers_among(task.batch.numbering, task.resources)
    return task.on(task.batch.stemmed(borrowers)) if borrowers else task


def borrowers_among(languages: Iterable[Language], resources: Resources) -> set[Language]:
    return {
        language
        for language in languages
        if language.code not in MODEL_LANGUAGES and language.model not in resources.load(_trained_languages)
    }


def traits_of(
    languages: Iterable[Language], constants: Sequence[Constants], borrowers: Container[Language] = ()
) -> Ints:
    """A row for each `Trait`, and a column for each language."""
    columns = []
    for language in languages:
        model = MODEL_LANGUAGES.index(language.model)
        traits = {
            Trait.MODEL: model,
            Trait.LEXICON: model + len(MODEL_LANGUAGES) * (language in borrowers),
            Trait.HAS_FULL_STOP: language.has_full_stop,
            Trait.HAS_PHRASES: language.phrases is not None,
            Trait.HAS_UNIGRAMS: constants[model].unigram_weight > 0,
        }
        columns.append([traits[trait] for trait in Trait])
    return np.array(columns, np.int64).T.copy()


def _trained_languages(model: Model | None) -> set[str]:
    return {language for language in MODEL_LANGUAGES if model and model.own_part("auto", language)}


def with_flat_lexicons(model: Model | None) -> Weights:
    """After the lexicons comes a copy of each, in which every n-gram has the median's statistics."""
    weights = read_weights(model)
    lexicons = weights.lexicons
    medians = np.median(lexicons[:, ::64], axis=1, keepdims=True).astype(np.uint8)  # slots are in no order
    return weights._replace(lexicons=np.concatenate([lexicons, medians.repeat(lexicons.shape[1], axis=1)]))
