"""The doubtful sentence ends: ellipses, asides, and quotations that a sentence runs on from.

These are a few marks in a hundred, so their rules can afford to be plain Python.
"""

import re

from zhaiyao.analysis.credits import is_note
from zhaiyao.analysis.dots import Mark, dot_ends, footnote_length, starts_sentence
from zhaiyao.lazy import lazy_pattern
from zhaiyao.unicode import is_han

_SPEECH = """[说說道称稱问問答讲講喊叹嘆] 表示 介[绍紹] 指出 [强強][调調] [认認][为為] [坦直]言 感慨 回[忆憶应應]
    解[释釋] [补補]充 透露 呼[吁籲] 建[议議] 提醒 分析 [告对對][^，。]{1,12}[记記]者"""
_SPEECH_START = "".join(word[1 : word.index("]")] if word[0] == "[" else word[0] for word in _SPEECH.split())
_SPEAKER = lazy_pattern(  # the look-ahead spares trying each verb at each place
    rf"(?:[^“”「」。！？：:，]{{1,40}}+，)?[^“”「」。！？：:，]{{1,40}}?(?=[{_SPEECH_START}])"
    rf"(?:{'|'.join(_SPEECH.split())})([，,：:。.]|$)"
    r"|(?:[\w.]++ ){1,4}(?:said|says|asked|asks|replied|shouted|wrote|added)\."
)
_CONTINUER = lazy_pattern("[的等都均及或]|之[类類]|[这這][样樣类類句]|一[类類语語词詞]|[和是][“「《]")
_PARTICLES = (*"とっのをがはにも", "など")
_DASH_THEN_WORD = lazy_pattern(r"(?:--|[—–]) ?(\w)")
_DASH = lazy_pattern("--|[—–]")
_EMOJI = "[\U0001f300-\U0001faff\u2600-\u2604\u2607-\u2775][\ufe0f\u200d]*"
_EMOTICON = r"[:;]-?[()DP]+(?!\S)"
_SMILEYS = lazy_pattern(f"(?: ?(?:{_EMOJI}|{_EMOTICON}))+")
_SHORT_QUOTE = 20


def sentence_end(mark: Mark) -> int | None:
    """Where the sentence ends, counted from the end of the marks, or None if it goes on."""
    precedes_word = mark.after[:2].strip().isalpha()  # the usual case, and quick to see
    if not precedes_word and (length := footnote_length(mark) or _smileys_length(mark)):
        return length
    return 0 if _ends_sentence(mark) else None


def _smileys_length(mark: Mark) -> int:
    """Emoji after a sentence belong to it, unless they open the next one, as in 。🚧前方."""
    smileys = _SMILEYS.match(mark.after)
    if not smileys:
        return 0
    rest = mark.after[smileys.end() :]
    is_exclaimed = mark.marks[0] in "!?！？" and not mark.after[0].isspace()
    runs_on = mark.habits.is_cased and rest.lstrip()[:1].islower()
    return smileys.end() if (is_exclaimed or not rest[:1].strip()) and not runs_on else 0


def _ends_sentence(mark: Mark) -> bool:
    first = mark.marks[0]
    following = mark.after.lstrip()
    if first in "（(【[《〈〔":
        return not mark.before and following[0] not in "，。、；：" and is_note(mark.marks)
    if first == ")":  # of a list's label
        return False
    if _is_continued(mark, following) or (mark.lead_in is not None and _quotation_runs_on(mark, following)):
        return False
    if first in "…⋯" or mark.marks.startswith(("..", ". .")):
        return (mark.is_closed and not following[0].islower()) or _ellipsis_ends(mark, following)
    if first in ".．":
        return dot_ends(mark, following)
    if first in "!?" and not is_han(mark.before[-1:]) and (following[0].isascii() or following[0].islower()):
        spaced = mark.after[0].isspace()  # Yahoo! is, page?id=7
        return following[0].isupper() or (spaced and not (following[0].islower() and mark.habits.is_cased))
    return True


def _is_continued(mark: Mark, following: str) -> bool:
    """Whether what follows can only be more of the same sentence."""
    if following[0] in "，,、；;：:،":
        return True
    if mark.is_closed and (
        _opens_with_particle(mark.after) or (mark.marks[0] != "。" and _CONTINUER.match(following))
    ):
        return True
    dash = following[0] in "-—–" and _DASH_THEN_WORD.match(following)  # and then -- surprise! -- it opened
    if not dash:
        return False
    closes_aside = mark.marks[0] in "!?" and _DASH.search(mark.before, 2)
    return (mark.habits.is_cased and dash[1].islower()) or bool(closes_aside and dash[1].isascii())


def _opens_with_particle(text: str) -> bool:
    """Japanese and Korean tie a quotation to its sentence with a particle, and no space."""
    return text.startswith(_PARTICLES) or "가" <= text[0] <= "힣"


def _quotation_runs_on(mark: Mark, following: str) -> bool:
    if mark.lead_in in ("：", ":") and not following[0].islower():
        return False
    if is_han(mark.lead_in or "") and mark.quoted <= _SHORT_QUOTE and mark.marks[0] != "。":
        return is_han(following[0])  # 喊着“加油！”冲过终点
    if following[0].islower() and mark.habits.is_cased:
        return True
    speaker = _SPEAKER.match(following)
    if not speaker or mark.marks[0] == ".":
        return False
    # After 甲说，“…。” a clause such as 乙表示， starts the next speaker's turn.
    introduced = mark.lead_in in ("，", ",") or is_han(mark.lead_in or "")
    return not (introduced and speaker[1] in ("，", ",", "：", ":"))


def _ellipsis_ends(mark: Mark, following: str) -> bool:
    before = mark.before
    if following[0].isascii() or following[0].isupper() or following[0].islower():
        if mark.marks.count(".") == 4 and mark.after[0].isspace() and following[0].isupper():
            return True  # the fourth dot is a full stop
        # The capital of "I" says nothing, and a speaker who breaks off at "the thing is" goes on.
        breaks_off = before.rstrip().rpartition(" ")[2] in mark.language.stopwords
        return starts_sentence(mark, following) and not (breaks_off and re.match(r"I\b", following))
    ends_a_list = "、" in before[-20:] or before.endswith(("”", "》", "」"))
    runs_on = (
        _CONTINUER.match(following) or _opens_with_particle(following) or following[0] in "竟却卻更也就还還"
    )
    return len(before) >= 15 and not ends_a_list and not runs_on and before.count("“") <= before.count("”")
