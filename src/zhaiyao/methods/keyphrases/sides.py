"""What stands beside a phrase, which tells whether it is whole."""

from enum import IntEnum, auto

from zhaiyao.jit import Singles, inline
from zhaiyao.methods.keyphrases.context import Context, Word
from zhaiyao.methods.keyphrases.gaps import Gap
from zhaiyao.methods.keyphrases.lexicon import ALWAYS_CAPITALISED, Entry
from zhaiyao.methods.keyphrases.words import IS_CAPITALISED, IS_OF, IS_POSSESSIVE, IS_STOP

_COMMON_NOUN = 0.7 * ALWAYS_CAPITALISED  # a word that is capitalised less often is no name by itself


class Side(IntEnum):
    """What stands on one side of a phrase, as a share of its occurrences or a mean over them."""

    MARK = 0
    STOP_WORD = auto()
    LIST = auto()
    LINK = auto()
    CAPITAL = auto()  # a capitalised word, beside a capitalised edge
    FOREIGN = auto()  # the same, for the characters of foreign names
    CUTS_NAME = auto()
    COHESION = auto()
    WEIGHT = auto()
    VARIETY = auto()  # distinct neighbours
    FIXITY = auto()  # the share of the commonest neighbour, beyond its first time
    EDGE_SHARE = auto()  # of the uses of the word at this edge, the share that is in this phrase
    EDGE_LENGTH = auto()
    EDGE_IS_STOP = auto()


@inline
def add_side(context: Context, first: int, size: int, direction: int, count: int, x: Singles) -> bool:
    """Returns whether a mark or a stop word is there."""
    words, entries, facts, runs = context
    edge = first if direction < 0 else first + size - 1
    neighbour = edge + direction
    gap = words[edge].before if direction < 0 else words[edge].after
    share = 1 / count
    x[Side.EDGE_SHARE] += 1 / runs.counts[runs.numbers[1, edge]]
    x[Side.EDGE_LENGTH] = min(words[edge].end - words[edge].start, 10)
    x[Side.EDGE_IS_STOP] = facts[edge, Word.IS_STOP]
    if gap > Gap.LINK or not 0 <= neighbour < len(words):
        x[Side.MARK] += share
        x[Side.LIST] += share * (gap == Gap.LIST)
        x[Side.VARIETY] += share
        return True
    longer = max(runs.counts[runs.numbers[size + 1, min(first, neighbour)]], 1)
    x[Side.VARIETY] += share / longer
    x[Side.FIXITY] = max(x[Side.FIXITY], min(share * (longer - 1), 1))
    x[Side.LINK] += share * (gap == Gap.LINK)
    x[Side.COHESION] += share * facts[max(edge, neighbour), Word.COHESION]
    x[Side.WEIGHT] += share * facts[neighbour, Word.WEIGHT]
    x[Side.CUTS_NAME] += share * _continues_name(context, edge, direction)
    if words[neighbour].traits & IS_STOP:
        x[Side.STOP_WORD] += share
        return True
    x[Side.CAPITAL] += share * (words[edge].traits & words[neighbour].traits & IS_CAPITALISED != 0)
    x[Side.FOREIGN] += share * max(
        min(entries[edge, Entry.FOREIGNNESS], entries[neighbour, Entry.FOREIGNNESS]), 0
    )
    return False


@inline
def _continues_name(context: Context, edge: int, direction: int) -> bool:
    """Whether a name in capitals goes on past this edge of a phrase: New York | Times, Bank | of | England.

    A capitalised word on the left is no sign of it, because that is where titles stand.
    """
    words, entries, _, _ = context
    near = edge + direction
    far = near + direction
    if not words[edge].traits & IS_CAPITALISED or words[min(edge, near)].traits & IS_POSSESSIVE:
        return False
    if not words[near].traits & IS_OF:
        is_name = words[near].traits & (IS_CAPITALISED | IS_STOP) == IS_CAPITALISED
        return direction > 0 and is_name and words[near].before == Gap.NONE
    if not 0 <= far < len(words) or words[near].before != Gap.NONE or words[near].after != Gap.NONE:
        return False
    head = min(edge, far)
    is_common_noun = entries[head, Entry.CAPITAL_RATE] < _COMMON_NOUN
    return words[far].traits & IS_CAPITALISED != 0 and is_common_noun and words[head].before != Gap.SENTENCE
