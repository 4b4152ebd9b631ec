"""Every rule about credits and editors' notes in running text.

The splitter cuts a sentence where one was run into the article. Otherwise they are only features, which
`auto` weighs when it finds furniture.
"""

import re

from zhaiyao.analysis.characters import SPACE
from zhaiyao.jit import Bytes, Codes, inline
from zhaiyao.jit.search import count_between
from zhaiyao.lazy import lazy_pattern

_PHOTO_BY, _SHOOT, _PICTURE, _POINTER = map(ord, "摄拍图▲")
_WORD_WITH_PHOTO_BY = tuple(map(ord, "影像氏制入取政录"))  # 摄 before one of these is no credit
_BEFORE_PICTURE = tuple(map(ord, "供料截"))

_NOTE = lazy_pattern(
    r"^.(?:原[标標][题題]|[图圖][为為片])|[来來]源[：:|]|[编編][辑輯][：:]|(?:[摄攝]|[供料][图圖])[）)]$|^【.{12}"
)
_CREDIT = lazy_pattern(r"原标题|本文转自|来源[：:]|资料图|供图|[ ]摄(?!影)|[ ]图(?![片表书像据])|本文图片")
_BRACKET_CLOSES = lazy_pattern(r"[^（）()]{0,20}[）)]")
# A date opens a sentence if a comma sets it off. Otherwise it may stand between a subject and its verb.
_SET_OFF = r"(?=[\d上中下午早晨凌晚间夜傍时点分许左右多至到—~\-月日号：:（）周星期一二三四五六]*[，,\s])"
_ARTICLE_START = lazy_pattern(
    r"(?:(?=[新中人央海参本当北今\d近日连昨记为根据])|(?<=[ ；;]))"  # spares trying each case at each place
    r"(?<![，于在根（(])(?<![\dA-Z][）)])(?:"
    r"(?:新华[社网]|中新[社网]|人民网(?![－-])|央[广视]网|海外网|参考消息网|本报)(?=[^，。\s：]{0,12}[电讯息道])"
    rf"|(?:当地时间|北京时间|今年)?(?:\d{{4}}年)?(?<![\d年])\d{{1,2}}月\d{{1,2}}[日号]{_SET_OFF}"
    rf"|(?<=\d\d:\d\d )(?!作者|来源)|(?:近[日期]|日前|连日来|近年来){_SET_OFF}|[昨今][日天][，上下晚（(]"
    r"|(?<![报》])记者(?=[从自近日\d])|(?<=】[；;])."
    r"|为(?:让|了(?=[让更进提加])|进一步|深入|全面|切实|加强|持续|贯彻|落实|做好|更好|推[动进]|提[高升]|确保)"
    r"|根?据(?=[^，。]{2,24}(?:消息|报道)))"
)


@inline
def is_photo_credit(folded: Codes, kinds: Bytes, i: int, end: int) -> bool:
    """Whether character i marks one, in a sentence that runs to `end`."""
    if folded[i] == _PHOTO_BY:
        return folded[i - 1] != _SHOOT and folded[i + 1] not in _WORD_WITH_PHOTO_BY
    return folded[i] == _POINTER or (i + 2 == end and kinds[i] == SPACE and folded[i + 1] == _PICTURE)


@inline
def first_photo_credit(folded: Codes, kinds: Bytes, start: int, end: int) -> int:
    """Where a sentence has one, or else its end."""
    signs = count_between(folded, start, end, _PHOTO_BY, _PHOTO_BY)
    signs += count_between(folded, start, end, _POINTER, _POINTER)
    i = start if signs else max(start, end - 2)
    while i < end and not is_photo_credit(folded, kinds, i, end):
        i += 1
    return i


@inline
def ends_picture_source(folded: Codes, kinds: Bytes, i: int) -> bool:
    """Whether character i is the last of 供图, or of another such word for where a picture is from."""
    return folded[i] == _PICTURE and (kinds[i - 1] == SPACE or folded[i - 1] in _BEFORE_PICTURE)


def is_note(bracketed: str) -> bool:
    return bool(_NOTE.search(bracketed))


def lost_break(text: str) -> int:
    """Where the article starts, if a credit, caption or former headline runs straight into it; else 0."""
    if not (credit := _CREDIT.search(text, 0, 60)):
        return 0
    rest = text[credit.end() : 200].partition("。")[0].partition("\n")[0]
    cut = _rest_of_credit(text, credit, rest)
    return credit.end() + cut if len(rest) - cut > 5 and rest[cut] not in "，、；：" else 0


def _rest_of_credit(text: str, credit: re.Match[str], rest: str) -> int:
    """How many characters of `rest`, the text after the matched word, still belong to the credit."""
    is_headline = credit[0] == "原标题"
    if not is_headline and re.search("[（(][^）)]*$", text[: credit.start()]):
        closing = _BRACKET_CLOSES.match(rest)
        return closing.end() if closing else len(rest)
    if credit[0].endswith(("图", "摄")):  # these end a caption; the others begin a note
        return len(rest) if text[credit.end() : credit.end() + 1] in "片，：" else 0
    article = _ARTICLE_START.search(rest, 9 if is_headline else 2)
    return article.start() if article else len(rest)
