"""The doubtful sentence ends: abbreviations, ellipses, and quotations that a sentence runs on from.

These are a few marks in a hundred, so their rules can afford to be plain Python.
"""

import re
from typing import NamedTuple

from zhaiyao.analysis.characters import HAN_RANGES
from zhaiyao.analysis.credits import is_note
from zhaiyao.languages import Abbreviations

_SPEECH = """[说說道称稱问問答讲講喊叹嘆] 表示 介[绍紹] 指出 [强強][调調] [认認][为為] [坦直]言 感慨 回[忆憶应應]
    解[释釋] [补補]充 透露 呼[吁籲] 建[议議] 提醒 分析 [告对對][^，。]{1,12}[记記]者"""
_SPEAKER = re.compile(
    rf"(?:[^“”「」。！？：:，]{{1,40}}，)?[^“”「」。！？：:，]{{1,40}}?(?:{'|'.join(_SPEECH.split())})([，,：:。.]|$)"
    r"|(?:[\w.]+ ){1,4}(?:said|says|asked|asks|replied|shouted|wrote|added)\."
)
_CONTINUER = re.compile("[的等都均及或]|之[类類]|[这這][样樣类類句]|一[类類语語词詞]|[和是][“「《]")
_LAST_WORD = re.compile(
    rf"[^\W_{HAN_RANGES}]+(?:\.[^\W_{HAN_RANGES}]+)*"
)  # matched backwards; takes in U.S and 3.5
_NEXT_WORD = re.compile(r"[\"'“‘(\[]?([A-Za-z]+)(?![.A-Za-z]\B)")
_HAN = re.compile(f"[{HAN_RANGES}]")
_SHORT_QUOTE = 20


class Mark(NamedTuple):
    """A run of final marks in its paragraph. The text on either side is cut to what the rules can use."""

    before: str  # from the start of the sentence
    marks: str  # with the closing quotes and brackets
    after: str
    lead_in: str | None  # if it closes a quotation: the character before that opened, "" at a line's start
    quoted: int  # the length of that quotation
    cased: bool  # the document has capitals, so a small letter does not start a sentence
    dotted: bool  # the document has no 。, so a dot after Chinese stands for one
    abbreviations: Abbreviations


def ends_sentence(mark: Mark) -> bool:
    first = mark.marks[0]
    following = mark.after.lstrip()
    if first in "（(【[《〈〔":
        return not mark.before and following[0] not in "，。、；：" and is_note(mark.marks)
    closed = mark.marks[-1] not in "。！？!?.．…⋯"
    if following[0] in "，,、；;：:" or (closed and first != "。" and _CONTINUER.match(following)):
        return False
    if mark.lead_in is not None and _quotation_runs_on(mark, following):
        return False
    if first in "…⋯" or mark.marks.startswith(("..", ". .")):
        return (closed and not following[0].islower()) or _ellipsis_ends(mark, following)
    if first in ".．":
        return _dot_ends(mark, following, closed)
    if first in "!?" and not _is_han(mark.before[-1:]) and following[0].isascii():
        spaced = mark.after[0].isspace()  # Yahoo! is, page?id=7
        return following[0].isupper() or (spaced and not (mark.cased and following[0].islower()))
    return True


def _quotation_runs_on(mark: Mark, following: str) -> bool:
    if mark.lead_in in ("：", ":") and not following[0].islower():
        return False
    if _is_han(mark.lead_in or "") and mark.quoted <= _SHORT_QUOTE and mark.marks[0] != "。":
        return _is_han(following[0])  # 喊着“加油！”冲过终点
    if mark.cased and following[0].islower():
        return True
    speaker = _SPEAKER.match(following)
    if not speaker or mark.marks[0] == ".":
        return False
    # After 甲说，“…。” a clause such as 乙表示， starts the next speaker's turn.
    introduced = mark.lead_in in ("，", ",") or _is_han(mark.lead_in or "")
    return not (introduced and speaker[1] in ("，", ",", "：", ":"))


def _ellipsis_ends(mark: Mark, following: str) -> bool:
    before = mark.before
    if following[0].isascii():
        return _starts_sentence(mark, following)
    ends_a_list = "、" in before[-20:] or before.endswith(("”", "》", "」"))
    runs_on = _CONTINUER.match(following) or following[0] in "竟却卻更也就还還"
    return len(before) >= 15 and not ends_a_list and not runs_on and before.count("“") <= before.count("”")


def _dot_ends(mark: Mark, following: str, closed: bool) -> bool:
    before = mark.before
    head = following[0]
    spaced = mark.after[0].isspace()
    backwards = _LAST_WORD.match(before[::-1])
    word = backwards[0][::-1].lower() if backwards else ""
    if not word and (_is_han(before[-1:]) or _is_han(head)):
        return mark.dotted and len(before) > 1 and (spaced or not head.isdigit())
    if not spaced:  # example.com; but a space is often lost, as in "at noon.The"
        lost_space = len(word) > 2 and before[-1].islower() and _starts_sentence(mark, following)
        return lost_space or (closed and not head.islower())
    if word in mark.abbreviations.titles:
        return False
    runs_on = mark.cased and head.islower()
    if word[:1].isdigit():
        numbers_a_list = len(word) < 3 and before[: -len(word)].rstrip()[-1:] in ("", ":", "：", "；")
        wrapped_decimal = head.isdigit() and not mark.dotted
        return not (numbers_a_list or wrapped_decimal or runs_on or _is_han(head))
    is_initial = (len(word) == 1 and before[-2:-1] not in ("'", "’")) or word[-2:-1] == "."
    if is_initial or word in mark.abbreviations.others:
        return _starts_sentence(mark, following) or (closed and mark.marks[-1] != ")" and head.isupper())
    if runs_on:
        return not closed and (len(word) > 3 or not word)
    return mark.dotted or not _is_han(head)


def _starts_sentence(mark: Mark, text: str) -> bool:
    word = _NEXT_WORD.match(text)
    return word is not None and word[1] in mark.abbreviations.starters


def _is_han(char: str) -> bool:
    return bool(_HAN.match(char))
