"""For a language with no lexicon, where nothing tells a noun from a verb: the runs of words that may be no phrase."""

import numpy as np

from zhaiyao.jit import Flags, Ints
from zhaiyao.languages import Language
from zhaiyao.methods.keyphrases.features import Phrase, Section
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.words import IS_CAPITALISED, IS_NUMBER, IS_STOP, has


def are_fragments(section: Section, shortlist: Ints, language: Language) -> Flags:
    """Amounts, pieces of compounds, and runs with a particle, or with a space and only one use. No name is one."""
    words = section.words
    candidates = section.candidates[shortlist]
    firsts = candidates["first"]
    lasts = firsts + candidates["width"] - 1

    def comes_after_first(is_such: Flags) -> Flags:
        running = np.cumsum(is_such)
        return np.greater(running[lasts], running[firsts])

    is_attached = words["start"] == np.roll(words["end"], 1)
    has_space = comes_after_first(~is_attached & (words["before"] == Gap.NONE))
    has_particle = comes_after_first(is_attached & has(words, IS_STOP))
    is_amount = has(words[firsts], IS_NUMBER) & (words["after"][firsts] == Gap.NONE)
    is_fragment: Flags = (has_space & (candidates["count"] == 1)) | has_particle | is_amount
    if not language.is_spaced:
        is_fragment |= section.x[Phrase.FREE_COUNT, shortlist] == 0
    is_name = has(words[firsts], IS_CAPITALISED) & has(words[lasts], IS_CAPITALISED)
    is_quoted = section.x[Phrase.IN_QUOTES, shortlist] + section.x[Phrase.IN_TITLE_MARKS, shortlist] > 0
    is_fragment &= ~(is_name | is_quoted)
    return is_fragment
