"""A rumour that the article goes on to deny. Shown alone, it would mislead, even with its 网传."""

from functools import cache

import numpy as np

from zhaiyao.analysis.phrases import PhraseTable, may_start, phrase_table, phrases_at
from zhaiyao.analysis.words import Words
from zhaiyao.jit import Codes, Floats, Ints, helper, inline
from zhaiyao.methods.auto.news.references import NONE

_PLAIN, _RUMOUR, _DENIAL = (1 << bit for bit in range(3))
_ALL = _PLAIN | _RUMOUR | _DENIAL
# Written for this project. The longest phrase at a place decides, so _PLAIN has words that only look like others.
_LISTS = {
    _PLAIN: "不实行 不实施 不实际 不实用 不实现 不实名 不可否认 无可否认 不否认 不能否认 是否认 能否认",
    _RUMOUR: """
        网传 据传 传闻 传言 流传 热传 疯传 爆料 网曝 被曝 有网友 有网民 一网民 一网友 有消息称 视频称 发帖称
        有媒体 有报道 自述 热议 网帖 帖文 投诉称 举报称 实名举报 发文称 rumor rumors rumour rumours
    """,
    _DENIAL: """
        辟谣 否认 澄清 不属实 不实 系谣言 是谣言 为谣言 属谣言 假消息 系摆拍 并非网传 并无此事 误传 并非事实
        纯属虚构 纯属捏造 纯属造谣 纯属谣言 denied_the denied_it denied_that debunked hoax untrue
    """,
}
_LIKELY_NEWS = 0.05  # a sentence with less chance of being the main news is not looked at
_REACH = 12  # sentences


@cache
def denial_table() -> PhraseTable:
    return phrase_table((phrase, flag) for flag, listed in _LISTS.items() for phrase in listed.split())


@helper
def find_denials(folded: Codes, tokens: Words, bounds: Ints, news: Floats, table: PhraseTable) -> Ints:
    """For each sentence, the later one that denies the rumour which it reports, or NONE."""
    denials = np.full(len(news), NONE)
    for d in range(len(bounds) - 1):
        for s in range(bounds[d], bounds[d + 1]):
            if news[s] < _LIKELY_NEWS or _phrases_in(folded, tokens, s, table) & ~_PLAIN != _RUMOUR:
                continue
            for later in range(s + 1, min(s + 1 + _REACH, bounds[d + 1])):
                if _phrases_in(folded, tokens, later, table) & _DENIAL:
                    denials[s] = later
                    break
    return denials


@inline
def _phrases_in(folded: Codes, tokens: Words, s: int, table: PhraseTable) -> int:
    flags = 0
    t = tokens.bounds[s]
    while t < tokens.bounds[s + 1]:
        following = t + 1
        if may_start(table, tokens.keys, t):
            _, found, following = phrases_at(folded, tokens, table, t, tokens.bounds[s + 1], _ALL)
            flags |= found
        t = following
    return flags
