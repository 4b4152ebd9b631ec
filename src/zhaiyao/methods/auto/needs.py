"""The other sentences that each cannot be read without."""

from typing import NamedTuple

import numpy as np

from zhaiyao.analysis.cues import (
    BOILERPLATE,
    DATED,
    HALF_QUOTATION,
    IN_QUOTATION,
    NAMES_SPEAKER,
    NEEDS_NEXT,
    NEEDS_PREVIOUS,
    SPEECH,
)
from zhaiyao.jit import Floats, Ints, helper, inline
from zhaiyao.methods.auto.features import Articles
from zhaiyao.methods.auto.news.references import NONE
from zhaiyao.methods.auto.weights import Constants, like_report

# A sentence may need the one before, one that named what it points to, and a later one.
PREVIOUS, ANTECEDENT, NEXT = range(_KINDS := 3)

_LEAST_CHANCE = 0.15  # a lower chance of needing the previous sentence counts for nothing
# The chances that a sentence continues the speech of the one before, or happens at the time given there.
# Shown without that one, an opinion would read as a fact, and an event would get the wrong time.
_SAME_SPEAKER = 0.65
_SAME_TIME = 0.5
_RELIANCE_ON_DENIAL = 0.3  # where both do not fit, a rumour with its 网传 says more than a detail
# Of a speaker on the words, or of half a quotation on the rest.
# It outweighs the main news, except in a summary of one sentence.
_RELIANCE_ON_QUOTATION = 3.0


class Needs(NamedTuple):
    """For each sentence."""

    sentences: Ints  # a column for each kind; NONE where it needs none
    reliances: Floats  # how surely it needs them, where 1 is as surely as a pronoun does


@helper
def no_needs(sentences: int) -> Needs:
    return Needs(np.full((sentences, _KINDS), NONE), np.ones(sentences))


@inline
def find_needs(articles: Articles, cues: Ints, k: Constants, d: int, priorities: Floats, out: Needs) -> None:
    """For document d. A sentence that has been read as news refers past furniture.

    One that points to nothing may still rely on its denial, or on the sentence before it, though less surely.
    A sentence is to be considered with those that it surely needs, so their priorities are brought together.
    """
    news = articles.news
    needs, reliances = out
    first = articles.sentences.bounds[d]
    end = articles.sentences.bounds[d + 1]
    weight = k.reliance_weight * like_report(k, end - first) ** 2
    previous = denial = NONE
    for s in range(first, end):
        if news.is_read[d] and s != denial:
            needs[s, ANTECEDENT] = news.antecedents[s]
        if cues[s] & IN_QUOTATION and previous != NONE:
            needs[s, PREVIOUS] = s - 1  # even if it is furniture, since it has the opening mark
        elif cues[s] & NEEDS_PREVIOUS and s != denial and not news.links[s]:
            needs[s, PREVIOUS] = previous
        opens_with_quotation = cues[s] & IN_QUOTATION and previous == NONE  # so its speaker comes after it
        if (cues[s] & NEEDS_NEXT or opens_with_quotation) and s + 1 < end:
            needs[s, NEXT] = s + 1
        if cues[s] & (HALF_QUOTATION | NAMES_SPEAKER):
            reliances[s] = _RELIANCE_ON_QUOTATION
        for needed in needs[s, :NEXT]:
            if needed != NONE:
                priorities[s] = min(priorities[s], (priorities[s] + priorities[needed]) / 2)
                priorities[needed] = max(priorities[needed], priorities[s])
        points_nowhere = needs[s, PREVIOUS] == needs[s, ANTECEDENT] == needs[s, NEXT] == NONE
        if points_nowhere and news.denials[s] != NONE:
            denial = needs[s, NEXT] = news.denials[s]
            needs[denial, ANTECEDENT] = s  # whatever its 对此 or 该消息 seems to point to
            reliances[s] = _RELIANCE_ON_DENIAL
            priorities[denial] = max(priorities[denial], priorities[s])
        elif points_nowhere and previous != NONE:
            chance = _chance_of_going_on(articles, cues, s, previous)
            if chance > _LEAST_CHANCE:
                needs[s, PREVIOUS] = previous
                reliances[s] = weight * (chance - _LEAST_CHANCE) ** 2
        if not (news.is_read[d] and cues[s] & BOILERPLATE):
            previous = s


@inline
def _chance_of_going_on(articles: Articles, cues: Ints, s: int, previous: int) -> float:
    """That sentence s needs the previous one, though no word in it points back."""
    chance = articles.news.doubts.needs_previous[s]
    paragraphs = articles.sentences.paragraphs
    if not chance or paragraphs[s] != paragraphs[previous]:  # the chance is zero where it was not judged
        return chance
    unsaid = cues[previous] & ~cues[s]
    return max(chance, _SAME_SPEAKER * (unsaid & SPEECH != 0), _SAME_TIME * (unsaid & DATED != 0))
